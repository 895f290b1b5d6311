#include "render/renderer.h"

#include <algorithm>
#include <glm/gtc/packing.hpp>
#include <optional>

#include "render/cpu/splats.h"
#include "render/gpu/gpu_splats.h"

namespace diorama::render {
namespace {

uint32_t display_colour(vec3 light) {
  return glm::packUnorm4x8({linear_to_srgb(light), 1});
}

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

struct Renderer::State {
  explicit State(Workers& pool) : workers(pool), details(pool), cpu_splats(pool) {}

  void size_image() {
    if (image.width != view.width || image.height != view.height) {
      image =
          gpu->image({.width = view.width,
                      .height = view.height,
                      .usage = WGPUTextureUsage_StorageBinding | WGPUTextureUsage_TextureBinding |
                               WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst});
    }
  }

  /// Prepares the CPU's splats while the meshes are drawn, and then calls `use` with their planes.
  Result<> with_planes(const Layers& layers, bool in_slabs, Stages& stages,
                       const std::function<void(const uint32_t*)>& use) {
    const size_t bytes = layers.planes() * view.plane_size() * sizeof(uint32_t);
    if (bytes != 0) {
      gpu->reserve(read_back, bytes, WGPUBufferUsage_MapRead);
      gpu->copy(meshes->planes(), 0, read_back, 0, bytes);
      gpu->submit();
    }
    cpu_splats.prepare(visible, view, shading, in_slabs);
    if (bytes == 0) {
      use(nullptr);
      return {};
    }
    const Stopwatch waiting;
    const Mapping planes = DIORAMA_TRY(gpu->map(read_back, bytes));
    stages.stats.stages.push_back({"read meshes", waiting.milliseconds()});
    use(reinterpret_cast<const uint32_t*>(planes.bytes.data()));
    return {};
  }

  Result<> draw_on_cpu(const Layers& layers, Stages& stages) {
    return with_planes(layers, true, stages,
                       [&](const uint32_t* planes) { cpu_splats.blend(layers, planes, stages); });
  }

  Result<> draw_on_gpu(const Layers& layers, Stages& stages) {
    if (!gpu_splats) {
      gpu_splats = std::make_unique<GpuSplats>(*gpu, *assets);
    }
    size_image();
    return gpu_splats->draw(visible, view, layers, meshes->planes(), shading, meshes->shadow_map(),
                            image, stages);
  }

