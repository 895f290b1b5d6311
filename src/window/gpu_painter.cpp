#include <SDL3/SDL.h>

#include <array>
#include <thread>

#include "core/clock.h"
#include "window/painter.h"

namespace diorama::window {
namespace {

constexpr std::string_view shader_text =
#include "painter.wgsl.inc"
    ;

struct Rectangle {
  vec4 area;
  float light = 1;
};

constexpr auto attributes = std::to_array<WGPUVertexAttribute>({
    {WGPUVertexFormat_Float32x4, offsetof(Rectangle, area), 0},
    {WGPUVertexFormat_Float32, offsetof(Rectangle, light), 1},
});
constexpr WGPUBlendState over{
    {WGPUBlendOperation_Add, WGPUBlendFactor_SrcAlpha, WGPUBlendFactor_OneMinusSrcAlpha},
    {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha}};

WGPUSurface surface_of(SDL_Window* window, WGPUInstance instance) {
  const SDL_PropertiesID properties = SDL_GetWindowProperties(window);
  const auto pointer = [&](const char* name) {
    return SDL_GetPointerProperty(properties, name, nullptr);
  };
  const WGPUSurfaceSourceXlibWindow x11{{.sType = WGPUSType_SurfaceSourceXlibWindow},
                                        pointer(SDL_PROP_WINDOW_X11_DISPLAY_POINTER),
                                        static_cast<uint64_t>(SDL_GetNumberProperty(
                                            properties, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0))};
  const WGPUSurfaceSourceWaylandSurface wayland{{.sType = WGPUSType_SurfaceSourceWaylandSurface},
                                                pointer(SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER),
                                                pointer(SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER)};
  if (x11.display == nullptr && wayland.display == nullptr) {
    return nullptr;
  }
  const WGPUSurfaceDescriptor descriptor{.nextInChain =
                                             x11.display != nullptr ? &x11.chain : &wayland.chain};
  return wgpuInstanceCreateSurface(instance, &descriptor);
}

using Surface = render::Owned<WGPUSurface, wgpuSurfaceRelease>;

/// A swapchain may be refused for a moment while its window changes size.
constexpr int most_refusals = 25;
constexpr std::chrono::milliseconds after_refusal{20};

/// Undefined if the adapter cannot draw into the surface.
WGPUTextureFormat format_for(const Surface& surface, const render::Gpu& gpu) {
  WGPUTextureFormat chosen = WGPUTextureFormat_Undefined;
  if (WGPUSurfaceCapabilities offered{};
      surface &&
      wgpuSurfaceGetCapabilities(surface.get(), gpu.adapter(), &offered) == WGPUStatus_Success) {
    // Frames hold display values already, which an sRGB format would encode again.
    for (const auto format : {WGPUTextureFormat_RGB10A2Unorm, WGPUTextureFormat_RGBA8Unorm,
                              WGPUTextureFormat_BGRA8Unorm}) {
      if (std::ranges::contains(std::span(offered.formats, offered.formatCount), format)) {
        chosen = format;
      }
    }
    wgpuSurfaceCapabilitiesFreeMembers(offered);
  }
  return chosen;
}

class GpuPainter final : public Painter {
 public:
  GpuPainter(render::Gpu& gpu, Screen& screen, Surface surface, WGPUTextureFormat format);

  Result<> show(const Backdrop& backdrop, std::span<const hud::Sprite> sprites) override;

 private:
  /// It has no texture while the window cannot be seen.
  Result<render::Image> next_image();
  void paint(const Backdrop& backdrop, std::span<const hud::Sprite> sprites,
             const render::Image& target);

