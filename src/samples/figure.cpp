#include <utility>

#include "samples/modelling/meshes.h"
#include "samples/modelling/noise.h"
#include "samples/samples.h"

namespace diorama::samples {
namespace {

using assets::Model;

/// The skin passes from one bone to the next over this distance each side of a joint, metres.
constexpr float joint_blend = 0.055F;
constexpr float shoulder_height = 1.41F;
constexpr float breath_seconds = 4;

constexpr Plain jacket{0x2c4a6e, 0.5F};
constexpr Plain denim{0x33363d, 0.9F};
constexpr Plain leather{0x5a3820, 0.5F};
constexpr Plain cream{0xf0e9d8, 0.25F};

/// A skeleton and its skin, being built. Bones are not turned at rest.
class Figure {
 public:
  uint32_t add_bone(const std::string& name, std::optional<uint32_t> parent, vec3 position) {
    model_.nodes.push_back(
        {.name = name,
         .parent = parent ? static_cast<int>(*parent) : -1,
         .transform = {.translation = position - (parent ? joints_[*parent] : vec3(0))}});
    joints_.push_back(position);
    skin_.inverse_binds.push_back(Pose{-position}.matrix());
    return skin_.joints.emplace_back(skin_.joints.size());
  }

  /// Skins the pieces to a line of at most four bones.
  void add_skin(const std::vector<uint32_t>& bones, const Assembly& pieces) {
    add_pieces(model_, mesh_, pieces);
    for (assets::Primitive& primitive : mesh_) {
      while (primitive.influences.size() < primitive.vertices.size()) {
        primitive.influences.push_back(
            influence_at(primitive.vertices[primitive.influences.size()].position, bones));
      }
    }
  }

  Model finish(assets::Animation animation) && {
    model_.skins = {std::move(skin_)};
    model_.meshes = {std::move(mesh_)};
    model_.animations = {std::move(animation)};
    model_.nodes.push_back({.name = "rider", .mesh = 0, .skin = 0});
    model_.measure();
    return std::move(model_);
  }

 private:
  /// Each bone hands on to the next a share of its weight, by how far the point is past their
  /// joint.
  assets::Influence influence_at(vec3 point, const std::vector<uint32_t>& bones) const {
    assets::Influence influence;
    influence.joints[0] = bones[0];
    for (int slot = 1; std::cmp_less(slot, bones.size()); ++slot) {
      const vec3 joint = joints_[bones[slot]];
      const float past = glm::dot(point - joint, glm::normalize(joint - joints_[bones[slot - 1]]));
      influence.joints[slot] = bones[slot];
      influence.weights[slot] = influence.weights[slot - 1] * ramp(-joint_blend, joint_blend, past);
      influence.weights[slot - 1] -= influence.weights[slot];
    }
    return influence;
  }

