#include "render/renderer.h"

namespace diorama::render {

Result<Gpu*> Renderer::gpu() {
  const std::scoped_lock lock(gpu_mutex);
  if (!gpu_ && !no_gpu_) {
    if (auto opened = Gpu::open()) {
      gpu_ = *std::move(opened);
      assets_ = std::make_unique<GpuAssets>(*gpu_, workers_);
      pipelines_ = std::make_unique<Pipelines>(*gpu_, workers_, assets_->material_layout());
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

void Renderer::draw_on_cpu(const Subject& subject, const View& view, const RenderOptions& options,
                           Sensors sensors, Images* images, Stages& stages) {
  // One that runs out of memory half way is not given back.
  std::unique_ptr<cpu::Frames> frames;
  if (const std::scoped_lock lock(idle_mutex_); !idle_.empty()) {
    frames = std::move(idle_.back());
    idle_.pop_back();
  } else {
    frames = std::make_unique<cpu::Frames>(workers_, details_);
  }
  Images unused;
  frames->draw(*subject.frame, view, options, sensors, images != nullptr ? *images : unused, stages,
               subject.of_world);
  if (images != nullptr && sensors.colour) {
    images->colour =
        cropped(bytes_of(frames->picture()), view.padded().x, {view.width, view.height});
  }
  const std::scoped_lock lock(idle_mutex_);
  idle_.push_back(std::move(frames));
}

Result<> Renderer::on_gpu(Stages& stages, const std::function<Result<>(GpuFrames&)>& draw) {
  const std::scoped_lock lock(gpu_mutex);
  Gpu& device = *DIORAMA_TRY(gpu());
  assets_->sweep();
  if (!gpu_frames_) {
    gpu_frames_ = std::make_unique<GpuFrames>(device, *assets_, *pipelines_, workers_, details_);
  }
  const GpuCounts before = device.counts();
  DIORAMA_TRY(draw(*gpu_frames_));
  stages.stats.gpu.dispatches += device.counts().dispatches - before.dispatches;
  stages.stats.gpu.waits += device.counts().waits - before.waits;
  return {};
}

Result<> Renderer::draw_pass(std::span<const Subject> subjects, const RenderOptions& options,
                             Sensors sensors, bool flattens, std::span<Images> images,
                             Stages& stages) {
  std::vector<Sight> sights;
  for (const Subject& subject : subjects) {
    sights.emplace_back(subject.frame, View(subject.camera, options)).view.flattens = flattens;
  }
  if (stages.stats.splats == SplatBackEnd::gpu) {
    return on_gpu(stages, [&](GpuFrames& frames) {
      return frames.draw(sights, options, sensors, images, stages);
    });
  }
  // The stages that are timed are the first view's.
  std::vector<Stages> others(subjects.size());
  workers_.for_each(subjects.size(), [&](size_t index) {
    draw_on_cpu(subjects[index], sights[index].view, options, sensors,
                images.empty() ? nullptr : &images[index], index == 0 ? stages : others[index]);
  });
  for (const Stages& other : others) {
    add_counts(stages.stats, other.stats);
  }
  return {};
}

Result<FrameStats> Renderer::draw(std::span<const Subject> subjects, const RenderOptions& options,
                                  std::span<Images> images) {
  for (const Subject& subject : subjects) {
    DIORAMA_TRY(check(subject.camera, options));
  }
  details_.sweep();
  Stages stages;
  stages.wait_for_gpu = options.time_stages;
  stages.stats.splats = back_end(options.splats);
  const Sensors sensors = images.empty() ? Sensors{true, false, false} : options.sensors;
  const bool surveys = sensors.depth || sensors.things;
  if (subjects.empty() || !(sensors.colour || surveys)) {
    return std::move(stages.stats);
  }
  if (options.exact && sensors.colour && surveys) {
    // An exact picture leaves out the nearest splats, and its depth must not.
    DIORAMA_TRY(draw_pass(subjects, options, {true, false, false}, false, images, stages));
    Stages more;
    more.stats.splats = stages.stats.splats;
    DIORAMA_TRY(
        draw_pass(subjects, options, {false, sensors.depth, sensors.things}, true, images, more));
    stages.stats.gpu.dispatches += more.stats.gpu.dispatches;
    stages.stats.gpu.waits += more.stats.gpu.waits;
    stages.stats.gpu.milliseconds += more.stats.gpu.milliseconds;
  } else {
    DIORAMA_TRY(draw_pass(subjects, options, sensors, !options.exact || surveys, images, stages));
  }
  return std::move(stages.stats);
}

Result<FrameStats> Renderer::draw(const scene::Frame& frame, const Camera& camera,
                                  const RenderOptions& options, Images* images) {
  return draw(std::array{Subject{&frame, camera}}, options, {images, images != nullptr ? 1U : 0U});
}

Result<FrameStats> Renderer::queue(const scene::Frame& frame, const Camera& camera,
                                   const RenderOptions& options) {
  DIORAMA_TRY(check(camera, options));
  details_.sweep();
  Stages stages;
  stages.stats.splats = SplatBackEnd::gpu;
  DIORAMA_TRY(on_gpu(stages, [&](GpuFrames& frames) {
    return frames.queue({&frame, View(camera, options)}, options, stages);
  }));
  return std::move(stages.stats);
}

void Renderer::sweep() {
  details_.sweep();
  if (const std::scoped_lock lock(gpu_mutex); assets_) {
    assets_->sweep();
  }
}

}  // namespace diorama::render
