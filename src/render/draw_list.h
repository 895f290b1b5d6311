#pragma once

#include <compare>
#include <deque>

#include "render/details.h"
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
  Index thing;
  std::array<float, 2> unused;
};

/// The alpha below which a surface is not there. What is wholly clear must leave no depth behind.
inline float cutoff_of(const assets::Material& material) {
  const float invisible = material.alpha_mode == assets::AlphaMode::blend ? 0.004F : 0;
  return material.alpha_mode == assets::AlphaMode::mask ? material.alpha_cutoff : invisible;
}

/// It turns normals rightly under any scale, even one that flattens.
inline mat3 cofactors_of(const mat3& matrix) {
  return {glm::cross(matrix[1], matrix[2]), glm::cross(matrix[2], matrix[0]),
          glm::cross(matrix[0], matrix[1])};
}

/// One primitive at one place. It lasts as long as its frame.
struct Draw {
  DrawState state;
  const scene::ModelObject* object = nullptr;
  glm::uvec2 source{0};  ///< The mesh of the object's model, and the primitive of that.
  const assets::Primitive* primitive = nullptr;
  const assets::Material* material = nullptr;
  std::shared_ptr<const assets::ModelLevels> levels;  ///< Null if it is always drawn in full.
  std::span<const uint32_t> indices;  ///< The primitive's own, or those of one of the levels.
  float order = 0;                    ///< Its depth, by which what is translucent is sorted.
  Instance instance{};
  Bounds box;
  /// If it is morphed: where its vertices start in the list's own, in place of the primitive's.
  std::optional<size_t> first_morphed;
  float skin_scale = 1;                   ///< The most that its joints scale it, beside its matrix.
  const assets::Vertex* posed = nullptr;  ///< Set by the CPU, once morphs and skins are applied.

  /// Draws that have the same are copies of each other.
  [[nodiscard]] auto what() const {
    return std::tuple(state, material, indices.data(), first_morphed);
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

  /// Models are drawn coarser where that hardly shows, and more so in a frame of more than
  /// `usual_triangles`. With 0, all are drawn in full.
  void gather(const scene::Frame& frame, const View& view, size_t usual_triangles,
              Details& details);
  /// Lets go of the frame's assets.
  void clear();
  [[nodiscard]] size_t triangles() const;
  void count(FrameStats& stats) const;
  /// Whether one translucent surface may lie behind another.
  [[nodiscard]] bool has_glass_behind_glass() const;
  /// Those inside a shadow map, no finer than its texels, and in order.
  [[nodiscard]] std::vector<Draw> casters_in(const ShadowBox& shadow) const;

 private:
  struct Wishes {
    std::shared_ptr<const assets::ModelLevels> levels;
    float most_error = 0;  ///< Pixels.
    bool shadow_only = false;
  };

  void add_all(const scene::Frame& frame, const View& view, float most_error, Details& details);
  void add_model(const scene::ModelObject& object, const Wishes& wishes, const View& view);
  void add_node(const scene::ModelObject& object, uint32_t index, const Wishes& wishes,
                const View& view);
  /// Adds a primitive's vertices under these weights, and gives their bounds, if they are not its
  /// own.
  std::optional<Bounds> add_morphed(const assets::Primitive& primitive,
                                    std::span<const float> weights);
  void add(Draw draw, bool translucent, const View& view);

  std::deque<scene::ModelObject> stand_ins_;  ///< They cast the shadows of splats.
};

/// Remembers what a shadow map holds, so that it is kept while nothing in it moves.
class ShadowKey {
 public:
  /// Returns whether the map has to be drawn anew. `more` is a hash of what else it depends on.
  bool changes(const DrawList& list, std::span<const Draw> casters, const ShadowBox& shadow,
               uint64_t more = 0);
  /// Two maps with the same are alike.
  [[nodiscard]] uint64_t hash() const { return hash_; }

 private:
  uint64_t hash_ = 0;
  std::vector<std::weak_ptr<const void>>
      models_;  ///< Another may take the address of one that has gone.
};

}  // namespace diorama::render
