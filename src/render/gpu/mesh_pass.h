#pragma once

#include "render/gpu/gpu_assets.h"
#include "render/gpu/mesh_pipelines.h"
#include "render/lighting.h"

namespace diorama::render {

/// Draws all but the splats: the sky, the sun's shadows, and the layers of meshes.
class MeshPass {
 public:
  MeshPass(Gpu& gpu, GpuAssets& assets);

  /// Gathers the commands that fill `planes()`, and returns what they will hold.
  Result<Layers> draw(const scene::Frame& frame, const View& view, const DrawList& list,
                      const Light& light);
  [[nodiscard]] const Buffer& planes() const { return planes_; }

 private:
  void draw_sky(const scene::Frame& frame, const View& view);
  /// Returns where each of the list's layers, and then its casters, start among the instances.
  Result<std::array<uint32_t, 3>> upload_instances();
  Result<> upload_models();
  void draw_shadows(const ShadowBox& shadow, uint32_t first_instance);
  void draw_layers(const View& view, const Layers& layers, bool floor,
                   std::span<const uint32_t> first_instances);
  void resolve(size_t layer, Rect rect);

  RenderPass begin(const Image* colour, const Image& depth, bool clear_depth);
  void draw_all(WGPURenderPassEncoder encoder, Pass pass, std::span<const Draw> draws,
                uint32_t first_instance, bool behind = false);

  Gpu& gpu_;
  GpuAssets& assets_;

  MeshPipelines pipelines_;
  ComputePipeline sky_;
  ComputePipeline resolve_;
  const DrawList* list_ = nullptr;
  std::vector<Draw> casters_;
  Buffer frame_;
  Buffer regions_;
  Buffer instances_;
  Buffer joints_;
  Buffer morphed_;
  Buffer planes_;
  Image colour_;
  Image depth_;
  Image nearest_glass_;
  Image no_glass_;
  Image shadow_map_;
  Image no_shadow_map_;
  Sampler shadow_sampler_;
  ShadowKey shadow_key_;
};

}  // namespace diorama::render
