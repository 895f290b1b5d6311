#include "render/renderer.h"

namespace diorama::render {

Result<Gpu*> Renderer::gpu() {
  const std::scoped_lock lock(gpu_mutex);
  if (!gpu_ && !no_gpu_) {
    if (auto opened = Gpu::open()) {
      gpu_ = *std::move(opened);
      assets_ = std::make_unique<GpuAssets>(*gpu_, workers_);
    } else {
      no_gpu_ = opened.error();
    }
  }
  if (no_gpu_) {
    return std::unexpected(*no_gpu_);
  }
  return gpu_.get();
}

SplatBackEnd Renderer::back_end(SplatBackEnd wish) {
  if (wish == SplatBackEnd::gpu) {
    return wish;
  }
  const Result<Gpu*> opened = wish == SplatBackEnd::automatic && may_have_gpu() ? gpu() : nullptr;
  return opened.value_or(nullptr) != nullptr && !(*opened)->is_software() ? SplatBackEnd::gpu
                                                                          : SplatBackEnd::cpu;
}

void Renderer::draw_on_cpu(const scene::Frame& frame, const View& view,
                           const RenderOptions& options, Sensors sensors, Images* images,
                           Stages& stages, cpu::ShadowMaps* of_world) {
  // One that runs out of memory half way is not given back.
  std::unique_ptr<cpu::Frames> frames;
  if (const std::scoped_lock lock(idle_mutex_); !idle_.empty()) {
    frames = std::move(idle_.back());
    idle_.pop_back();
  } else {
    frames = std::make_unique<cpu::Frames>(workers_, details_);
  }
  Images unused;
  frames->draw(frame, view, options, sensors, images != nullptr ? *images : unused, stages,
               of_world);
  if (images != nullptr && sensors.colour) {
    images->colour =
        cropped(bytes_of(frames->picture()), view.padded().x, {view.width, view.height});
  }
  const std::scoped_lock lock(idle_mutex_);
  idle_.push_back(std::move(frames));
}

Result<FrameStats> Renderer::draw(const scene::Frame& frame, const Camera& camera,
                                  const RenderOptions& options, Images* images,
                                  cpu::ShadowMaps* of_world) {
  DIORAMA_TRY(check(camera, options));
  details_.sweep();
  View view(camera, options);
  Stages stages;
  stages.wait_for_gpu = options.time_stages;
  stages.stats.splats = back_end(options.splats);
  Sensors sensors = images != nullptr ? options.sensors : Sensors{true, false, false};
  if (stages.stats.splats == SplatBackEnd::gpu && std::exchange(sensors.colour, false)) {
    const std::scoped_lock lock(gpu_mutex);
    Gpu& device = *DIORAMA_TRY(gpu());
    assets_->sweep();
    if (!gpu_frames_) {
      gpu_frames_ = std::make_unique<GpuFrames>(device, *assets_, workers_, details_);
    }
    DIORAMA_TRY(gpu_frames_->draw(frame, view, options, stages));
    if (images != nullptr) {
      images->colour = DIORAMA_TRY(gpu_frames_->picture());
    }
  } else if (sensors.colour && (view.flattens || !(sensors.depth || sensors.things))) {
    draw_on_cpu(frame, view, options, std::exchange(sensors, {false, false, false}), images, stages,
                of_world);
  } else if (sensors.colour) {
    // An exact picture leaves out the nearest splats, and its depth must not.
    draw_on_cpu(frame, view, options, {std::exchange(sensors.colour, false), false, false}, images,
                stages);
  }
  if (sensors.depth || sensors.things) {
    view.flattens = true;
    Stages more;
    draw_on_cpu(frame, view, options, sensors, images, more, of_world);
  }
  return std::move(stages.stats);
}

void Renderer::sweep() {
  details_.sweep();
  if (const std::scoped_lock lock(gpu_mutex); assets_) {
    assets_->sweep();
  }
}

}  // namespace diorama::render
