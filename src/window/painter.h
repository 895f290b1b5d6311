#pragma once

#include <map>

#include "render/gpu/gpu.h"

struct ImDrawData;
struct ImTextureData;

namespace diorama::window {

/// Draws ImGui's lists with WebGPU. A texture's id is the address of a `render::Image`.
class Painter {
 public:
  Painter(render::Gpu& gpu, WGPUTextureFormat format);

  void paint(const ImDrawData& lists, const render::Image& target);

 private:
  void update(ImTextureData& texture);
  void upload(const ImDrawData& lists);

  render::Gpu& gpu_;
  render::RenderPipeline pipeline_;
  render::Sampler sampler_;
  render::Buffer size_;
  render::Buffer vertices_;
  render::Buffer indices_;
  std::map<const ImTextureData*, render::Image> textures_;
};

}  // namespace diorama::window
