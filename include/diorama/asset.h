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

/// One decoded file. It is shared with every world that uses the file, and stays valid after they
/// and the engine have gone. Copies are cheap.
class AssetHandle {
 public:
  [[nodiscard]] AssetKind kind() const { return kind_; }
  /// In memory.
  [[nodiscard]] std::size_t bytes() const;
  /// Why this is a placeholder, if it is one.
  [[nodiscard]] std::optional<Error> stands_in_for() const;

  // Each of these is zero or empty for an asset of another kind.
  [[nodiscard]] std::size_t points() const;
  [[nodiscard]] Box bounds() const;
  /// A model's triangles at rest, in its file's frame.
  [[nodiscard]] std::size_t triangles() const;
  /// An image, or a model's first colour texture, as it is drawn.
  [[nodiscard]] std::shared_ptr<const Picture> picture() const;
  [[nodiscard]] double seconds() const;
  /// A file that is kept as it is, such as a shader.
  [[nodiscard]] std::string_view text() const;

  /// True for handles to the same data.
  friend bool operator==(const AssetHandle&, const AssetHandle&) = default;

 private:
  friend class Engine;
  friend class World;
  AssetHandle(AssetKind kind, std::shared_ptr<const load::AssetData> data);

  AssetKind kind_;
  std::shared_ptr<const load::AssetData> data_;
};

}  // namespace diorama
