#pragma once

#include <diorama/description.h>

#include "assets/splat_files/spz.h"
#include "io/source.h"

namespace diorama::make::cutting {

using assets::Splat;

/// Some of a file's splats, in the world's frame.
struct Nearby {
  std::vector<Splat> splats;
  std::vector<uint32_t> indices;  ///< In the file.
};

/// What becomes of a file's splats.
struct Changes {
  struct Added {
    Splat splat;                   ///< In the world's frame.
    std::optional<uint32_t> like;  ///< The splat whose harmonics it has.
  };

  std::vector<uint32_t> dropped;
  std::vector<Added> added;
};

/// The splats of one of a place's files, to be written again with some of them changed.
class Points {
 public:
  static Result<Points> read(const io::Source& source, const std::string& path,
                             const Placement& placement, Workers& workers);

  [[nodiscard]] size_t size() const { return spz_ ? spz_->centres.size() : set_.splats.size(); }
  /// In the world's frame, as are the next two.
  [[nodiscard]] vec3 centre(size_t index) const {
    return transform_point(to_world_, spz_ ? spz_->centres[index] : set_.splats[index].centre);
  }
  [[nodiscard]] Nearby within(const Bounds& box) const;
  [[nodiscard]] Nearby some(std::vector<uint32_t> indices) const;
  /// With their harmonics, in a frame that has this pose in the world.
  [[nodiscard]] assets::SplatSet taken(std::span<const uint32_t> indices, const Pose& frame,
                                       Workers& workers) const;

  /// An SPZ stays one, and the splats that stay keep their bytes. Any other file becomes a PLY,
  /// which holds the values that were read.
  [[nodiscard]] Bytes rewritten(Changes changes) const;
  [[nodiscard]] std::string_view extension() const { return spz_ ? ".spz" : ".ply"; }

 private:
  [[nodiscard]] assets::SplatSet stored(std::span<const uint32_t> indices) const;

  std::shared_ptr<const assets::SpzPoints> spz_;
  assets::SplatSet set_;  ///< Without `spz_`.
  Placement placement_;
  mat4 to_world_{1};
};

}  // namespace diorama::make::cutting
