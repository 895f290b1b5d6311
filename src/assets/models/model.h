#pragma once

#include <diorama/components.h>
#include <diorama/description.h>

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "assets/images/texture.h"
#include "core/math.h"

namespace diorama::assets {

struct Vertex {
  vec3 position{0};
  vec3 normal{0};  ///< Zero when the file has none: the triangle is then shaded flat.
  std::array<vec2, 2> uv{vec2(0), vec2(0)};
  glm::u16vec4 colour{65535};  ///< Linear.
  glm::i8vec4 tangent{0};  ///< Out of 127, and the side of the bitangent. Zero when it has none.
};

/// The joints of a skin that move one vertex, eight at most. The weights add up to 65535.
struct Influence {
  glm::u16vec4 joints{0};
  glm::u16vec4 weights{65535, 0, 0, 0};
  glm::u16vec4 more_joints{0};
  glm::u16vec4 more_weights{0};
};

/// A morph target: what its weight adds to each vertex. Either list may be empty.
struct MorphTarget {
  std::vector<vec3> positions;
  std::vector<vec3> normals;
  float applied = 0;  ///< The vertices hold this much of it already.
};

enum class Topology : uint8_t { triangles, lines, points };

struct Primitive {
  Topology topology = Topology::triangles;
  std::vector<Vertex> vertices;
  std::vector<Influence> influences;  ///< One for each vertex, or none.
  std::vector<uint32_t> indices;
  uint32_t material = 0;
  Bounds bounds;
  std::vector<MorphTarget> targets;  ///< Kept only if a node or an animation weighs them anew.

  /// For each joint, the box of the vertices that it moves. `Model::measure` sets it.
  std::vector<Bounds> joint_bounds;

  /// Its vertices under these weights. Empty if they are those that it has.
  [[nodiscard]] std::vector<Vertex> morphed(std::span<const float> weights) const;
};

enum class Wrap : uint8_t { repeat, clamp, mirror };

/// A texture as one material reads it.
struct TextureUse {
  std::shared_ptr<const Texture> texture;
  uint32_t uv_set = 0;
  glm::mat3x2 uv_transform{1};
  std::array<Wrap, 2> wrap{};
  bool nearest = false;
};

enum class AlphaMode : uint8_t { opaque, mask, blend };

struct Material {
  enum Map : uint8_t {
    colour_map,
    surface_map,
    normal_map,
    occlusion_map,
    glow_map,
    transmission_map,
    map_count
  };

  /// In a layered material, the maps before this one are colours, and it says how much of each.
  static constexpr Map weight_map = glow_map;

  vec4 colour{1};  ///< Linear.
  vec3 glow{0};
  float metallic = 1;
  float roughness = 1;
  float normal_scale = 1;
  float occlusion_strength = 1;
  float transmission = 0;  ///< The share of light that goes through, as glass.
  float alpha_cutoff = 0.5F;
  AlphaMode alpha_mode = AlphaMode::opaque;
  bool double_sided = false;
  bool unlit = false;
  bool layered = false;
  std::array<TextureUse, map_count> maps;

  [[nodiscard]] bool translucent() const {
    return alpha_mode == AlphaMode::blend || transmission > 0;
  }
};

struct Transform {
  vec3 translation{0};
  quat rotation = no_turn;
  vec3 scale{1};
  std::vector<float> weights;  ///< Of its mesh's morph targets; empty for the mesh's own.

  [[nodiscard]] mat4 matrix() const { return Pose{translation, rotation}.matrix(scale); }
};

struct Node {
  std::string name;
  int parent = -1;  ///< Always earlier in the list.
  Transform transform;
  int mesh = -1;
  int skin = -1;
  std::vector<mat4> instances;  ///< Copies of the mesh, in the node's frame; empty for just one.
  bool hidden = false;          ///< It is not drawn, and is still solid.
};

struct Skin {
  std::vector<uint32_t> joints;  ///< Nodes.
  std::vector<mat4> inverse_binds;
};

struct Channel {
  enum class Property : uint8_t { translation, rotation, scale, weight };
  enum class Curve : uint8_t { step, linear, cubic };

  uint32_t node = 0;
  Property property = Property::translation;
  Curve curve = Curve::linear;
  std::vector<float> times;
  std::vector<vec4> values;  ///< A cubic curve has three for each time: slope in, value, slope out.
  uint32_t target = 0;       ///< The morph target whose weight is the x of the values.
};

struct Animation {
  std::string name;
  float seconds = 0;
  std::vector<Channel> channels;
};

/// Every index in a model is in range and every number finite.
struct Model {
  std::vector<Node> nodes;
  std::vector<std::vector<Primitive>> meshes;
  std::vector<Material> materials;
  std::vector<Skin> skins;
  std::vector<Animation> animations;
  /// By node. Their light falls with the square of the distance.
  std::vector<std::pair<uint32_t, Lamp>> lamps;

  // Set by `measure`.
  std::vector<mat4> rest;  ///< Each node's matrix in the model's frame.
  Bounds bounds;
  size_t triangles = 0;  ///< As drawn, copies counted.

  void measure();
  [[nodiscard]] size_t bytes() const;
  [[nodiscard]] std::optional<uint32_t> node_named(std::string_view name) const;

  [[nodiscard]] std::vector<Transform> rest_transforms() const;
  /// Each node's matrix in the model's frame, from its transform in its parent's.
  [[nodiscard]] std::vector<mat4> matrices(std::span<const Transform> transforms) const;
  /// Appends what each joint of a node's skin does to a vertex, with the nodes so `placed`.
  void add_joints(const Node& node, std::span<const mat4> placed, std::vector<mat4>& to) const;
  /// What one node draws at rest, skinned and in the model's frame. Points and lines give
  /// positions and no indices.
  [[nodiscard]] TriangleMesh surface_of(uint32_t node) const;
  /// Of the nodes that are `chosen`, or of all.
  [[nodiscard]] TriangleMesh surface(const std::vector<bool>& chosen = {}) const;
  /// Marks what hangs from `only`, but not from one of `without`. Empty if that is every node.
  [[nodiscard]] std::vector<bool> select(std::string_view only,
                                         std::span<const std::string> without) const;
};

/// Writes the animation's values at `time` over the transforms of the nodes that it moves.
void animate(const Animation& animation, float time, std::span<Transform> transforms);

/// The transform that lies `share` of the way from one to another.
Transform between(const Transform& from, const Transform& to, float share);

/// For tools that read a model's meshes alone: gives each node's morphs to its vertices for good,
/// and takes the meshes from hidden nodes.
void flatten_looks(Model& model);

/// Drops the levels of its textures that are larger than this.
void shrink_textures(Model& model, uint32_t side);

/// A model of one node that draws these primitives.
Model model_of(std::vector<Primitive> primitives, std::vector<Material> materials);

/// A model that has shape alone.
Model bare_model(const TriangleMesh& mesh);

/// A white model from -1 to 1 along each axis.
Model primitive_model(PrimitiveShape shape);

}  // namespace diorama::assets
