#pragma once

#include <diorama/description.h>
#include <diorama/error.h>
#include <diorama/picture.h>

#include <memory>
#include <optional>

namespace diorama {

namespace load {
struct AssetData;
}

/// A handle to one decoded file. The data is shared with every world that uses the file, and stays
/// valid after those worlds and the engine are destroyed. Copying a handle is cheap.
class AssetHandle {
 public:
  /// Returns the kind of asset.
  [[nodiscard]] AssetKind kind() const { return kind_; }
  /// Returns the size of the decoded data in memory.
  [[nodiscard]] std::size_t bytes() const;
  /// If this asset is a placeholder, returns the error of the file that could not be read.
  [[nodiscard]] std::optional<Error> stands_in_for() const;

  // Each of the following returns zero, null or an empty value for an asset of another kind.
  /// Returns the number of splats in a splat file.
  [[nodiscard]] std::size_t points() const;
  /// Returns the bounding box of a splat file or a model, in the file's frame.
  [[nodiscard]] Box bounds() const;
  /// Returns the number of triangles in a model, in its rest pose.
  [[nodiscard]] std::size_t triangles() const;
  /// Returns the pixels of an image, or of a model's first colour texture, as they are drawn.
  [[nodiscard]] std::shared_ptr<const Picture> picture() const;
  /// Returns the length of a sound.
  [[nodiscard]] double seconds() const;
  /// Returns the content of a file that is not decoded, such as a shader.
  [[nodiscard]] std::string_view text() const;

  /// Returns true if both handles refer to the same data.
  friend bool operator==(const AssetHandle&, const AssetHandle&) = default;

 private:
  friend class Engine;
  friend class World;
  AssetHandle(AssetKind kind, std::shared_ptr<const load::AssetData> data);

  AssetKind kind_;
  std::shared_ptr<const load::AssetData> data_;
};

}  // namespace diorama
