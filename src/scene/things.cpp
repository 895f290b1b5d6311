#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>

#include "core/text.h"
#include "scene/rules.h"

namespace diorama {
namespace {

bool fits_agree(float a, float b) {
  return std::abs(a - b) <= fit_agreement * std::min(a, b);
}

}  // namespace

Quat yaw_to_quaternion(float degrees) {
  return to_public(yaw_turn(degrees));
}

Placement placement_of(const FileTransform& transform) {
  const Pose stood{y_axis * transform.floor_offset, transform.flip_y ? quat(0, 1, 0, 0) : no_turn};
  const Pose pose = Pose{to_glm(transform.position), to_glm(transform.rotation)} * stood;
  return {to_public(pose.position), to_public(pose.rotation), transform.scale};
}

Matrix matrix_of(const Placement& placement) {
  return scene::to_matrix(scene::transform_of(placement));
}

Vec3 apply(const Placement& placement, Vec3 point) {
  return to_public(scene::pose_of(placement) * (to_glm(point) * placement.scale));
}

float fit_of(Vec3 size, Vec3 measured, float fallback) {
  if (measured.y <= 1e-9F || size.y <= 0) {
    return fallback;
  }
  const vec3 fit = to_glm(size) / glm::max(to_glm(measured), 1e-9F);
  const bool sides_outvote = fit.x > 0 && fits_agree(fit.x, fit.z) && !fits_agree(fit.y, fit.x) &&
                             !fits_agree(fit.y, fit.z) && std::min(measured.x, measured.z) > 1e-9F;
  return sides_outvote ? (fit.x + fit.z) / 2 : fit.y;
}

Surface material_of(std::string_view material) {
  static constexpr auto known = std::to_array<std::pair<std::string_view, Surface>>({
      {"wood", {0.55F, 0.15F}},
      {"metal", {0.4F, 0.1F}},
      {"stone", {0.65F, 0.08F}},
      {"glass", {0.3F, 0.15F}},
      {"ceramic", {0.45F, 0.15F}},
      {"plastic", {0.4F, 0.3F}},
      {"rubber", {0.9F, 0.6F}},
      {"fabric", {0.8F, 0.02F}},
      {"cloth", {0.8F, 0.02F}},
      {"leather", {0.7F, 0.08F}},
      {"paper", {0.6F, 0.03F}},
      {"cardboard", {0.6F, 0.05F}},
      {"ice", {0.05F, 0.05F}},
  });
  const std::string word = lower_case(material);
  const auto* found = std::ranges::find(known, word, &std::pair<std::string_view, Surface>::first);
  return (found == known.end() ? known.front() : *found).second;
}

Vec3 limit_walk(const WalkLimit& limit, Vec3 position, Vec3 velocity) {
  const vec3 away = (to_glm(position) - to_glm(limit.centre)) * vec3(1, 0, 1);
  const float distance = glm::length(away);
  const vec3 outward = unit_or(away, vec3(0));
  const float speed = glm::dot(to_glm(velocity), outward);
  if (speed <= 0 || distance <= limit.fade_from) {
    return velocity;
  }
  const float band = limit.radius - limit.fade_from;
  const float taken = distance >= limit.radius ? 1 : (distance - limit.fade_from) / band;
  return to_public(to_glm(velocity) - outward * speed * taken);
}

Index next_sound(int count, Index last, float random) {
  if (count <= 1) {
    return count == 1 ? 0 : no_index;
  }
  const bool avoid = last >= 0 && last < count;
  const int choices = avoid ? count - 1 : count;
  const int pick = std::clamp(static_cast<int>(random * choices), 0, choices - 1);
  return avoid && pick >= last ? pick + 1 : pick;
}

namespace scene {

Bounds box_at(const Pose& pose, vec3 size) {
  return Bounds::standing(size).transformed(pose.matrix());
}

std::optional<Bounds> extent_of(const Thing& thing) {
  return is_fitted(thing) ? Bounds::standing(to_glm(thing.size))
                          : thing.extent.transform([](const Box& box) { return to_glm(box); });
}

float splat_fit(const Thing& thing) {
  return is_fitted(thing) ? thing.placement.scale
                          : std::max(glm::length(frame_of(thing)[1]), 1e-6F);
}

void measure(Thing& thing) {
  const Bounds extent = to_glm(thing.extent.value_or(Box()));
  thing.size = to_public(extent.size());
  thing.box = to_public(extent.transformed(pose_of(thing.placement).matrix()));
}

Result<> check_body(const CharacterBody& body) {
  for (const auto& [name, member, least, most] : body_numbers) {
    const float value = (body.*member).value_or(least);
    if (const bool fits = value >= least && value <= most; !fits) {
      return fail("the body's {} needs to be from {} to {}", name, least, most);
    }
  }
  return {};
}

Result<Index> asset_named(const Description& description, std::string_view id) {
  const auto found = std::ranges::find(description.asset_names, id, &AssetName::id);
  if (found == description.asset_names.end()) {
    return fail("there is no asset \"{}\"{}", id,
                id.contains('.') ? ": a script names a file of its package with ctx.url" : "");
  }
  return found->asset;
}

mat4 model_fit(const Thing& thing, const Bounds& measured) {
  if (!is_fitted(thing)) {
    return frame_of(thing);
  }
  const float scale = fit_of(thing.size, to_public(measured.size()), thing.placement.scale);
  // Joints and spots are given in the model's own frame, so a model with parts is not shifted.
  const vec3 origin = thing.parts.empty() ? measured.base() : vec3(0);
  return Pose{-origin * scale}.matrix(vec3(scale));
}

}  // namespace scene
}  // namespace diorama
