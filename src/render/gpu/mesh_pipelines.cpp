#include "render/gpu/mesh_pipelines.h"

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
  const bool both_sides = state.double_sided || pass == Pass::shadow || pass == Pass::floor;
  return {.topology = topologies[std::to_underlying(state.topology)],
          .frontFace = state.mirrored ? WGPUFrontFace_CW : WGPUFrontFace_CCW,
          .cullMode = both_sides ? WGPUCullMode_None : WGPUCullMode_Back};
}

}  // namespace

MeshPipelines::MeshPipelines(Gpu& gpu, WGPUBindGroupLayout material_layout)
    : gpu_(gpu),
      shader_(gpu.shader({wgsl::colour, wgsl::frame, wgsl::lighting, wgsl::floor, wgsl::mesh})) {
  constexpr WGPUShaderStage vertex = WGPUShaderStage_Vertex;
  constexpr WGPUShaderStage fragment = WGPUShaderStage_Fragment;
  frame_layout_ = gpu.layout({
      {.visibility = vertex | fragment, .buffer = {.type = WGPUBufferBindingType_Uniform}},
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
  const std::array groups{frame_layout(), material_layout};
  for (size_t index = 0; index < layouts_.size(); ++index) {
    const WGPUPipelineLayoutDescriptor descriptor{.bindGroupLayoutCount = index + 1,
                                                  .bindGroupLayouts = groups.data()};
    layouts_[index].reset(wgpuDeviceCreatePipelineLayout(gpu.device(), &descriptor));
  }
}

WGPURenderPipeline MeshPipelines::get(Pass pass, DrawState state) {
  if (pass == Pass::shadow) {
    state = {.skinned = state.skinned, .cuts = state.cuts};
  }
  RenderPipeline& pipeline = made_[{pass, state}];
  if (!pipeline) {
    pipeline = make(pass, state);
  }
  return pipeline.get();
}

RenderPipeline MeshPipelines::make(Pass pass, DrawState state) const {
  const bool shadow = pass == Pass::shadow;
  const bool floor = pass == Pass::floor;
  const bool depth_only = shadow || pass == Pass::translucent_depth;
  const auto flag = [](std::string_view name, bool value) {
    return WGPUConstantEntry{.key = wgpu_text(name), .value = static_cast<double>(value)};
  };
  const std::array constants{flag("for_shadow", shadow), flag("cuts", state.cuts),
                             flag("has_faces", state.topology == assets::Topology::triangles)};
  const WGPUColorTargetState target{
      .format = WGPUTextureFormat_RGBA8Unorm,
      .blend = pass == Pass::translucent ? &premultiplied : nullptr,
      .writeMask = depth_only ? WGPUColorWriteMask_None : WGPUColorWriteMask_All};
  WGPUFragmentState fragment{.module = shader_.get(),
                             .entryPoint = wgpu_text(depth_only ? "cut_only" : "colour"),
                             .constantCount = constants.size(),
                             .constants = constants.data(),
                             .targetCount = shadow ? 0U : 1U,
                             .targets = &target};
  const WGPUDepthStencilState depth = depth_for(pass);
  WGPURenderPipelineDescriptor descriptor{
      .layout = layouts_[floor ? 0 : 1].get(),
      .vertex = {.module = shader_.get(),
                 .entryPoint = wgpu_text(state.skinned ? "skinned" : "rigid"),
                 .constantCount = constants.size(),
                 .constants = constants.data(),
                 .bufferCount = state.skinned ? 2U : 1U,
                 .buffers = vertex_buffers.data()},
      .primitive = primitive_for(pass, state),
      .depthStencil = &depth,
      .multisample = {.count = shadow ? 1 : mesh_samples, .mask = ~0U},
      .fragment = shadow && !state.cuts ? nullptr : &fragment};
  if (state.behind) {
    fragment.entryPoint = wgpu_text(depth_only ? "cut_behind" : "colour_behind");
  }
  if (state.terrain) {
    descriptor.vertex.entryPoint = wgpu_text("terrain");
  }
  if (floor) {
    descriptor.vertex.entryPoint = wgpu_text("floor_corner");
    descriptor.vertex.bufferCount = 0;
    fragment.entryPoint = wgpu_text("floor_colour");
  }
  return RenderPipeline(wgpuDeviceCreateRenderPipeline(gpu_.device(), &descriptor));
}

}  // namespace diorama::render