  Model model_;
  assets::Skin skin_;
  std::vector<vec3> joints_;
  std::vector<assets::Primitive> mesh_;
};

/// `side` is 1 for the left and -1 for the right.
void add_arm(Figure& figure, uint32_t chest, const std::string& prefix, float side) {
  const auto out = [&](float x) { return vec3(x * side, shoulder_height, 0); };
  const uint32_t shoulder = figure.add_bone(prefix + "Shoulder", chest, out(0.05F));
  const uint32_t upper = figure.add_bone(prefix + "UpperArm", shoulder, out(0.18F));
  const uint32_t forearm = figure.add_bone(prefix + "Forearm", upper, out(0.46F));
  const uint32_t hand = figure.add_bone(prefix + "Hand", forearm, out(0.72F));
  const Shape sleeve = tube({{out(0.1F), 0.055F},
                             {out(0.19F), 0.072F},
                             {out(0.32F), 0.058F},
                             {out(0.42F), 0.05F},
                             {out(0.48F), 0.052F},
                             {out(0.56F), 0.05F},
                             {out(0.69F), 0.036F}});
  figure.add_skin({shoulder, upper, forearm}, {{portion(sleeve, {0, 0}, {0.25F, 1}), jacket},
                                               {portion(sleeve, {0.25F, 0}, {0.33F, 1}), cream},
                                               {portion(sleeve, {0.33F, 0}, {1, 1}), jacket}});
  // The fingers are curled, as round a grip.
  figure.add_skin(
      {forearm, hand},
      {{tube({{out(0.64F), 0.05F}, {out(0.7F), 0.036F}, {out(0.74F), 0.033F}}), leather},
       {blob(out(0.765F), {0.052F, 0.026F, 0.046F}, 3), leather},
       {blob(out(0.795F) - y_axis * 0.024F, {0.024F, 0.034F, 0.045F}, 3), leather},
       {blob(out(0.755F) + vec3(0, -0.02F, 0.045F), {0.032F, 0.017F, 0.017F}), leather}});
}

void add_leg(Figure& figure, uint32_t hips, const std::string& prefix, float side) {
  const auto at = [&](float y, float z = 0) { return vec3(0.092F * side, y, z); };
  const uint32_t thigh = figure.add_bone(prefix + "Thigh", hips, at(0.92F));
  const uint32_t shin = figure.add_bone(prefix + "Shin", thigh, at(0.5F));
  const uint32_t foot = figure.add_bone(prefix + "Foot", shin, at(0.08F));
  figure.add_bone(prefix + "Toes", foot, at(0.025F, 0.13F));
  figure.add_skin({thigh, shin}, {{tube({{at(1), 0},
                                         {at(0.99F), 0.08F},
                                         {at(0.84F), 0.092F},
                                         {at(0.66F), 0.074F},
                                         {at(0.54F), 0.062F},
                                         {at(0.47F), 0.064F},
                                         {at(0.38F), 0.06F},
                                         {at(0.28F), 0.05F}}),
                                   denim}});
  figure.add_skin(
      {shin, foot},
      {{tube({{at(0.34F), 0.064F}, {at(0.22F), 0.056F}, {at(0.12F), 0.046F}, {at(0.05F), 0.05F}}),
        leather}});
  figure.add_skin({foot}, {{blob(at(0.052F, 0.055F), {0.049F, 0.042F, 0.128F}, 2.6F), leather},
                           {blob(at(0.013F, 0.055F), {0.052F, 0.013F, 0.134F}, 4), denim}});
}

Assembly torso() {
  constexpr vec3 flattened(1, 1, 0.68F);
  const Shape trunk = turned({{0.168F, 0.97F},
                              {0.155F, 1.08F},
                              {0.172F, 1.2F},
                              {0.195F, 1.33F},
                              {0.19F, 1.45F},
                              {0.06F, 1.49F}});
  return {{placed(portion(trunk, {0, 0}, {0.5F, 1}), {}, flattened), jacket},
          {placed(portion(trunk, {0.5F, 0}, {0.62F, 1}), {}, flattened), cream},
          {placed(portion(trunk, {0.62F, 0}, {1, 1}), {}, flattened), jacket},
          {placed(ring(0.164F, 0.98F, {0.01F, 0.022F}), {}, flattened), leather},
          {blob({0, 0.94F, 0}, {0.168F, 0.105F, 0.112F}, 2.6F), denim},
          {ring(0.06F, 1.49F, {0.016F, 0.026F}), Plain{0xb5201c, 0.9F}}};
}

Assembly helmet() {
  constexpr vec3 middle(0, 1.625F, 0.012F);
  constexpr vec3 radii(0.115F, 0.125F, 0.135F);
  return {
      {rod({0, 1.47F, 0}, {0, 1.56F, 0}, 0.05F), denim},
      {blob(middle, radii, 2.2F), cream},
      {blob(middle + vec3(0, -0.07F, 0.045F), {0.088F, 0.045F, 0.1F}, 2.4F), cream},
      {blob(middle, {0.028F, radii.y + 0.002F, radii.z + 0.002F}, 2.2F), Plain{0xb5201c, 0.25F}},
      {portion(blob(middle, radii + 0.005F, 2.2F), {0.41F, 0.05F}, {0.62F, 0.45F}),
       metal(0x20242c, 0.15F)}};
}

/// Rocks a bone to and fro once in a breath.
assets::Channel sway(uint32_t bone, vec3 axis, float degrees) {
  constexpr int keys = 16;
  assets::Channel channel{.node = bone, .property = assets::Channel::Property::rotation};
  for (int key = 0; key <= keys; ++key) {
    const quat turn = turn_about(axis, degrees * std::sin(2 * pi * (key % keys) / keys));
    channel.times.push_back(breath_seconds * key / keys);
    channel.values.emplace_back(turn.x, turn.y, turn.z, turn.w);
  }
  return channel;
}

}  // namespace

Model rider_figure() {
  Figure figure;
  const uint32_t hips = figure.add_bone("Hips", std::nullopt, {0, 0.95F, 0});
  const uint32_t spine = figure.add_bone("Spine", hips, {0, 1.04F, 0});
  const uint32_t chest = figure.add_bone("Chest", spine, {0, 1.24F, 0});
  const uint32_t neck = figure.add_bone("Neck", chest, {0, 1.48F, 0});
  const uint32_t head = figure.add_bone("Head", neck, {0, 1.55F, 0});
  figure.add_skin({hips, spine, chest}, torso());
  figure.add_skin({head}, helmet());
  for (const auto& [prefix, side] : {std::pair{"Left", 1.0F}, std::pair{"Right", -1.0F}}) {
    add_arm(figure, chest, prefix, side);
    add_leg(figure, hips, prefix, side);
  }
  return std::move(figure).finish(
      {"Idle", breath_seconds, {sway(chest, x_axis, 1.2F), sway(head, y_axis, 5)}});
}

}  // namespace diorama::samples
