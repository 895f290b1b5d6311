#pragma once

#include "core/workers.h"
#include "render/cpu/blend.h"
#include "render/cpu/pairs.h"
#include "render/stages.h"

namespace diorama::render::cpu {

/// The splat pass on the CPU: project, bin into tiles, then sort and blend each tile by itself.
/// A large frame goes in slabs of depth, front to back, so that chunks which lie wholly behind
/// finished pixels are never projected.
class Splats {
 public:
  explicit Splats(Workers& workers) : workers_(workers) {}

  void draw(Canvas canvas, Stages& stages);

 private:
  /// The chunks up to `end` of `by_depth_`, and the splats up to `far`, as the bits of a depth.
  struct Slab {
    size_t end = 0;
    uint32_t near = 0;
    uint32_t far = UINT32_MAX;
  };

  void prepare(const Canvas& canvas);
  void plan_slabs();
  [[nodiscard]] bool is_hidden(const ChunkReach& reach) const;
  [[nodiscard]] OpenBlocks open_blocks() const { return {open_.data(), grid_.x}; }
  void bin(size_t number);

  std::span<uint64_t> list_of(size_t tile);
  [[nodiscard]] glm::uvec2 corner_of(size_t tile) const;

  Workers& workers_;
  const VisibleSplats* visible_ = nullptr;
  const View* view_ = nullptr;
  const Shading* shading_ = nullptr;
  glm::uvec2 grid_{0};
  std::vector<uint32_t> by_depth_;
  std::vector<Slab> slabs_;
  std::vector<uint32_t> active_;  ///< The chunks that reach into the slab.
  std::vector<uint32_t> shown_;   ///< Of each chunk's splats, once it is projected.
  std::vector<Projected> splats_;
  std::vector<BlockSpan> spans_;
  std::vector<vec2> slopes_;
  bool wants_slopes_ = false;
  std::vector<Pairs> slices_;  ///< One for each run of chunks that a thread takes.
  std::vector<size_t> tile_starts_;
  std::vector<uint64_t> entries_;
  std::vector<uint64_t> open_;  ///< The blocks of each tile that can still change.

  double project_milliseconds_ = 0;
  double bin_milliseconds_ = 0;
};

}  // namespace diorama::render::cpu