  std::optional<Error> no_gpu;
  Workers& workers;
  Details details;
  Shading shading;
  std::unique_ptr<Gpu> gpu;
  std::unique_ptr<GpuAssets> assets;
  std::unique_ptr<MeshPass> meshes;
  std::unique_ptr<GpuSplats> gpu_splats;
  Image image;
  Buffer read_back;
  cpu::Splats cpu_splats;
  VisibleSplats visible;
  View view{Camera(), 1, 1};
  SplatBackEnd drawn_by = SplatBackEnd::automatic;
};

Renderer::Renderer(Workers& workers) : state_(std::make_unique<State>(workers)) {}

Renderer::~Renderer() = default;

Result<Gpu*> Renderer::gpu() {
  State& state = *state_;
  if (!state.gpu && !state.no_gpu) {
    if (auto opened = Gpu::open()) {
      state.gpu = *std::move(opened);
      state.assets = std::make_unique<GpuAssets>(*state.gpu, state.workers);
    } else {
      state.no_gpu = opened.error();
    }
  }
  if (state.no_gpu) {
    return std::unexpected(*state.no_gpu);
  }
  return state.gpu.get();
}

GpuAssets* Renderer::gpu_assets() {
  return state_->assets.get();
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
  State& state = *state_;
  sweep();
  Layers layers{.background = display_colour(frame.background)};
  state.shading = Shading(frame);
  if (stages.stats.splats == SplatBackEnd::gpu || frame.panorama || frame.sky || frame.plain ||
      !frame.models.empty() ||
      (frame.light.sun && std::ranges::any_of(frame.splats, &scene::SplatObject::casts_shadow))) {
    Gpu& device = *DIORAMA_TRY(gpu());
    if (!state.meshes) {
      state.meshes = std::make_unique<MeshPass>(device, *state.assets, state.details);
    }
    state.shading = DIORAMA_TRY(state.meshes->draw(frame, state.view, wishes, layers));
    state.meshes->count(stages.stats);
    if (stages.wait_for_gpu) {
      DIORAMA_TRY(device.finish());
    }
    stages.end("sky and meshes");
  }
  return layers;
}

Result<FrameStats> Renderer::draw(const scene::Frame& frame, const Camera& camera,
                                  const RenderOptions& options) {
  DIORAMA_TRY(check(camera, options));
  State& state = *state_;
  state.drawn_by = SplatBackEnd::automatic;
  state.view = View(camera, options.width, options.height);
  Stages stages;
  stages.wait_for_gpu = options.time_stages;
  stages.stats.splats = back_end(options.splats);
  const bool on_gpu = stages.stats.splats == SplatBackEnd::gpu;

  const Layers layers =
      DIORAMA_TRY(draw_meshes(frame, {.exact = options.exact, .read_shadows = !on_gpu}, stages));
  state.visible.find(frame.splats, state.view, budget_for(frame, options), state.details);
  stages.end("cull");
  const Result<> drawn =
      on_gpu ? state.draw_on_gpu(layers, stages) : state.draw_on_cpu(layers, stages);
  // It would keep the clouds alive.
  state.visible.objects.clear();
  DIORAMA_TRY(drawn);
  state.drawn_by = stages.stats.splats;
  return std::move(stages.stats);
}

Result<> Renderer::depth_and_ids(const scene::Frame& frame, const RenderOptions& options,
                                 Images& images) {
  State& state = *state_;
  const View& view = state.view;
  Stages stages;
  const Layers layers =
      DIORAMA_TRY(draw_meshes(frame, {.exact = options.exact, .labels = true}, stages));
  state.visible.find(frame.splats, view, budget_for(frame, options), state.details);
  images.depth.assign(size_t{view.width} * view.height, 0);
  images.things.assign(images.depth.size(), no_index);
  const Result<> done = state.with_planes(layers, false, stages, [&](const uint32_t* planes) {
    for (size_t layer = 0; layer < Layers::count; ++layer) {
      take_labels(planes, layer, layers.drawn[layer], view, images);
    }
    state.cpu_splats.depth_and_ids(images);
  });
  state.visible.objects.clear();
  return done;
}

void Renderer::sweep() {
  state_->details.sweep();
  if (state_->assets) {
    state_->assets->sweep();
  }
}

Result<Picture> Renderer::picture() {
  State& state = *state_;
  const View& view = state.view;
  if (state.drawn_by == SplatBackEnd::automatic) {
    return fail("no frame has been drawn");
  }
  if (state.drawn_by == SplatBackEnd::cpu) {
    return cropped(bytes_of(state.cpu_splats.picture()), view.padded().x, view);
  }
  // WebGPU copies rows of a multiple of 256 bytes.
  const uint32_t stride = divide_up(view.width, 64U) * 64;
  const Mapping rows = DIORAMA_TRY(state.gpu->read(state.image, stride, state.read_back));
  return cropped(rows.bytes, stride, view);
}

Result<const Image*> Renderer::image() {
  State& state = *state_;
  DIORAMA_TRY(gpu());
  if (state.drawn_by == SplatBackEnd::cpu) {
    state.size_image();
    const uint32_t stride = state.view.padded().x;
    state.gpu->write(state.image, 0, 0,
                     bytes_of(state.cpu_splats.picture().first(size_t{stride} * state.view.height)),
                     stride);
  }
  return &state.image;
}

}  // namespace diorama::render
