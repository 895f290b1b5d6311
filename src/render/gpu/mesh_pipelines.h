#pragma once

#include "render/draw_list.h"
#include "render/gpu/gpu.h"

namespace diorama::render {

inline constexpr uint32_t mesh_samples = 4;
inline constexpr WGPUTextureFormat depth_format = WGPUTextureFormat_Depth32Float;

enum class Pass : uint8_t { shadow, opaque, translucent, translucent_depth, floor };

/// Makes each render pipeline the first time that it is needed.
class MeshPipelines {
 public:
  MeshPipelines(Gpu& gpu, WGPUBindGroupLayout material_layout);

  [[nodiscard]] WGPUBindGroupLayout frame_layout() const { return frame_layout_.get(); }
  WGPURenderPipeline get(Pass pass, DrawState state = {});

 private:
  RenderPipeline make(Pass pass, DrawState state) const;

  Gpu& gpu_;
  Shader shader_;
  BindGroupLayout frame_layout_;
  std::array<PipelineLayout, 2> layouts_;  ///< Without a material, and with one.
  std::map<std::pair<Pass, DrawState>, RenderPipeline> made_;
};

}  // namespace diorama::render
