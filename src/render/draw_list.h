#pragma once

#include <compare>

#include "render/details.h"
#include "render/gpu/gpu_assets.h"
#include "render/lighting.h"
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
  bool behind = false;  ///< The nearest translucent surface of each sample is left out.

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
  uint32_t label;  ///< Its thing's index, plus one.
  std::array<float, 2> unused;
};

struct Draw {
  DrawState state;
  const GpuPrimitive* buffers = nullptr;
  WGPUBindGroup material = nullptr;
  WGPUBuffer index_buffer = nullptr;
  uint32_t first_index = 0;
  uint32_t indices = 0;
  float order = 0;  ///< Its depth, by which what is translucent is sorted.
  Instance instance{};
  Bounds box;
  /// If it is morphed: where its vertices start in the list's own, in place of those in `buffers`.
  std::optional<size_t> first_morphed;

  /// Draws that have the same are copies of each other.
  [[nodiscard]] auto what() const {
    return std::tuple(state, buffers, material, index_buffer, first_index, first_morphed);
  }
};

/// The meshes of one frame, culled and in drawing order, with copies of a primitive side by side.
struct DrawList {
  std::array<std::vector<Draw>, 2> layers;  ///< Opaque, and translucent.
  std::array<Rect, 2> covered;
  std::vector<Draw> casters;
  Bounds caster_bounds;
  std::vector<mat4> joints;
  std::vector<assets::Vertex> morphed;

  /// Models are drawn coarser where that strays less than `most_error` pixels; with 0, never.
  Result<> gather(const scene::Frame& frame, const View& view, float most_error,
                  GpuAssets& gpu_assets, Details& details);
  [[nodiscard]] size_t triangles() const;
  /// Whether one translucent surface may lie behind another.
  [[nodiscard]] bool has_glass_behind_glass() const;
  /// Drops the casters that lie outside the shadow map, and puts the rest in order.
  void settle_casters(const ShadowBox& shadow);

 private:
  struct Copies {
    const GpuAsset* model = nullptr;
    const GpuAsset* material = nullptr;
    std::shared_ptr<const assets::ModelLevels> levels;
    const GpuAsset* levels_copy = nullptr;
    float most_error = 0;
    bool shadow_only = false;
  };

  Result<> add_model(const scene::ModelObject& object, Copies copies, const View& view,
                     GpuAssets& gpu_assets);
  void add_node(const scene::ModelObject& object, uint32_t index, const Copies& copies,
                const View& view);
  /// Adds a primitive's vertices under these weights, and gives their bounds, if they are not its
  /// own.
  std::optional<Bounds> add_morphed(const assets::Primitive& primitive,
                                    std::span<const float> weights);
  void add(Draw draw, bool translucent, const View& view);
};

}  // namespace diorama::render
