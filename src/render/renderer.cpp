#include "render/renderer.h"

#include <algorithm>
#include <charconv>
#include <glm/gtc/packing.hpp>

namespace diorama::render {
namespace {

constexpr WGPUTextureUsage picture_usage = WGPUTextureUsage_StorageBinding |
                                           WGPUTextureUsage_TextureBinding |
                                           WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst;

/// The top left of a plane whose rows are `stride` pixels long.
Picture cropped(ByteView plane, size_t stride, const View& view) {
  Picture picture{view.width, view.height};
  picture.pixels.reserve(size_t{view.width} * view.height * 4);
  for (size_t row = 0; row < view.height; ++row) {
    append(picture.pixels, plane.subspan(row * stride * 4, size_t{view.width} * 4));
  }
  return picture;
}

Budget budget_for(const scene::Frame& frame, const RenderOptions& options) {
  constexpr size_t fewest = 280'000;
  constexpr float most_error = 1.5F;
  if (options.exact || options.splat_budget != 0) {
    return {options.exact ? SIZE_MAX : options.splat_budget, infinity, frame.blocking};
  }
  return {fewest + size_t{options.width} * options.height / 3, most_error, frame.blocking};
}

/// A translucent mesh was drawn only where it is in front of the opaque ones.
void take_labels(const uint32_t* planes, size_t layer, Rect drawn, const View& view,
                 Images& images) {
  for (size_t y = drawn.min.y; y < std::min(drawn.max.y, view.height); ++y) {
    for (size_t x = drawn.min.x; x < std::min(drawn.max.x, view.width); ++x) {
      const uint32_t* pixel = planes + y * view.padded().x + x;
      if (const uint32_t label = pixel[Layers::colour_plane(layer) * view.plane_size()];
          label != 0) {
        images.depth[y * view.width + x] =
            std::bit_cast<float>(pixel[Layers::depth_plane(layer) * view.plane_size()]);
        images.things[y * view.width + x] = static_cast<Index>(label & 0xffffff) - 1;
      }
    }
  }
}

}  // namespace

Result<> check(const Camera& camera, const RenderOptions& options) {
  if (std::min(options.width, options.height) < 1 ||
      std::max(options.width, options.height) > largest_picture_side) {
    return fail("a picture's sides are from 1 to {} pixels", largest_picture_side);
  }
  if (const bool sensible = camera.fov >= 0.1F && camera.fov <= 179; !sensible) {
    return fail("the field of view is from 0.1 to 179 degrees");
  }
  // A bare model may be in any unit, so a camera goes far beyond the reach of a world.
  constexpr float wider = 1e6F;
  if (!within_reach(to_glm(camera.eye) / wider) || !within_reach(to_glm(camera.look) / wider) ||
      camera.eye == camera.look) {
    return fail("the camera needs an eye and a different point to look at, both within {:g} m",
                wider * world_reach);
  }
  return within_reach(to_glm(camera.up)) ? Result<>() : fail("the camera's up is no direction");
}

Result<Gpu*> Renderer::gpu() {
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
  if (wish != SplatBackEnd::automatic) {
    return wish;
  }
  const Result<Gpu*> opened = gpu();
  return opened && !(*opened)->is_software() ? SplatBackEnd::gpu : SplatBackEnd::cpu;
}

Result<Layers> Renderer::draw_meshes(const scene::Frame& frame, MeshPass::Wishes wishes,
                                     Stages& stages) {
  sweep();
  Layers layers{.background = glm::packUnorm4x8({linear_to_srgb(frame.background), 1})};
  shading_ = Shading(frame);
  if (stages.stats.splats == SplatBackEnd::gpu || frame.panorama || frame.sky || frame.plain ||
      !frame.models.empty() ||
      (frame.light.sun && std::ranges::any_of(frame.splats, &scene::SplatObject::casts_shadow))) {
    Gpu& device = *DIORAMA_TRY(gpu());
    if (!meshes_) {
      meshes_ = std::make_unique<MeshPass>(device, *assets_, details_);
    }
    shading_ = DIORAMA_TRY(meshes_->draw(frame, view_, wishes, layers));
    meshes_->count(stages.stats);
    if (stages.wait_for_gpu) {
      DIORAMA_TRY(device.finish());
    }
    stages.end("sky and meshes");
  }
  return layers;
}

Result<> Renderer::with_planes(const Layers& layers, bool in_slabs, Stages& stages,
                               const std::function<void(const uint32_t*)>& use) {
  const size_t bytes = layers.planes() * view_.plane_size() * sizeof(uint32_t);
  if (bytes != 0) {
    gpu_->reserve(read_back_, bytes, WGPUBufferUsage_MapRead);
    gpu_->copy(meshes_->planes(), read_back_, bytes);
    gpu_->submit();
  }
  cpu_splats_.prepare(visible_, view_, shading_, in_slabs);
  if (bytes == 0) {
    use(nullptr);
    return {};
  }
  const Stopwatch waiting;
  const Mapping planes = DIORAMA_TRY(gpu_->map(read_back_, bytes));
  stages.stats.stages.push_back({"read meshes", waiting.milliseconds()});
  use(reinterpret_cast<const uint32_t*>(planes.bytes.data()));
  return {};
}

Result<> Renderer::draw_on_gpu(const Layers& layers, Stages& stages) {
  if (!gpu_splats_) {
    gpu_splats_ = std::make_unique<GpuSplats>(*gpu_, *assets_);
  }
  gpu_->fit(image_, {.width = view_.width, .height = view_.height, .usage = picture_usage});
  return gpu_splats_->draw(
      visible_, {view_, layers, meshes_->planes(), shading_, meshes_->shadow_map(), image_},
      stages);
}

Result<FrameStats> Renderer::draw(const scene::Frame& frame, const Camera& camera,
                                  const RenderOptions& options) {
  DIORAMA_TRY(check(camera, options));
  drawn_by_ = SplatBackEnd::automatic;
  view_ = View(camera, options.width, options.height);
  Stages stages;
  stages.wait_for_gpu = options.time_stages;
  stages.stats.splats = back_end(options.splats);
  const bool on_gpu = stages.stats.splats == SplatBackEnd::gpu;

  const Layers layers =
      DIORAMA_TRY(draw_meshes(frame, {.exact = options.exact, .read_shadows = !on_gpu}, stages));
  visible_.find(frame.splats, view_, budget_for(frame, options), details_);
  stages.end("cull");
  const auto blend = [&](const uint32_t* planes) { cpu_splats_.blend(layers, planes, stages); };
  const Result<> drawn =
      on_gpu ? draw_on_gpu(layers, stages) : with_planes(layers, true, stages, blend);
  // It would keep the clouds alive.
  visible_.objects.clear();
  DIORAMA_TRY(drawn);
  drawn_by_ = stages.stats.splats;
  return std::move(stages.stats);
}

Result<> Renderer::depth_and_ids(const scene::Frame& frame, const RenderOptions& options,
                                 Images& images) {
  Stages stages;
  const Layers layers =
      DIORAMA_TRY(draw_meshes(frame, {.exact = options.exact, .labels = true}, stages));
  visible_.find(frame.splats, view_, budget_for(frame, options), details_);
  images.depth.assign(size_t{view_.width} * view_.height, 0);
  images.things.assign(images.depth.size(), no_index);
  const Result<> done = with_planes(layers, false, stages, [&](const uint32_t* planes) {
    for (size_t layer = 0; layer < Layers::count; ++layer) {
      take_labels(planes, layer, layers.drawn[layer], view_, images);
    }
    cpu_splats_.depth_and_ids(images);
  });
  visible_.objects.clear();
  return done;
}

void Renderer::sweep() {
  details_.sweep();
  if (assets_) {
    assets_->sweep();
  }
}

Result<Picture> Renderer::picture() {
  if (drawn_by_ == SplatBackEnd::automatic) {
    return fail("no frame has been drawn");
  }
  if (drawn_by_ == SplatBackEnd::cpu) {
    return cropped(bytes_of(cpu_splats_.picture()), view_.padded().x, view_);
  }
  // WebGPU copies rows of a multiple of 256 bytes.
  const uint32_t stride = divide_up(view_.width, 64U) * 64;
  const Mapping rows = DIORAMA_TRY(gpu_->read(image_, stride, read_back_));
  return cropped(rows.bytes, stride, view_);
}

Result<const Image*> Renderer::image() {
  DIORAMA_TRY(gpu());
  if (drawn_by_ == SplatBackEnd::cpu) {
    gpu_->fit(image_, {.width = view_.width, .height = view_.height, .usage = picture_usage});
    const uint32_t stride = view_.padded().x;
    gpu_->write(image_, 0, 0, bytes_of(cpu_splats_.picture().first(size_t{stride} * view_.height)),
                stride);
  }
  return &image_;
}

}  // namespace diorama::render

namespace diorama {

Result<> read_picture_size(std::string_view text, RenderOptions& options) {
  RenderOptions sized = options;
  const auto [cross, first] = std::from_chars(text.begin(), text.end(), sized.width);
  const bool joined =
      first == std::errc() && cross != text.end() && (*cross == 'x' || *cross == 'X');
  const auto [end, second] =
      std::from_chars(joined ? cross + 1 : text.end(), text.end(), sized.height);
  if (second != std::errc() || end != text.end()) {
    return fail("needs a width and a height, such as 1280x720");
  }
  DIORAMA_TRY(render::check(Camera(), sized));
  options = sized;
  return {};
}

}  // namespace diorama
