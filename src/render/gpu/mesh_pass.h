#pragma once

#include "render/gpu/mesh_pipelines.h"
#include "render/lighting.h"

namespace diorama::render {

/// Draws all but the splats: the sky, the sun's shadows, and the layers of meshes.
class MeshPass {
 public:
  struct Wishes {
    bool exact = false;
    bool labels = false;        ///< Each pixel holds its thing's index plus one, and no colour.
    bool read_shadows = false;  ///< For splats on the CPU.
  };

  MeshPass(Gpu& gpu, GpuAssets& assets, Details& details);

  /// Gathers the commands that fill `planes()`, and says in `layers` what they will hold.
  Result<Shading> draw(const scene::Frame& frame, const View& view, Wishes wishes, Layers& layers);
  void count(FrameStats& stats) const;
  [[nodiscard]] const Image& shadow_map() const { return shadow_map_; }
  [[nodiscard]] const Buffer& planes() const { return planes_; }

 private:
  void draw_sky(const scene::Frame& frame, const View& view);
  /// Returns where each of the list's layers, and then its casters, start among the instances.
  Result<std::array<uint32_t, 3>> upload_instances();
  void draw_shadows(const ShadowBox& shadow, uint32_t first_instance);
  void draw_layers(const View& view, const Layers& layers, bool floor,
                   std::span<const uint32_t> first_instances);
  void resolve(size_t layer, Rect rect);
  Result<> read_shadows();
  RenderPass begin(const Image* colour, const Image& depth, bool clear_depth);
  void draw_all(WGPURenderPassEncoder encoder, Pass pass, std::span<const Draw> draws,
                uint32_t first_instance, bool behind = false);

  Gpu& gpu_;
  GpuAssets& assets_;
  Details& details_;
  MeshPipelines pipelines_;
  ComputePipeline sky_;
  ComputePipeline resolve_;
  DrawList list_;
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
  Buffer shadows_read_;
  std::vector<float> shadow_depths_;  ///< Empty if the map has changed since it was read.
  uint64_t shadow_key_ = 0;  ///< Of what the shadow map holds, so that a still scene skips it.
};

}  // namespace diorama::render
