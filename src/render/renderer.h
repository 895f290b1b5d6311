#pragma once

#include <diorama/picture.h>

#include "core/workers.h"
#include "render/cpu/splats.h"
#include "render/gpu/gpu_splats.h"
#include "render/gpu/mesh_pass.h"

namespace diorama::render {

inline constexpr uint32_t largest_picture_side = 8192;

/// Whether a frame can be drawn from this camera, at this size.
Result<> check(const Camera& camera, const RenderOptions& options);

/// Draws frames. One thread at a time may use it.
class Renderer {
 public:
  explicit Renderer(Workers& workers)
      : workers_(workers), details_(workers), cpu_splats_(workers) {}
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  /// Opens the adapter the first time. Splats alone, on the CPU, never need it.
  Result<Gpu*> gpu();
  /// Null until the adapter has been opened.
  GpuAssets* gpu_assets() { return assets_.get(); }
  /// Which back end a wish comes to; never `automatic`.
  SplatBackEnd back_end(SplatBackEnd wish);

  /// Draws from `camera` at the options' size, and returns when the frame is finished.
  Result<FrameStats> draw(const scene::Frame& frame, const Camera& camera,
                          const RenderOptions& options);

  /// Fills in the depth and the things, for the frame and options that were last drawn.
  Result<> depth_and_ids(const scene::Frame& frame, const RenderOptions& options, Images& images);
  /// Frees what was made for assets that have gone.
  void sweep();

  /// The last frame drawn.
  Result<Picture> picture();
  /// The same as a texture, for a window to show.
  Result<const Image*> image();

 private:
  Result<Layers> draw_meshes(const scene::Frame& frame, MeshPass::Wishes wishes, Stages& stages);
  /// Prepares the CPU's splats while the meshes are drawn, and then calls `use` with their planes.
  Result<> with_planes(const Layers& layers, bool in_slabs, Stages& stages,
                       const std::function<void(const uint32_t*)>& use);
  Result<> draw_on_gpu(const Layers& layers, Stages& stages);

  std::optional<Error> no_gpu_;
  Workers& workers_;
  Details details_;
  Shading shading_;
  std::unique_ptr<Gpu> gpu_;
  std::unique_ptr<GpuAssets> assets_;
  std::unique_ptr<MeshPass> meshes_;
  std::unique_ptr<GpuSplats> gpu_splats_;
  Image image_;
  Buffer read_back_;
  cpu::Splats cpu_splats_;
  VisibleSplats visible_;
  View view_{Camera(), 1, 1};
  SplatBackEnd drawn_by_ = SplatBackEnd::automatic;
};

}  // namespace diorama::render
