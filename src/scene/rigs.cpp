#include "scene/rigs.h"

#include "scene/rules.h"

namespace diorama::scene {
namespace {

using Kind = RigShape::Kind;

Bounds own_bounds(const RigShape& shape) {
  Bounds box;
  if (shape.kind == Kind::convex_hull) {
    for (const Vec3 point : shape.points) {
      box.add(to_glm(point));
    }
    return box;
  }
  const float radius = std::max(shape.radius, shape.bottom_radius);
  const vec3 round(radius, shape.kind == Kind::sphere ? radius : shape.height / 2, radius);
  const vec3 half = shape.kind == Kind::box ? to_glm(shape.size) / 2.0F : round;
  return {-half, half};
}

void set_extent(Thing& thing, const Bounds& box) {
  thing.frame = thing.frame.value_or(to_matrix(mat4(1)));
  thing.extent = to_public(box);
  measure(thing);
}

}  // namespace

Bounds bounds_of(const RigShape& shape) {
  return own_bounds(shape).transformed(
      Pose{to_glm(shape.position), to_glm(shape.rotation)}.matrix());
}

float volume_of(const RigShape& shape) {
  // The share of its box that each kind fills.
  constexpr std::array filled{1.0F, 0.52F, 0.68F, 0.79F, 0.45F, 0.45F, 0.45F};
  const vec3 size = own_bounds(shape).size();
  return size.x * size.y * size.z * filled[std::to_underlying(shape.kind)];
}

void attach_rig(Description& description, Index thing, Index rig, std::optional<float> mass) {
  constexpr float water = 1000;
  const Rig& given = description.rigs[rig];
  Bounds box;
  float volume = 0;
  for (const RigShape& shape : given.shapes) {
    box.add(bounds_of(shape));
    volume += volume_of(shape);
  }
  for (const RigBone& bone : given.ragdoll) {
    volume += volume_of(bone.shape);
  }
  const auto mass_of = [&](float part) {
    return std::clamp(mass ? *mass * part / volume : water * part, 1e-3F, world_reach);
  };

  Thing& root = description.things[thing];
  root.body.shape = Body::Shape::rig;
  root.body.rig = rig;
  if (given.ragdoll.empty()) {
    root.body.kind = given.shapes.empty() ? Body::Kind::none : root.body.kind;
    root.body.mass = given.shapes.empty() ? 1 : mass_of(volume);
    if (root.forms.use == FormKind::none) {
      set_extent(root, box);
    }
    return;
  }

  // The thing itself is the first bone. All the bones start with its frame as their own.
  const Thing plain{.kind = "bone",
                    .loose = true,
                    .placement = root.placement,
                    .parent = thing,
                    .shows_shapes = true,
                    .body = root.body};
  const std::string id = root.id;
  const auto first = static_cast<Index>(description.things.size());
  root.body.next_bones = first;
  root.shows_shapes = true;
  for (Index bone = 0; std::cmp_less(bone, given.ragdoll.size()); ++bone) {
    Thing& part = bone == 0 ? description.things[thing] : description.things.emplace_back(plain);
    if (bone != 0) {
      part.id = part.label = text("{}.{}", id, given.ragdoll[bone].name);
    }
    part.body.bone = bone;
    part.body.mass =
        given.ragdoll[bone].mass.value_or(mass_of(volume_of(given.ragdoll[bone].shape)));
    set_extent(part, bounds_of(given.ragdoll[bone].shape));
  }
}

}  // namespace diorama::scene
