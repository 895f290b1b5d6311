#include "render/gpu/mesh_pass.h"

#include <algorithm>
#include <cmath>

#include "render/frame_uniform.h"
#include "shaders.inc"

namespace diorama::render {
namespace {

constexpr WGPUTextureUsage drawn_and_read =
    WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding;
/// The size of a group in layers.wgsl.
constexpr glm::uvec2 group_size{32, 8};

Rect floor_rect(const PlainWorld& plain, const View& view) {
  const vec3 under(view.eye.x, plain.height, view.eye.z);
  const vec3 reach(plain.floor_to, 0, plain.floor_to);
  return view.tiles_under({under - reach, under + reach});
}

}  // namespace

MeshPass::MeshPass(Gpu& gpu, GpuAssets& assets)
    : gpu_(gpu),
      assets_(assets),

      pipelines_(gpu, assets.material_layout()),
      regions_(gpu.buffer(Layers::count * uniform_stride, WGPUBufferUsage_Uniform)),
      no_glass_(
          gpu.image({.format = depth_format, .usage = drawn_and_read, .samples = mesh_samples})),
      no_shadow_map_(gpu.image({.format = depth_format, .usage = drawn_and_read})),
      shadow_sampler_(gpu.sampler({.magFilter = WGPUFilterMode_Linear,
                                   .minFilter = WGPUFilterMode_Linear,
                                   .compare = WGPUCompareFunction_LessEqual})) {
  const uint32_t side = gpu.is_software() ? 1024 : 2048;
  shadow_map_ = gpu.image({side, side, depth_format, drawn_and_read});
  const Shader shader = gpu.shader({wgsl::colour, wgsl::frame, wgsl::layers});
  sky_ = gpu.kernel(shader, "sky");
  resolve_ = gpu.kernel(shader, "resolve");
}

Result<std::array<uint32_t, 3>> MeshPass::upload_instances() {
  std::array<uint32_t, 3> starts{};
  std::vector<Instance> instances;
  for (size_t list = 0; list < starts.size(); ++list) {
    starts[list] = instances.size();
    for (const Draw& draw : list < list_->layers.size() ? list_->layers[list] : casters_) {
      instances.push_back(draw.instance);
    }
  }
  if (std::max(bytes_of(instances).size(), bytes_of(list_->joints).size()) >
      gpu_.largest_binding()) {
    return fail("{} meshes with {} joints in one picture are more than the buffers of {} hold",
                instances.size(), list_->joints.size(), gpu_.name());
  }
  if (bytes_of(list_->morphed).size() > gpu_.largest_buffer()) {
    return fail("{} morphing vertices in one picture are more than the buffers of {} hold",
                list_->morphed.size(), gpu_.name());
  }
  if (!list_->morphed.empty()) {
    gpu_.fill(morphed_, bytes_of(list_->morphed), WGPUBufferUsage_Vertex);
  }
  gpu_.fill(instances_, bytes_of(instances), WGPUBufferUsage_Storage);
  gpu_.fill(joints_, bytes_of(list_->joints), WGPUBufferUsage_Storage);
  return starts;
}

RenderPass MeshPass::begin(const Image* colour, const Image& depth, bool clear_depth) {
  const WGPURenderPassColorAttachment target{.view = colour ? colour->view.get() : nullptr,
                                             .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                             .loadOp = WGPULoadOp_Clear,
                                             .storeOp = WGPUStoreOp_Store};
  const WGPURenderPassDepthStencilAttachment depths{
      .view = depth.view.get(),
      .depthLoadOp = clear_depth ? WGPULoadOp_Clear : WGPULoadOp_Load,
      .depthStoreOp = WGPUStoreOp_Store,
      .depthClearValue = colour ? 0.0F : 1.0F};
  const WGPURenderPassDescriptor descriptor{.colorAttachmentCount = colour ? 1U : 0U,
                                            .colorAttachments = &target,
                                            .depthStencilAttachment = &depths};
  RenderPass pass(wgpuCommandEncoderBeginRenderPass(gpu_.commands(), &descriptor));
  // What is drawn to cannot be read as well.
  const bool reads_glass = nearest_glass_.view && &depth != &nearest_glass_;
  const BindGroup group =
      gpu_.bind(pipelines_.frame_layout(),
                std::array<Binding, 6>{{{0, frame_},
                                        {1, instances_},
                                        {2, joints_},
                                        {3, &depth == &shadow_map_ ? no_shadow_map_ : shadow_map_},
                                        {4, shadow_sampler_.get()},
                                        {5, reads_glass ? nearest_glass_ : no_glass_}}});
  wgpuRenderPassEncoderSetBindGroup(pass.get(), 0, group.get(), 0, nullptr);
  return pass;
}

void MeshPass::draw_all(WGPURenderPassEncoder encoder, Pass pass, std::span<const Draw> draws,
                        uint32_t first_instance, bool behind) {
  for (uint32_t first = 0, end = 0; first < draws.size(); first = end) {
    const Draw& draw = draws[first];
    while (end < draws.size() && draws[end].what() == draw.what()) {
      ++end;
    }
    // All have been uploaded.
    const GpuAsset& model = **assets_.upload(draw.object->model);
    const GpuPrimitive& buffers = model.meshes[draw.source.x][draw.source.y];
    const BindGroup& material = draw.object->material
                                    ? (*assets_.upload(draw.object->material))->materials[0]
                                    : model.materials[draw.primitive->material];
    const bool coarser = draw.indices.data() != draw.primitive->indices.data();
    DrawState state = draw.state;
    state.behind = behind;
    wgpuRenderPassEncoderSetPipeline(encoder, pipelines_.get(pass, state));
    wgpuRenderPassEncoderSetBindGroup(encoder, 1, material.get(), 0, nullptr);
    wgpuRenderPassEncoderSetVertexBuffer(
        encoder, 0, (draw.first_morphed ? morphed_ : buffers.vertices).get(),
        draw.first_morphed.value_or(0) * sizeof(assets::Vertex), WGPU_WHOLE_SIZE);
    if (draw.state.skinned) {
      wgpuRenderPassEncoderSetVertexBuffer(encoder, 1, buffers.influences.get(), 0,
                                           WGPU_WHOLE_SIZE);
    }
    wgpuRenderPassEncoderSetIndexBuffer(
        encoder, (coarser ? (*assets_.upload(draw.levels))->indices : buffers.indices).get(),
        WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
    wgpuRenderPassEncoderDrawIndexed(
        encoder, draw.indices.size(), end - first,
        coarser ? draw.indices.data() - draw.levels->indices.data() : 0, 0, first_instance + first);
  }
}

void MeshPass::draw_shadows(const ShadowBox& shadow, uint32_t first_instance) {
  if (shadow_key_.changes(*list_, casters_, shadow)) {
    const RenderPass pass = begin(nullptr, shadow_map_, true);
    draw_all(pass.get(), Pass::shadow, casters_, first_instance);
    wgpuRenderPassEncoderEnd(pass.get());
  }
}

Result<> MeshPass::upload_models() {
  for (const std::span<const Draw> draws :
       std::array<std::span<const Draw>, 3>{list_->layers[0], list_->layers[1], casters_}) {
    for (const Draw& draw : draws) {
      DIORAMA_TRY(assets_.upload(draw.object->model));
      DIORAMA_TRY(draw.object->material ? assets_.upload(draw.object->material) : nullptr);
      DIORAMA_TRY(draw.levels ? assets_.upload(draw.levels) : nullptr);
    }
  }
  return gpu_.status();
}

void MeshPass::draw_layers(const View& view, const Layers& layers, bool floor,
                           std::span<const uint32_t> first_instances) {
  const ImageOptions colours{view.width,     view.height, WGPUTextureFormat_RGBA8Unorm,
                             drawn_and_read, 1,           mesh_samples};
  const ImageOptions depths{view.width, view.height, depth_format, drawn_and_read, 1, mesh_samples};
  const auto draw_glass = [&](const Image& depth, bool clear_depth,
                              std::initializer_list<Pass> passes, bool behind) {
    const RenderPass encoder = begin(&colour_, depth, clear_depth);
    for (const Pass pass : passes) {
      draw_all(encoder.get(), pass, list_->layers[1], first_instances[1], behind);
    }
    wgpuRenderPassEncoderEnd(encoder.get());
  };
  gpu_.fit(colour_, colours);
  gpu_.fit(depth_, depths);
  if (!layers.drawn[0].empty()) {
    const RenderPass pass = begin(&colour_, depth_, true);
    draw_all(pass.get(), Pass::opaque, list_->layers[0], first_instances[0]);
    if (floor) {
      wgpuRenderPassEncoderSetPipeline(pass.get(), pipelines_.get(Pass::floor));
      wgpuRenderPassEncoderDraw(pass.get(), 6, 1, 0, 0);
    }
    wgpuRenderPassEncoderEnd(pass.get());
    resolve(0, layers.drawn[0]);
  }
  const bool peeled = !layers.drawn[2].empty();
  if (peeled) {
    gpu_.fit(nearest_glass_, depths);
    draw_glass(nearest_glass_, true, {Pass::translucent_depth}, false);
  }
  if (!layers.drawn[1].empty()) {
    draw_glass(depth_, layers.drawn[0].empty(), {Pass::translucent, Pass::translucent_depth},
               peeled);
    resolve(1, layers.drawn[1]);
  }
  if (peeled) {
    // With the depth in first, the nearest surface alone passes the test.
    draw_glass(depth_, false, {Pass::translucent_depth, Pass::translucent}, false);
    resolve(2, layers.drawn[2]);
  }
}

void MeshPass::resolve(size_t layer, Rect rect) {
  const glm::uvec4 region(rect.min, Layers::colour_plane(layer), 0);
  gpu_.write(regions_, layer * uniform_stride, bytes_of_value(region));
  const glm::uvec2 groups = (rect.max - rect.min) / group_size;
  gpu_.dispatch(resolve_,
                {{0, frame_},
                 {1, planes_},
                 {4, regions_, layer * uniform_stride, sizeof region},
                 {5, colour_},
                 {6, depth_}},
                groups.x, groups.y);
}

void MeshPass::draw_sky(const scene::Frame& frame, const View& view) {
  // Only buffers can be too large.
  const auto image_of = [&](const std::shared_ptr<const assets::Texture>& texture) -> const Image& {
    return texture ? (*assets_.upload(texture))->images.begin()->second : assets_.no_map();
  };
  const glm::uvec2 groups = view.padded() / group_size;
  gpu_.dispatch(sky_,
                {{0, frame_},
                 {1, planes_},
                 {2, image_of(frame.panorama)},
                 {3, assets_.sampler_for({.wrap = {assets::Wrap::repeat, assets::Wrap::clamp}})},
                 {7, image_of(frame.sky.value_or(scene::Sky()).second_panorama)}},
                groups.x, groups.y);
}

Result<Layers> MeshPass::draw(const scene::Frame& frame, const View& view, const DrawList& list,
                              const Light& light) {
  list_ = &list;
  const bool peeled = !frame.splats.empty() && list.has_glass_behind_glass();
  Layers layers{frame.panorama || frame.sky,
                background_of(frame),
                {list.covered[0], list.covered[1], peeled ? list.covered[1] : Rect()}};
  if (frame.plain) {
    layers.drawn[0].add(floor_rect(*frame.plain, view));
  }
  const size_t bytes = layers.planes() * view.plane_size() * sizeof(uint32_t);
  if (bytes > gpu_.largest_binding()) {
    return fail("a picture of {}x{} is larger than the buffers of {} hold", view.width, view.height,
                gpu_.name());
  }
  gpu_.reserve(planes_, bytes, WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc);

  const ShadowBox shadow =
      light.sun && layers.planes() > 1
          ? fit_shadow(*light.sun, list.caster_bounds, view, shadow_map_.width, frame.shadow_reach)
          : ShadowBox();
  casters_ = list.casters_in(shadow);
  DIORAMA_TRY(upload_models());
  gpu_.fill(frame_, bytes_of_value(frame_uniform(frame, view, light, shadow)),
            WGPUBufferUsage_Uniform);
  const auto starts = DIORAMA_TRY(upload_instances());
  if (shadow.texel > 0) {
    draw_shadows(shadow, starts.back());
  }
  if (layers.has_sky) {
    draw_sky(frame, view);
  }
  if (layers.planes() > 1) {
    draw_layers(view, layers, frame.plain.has_value(), starts);
  }
  casters_.clear();
  return gpu_.status().transform([&] { return layers; });
}

}  // namespace diorama::render
