#pragma once

#include "render/gpu/mesh_pass.h"
#include "render/gpu/splats/gpu_sort.h"
#include "render/gpu/splats/slabs.h"
#include "render/stages.h"

namespace diorama::render {

/// What the kernels count, in the order that splat.wgsl gives.
struct SplatCounters {
  uint32_t slots;
  uint32_t splats_sorted;
  uint32_t pairs_made;
  uint32_t pairs_kept;
  uint32_t splats_tested;
  uint32_t splats_in_view;
  uint32_t all_pairs;
  uint32_t most_pairs;  ///< That any slab wanted.
  uint32_t longest_list;
  uint32_t longest_run;
};

/// The splat pass in compute shaders. For each slab it projects, sorts by depth, bins and blends,
/// and after the last it writes the pictures. It never waits for the GPU, unless stages are timed.
class GpuSplats {
 public:
  struct Canvas {
    std::span<Shot> shots;
    const Atlas& atlas;
    const ShotOptions& options;
    const Layers& layers;
    const std::array<Image, 3>& pictures;  ///< Colour, depth and things.
  };

  /// How a frame was fitted into the adapter's buffers.
  struct Fit {
    size_t pair_capacity = 0;
    uint32_t most_bins = 0;  ///< In one portion.
    bool is_whole = true;    ///< It had one portion.
  };

  GpuSplats(Gpu& gpu, GpuAssets& assets, const Kernels& kernels);

  /// Gathers the commands. A portion has `most_bins` at most.
  Result<Fit> draw(const Canvas& canvas, uint32_t most_bins, Stages& stages);
  /// Only the GPU learns how many pairs a frame makes. If they are more than its capacity, it
  /// leaves the pictures as they were. This makes room for later frames.
  void expect_pairs(size_t pairs) { expected_pairs_ = pairs; }
  /// Whether the adapter's buffers can hold as many.
  [[nodiscard]] bool has_room() const { return expected_pairs_ <= most_pairs_; }
  [[nodiscard]] const Buffer& counters() const { return counters_; }

 private:
  struct Job;

  Result<> upload_objects(std::span<const Shot> shots);
  void upload_views(const Canvas& canvas);
  Result<std::vector<Slabs>> plan(const Canvas& canvas, uint32_t most_bins) const;
  void reserve(std::span<const Slabs> plans, bool surveys);
  Result<> draw_portion(const Canvas& canvas, const Slabs& plan, Stages& stages);
  void project(Job job);
  void bin(const Binding& job, size_t slots, uint32_t bins);
  void blend(const Binding& job, const Layers& layers, uint32_t bins);
  void finish(const Binding& job, const Canvas& canvas, uint32_t bins, bool is_last);

  Gpu& gpu_;
  GpuAssets& assets_;
  const Kernels& kernels_;
  size_t slots_in_buffer_;
  size_t most_pairs_;
  size_t expected_pairs_ = 0;
  std::set<uint32_t> pages_;            ///< Those of the pools that the frame's clouds are in.
  size_t texels_each_ = 0;              ///< Of `shadows_`, for each view.
  std::vector<uint64_t> shadows_held_;  ///< The hash of the map in each view's place.
  GpuSort by_depth_;
  GpuSort pairs_;
  Buffer views_;
  Buffer shadows_;
  Buffer objects_;
  Buffer chunks_;
  std::array<Buffer, 2> splats_;
  Buffer slopes_;
  Buffer counters_;
  Buffer group_pairs_;
  Buffer bin_starts_;
  Buffer later_groups_;
  Buffer sums_;
  Buffer open_blocks_;
};

}  // namespace diorama::render
