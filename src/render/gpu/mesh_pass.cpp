#include "render/gpu/mesh_pass.h"

#include <algorithm>
#include <cmath>

#include "render/frame_uniform.h"

namespace diorama::render {
namespace {

constexpr WGPUTextureUsage drawn_and_read =
    WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding;
constexpr ImageOptions layer_options{
    .format = WGPUTextureFormat_RG32Uint,
    .usage = WGPUTextureUsage_StorageBinding | WGPUTextureUsage_TextureBinding};

struct alignas(uniform_stride) PaddedFrame {
  FrameUniform uniform;
};

uint32_t columns_for(size_t maps) {
  return std::max(1.0, std::ceil(std::sqrt(maps)));
}

}  // namespace

MeshPass::MeshPass(Gpu& gpu, GpuAssets& assets, Pipelines& pipelines)
    : gpu_(gpu),
      assets_(assets),
      pipelines_(pipelines),
      layers_{
          .sky = gpu.image({.usage = drawn_and_read}),
          .meshes = {gpu.image(layer_options), gpu.image(layer_options), gpu.image(layer_options)},
          .depths = gpu.image({.format = depth_format, .usage = drawn_and_read}),
          .things = gpu.image({.format = thing_format, .usage = drawn_and_read})},
      no_glass_(
          gpu.image({.format = depth_format, .usage = drawn_and_read, .samples = mesh_samples})),
      no_shadow_map_(gpu.image({.format = depth_format, .usage = drawn_and_read})),
      shadow_sampler_(gpu.sampler({.magFilter = WGPUFilterMode_Linear,
                                   .minFilter = WGPUFilterMode_Linear,
                                   .compare = WGPUCompareFunction_LessEqual})) {}

std::span<const Draw> MeshPass::draws_of(size_t view, List list) const {
  return list == casters ? shots_[view].casters : shots_[view].list.layers[list];
}

Result<> MeshPass::upload_models() {
  for (size_t view = 0; view < shots_.size(); ++view) {
    for (const List list : {opaque, translucent, casters}) {
      for (const Draw& draw : draws_of(view, list)) {
        DIORAMA_TRY(assets_.upload(draw.object->model));
        DIORAMA_TRY(draw.object->material ? assets_.upload(draw.object->material) : nullptr);
        DIORAMA_TRY(draw.levels ? assets_.upload(draw.levels) : nullptr);
      }
    }
  }
  return gpu_.status();
}

Result<> MeshPass::upload_instances() {
  std::vector<Instance> instances;
  std::vector<mat4> joints;
  std::vector<assets::Vertex> morphed;
  starts_.resize(shots_.size());
  for (size_t view = 0; view < shots_.size(); ++view) {
    for (const List list : {opaque, translucent, casters}) {
      starts_[view].instances[list] = instances.size();
      for (const Draw& draw : draws_of(view, list)) {
        instances.emplace_back(draw.instance).first_joint += joints.size();
      }
    }
    starts_[view].morphed = morphed.size();
    joints.append_range(shots_[view].list.joints);
    morphed.append_range(shots_[view].list.morphed);
  }
  if (std::max(bytes_of(instances).size(), bytes_of(joints).size()) > gpu_.largest_binding()) {
    return fail("{} meshes with {} joints in one frame are more than the buffers of {} hold",
                instances.size(), joints.size(), gpu_.name());
  }
  if (bytes_of(morphed).size() > gpu_.largest_buffer()) {
    return fail("{} morphing vertices in one frame are more than the buffers of {} hold",
                morphed.size(), gpu_.name());
  }
  gpu_.fill(morphed_, bytes_of(morphed), WGPUBufferUsage_Vertex);
  gpu_.fill(instances_, bytes_of(instances), WGPUBufferUsage_Storage);
  gpu_.fill(joints_, bytes_of(joints), WGPUBufferUsage_Storage);
  return {};
}

std::vector<size_t> MeshPass::upload_frames() {
  std::vector<size_t> owners;
  std::map<uint64_t, uint32_t> cells;
  std::vector<PaddedFrame> frames;
  frames.reserve(shots_.size());
  for (const Shot& shot : shots_) {
    FrameUniform uniform = frame_uniform(*shot.frame, shot.view, shot.light, shot.shadow);
    uniform.corner = atlas_->corner_of(frames.size());
    if (shot.shadow.texel > 0) {
      const auto [cell, is_new] = cells.try_emplace(shot.shadow_key.hash(), owners.size());
      uniform.shadow_cell = cell->second;
      if (is_new) {
        owners.push_back(frames.size());
      }
    }
    frames.push_back({uniform});
  }
  for (PaddedFrame& frame : frames) {
    frame.uniform.shadow_columns = columns_for(owners.size());
  }
  gpu_.fill(frames_, bytes_of(frames), WGPUBufferUsage_Uniform);
  return owners;
}

void MeshPass::fit(Image& image, WGPUTextureFormat format, uint32_t samples) {
  gpu_.fit(image, {atlas_->size.x, atlas_->size.y, format, drawn_and_read, 1, samples});
}

MeshPass::Encoder MeshPass::begin(const Image* colour, const Image* depth, bool clear_depth) {
  const WGPURenderPassColorAttachment target{.view = colour ? colour->view.get() : nullptr,
                                             .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                             .loadOp = WGPULoadOp_Clear,
                                             .storeOp = WGPUStoreOp_Store};
  const WGPURenderPassDepthStencilAttachment depths{
      .view = depth ? depth->view.get() : nullptr,
      .depthLoadOp = clear_depth ? WGPULoadOp_Clear : WGPULoadOp_Load,
      .depthStoreOp = WGPUStoreOp_Store,
      .depthClearValue = colour ? 0.0F : 1.0F};
  const WGPURenderPassDescriptor descriptor{.colorAttachmentCount = colour ? 1U : 0U,
                                            .colorAttachments = &target,
                                            .depthStencilAttachment = depth ? &depths : nullptr};
  // What is drawn to cannot be read as well.
  const auto readable = [&](uint32_t number, const Image& image, const Image& stand_in) {
    return Binding(number, image.view && depth != &image ? image : stand_in);
  };
  return {RenderPass(wgpuCommandEncoderBeginRenderPass(gpu_.commands(), &descriptor)),
          gpu_.bind(pipelines_.frame_layout(),
                    std::array<Binding, 6>{{{0, frames_, 0, sizeof(PaddedFrame)},
                                            {1, instances_},
                                            {2, joints_},
                                            readable(3, shadow_maps_, no_shadow_map_),
                                            {4, shadow_sampler_.get()},
                                            readable(5, nearest_glass_, no_glass_)}})};
}

void MeshPass::enter(Encoder& encoder, size_t view, glm::uvec2 corner, glm::uvec2 size) {
  encoder.view = view;
  const uint32_t offset = view * sizeof(PaddedFrame);
  wgpuRenderPassEncoderSetBindGroup(encoder.pass.get(), 0, encoder.frames.get(), 1, &offset);
  const vec4 area(corner, size);
  wgpuRenderPassEncoderSetViewport(encoder.pass.get(), area.x, area.y, area.z, area.w, 0, 1);
  wgpuRenderPassEncoderSetScissorRect(encoder.pass.get(), corner.x, corner.y, size.x, size.y);
}

void MeshPass::enter(Encoder& encoder, size_t view) const {
  enter(encoder, view, atlas_->corner_of(view), atlas_->picture);
}

void MeshPass::use(Encoder& encoder, Pass pass, DrawState state, WGPUBindGroup material) {
  if (WGPURenderPipeline pipeline = pipelines_.get(pass, state);
      std::exchange(encoder.pipeline, pipeline) != pipeline) {
    wgpuRenderPassEncoderSetPipeline(encoder.pass.get(), pipeline);
  }
  if (std::exchange(encoder.material, material) != material && material != nullptr) {
    wgpuRenderPassEncoderSetBindGroup(encoder.pass.get(), 1, material, 0, nullptr);
  }
}

void MeshPass::draw_all(Encoder& encoder, Pass pass, List list, bool behind) {
  const std::span<const Draw> draws = draws_of(encoder.view, list);
  const Starts& starts = starts_[encoder.view];
  WGPURenderPassEncoder commands = encoder.pass.get();
  for (uint32_t first = 0, end = 0; first < draws.size(); first = end) {
    const Draw& draw = draws[first];
    while (end < draws.size() && draws[end].what() == draw.what()) {
      ++end;
    }
    if (pass == Pass::survey && draw.object->overlay) {
      continue;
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
    use(encoder, pass, state, material.get());
    wgpuRenderPassEncoderSetVertexBuffer(
        commands, 0, (draw.first_morphed ? morphed_ : buffers.vertices).get(),
        draw.first_morphed ? (starts.morphed + *draw.first_morphed) * sizeof(assets::Vertex) : 0,
        WGPU_WHOLE_SIZE);
    if (draw.state.skinned) {
      wgpuRenderPassEncoderSetVertexBuffer(commands, 1, buffers.influences.get(), 0,
                                           WGPU_WHOLE_SIZE);
    }
    wgpuRenderPassEncoderSetIndexBuffer(
        commands, (coarser ? (*assets_.upload(draw.levels))->indices : buffers.indices).get(),
        WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
    wgpuRenderPassEncoderDrawIndexed(
        commands, draw.indices.size(), end - first,
        coarser ? draw.indices.data() - draw.levels->indices.data() : 0, 0,
        starts.instances[list] + first);
  }
}

void MeshPass::draw_floor(Encoder& encoder, Pass pass) {
  if (shots_[encoder.view].frame->plain) {
    use(encoder, pass);
    wgpuRenderPassEncoderDraw(encoder.pass.get(), 6, 1, 0, 0);
  }
}

void MeshPass::draw_shadows(const std::vector<size_t>& owners, uint32_t side) {
  bool changed = false;
  std::vector<uint64_t> wanted;
  for (const size_t view : owners) {
    changed |= std::exchange(shots_[view].shadow_changed, false);
    wanted.push_back(shots_[view].shadow_key.hash());
  }
  const uint32_t columns = columns_for(owners.size());
  if (owners.empty() ||
      (!changed && wanted == shadows_held_ && shadow_maps_.width == columns * side)) {
    return;
  }
  shadows_held_ = wanted;
  gpu_.fit(shadow_maps_, {columns * side, columns * side, depth_format, drawn_and_read});
  Encoder encoder = begin(nullptr, &shadow_maps_);
  for (size_t cell = 0; cell < owners.size(); ++cell) {
    enter(encoder, owners[cell], glm::uvec2(cell % columns, cell / columns) * side,
          glm::uvec2(side));
    draw_all(encoder, Pass::shadow, casters);
  }
  wgpuRenderPassEncoderEnd(encoder.pass.get());
}

void MeshPass::draw_sky() {
  // Only buffers can be too large.
  const auto image_of = [&](const std::shared_ptr<const assets::Texture>& texture) {
    return texture ? &(*assets_.upload(texture))->images.begin()->second : &assets_.no_map();
  };
  // A long upload submits, which it cannot do inside a pass.
  std::map<std::pair<const Image*, const Image*>, BindGroup> groups;
  std::vector<WGPUBindGroup> panoramas;
  for (const Shot& shot : shots_) {
    const std::pair images(image_of(shot.frame->panorama),
                           image_of(shot.frame->sky.value_or(scene::Sky()).second_panorama));
    BindGroup& group = groups[images];
    if (!group) {
      WGPUSampler sampler =
          assets_.sampler_for({.wrap = {assets::Wrap::repeat, assets::Wrap::clamp}});
      group = gpu_.bind(
          pipelines_.sky_layout(),
          std::array<Binding, 3>{{{0, *images.first}, {1, *images.second}, {2, sampler}}});
    }
    panoramas.push_back(group.get());
  }
  fit(layers_.sky, WGPUTextureFormat_RGBA8Unorm);
  Encoder encoder = begin(&layers_.sky, nullptr);
  for (size_t view = 0; view < shots_.size(); ++view) {
    if (shots_[view].has_sky()) {
      enter(encoder, view);
      use(encoder, Pass::sky, {}, panoramas[view]);
      wgpuRenderPassEncoderDraw(encoder.pass.get(), 3, 1, 0, 0);
    }
  }
  wgpuRenderPassEncoderEnd(encoder.pass.get());
}

void MeshPass::draw_opaque() {
  Encoder encoder = begin(&colour_, &depth_);
  for (size_t view = 0; view < shots_.size(); ++view) {
    if (!shots_[view].drawn[0].empty()) {
      enter(encoder, view);
      draw_all(encoder, Pass::opaque, opaque);
      draw_floor(encoder, Pass::floor);
    }
  }
  wgpuRenderPassEncoderEnd(encoder.pass.get());
}

void MeshPass::draw_glass(const Image& depth, bool clear_depth, std::initializer_list<Pass> passes,
                          size_t layer) {
  Encoder encoder = begin(&colour_, &depth, clear_depth);
  for (size_t view = 0; view < shots_.size(); ++view) {
    if (const std::array<Rect, mesh_layers>& drawn = shots_[view].drawn; !drawn[layer].empty()) {
      enter(encoder, view);
      for (const Pass pass : passes) {
        draw_all(encoder, pass, translucent, layer == 1 && !drawn[2].empty());
      }
    }
  }
  wgpuRenderPassEncoderEnd(encoder.pass.get());
}

void MeshPass::draw_layers() {
  const std::array<Rect, mesh_layers>& drawn = layers_.drawn;
  fit(colour_, WGPUTextureFormat_RGBA8Unorm, mesh_samples);
  fit(depth_, depth_format, mesh_samples);
  if (!drawn[0].empty()) {
    draw_opaque();
    resolve(0);
  }
  if (!drawn[2].empty()) {
    fit(nearest_glass_, depth_format, mesh_samples);
    draw_glass(nearest_glass_, true, {Pass::translucent_depth}, 2);
  }
  if (!drawn[1].empty()) {
    draw_glass(depth_, drawn[0].empty(), {Pass::translucent, Pass::translucent_depth}, 1);
    resolve(1);
  }
  if (!drawn[2].empty()) {
    // With the depth in first, the nearest surface alone passes the test.
    draw_glass(depth_, false, {Pass::translucent_depth, Pass::translucent}, 2);
    resolve(2);
  }
}

void MeshPass::resolve(size_t layer) {
  /// `Region` in resolve.wgsl, and the size of a group there.
  struct Region {
    glm::uvec2 corner;
    float near;
  };
  constexpr glm::uvec2 group_size{32, 8};
  const glm::uvec2 padded = atlas_->size - atlas_->picture + atlas_->cell;
  gpu_.fit(layers_.meshes[layer], {padded.x, padded.y, layer_options.format, layer_options.usage});
  const Rect rect = layers_.drawn[layer];
  const glm::uvec2 groups = (rect.max - rect.min) / group_size;
  gpu_.dispatch(pipelines_.kernels().resolve,
                {gpu_.constants(0, bytes_of_value(Region{rect.min, mesh_near})),
                 {1, colour_},
                 {2, depth_},
                 {3, layers_.meshes[layer]}},
                groups.x, groups.y);
}

void MeshPass::draw_survey() {
  fit(layers_.depths, depth_format);
  fit(layers_.things, thing_format);
  Encoder encoder = begin(&layers_.things, &layers_.depths);
  for (size_t view = 0; view < shots_.size(); ++view) {
    enter(encoder, view);
    draw_all(encoder, Pass::survey, opaque);
    draw_all(encoder, Pass::survey, translucent);
    draw_floor(encoder, Pass::floor_survey);
  }
  wgpuRenderPassEncoderEnd(encoder.pass.get());
}

Result<> MeshPass::draw(std::span<Shot> shots, const Atlas& atlas, const ShotOptions& options) {
  shots_ = shots;
  atlas_ = &atlas;
  layers_.drawn = {};
  for (size_t view = 0; view < shots.size(); ++view) {
    const glm::uvec2 corner = atlas.corner_of(view);
    for (const auto& [all, own] : std::views::zip(layers_.drawn, shots[view].drawn)) {
      all.add({corner + own.min, corner + own.max});
    }
  }
  DIORAMA_TRY(upload_models());
  DIORAMA_TRY(upload_instances());
  draw_shadows(upload_frames(), options.shadow_side);
  if (options.sensors.colour && std::ranges::any_of(shots, &Shot::has_sky)) {
    draw_sky();
  }
  if (!std::ranges::all_of(layers_.drawn, &Rect::empty)) {
    draw_layers();
  }
  if (options.surveys()) {
    draw_survey();
  }
  return gpu_.status();
}

}  // namespace diorama::render
