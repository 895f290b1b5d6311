#include "window/painter.h"

#include <imgui.h>

#include <array>
#include <bit>

#include "core/math.h"

namespace diorama::window {
namespace {

constexpr std::string_view shader_text =
#include "painter.wgsl.inc"
    ;

constexpr auto attributes = std::to_array<WGPUVertexAttribute>({
    {WGPUVertexFormat_Float32x2, offsetof(ImDrawVert, pos), 0},
    {WGPUVertexFormat_Float32x2, offsetof(ImDrawVert, uv), 1},
    {WGPUVertexFormat_Unorm8x4, offsetof(ImDrawVert, col), 2},
});
constexpr WGPUBlendState over{
    {WGPUBlendOperation_Add, WGPUBlendFactor_SrcAlpha, WGPUBlendFactor_OneMinusSrcAlpha},
    {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha}};

}  // namespace

Painter::Painter(render::Gpu& gpu, WGPUTextureFormat format)
    : gpu_(gpu),
      sampler_(
          gpu.sampler({.magFilter = WGPUFilterMode_Linear, .minFilter = WGPUFilterMode_Linear})) {
  const render::Shader shader = gpu.shader({shader_text});
  const WGPUVertexBufferLayout layout{WGPUVertexStepMode_Vertex, sizeof(ImDrawVert),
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
      .primitive = {.topology = WGPUPrimitiveTopology_TriangleList,
                    .frontFace = WGPUFrontFace_CCW,
                    .cullMode = WGPUCullMode_None},
      .multisample = {.count = 1, .mask = ~0U},
      .fragment = &fragment};
  pipeline_.reset(wgpuDeviceCreateRenderPipeline(gpu.device(), &descriptor));
}

void Painter::update(ImTextureData& texture) {
  if (texture.Status == ImTextureStatus_WantCreate ||
      texture.Status == ImTextureStatus_WantUpdates) {
    render::Image& image = textures_[&texture];
    image =
        gpu_.image({static_cast<uint32_t>(texture.Width), static_cast<uint32_t>(texture.Height)});
    gpu_.write(image, 0, 0, ByteView(texture.Pixels, texture.GetSizeInBytes()), image.width);
    texture.SetTexID(std::bit_cast<ImTextureID>(&image));
    texture.SetStatus(ImTextureStatus_OK);
  } else if (texture.Status == ImTextureStatus_WantDestroy) {
    textures_.erase(&texture);
    texture.SetTexID(ImTextureID_Invalid);
    texture.SetStatus(ImTextureStatus_Destroyed);
  }
}

void Painter::upload(const ImDrawData& lists) {
  for (ImTextureData* texture : *lists.Textures) {
    update(*texture);
  }
  Bytes vertices;
  std::vector<uint32_t> indices;
  for (const ImDrawList* list : lists.CmdLists) {
    append(vertices, bytes_of(std::span(list->VtxBuffer.begin(), list->VtxBuffer.end())));
    indices.insert(indices.end(), list->IdxBuffer.begin(), list->IdxBuffer.end());
  }
  gpu_.fill(vertices_, vertices, WGPUBufferUsage_Vertex);
  gpu_.fill(indices_, bytes_of(indices), WGPUBufferUsage_Index);
  gpu_.fill(size_, bytes_of_value(lists.DisplaySize), WGPUBufferUsage_Uniform);
}

void Painter::paint(const ImDrawData& lists, const render::Image& target) {
  upload(lists);
  const WGPURenderPassColorAttachment colour{.view = target.view.get(),
                                             .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                             .loadOp = WGPULoadOp_Clear,
                                             .storeOp = WGPUStoreOp_Store,
                                             .clearValue = {0.06, 0.055, 0.05, 1}};
  const WGPURenderPassDescriptor descriptor{.colorAttachmentCount = 1, .colorAttachments = &colour};
  const render::RenderPass pass(wgpuCommandEncoderBeginRenderPass(gpu_.commands(), &descriptor));
  const render::BindGroupLayout layout(wgpuRenderPipelineGetBindGroupLayout(pipeline_.get(), 0));
  wgpuRenderPassEncoderSetPipeline(pass.get(), pipeline_.get());
  wgpuRenderPassEncoderSetVertexBuffer(pass.get(), 0, vertices_.get(), 0, WGPU_WHOLE_SIZE);
  wgpuRenderPassEncoderSetIndexBuffer(pass.get(), indices_.get(), WGPUIndexFormat_Uint32, 0,
                                      WGPU_WHOLE_SIZE);
  // The overlays size themselves to what they hold, so nothing needs clipping.
  std::vector<render::BindGroup> groups;
  uint32_t first_vertex = 0;
  uint32_t first_index = 0;
  for (const ImDrawList* list : lists.CmdLists) {
    for (const ImDrawCmd& command : list->CmdBuffer) {
      const render::Image& image = *std::bit_cast<const render::Image*>(command.GetTexID());
      groups.push_back(gpu_.bind(layout.get(), std::to_array<render::Binding>(
                                                   {{0, size_}, {1, sampler_.get()}, {2, image}})));
      wgpuRenderPassEncoderSetBindGroup(pass.get(), 0, groups.back().get(), 0, nullptr);
      wgpuRenderPassEncoderDrawIndexed(pass.get(), command.ElemCount, 1,
                                       first_index + command.IdxOffset,
                                       static_cast<int32_t>(first_vertex + command.VtxOffset), 0);
    }
    first_vertex += list->VtxBuffer.Size;
    first_index += list->IdxBuffer.Size;
  }
  wgpuRenderPassEncoderEnd(pass.get());
}

}  // namespace diorama::window
