#pragma once

#include <diorama/picture.h>

#include <algorithm>

#include "core/clock.h"

namespace diorama::render {

/// Adds what has been counted in more views.
inline void add_counts(FrameStats& sum, const FrameStats& more) {
  sum.splats_in_view += more.splats_in_view;
  sum.splat_tile_pairs += more.splat_tile_pairs;
  sum.longest_tile_list = std::max(sum.longest_tile_list, more.longest_tile_list);
  sum.mesh_draws += more.mesh_draws;
  sum.mesh_triangles += more.mesh_triangles;
  sum.gpu.milliseconds += more.gpu.milliseconds;
  sum.gpu.splats_tested += more.gpu.splats_tested;
  sum.gpu.longest_run = std::max(sum.gpu.longest_run, more.gpu.longest_run);
}

/// Times the stages of one frame.
class Stages {
 public:
  /// Ends the stage that has been running. One that runs again has its times added up.
  void end(std::string_view name) {
    auto stage = std::ranges::find(stats.stages, name, &FrameStats::Stage::name);
    if (stage == stats.stages.end()) {
      stage = stats.stages.insert(stage, {name, 0});
    }
    stage->milliseconds += watch_.lap();
  }

  FrameStats stats;
  /// Whether to wait for the GPU after each stage, which is slower but shows where its time goes.
  bool wait_for_gpu = false;

 private:
  Stopwatch watch_;
};

}  // namespace diorama::render
