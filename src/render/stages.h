#pragma once

#include <diorama/picture.h>

#include "core/clock.h"

namespace diorama::render {

/// Times the stages of one frame.
class Stages {
 public:
  /// Ends the stage that has been running, under this name.
  void end(std::string_view name) { stats.stages.push_back({name, watch_.lap()}); }

  FrameStats stats;
  /// Whether to wait for the GPU after each stage, which is slower but shows where its time goes.
  bool wait_for_gpu = false;

 private:
  Stopwatch watch_;
};

}  // namespace diorama::render
