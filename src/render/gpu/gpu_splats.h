#pragma once

#include "render/gpu/gpu_assets.h"
#include "render/gpu/gpu_sort.h"
#include "render/lighting.h"
#include "render/stages.h"
#include "render/visible_splats.h"

namespace diorama::render {

/// The splat pass in compute shaders: project, sort by depth, bin, then blend each tile.
class GpuSplats {
 public:
  /// What all the parts of a frame share.
  struct Canvas {
    const View& view;
    const Layers& layers;
    const Buffer& planes;  ///< The layers' pixels.
    const Shading& shading;
    const Buffer& shadows;  ///< The shading's.
    const Image& picture;
  };

  GpuSplats(Gpu& gpu, GpuAssets& assets);

  /// Draws into the canvas's picture, and waits until that is done.
  Result<> draw(const VisibleSplats& visible, const Canvas& canvas, Stages& stages);

 private:
  /// `part` starts at the corner of a bin. False if it has more than the adapter's buffers hold.
  Result<bool> draw_part(const VisibleSplats& visible, const Rect& part, const Canvas& canvas,
                         Stages& stages);
  void describe_screen(const VisibleSplats& visible, const Rect& part, const Canvas& canvas);
  Result<> project(const VisibleSplats& visible);
  void bin(const VisibleSplats& visible, uint32_t bins);
  Result<> end_stage(Stages& stages, std::string_view name);

  Gpu& gpu_;
  GpuAssets& assets_;
  ComputePipeline project_;
  ComputePipeline count_pairs_;
  ComputePipeline make_pairs_;
  ComputePipeline find_starts_;
  ComputePipeline find_longest_;
  ComputePipeline blend_;
  GpuSort by_depth_;
  GpuSort pairs_;
  Buffer screen_;
  Buffer shading_;
  Buffer objects_;
  Buffer chunks_;
  Buffer splats_;
  Buffer counters_;
  Buffer counters_read_;
  Buffer group_pairs_;
  Buffer bin_starts_;
};

}  // namespace diorama::render
