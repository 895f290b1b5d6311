#pragma once

#include <diorama/picture.h>

#include "core/workers.h"
#include "render/gpu/mesh_pass.h"
#include "render/stages.h"
#include "scene/frame.h"

namespace diorama::render {

inline constexpr uint32_t largest_picture_side = 8192;

/// Whether a frame can be drawn from this camera, at this size.
Result<> check(const Camera& camera, const RenderOptions& options);

/// Draws frames. One thread at a time may use it.
class Renderer {
 public:
  explicit Renderer(Workers& workers);
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  /// Opens the adapter the first time. Splats alone, on the CPU, never need it.
  Result<Gpu*> gpu();
  /// Null until the adapter has been opened.
  GpuAssets* gpu_assets();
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
  struct State;

  Result<Layers> draw_meshes(const scene::Frame& frame, MeshPass::Wishes wishes, Stages& stages);

  std::unique_ptr<State> state_;
};

}  // namespace diorama::render
