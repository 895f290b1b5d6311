#pragma once

#include <diorama/picture.h>

#include <algorithm>

#include "core/clock.h"

namespace diorama::render {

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