  render::Gpu& gpu_;
  Screen& screen_;
  Surface surface_;
  WGPUTextureFormat format_;
  glm::uvec2 configured_{0};
  int refusals_ = 0;
  render::RenderPipeline pipeline_;
  render::Sampler sampler_;
  render::Buffer rectangles_;
  SpriteTextures<render::Image> textures_;
  render::Image taken_;
};

GpuPainter::GpuPainter(render::Gpu& gpu, Screen& screen, Surface surface, WGPUTextureFormat format)
    : gpu_(gpu),
      screen_(screen),
      surface_(std::move(surface)),
      format_(format),
      sampler_(
          gpu.sampler({.magFilter = WGPUFilterMode_Linear, .minFilter = WGPUFilterMode_Linear})) {
  const render::Shader shader = gpu.shader({shader_text});
  const WGPUVertexBufferLayout layout{WGPUVertexStepMode_Instance, sizeof(Rectangle),
                                      attributes.size(), attributes.data()};
  const WGPUColorTargetState target{
      .format = format, .blend = &over, .writeMask = WGPUColorWriteMask_All};
  const WGPUFragmentState fragment{.module = shader.get(),
                                   .entryPoint = render::wgpu_text("paint"),
                                   .targetCount = 1,
                                   .targets = &target};
  const WGPURenderPipelineDescriptor descriptor{
      .vertex = {.module = shader.get(),
                 .entryPoint = render::wgpu_text("place"),
                 .bufferCount = 1,
                 .buffers = &layout},
      .primitive = {.topology = WGPUPrimitiveTopology_TriangleStrip,
                    .frontFace = WGPUFrontFace_CCW,
                    .cullMode = WGPUCullMode_None},
      .multisample = {.count = 1, .mask = ~0U},
      .fragment = &fragment};
  pipeline_.reset(wgpuDeviceCreateRenderPipeline(gpu.device(), &descriptor));
}

void GpuPainter::paint(const Backdrop& backdrop, std::span<const hud::Sprite> sprites,
                       const render::Image& target) {
  const auto upload = [&](const Picture& picture, render::Image image = {}) {
    gpu_.fit(image, {picture.width, picture.height});
    gpu_.write(image, 0, 0, picture.pixels, picture.width);
    return image;
  };
  textures_.update(sprites, upload);
  if (backdrop.picture != nullptr) {
    taken_ = upload(*backdrop.picture, std::move(taken_));
  }
  const vec2 size(target.width, target.height);
  std::vector images{backdrop.picture != nullptr ? &taken_ : backdrop.image};
  std::vector<Rectangle> rectangles{
      {{backdrop.area.corner / size, backdrop.area.size / size}, backdrop.light}};
  for (const hud::Sprite& sprite : sprites) {
    images.push_back(&textures_[sprite]);
    rectangles.push_back({{sprite.area.corner / size, sprite.area.size / size}});
  }
  gpu_.fill(rectangles_, bytes_of(rectangles), WGPUBufferUsage_Vertex);
  const WGPURenderPassColorAttachment colour{.view = target.view.get(),
                                             .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                             .loadOp = WGPULoadOp_Clear,
                                             .storeOp = WGPUStoreOp_Store,
                                             .clearValue = {0.06, 0.055, 0.05, 1}};
  const WGPURenderPassDescriptor descriptor{.colorAttachmentCount = 1, .colorAttachments = &colour};
  const render::RenderPass pass(wgpuCommandEncoderBeginRenderPass(gpu_.commands(), &descriptor));
  const render::BindGroupLayout layout(wgpuRenderPipelineGetBindGroupLayout(pipeline_.get(), 0));
  wgpuRenderPassEncoderSetPipeline(pass.get(), pipeline_.get());
  wgpuRenderPassEncoderSetVertexBuffer(pass.get(), 0, rectangles_.get(), 0, WGPU_WHOLE_SIZE);
  std::vector<render::BindGroup> groups;
  for (uint32_t index = images[0] != nullptr ? 0 : 1; index < images.size(); ++index) {
    groups.push_back(gpu_.bind(
        layout.get(), std::to_array<render::Binding>({{0, sampler_.get()}, {1, *images[index]}})));
    wgpuRenderPassEncoderSetBindGroup(pass.get(), 0, groups.back().get(), 0, nullptr);
    wgpuRenderPassEncoderDraw(pass.get(), 4, 1, 0, index);
  }
  wgpuRenderPassEncoderEnd(pass.get());
}

Result<render::Image> GpuPainter::next_image() {
  DIORAMA_TRY(gpu_.status());
  const glm::uvec2 size = screen_.pixels();
  if (std::exchange(configured_, size) != size) {
    // wgpu-native ends the process if it is here that the device turns out to be lost.
    DIORAMA_TRY(gpu_.finish());
    const WGPUSurfaceConfiguration configuration{.device = gpu_.device(),
                                                 .format = format_,
                                                 .usage = WGPUTextureUsage_RenderAttachment,
                                                 .width = size.x,
                                                 .height = size.y,
                                                 .alphaMode = WGPUCompositeAlphaMode_Auto,
                                                 .presentMode = WGPUPresentMode_Fifo};
    // It does the same for a surface that has ceased to offer the format.
    const bool is_offered = format_for(surface_, gpu_) == format_;
    if (is_offered) {
      wgpuSurfaceConfigure(surface_.get(), &configuration);
    }
    if (!is_offered || gpu_.take_refusal()) {
      configured_ = {};
      is_refused = ++refusals_ >= most_refusals;
      if (is_refused) {
        // Another painter may take the window, and make it anew.
        surface_.reset();
      }
      std::this_thread::sleep_for(after_refusal);
      return render::Image();
    }
    refusals_ = 0;
  }
  WGPUSurfaceTexture next{.status = WGPUSurfaceGetCurrentTextureStatus_Error};
  const Stopwatch watch;
  wgpuSurfaceGetCurrentTexture(surface_.get(), &next);
  seconds_waited = watch.milliseconds() / 1000;
  render::Image image{.width = size.x, .height = size.y};
  image.texture.reset(next.texture);
  if (next.status != WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal &&
      next.status != WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal) {
    configured_ = {};
    return render::Image();
  }
  image.view.reset(wgpuTextureCreateView(next.texture, nullptr));
  return image;
}

Result<> GpuPainter::show(const Backdrop& backdrop, std::span<const hud::Sprite> sprites) {
  if (const render::Image target = DIORAMA_TRY(next_image()); target.texture) {
    paint(backdrop, sprites, target);
    gpu_.submit();
    DIORAMA_TRY(gpu_.status());
    const Stopwatch watch;
    wgpuSurfacePresent(surface_.get());
    // A software driver spends that time copying the picture.
    seconds_waited = gpu_.is_software() ? 0 : seconds_waited + watch.milliseconds() / 1000;
  }
  return gpu_.status();
}

}  // namespace

Result<std::unique_ptr<Painter>> painter_on_gpu(render::Gpu& gpu, Screen& screen) {
  Surface surface(surface_of(screen.window(), gpu.instance()));
  const WGPUTextureFormat chosen = format_for(surface, gpu);
  if (chosen == WGPUTextureFormat_Undefined) {
    return fail("{} cannot draw into a window of this display", gpu.name());
  }
  return std::make_unique<GpuPainter>(gpu, screen, std::move(surface), chosen);
}

}  // namespace diorama::window
