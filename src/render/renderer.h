#pragma once

#include "render/cpu/frames.h"
#include "render/gpu/gpu_frames.h"

namespace diorama::render {

inline constexpr uint32_t largest_picture_side = 8192;

/// Whether a frame can be drawn from this camera, at this size.
Result<> check(const Camera& camera, const RenderOptions& options);

/// A moment of a world, and the camera from which it is to be drawn.
struct Subject {
  const scene::Frame* frame = nullptr;
  Camera camera;
  cpu::ShadowMaps* of_world = nullptr;  ///< No two subjects of one call may share them.
};

/// Draws frames with either back end. Any number of threads may draw at once, and those that use
/// the GPU take turns.
class Renderer {
 public:
  explicit Renderer(Workers& workers) : workers_(workers), details_(workers) {}

  /// Opens the adapter the first time. The CPU back end never needs it.
  Result<Gpu*> gpu();
  /// Null until the adapter has been opened.
  GpuAssets* gpu_assets() { return assets_.get(); }
  /// The same.
  Pipelines* pipelines() { return pipelines_.get(); }
  /// Which back end a wish comes to; never `automatic`.
  SplatBackEnd back_end(SplatBackEnd wish);

  /// Draws the subjects together, and returns when all are finished. With `images`, which has one
  /// for each, it fills in those that the options ask for.
  Result<FrameStats> draw(std::span<const Subject> subjects, const RenderOptions& options,
                          std::span<Images> images);
  /// The same for one.
  Result<FrameStats> draw(const scene::Frame& frame, const Camera& camera,
                          const RenderOptions& options, Images* images = nullptr);
  /// Has the GPU draw a frame into `image()`, and does not wait for it.
  Result<FrameStats> queue(const scene::Frame& frame, const Camera& camera,
                           const RenderOptions& options);
  /// Frees what was made for assets that have gone.
  void sweep();
  /// The last frame that the GPU drew, for a window to show.
  [[nodiscard]] const Image& image() const { return gpu_frames_->image(); }

  /// To be held while the adapter, its assets or its image are in use.
  std::recursive_mutex gpu_mutex;

 private:
  void draw_on_cpu(const Subject& subject, const View& view, const RenderOptions& options,
                   Sensors sensors, Images* images, Stages& stages);
  /// Calls `draw` with the GPU's frames, and counts what it asks of the GPU.
  Result<> on_gpu(Stages& stages, const std::function<Result<>(GpuFrames&)>& draw);
  /// One pass over all the subjects. `flattens` is as in a `View`.
  Result<> draw_pass(std::span<const Subject> subjects, const RenderOptions& options,
                     Sensors sensors, bool flattens, std::span<Images> images, Stages& stages);

  Workers& workers_;
  Details details_;
  std::optional<Error> no_gpu_;
  std::unique_ptr<Gpu> gpu_;
  std::unique_ptr<GpuAssets> assets_;
  std::unique_ptr<Pipelines> pipelines_;
  std::unique_ptr<GpuFrames> gpu_frames_;
  std::mutex idle_mutex_;
  std::vector<std::unique_ptr<cpu::Frames>> idle_;  ///< Each keeps its memory and its shadow maps.
};

}  // namespace diorama::render
