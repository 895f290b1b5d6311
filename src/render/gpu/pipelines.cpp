#include "render/gpu/pipelines.h"

#include <ranges>

#include "shaders.inc"

namespace diorama::render {
namespace {

using assets::Influence;
using assets::Vertex;

constexpr std::array<WGPUVertexAttribute, 9> attributes{{
    {WGPUVertexFormat_Float32x3, offsetof(Vertex, position), 0},
    {WGPUVertexFormat_Float32x3, offsetof(Vertex, normal), 1},
    {WGPUVertexFormat_Float32x4, offsetof(Vertex, uv), 2},
    {WGPUVertexFormat_Unorm16x4, offsetof(Vertex, colour), 3},
    {WGPUVertexFormat_Snorm8x4, offsetof(Vertex, tangent), 4},
    {WGPUVertexFormat_Uint16x4, offsetof(Influence, joints), 5},
    {WGPUVertexFormat_Unorm16x4, offsetof(Influence, weights), 6},
    {WGPUVertexFormat_Uint16x4, offsetof(Influence, more_joints), 7},
    {WGPUVertexFormat_Unorm16x4, offsetof(Influence, more_weights), 8},
}};

constexpr std::array<WGPUVertexBufferLayout, 2> vertex_buffers{{
    {WGPUVertexStepMode_Vertex, sizeof(Vertex), 5, attributes.data()},
    {WGPUVertexStepMode_Vertex, sizeof(Influence), 4, &attributes[5]},
}};

constexpr WGPUBlendComponent over{WGPUBlendOperation_Add, WGPUBlendFactor_One,
                                  WGPUBlendFactor_OneMinusSrcAlpha};
constexpr WGPUBlendState premultiplied{over, over};

WGPUDepthStencilState depth_for(Pass pass) {
  const bool shadow = pass == Pass::shadow;
  return {.format = depth_format,
          .depthWriteEnabled =
              pass == Pass::translucent ? WGPUOptionalBool_False : WGPUOptionalBool_True,
          .depthCompare = shadow ? WGPUCompareFunction_Less : WGPUCompareFunction_GreaterEqual,
          .depthBiasSlopeScale = shadow ? 1.5F : 0};
}

WGPUPrimitiveState primitive_for(Pass pass, DrawState state) {
  constexpr std::array topologies{WGPUPrimitiveTopology_TriangleList,
                                  WGPUPrimitiveTopology_LineList, WGPUPrimitiveTopology_PointList};
  const bool both_sides = state.double_sided || pass == Pass::shadow || pass >= Pass::floor;
  return {.topology = topologies[std::to_underlying(state.topology)],
          .frontFace = state.mirrored ? WGPUFrontFace_CW : WGPUFrontFace_CCW,
          .cullMode = both_sides ? WGPUCullMode_None : WGPUCullMode_Back};
}

/// The state without what makes no difference to the pass.
DrawState essentials(Pass pass, DrawState state) {
  return pass == Pass::shadow ? DrawState{.skinned = state.skinned, .cuts = state.cuts} : state;
}

std::string_view vertex_entry(Pass pass, DrawState state) {
  if (pass >= Pass::floor) {
    return pass == Pass::sky ? "sky_corner" : "floor_corner";
  }
  if (state.terrain) {
    return "terrain";
  }
  return state.skinned ? "skinned" : "rigid";
}

std::string_view fragment_entry(Pass pass, DrawState state) {
  constexpr std::array in_front{"cut_only", "colour",       "colour",      "cut_only",
                                "thing_of", "floor_colour", "floor_thing", "sky_colour"};
  if (state.behind) {
    return pass == Pass::translucent_depth ? "cut_behind" : "colour_behind";
  }
  return in_front[std::to_underlying(pass)];
}

using Wanted = std::set<std::pair<Pass, DrawState>>;

void add_wanted(Wanted& wanted, DrawState state, bool translucent) {
  // Any model cuts while it fades in.
  for (const bool cuts : {state.cuts, true}) {
    state.cuts = cuts;
    state.behind = false;
    wanted.emplace(Pass::survey, state);
    if (translucent) {
      for (const bool behind : {false, true}) {
        state.behind = behind;
        wanted.insert({{Pass::translucent, state}, {Pass::translucent_depth, state}});
      }
    } else {
      wanted.insert({{Pass::opaque, state}, {Pass::shadow, essentials(Pass::shadow, state)}});
    }
  }
}

/// What is drawn that no file holds: the sky, a plain floor, terrain, shapes and the figure.
Wanted wanted_by_any_world() {
  Wanted wanted{{Pass::sky, {}},
                {Pass::floor, {}},
                {Pass::floor_survey, {}},
                {Pass::opaque, {.terrain = true}},
                {Pass::survey, {.terrain = true}}};
  add_wanted(wanted, {}, false);
  add_wanted(wanted, {.skinned = true}, false);
  return wanted;
}

void add_wanted(Wanted& wanted, const assets::Model& model) {
  std::set<std::pair<DrawState, bool>> states;
  for (size_t index = 0; index < model.nodes.size(); ++index) {
    const int mesh = model.nodes[index].mesh;
    for (const assets::Primitive& primitive :
         mesh >= 0 ? model.meshes[mesh] : std::span<const assets::Primitive>()) {
      const assets::Material& material = model.materials[primitive.material];
      states.emplace(DrawState{primitive.topology, !primitive.influences.empty(),
                               material.double_sided, glm::determinant(mat3(model.rest[index])) < 0,
                               material.alpha_mode != assets::AlphaMode::opaque},
                     material.translucent());
    }
  }
  for (const auto& [state, translucent] : states) {
    add_wanted(wanted, state, translucent);
  }
}

}  // namespace

Kernels::Kernels(const Gpu& gpu)
    : resolve(gpu.kernel(gpu.shader({wgsl::resolve}), "resolve")),
      project(gpu.kernel(
          gpu.shader({wgsl::colour, wgsl::scan, wgsl::splat, wgsl::shading, wgsl::project}),
          "project")) {
  const Shader sort = gpu.shader({wgsl::scan, wgsl::sort});
  count_digits = gpu.kernel(sort, "count");
  place_digits = gpu.kernel(sort, "offsets");
  scatter = gpu.kernel(sort, "scatter");
  const Shader bin = gpu.shader({wgsl::scan, wgsl::splat, wgsl::bin});
  count_pairs = gpu.kernel(bin, "count_pairs");
  make_pairs = gpu.kernel(bin, "make_pairs");
  find_starts = gpu.kernel(bin, "find_starts");
  const Shader blend =
      gpu.shader({wgsl::colour, wgsl::splat, wgsl::shading, wgsl::tile, wgsl::blend});
  blend_first = gpu.kernel(blend, "blend_first");
  measure_later = gpu.kernel(blend, "measure_later");
  blend_later = gpu.kernel(blend, "blend_later");
  const Shader finish =
      gpu.shader({wgsl::colour, wgsl::splat, wgsl::shading, wgsl::tile, wgsl::finish});
  close_tiles = gpu.kernel(finish, "close_tiles");
  finish_tiles = gpu.kernel(finish, "finish_tiles");
}

Pipelines::Pipelines(const Gpu& gpu, Workers& workers, WGPUBindGroupLayout material_layout)
    : gpu_(gpu), workers_(workers) {
  constexpr WGPUShaderStage vertex = WGPUShaderStage_Vertex;
  constexpr WGPUShaderStage fragment = WGPUShaderStage_Fragment;
  frame_layout_ = gpu.layout({
      {.visibility = vertex | fragment,
       .buffer = {.type = WGPUBufferBindingType_Uniform, .hasDynamicOffset = 1}},
      {.visibility = vertex, .buffer = {.type = WGPUBufferBindingType_ReadOnlyStorage}},
      {.visibility = vertex, .buffer = {.type = WGPUBufferBindingType_ReadOnlyStorage}},
      {.visibility = fragment,
       .texture = {.sampleType = WGPUTextureSampleType_Depth,
                   .viewDimension = WGPUTextureViewDimension_2D}},
      {.visibility = fragment, .sampler = {.type = WGPUSamplerBindingType_Comparison}},
      {.visibility = fragment,
       .texture = {.sampleType = WGPUTextureSampleType_Depth,
                   .viewDimension = WGPUTextureViewDimension_2D,
                   .multisampled = 1}},
  });
  const WGPUBindGroupLayoutEntry panorama{
      .visibility = fragment,
      .texture = {.sampleType = WGPUTextureSampleType_Float,
                  .viewDimension = WGPUTextureViewDimension_2D}};
  sky_layout_ =
      gpu.layout({panorama,
                  panorama,
                  {.visibility = fragment, .sampler = {.type = WGPUSamplerBindingType_Filtering}}});
  const std::array<WGPUBindGroupLayout, 3> seconds{nullptr, material_layout, sky_layout()};
  for (size_t index = 0; index < layouts_.size(); ++index) {
    const std::array groups{frame_layout(), seconds[index]};
    const WGPUPipelineLayoutDescriptor descriptor{.bindGroupLayoutCount = index == 0 ? 1U : 2U,
                                                  .bindGroupLayouts = groups.data()};
    layouts_[index].reset(wgpuDeviceCreatePipelineLayout(gpu.device(), &descriptor));
  }
}

void Pipelines::start(std::function<void()> compile) {
  workers_.submit([this, compile = std::move(compile)] {
    // If it runs out of memory here, the frame that needs it tries again.
    std::ignore = guarded([&]() -> Result<> {
      compile();
      return {};
    });
    --compiling_;
  });
  ++compiling_;
}

bool Pipelines::prepare(const assets::Model* model, bool wait) {
  Wanted wanted;
  if (started_.empty()) {
    wanted = wanted_by_any_world();
    start([this] { kernels(); });
  }
  if (model != nullptr) {
    add_wanted(wanted, *model);
  }
  for (const Key& key : wanted) {
    if (started_.insert(key).second) {
      start([this, key] { get(key.first, key.second); });
    }
  }
  if (wait && compiling_ != 0) {
    for (const auto& [pass, state] : started_ | std::views::reverse) {
      get(pass, state);
    }
    kernels();
  }
  return wait || compiling_ == 0;
}

const Kernels& Pipelines::kernels() {
  std::call_once(kernels_once_, [&] {
    kernels_ = std::make_unique<Kernels>(gpu_);
    ++count_;
  });
  return *kernels_;
}

WGPURenderPipeline Pipelines::get(Pass pass, DrawState state) {
  state = essentials(pass, state);
  std::unique_lock lock(mutex_);
  Entry& entry = entries_[{pass, state}];
  lock.unlock();
  std::call_once(entry.once, [&] {
    entry.pipeline = make(pass, state);
    ++count_;
  });
  return entry.pipeline.get();
}

RenderPipeline Pipelines::make(Pass pass, DrawState state) {
  std::call_once(shaders_once_, [&] {
    mesh_shader_ =
        gpu_.shader({wgsl::colour, wgsl::frame, wgsl::lighting, wgsl::floor, wgsl::mesh});
    sky_shader_ = gpu_.shader({wgsl::colour, wgsl::frame, wgsl::sky});
  });
  const bool shadow = pass == Pass::shadow;
  const bool survey = pass == Pass::survey || pass == Pass::floor_survey;
  const auto flag = [](std::string_view name, bool value) {
    return WGPUConstantEntry{.key = wgpu_text(name), .value = static_cast<double>(value)};
  };
  const std::array constants{flag("for_shadow", shadow), flag("cuts", state.cuts),
                             flag("has_faces", state.topology == assets::Topology::triangles)};
  const WGPUColorTargetState target{.format = survey ? thing_format : WGPUTextureFormat_RGBA8Unorm,
                                    .blend = pass == Pass::translucent ? &premultiplied : nullptr,
                                    .writeMask = pass == Pass::translucent_depth
                                                     ? WGPUColorWriteMask_None
                                                     : WGPUColorWriteMask_All};
  WGPUFragmentState fragment{.module = mesh_shader_.get(),
                             .entryPoint = wgpu_text(fragment_entry(pass, state)),
                             .constantCount = constants.size(),
                             .constants = constants.data(),
                             .targetCount = shadow ? 0U : 1U,
                             .targets = &target};
  const WGPUDepthStencilState depth = depth_for(pass);
  WGPURenderPipelineDescriptor descriptor{
      .layout = layouts_[1].get(),
      .vertex = {.module = mesh_shader_.get(),
                 .entryPoint = wgpu_text(vertex_entry(pass, state)),
                 .constantCount = constants.size(),
                 .constants = constants.data(),
                 .bufferCount = state.skinned ? 2U : 1U,
                 .buffers = vertex_buffers.data()},
      .primitive = primitive_for(pass, state),
      .depthStencil = &depth,
      .multisample = {.count = shadow || survey ? 1 : mesh_samples, .mask = ~0U},
      .fragment = shadow && !state.cuts ? nullptr : &fragment};
  if (pass >= Pass::floor) {
    descriptor.layout = layouts_[0].get();
    descriptor.vertex.bufferCount = 0;
  }
  if (pass == Pass::sky) {
    descriptor.layout = layouts_[2].get();
    descriptor.vertex.module = fragment.module = sky_shader_.get();
    descriptor.vertex.constantCount = fragment.constantCount = 0;
    descriptor.depthStencil = nullptr;
    descriptor.multisample.count = 1;
  }
  return RenderPipeline(wgpuDeviceCreateRenderPipeline(gpu_.device(), &descriptor));
}

}  // namespace diorama::render
