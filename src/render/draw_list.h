#pragma once

#include <compare>

#include "render/gpu_assets.h"
#include "render/view.h"
#include "scene/frame.h"

namespace diorama::render {

/// What picks a pipeline, apart from the pass.
struct DrawState {
  assets::Topology topology = assets::Topology::triangles;
  bool skinned = false;
  bool double_sided = false;
  bool mirrored = false;
  bool cuts = false;
  bool terrain = false;

  friend auto operator<=>(const DrawState&, const DrawState&) = default;
};

/// `Instance` in mesh.wgsl.
struct Instance {
  mat4 matrix;
  float opacity;
  uint32_t first_joint;
  float nearer;
  float mirrored;
  scene::Morph morph;
  std::array<float, 3> unused;
};

struct Draw {
  DrawState state;
  const GpuPrimitive* buffers = nullptr;
  WGPUBindGroup material = nullptr;
  uint32_t indices = 0;
  float order = 0;  ///< Depth for what is translucent; otherwise which primitive it is.
  Instance instance{};
};

/// The meshes of one frame, culled and in drawing order, with copies of a primitive side by side.
struct DrawList {
  std::array<std::vector<Draw>, Layers::count> layers;
  std::array<Rect, Layers::count> covered;
  std::vector<Draw> casters;
  Bounds caster_bounds;
  std::vector<mat4> joints;

  void gather(const scene::Frame& frame, const View& view, GpuAssets& gpu_assets);

 private:
  void add_node(const scene::ModelObject& object, uint32_t index, const GpuAsset& copy,
                const GpuAsset* material_copy, const View& view);
  void add(Draw draw, const Bounds& box, bool translucent, bool casts, const View& view);
};

}  // namespace diorama::render
