#include "world/things/rigs.h"

#include <algorithm>

#include "scene/rigs.h"
#include "world/things/commands.h"

namespace diorama::world {
namespace {

RigShape shape_of(const RigHelper& sensor) {
  return {.kind = sensor.size ? RigShape::Kind::box : RigShape::Kind::sphere,
          .size = sensor.size.value_or(Vec3()),
          .radius = sensor.radius};
}

/// The player counts as an upright line with the walker's radius round it.
bool holds_player(const RigHelper& sensor, const Pose& pose, const Bounds& player, float radius) {
  const vec3 nearest(player.min.x,
                     std::max(player.min.y + radius, std::min(pose.position.y, player.max.y)),
                     player.min.z);
  const vec3 own = pose.inverse() * nearest;
  return (sensor.size ? scene::bounds_of(shape_of(sensor)).distance_to(own)
                      : glm::length(own) - sensor.radius) <= radius;
}

}  // namespace

const RigHelper* Rigs::helper(Index thing, Index index) const {
  if (thing < 0 || std::cmp_greater_equal(thing, things_.size())) {
    return nullptr;
  }
  const Body& body = things_.record(thing).body;
  const bool has_it = body.rig != no_index && body.bone <= 0 && index >= 0 &&
                      std::cmp_less(index, things_.rig(thing).helpers.size());
  return has_it ? &things_.rig(thing).helpers[index] : nullptr;
}

Result<Index> Rigs::find(Index thing, RigHelper::Kind kind, std::string_view key) const {
  for (Index index = 0; const RigHelper* found = helper(thing, index); ++index) {
    // A socket with no key goes by its UUID.
    if (found->kind == kind && (found->key.empty() ? found->id : found->key) == key) {
      return index;
    }
  }
  return fail(R"("{}" has no "{}" among its {})", things_.record(thing).id, key,
              scene::helper_lists.at(std::to_underlying(kind)));
}

Pose Rigs::pose(Index thing, Index index) const {
  const RigHelper& own = *helper(thing, index);
  return things_[thing].pose *
         Pose{to_glm(own.position) * things_[thing].scale, to_glm(own.rotation)};
}

physics::BodyTest Rigs::others(Index thing) const {
  return [this, thing](physics::BodyId body) {
    const Thing* other =
        body < things_.size() ? &things_.record(static_cast<Index>(body)) : nullptr;
    return std::cmp_not_equal(body, thing) &&
           (other == nullptr || other->body.bone == no_index || other->parent != thing);
  };
}

Result<> Rigs::fire(Index thing, Index index, float scale) {
  const RigHelper& own = *helper(thing, index);
  const Pose at = pose(thing, index);
  if (own.kind == RigHelper::Kind::force_point) {
    return push(bodies_, thing, at.rotation * y_axis * (own.strength * scale), at.position);
  }
  for (const Index other : things_.near(at.position, own.radius)) {
    const Bounds box = things_.box(other);
    if (others(thing)(other) && things_.record(other).body.kind == Body::Kind::dynamic &&
        things_.is_active(other)) {
      const float share = 1 - box.distance_to(at.position) / own.radius;
      DIORAMA_TRY(
          push(bodies_, other,
               unit_or(box.centre() - at.position, y_axis) * (own.strength * scale * share)));
    }
  }
  return {};
}

Result<std::optional<physics::Overlap>> Rigs::penetration(Index thing, Index index) {
  constexpr float tip = 1e-3F;
  const Pose at = pose(thing, index);
  DIORAMA_TRY(ground_.need(at.position, 1));
  const physics::Shape point =
      DIORAMA_TRY(physics::rig_shape({{{.kind = RigShape::Kind::sphere, .radius = tip}}}));
  const std::vector<physics::Overlap> found = bodies_.space.overlaps(point, at, others(thing));
  const auto deepest = std::ranges::max_element(found, {}, &physics::Overlap::second);
  if (deepest == found.end() || deepest->second <= tip) {
    return std::nullopt;
  }
  return physics::Overlap{deepest->first, deepest->second - tip};
}

void Rigs::step(const Bounds& player, float radius) {
  std::set<std::array<Index, 3>> inside;
  for (const auto& [thing, index] : sensors.active) {
    const RigHelper* sensor = helper(thing, index);
    const Result<physics::Shape> shape = sensor != nullptr && things_.is_active(thing)
                                             ? physics::rig_shape({{shape_of(*sensor)}})
                                             : fail("is off");
    if (sensor == nullptr || !shape) {
      continue;
    }
    const Pose at = pose(thing, index);
    bodies_.late.make_solid_near(at.position, glm::length(shape->bounds().size()));
    for (const auto& [body, depth] : bodies_.space.overlaps(*shape, at, others(thing))) {
      if (body < things_.size()) {
        inside.insert({thing, index, static_cast<Index>(body)});
      }
    }
    if (holds_player(*sensor, at, player, radius)) {
      inside.insert({thing, index, no_index});
    }
  }
  const auto tell = [&]<class Told>(const auto& these, const auto& but_not, Told /*kind*/) {
    for (const auto& entry : these) {
      const auto [thing, index, other] = entry;
      if (!but_not.contains(entry) && helper(thing, index) != nullptr &&
          std::cmp_less(other, things_.size())) {
        things_.events.emplace_back(
            Told{things_.id(thing), other >= 0 ? std::optional(things_.id(other)) : std::nullopt,
                 index});
      }
    }
  };
  tell(sensors.inside, inside, event::Left());
  tell(inside, sensors.inside, event::Entered());
  sensors.inside = std::move(inside);
}

}  // namespace diorama::world
