#include "render/renderer.h"

#include <charconv>
#include <glm/gtc/packing.hpp>
#include <optional>

#include "render/cpu/splats.h"
#include "render/gpu_splats.h"
#include "render/mesh_pass.h"

namespace diorama::render {
namespace {

uint32_t display_colour(vec3 light) {
  return glm::packUnorm4x8(
      {linear_to_srgb(light.r), linear_to_srgb(light.g), linear_to_srgb(light.b), 1});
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

}  // namespace

Result<> check(const Camera& camera, const RenderOptions& options) {
  if (std::min(options.width, options.height) < 1 ||
      std::max(options.width, options.height) > largest_picture_side) {
    return fail("a picture's sides are from 1 to {} pixels", largest_picture_side);
  }
  if (const bool sensible = camera.fov >= 0.1F && camera.fov <= 179; !sensible) {
    return fail("the field of view is from 0.1 to 179 degrees");
  }
  if (!within_reach(to_glm(camera.eye) / 1e6F) || !within_reach(to_glm(camera.look) / 1e6F) ||
      camera.eye == camera.look) {
    return fail("the camera needs an eye and a different point to look at, both finite");
  }
  return {};
}

struct Renderer::State {
  explicit State(Workers& pool) : workers(pool), cpu_splats(pool) {}

  void size_image() {
    if (image.width != view.width || image.height != view.height) {
      image =
          gpu->image({.width = view.width,
                      .height = view.height,
                      .usage = WGPUTextureUsage_StorageBinding | WGPUTextureUsage_TextureBinding |
                               WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst});
    }
  }

  Result<> draw_on_cpu(const Layers& layers, Stages& stages) {
    const size_t bytes = layers.planes() * view.plane_size() * sizeof(uint32_t);
    if (bytes != 0) {
      gpu->reserve(read_back, bytes, WGPUBufferUsage_MapRead);
      gpu->copy(meshes->planes(), 0, read_back, 0, bytes);
      gpu->submit();
    }
    cpu_splats.prepare(visible, view, stages);
    if (bytes == 0) {
      cpu_splats.blend(view, layers, nullptr, stages);
      return {};
    }
    const ByteView planes = DIORAMA_TRY(gpu->map(read_back, bytes));
    stages.end("read meshes");
    cpu_splats.blend(view, layers, reinterpret_cast<const uint32_t*>(planes.data()), stages);
    wgpuBufferUnmap(read_back.get());
    return {};
  }

  Result<> draw_on_gpu(const Layers& layers, Stages& stages) {
    if (!gpu_splats) {
      gpu_splats = std::make_unique<GpuSplats>(*gpu, *assets);
    }
    size_image();
    return gpu_splats->draw(visible, view, layers, meshes->planes(), image, stages);
  }

  std::optional<Error> no_gpu;
  Workers& workers;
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

  Layers layers{.background = display_colour(frame.background)};
  if (on_gpu || frame.panorama || frame.sky || frame.plain || !frame.models.empty()) {
    Gpu& device = *DIORAMA_TRY(gpu());
    if (!state.meshes) {
      state.meshes = std::make_unique<MeshPass>(device, *state.assets);
    }
    state.assets->sweep();
    DIORAMA_TRY(state.meshes->draw(frame, state.view, layers));
    if (stages.wait_for_gpu) {
      DIORAMA_TRY(device.finish());
    }
    stages.end("sky and meshes");
  }
  state.visible.find(frame.splats, state.view);
  stages.end("cull");
  DIORAMA_TRY(on_gpu ? state.draw_on_gpu(layers, stages) : state.draw_on_cpu(layers, stages));
  state.drawn_by = stages.stats.splats;
  return std::move(stages.stats);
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
  const size_t bytes = size_t{stride} * view.height * 4;
  state.gpu->reserve(state.read_back, bytes, WGPUBufferUsage_MapRead);
  const WGPUTexelCopyTextureInfo from{.texture = state.image.texture.get(),
                                      .aspect = WGPUTextureAspect_All};
  const WGPUTexelCopyBufferInfo to{{0, stride * 4, view.height}, state.read_back.get()};
  const WGPUExtent3D size{view.width, view.height, 1};
  wgpuCommandEncoderCopyTextureToBuffer(state.gpu->commands(), &from, &to, &size);
  Picture picture = cropped(DIORAMA_TRY(state.gpu->map(state.read_back, bytes)), stride, view);
  wgpuBufferUnmap(state.read_back.get());
  return picture;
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
