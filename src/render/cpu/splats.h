#pragma once

#include "core/workers.h"
#include "render/cpu/project.h"
#include "render/stages.h"

namespace diorama::render::cpu {

/// The splat pass on the CPU: project, bin into tiles, then sort and blend each tile by itself.
class Splats {
 public:
  explicit Splats(Workers& workers) : workers_(workers) {}

  /// Needs nothing of the meshes, so it can run while they are being drawn.
  void prepare(const VisibleSplats& visible, const View& view, Stages& stages);
  /// `planes` holds the layers' pixels.
  void blend(const View& view, const Layers& layers, const uint32_t* planes, Stages& stages);

  /// RGBA8, as a padded plane.
  [[nodiscard]] std::span<const uint32_t> picture() const { return picture_; }

 private:
  /// A run of chunks that one thread takes.
  struct Slice {
    uint32_t first_slot = 0;
    uint32_t shown = 0;
    std::vector<size_t> next;  ///< For each tile: its count, and then where its next entry goes.
  };

  void bin(Slice& slice, uint32_t columns);

  Workers& workers_;
  std::vector<Projected> splats_;
  std::vector<TileSpan> spans_;
  std::vector<Slice> slices_;
  std::vector<size_t> tile_starts_;
  std::vector<uint64_t> entries_;
  std::vector<uint32_t> picture_;
};

}  // namespace diorama::render::cpu
