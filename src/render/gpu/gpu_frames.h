#pragma once

#include "render/cpu/splat_shadows.h"
#include "render/gpu/gpu_splats.h"
#include "render/gpu/mesh_pass.h"

namespace diorama::render {

/// Draws whole frames on an adapter. One thread at a time may use it.
class GpuFrames {
 public:
  GpuFrames(Gpu& gpu, GpuAssets& assets, Workers& workers, Details& details)
      : gpu_(gpu),
        details_(details),
        meshes_(gpu, assets),
        splat_shadows_(workers, details),
        splats_(gpu, assets) {}

  /// Returns when the frame is finished.
  Result<> draw(const scene::Frame& frame, const View& view, const RenderOptions& options,
                Stages& stages);
  [[nodiscard]] const Image& image() const { return image_; }
  Result<Picture> picture();

 private:
  Gpu& gpu_;
  Details& details_;
  MeshPass meshes_;
  cpu::SplatShadows splat_shadows_;
  cpu::SplatShadowMap shadow_map_;
  GpuSplats splats_;
  Buffer shadows_;
  Image image_;
  Buffer read_back_;
};

}  // namespace diorama::render
