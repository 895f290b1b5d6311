// How a character keeps clear of loose things and of other characters.

#include "scene/rules.h"
#include "world/characters/characters.h"

namespace diorama::world {
namespace {

/// The gap that a character leaves as it passes something, metres.
constexpr float elbow_room = 0.06F;
/// Something slower than this is walked round as if it stood still, m/s.
constexpr float standing_speed = 0.3F;
/// A thing that is lower than this is walked over, metres.
constexpr float flat = 0.04F;

Bounds box_round(const Character& who, float reach, float rise) {
  return {who.position() - vec3(reach, rise, reach),
          who.position() + vec3(reach, who.walker.build().height + rise, reach)};
}

/// Nothing unless the character has to walk round the thing, and the navmesh does not know that.
std::optional<nav::Hull> hull_of(const World& world, const Character& who, Index thing) {
  const Things& things = world.things;
  const bool is_underfoot = who.walker.on_ground() && std::cmp_equal(thing, who.walker.ground());
  if (!things.record(thing).body.response || thing == who.state.grip.thing ||
      world.navigation.knows(thing) || is_underfoot || things.box(thing).size().y < flat ||
      glm::length(world.bodies.motion(thing).velocity) > standing_speed) {
    return std::nullopt;
  }
  return nav::Hull::round_box(things.extent(thing), things[thing].pose, who.radius() + elbow_room,
                              who.walker.build().height);
}

bool has_floor(const World& world, const Character& who, vec3 point) {
  const float step = std::max(who.walker.build().step_height, 0.1F);
  return world.scene.description.collision.kind == Collision::Kind::none ||
         world.space.cast(point + y_axis * step, -y_axis, 2 * step,
                          world.bodies.solid_but(who.thing));
}

/// How near a point is to where a character is going.
float distance_from_way(const Character& who, vec3 point) {
  constexpr float ahead = 2.5F;
  std::vector way(std::from_range,
                  who.state.path.corners | std::views::reverse | std::views::take(6));
  if (way.empty()) {
    way.push_back(who.position() + unit_or(who.state.wish, vec3(0)) * ahead);
  }
  float least = infinity;
  vec2 from = scene::ground_of(who.position());
  for (const vec3 corner : way) {
    const vec2 to = scene::ground_of(corner);
    least = std::min(least,
                     glm::distance(scene::ground_of(point),
                                   scene::nearest_on_segment(scene::ground_of(point), from, to)));
    from = to;
  }
  return least;
}

}  // namespace

nav::Hindrances hindrances_round(World& world, const Character& who, float reach) {
  const physics::Build& build = who.walker.build();
  const float clear = build.radius + elbow_room;
  nav::Hindrances found;
  for (const vec3 snag : who.state.path.snags) {
    found.firm.push_back(nav::Hull::round_post(snag, clear, build.height));
  }
  for (const physics::BodyId body :
       world.space.movers_in(box_round(who, reach + build.radius, reach / 2), true)) {
    if (const Character* other = character_with(world, body)) {
      if (other != &who && glm::length(other->velocity()) < standing_speed) {
        found.firm.push_back(nav::Hull::round_post(other->position(), clear + other->radius(),
                                                   build.height + other->walker.build().height));
      }
      continue;
    }
    if (const std::optional<nav::Hull> hull = hull_of(world, who, static_cast<Index>(body))) {
      (is_light(world.things.record(static_cast<Index>(body))) ? found.light : found.firm)
          .push_back(*hull);
    }
  }
  return found;
}

bool is_taken(World& world, const Character& who, vec3 point) {
  const float reach = who.radius() + 0.5F;
  const Bounds round{point - reach, point + vec3(reach, who.walker.build().height, reach)};
  return std::ranges::any_of(world.space.movers_in(round, true), [&](physics::BodyId body) {
    const std::optional<nav::Hull> hull = character_with(world, body) == nullptr
                                              ? hull_of(world, who, static_cast<Index>(body))
                                              : std::nullopt;
    return hull && hull->holds(point);
  });
}

vec3 dodge_for(World& world, const Character& who, vec3 wanted, float seconds) {
  const float speed = glm::length(wanted);
  vec3 dodge(0);
  for (const physics::BodyId body :
       world.space.movers_in(box_round(who, who.radius() + 0.8F * speed, 0), false)) {
    const Character* other = character_with(world, body);
    if (other == nullptr || other == &who || glm::length(other->velocity()) < standing_speed) {
      continue;
    }
    const vec3 apart = (other->position() - who.position()) * vec3(1, 0, 1);
    const vec3 closing = (wanted - other->velocity()) * vec3(1, 0, 1);
    const float nearest_in = glm::dot(apart, closing) / std::max(glm::dot(closing, closing), 1e-4F);
    const vec3 miss = apart - closing * nearest_in;
    const float needed = who.radius() + other->radius() + 2 * elbow_room;
    if (nearest_in > 0 && nearest_in < seconds && glm::length(miss) < needed) {
      // Two who meet head on both keep to their right.
      const vec3 right = unit_or(glm::cross(closing, y_axis), x_axis);
      dodge += unit_or(right * 0.02F - miss, right) *
               ((needed - glm::length(miss)) / std::max(nearest_in, 0.2F));
    }
  }
  if (dodge == vec3(0)) {
    return dodge;
  }
  dodge *= std::min(1.0F, 1.5F * speed / glm::length(dodge));
  return has_floor(
             world, who,
             who.position() + unit_or(wanted + dodge, vec3(0)) * (who.radius() + 0.15F * speed))
             ? dodge
             : vec3(0);
}

nav::Way way_aside(World& world, const Character& who, const Character& other) {
  const float needed = who.radius() + other.radius() + elbow_room;
  const vec3 away = unit_or((who.position() - other.position()) * vec3(1, 0, 1), z_axis);
  const Result<nav::Pathfinder> floor =
      world.navigation.between(who.state.body, who.position(), who.position());
  const nav::Hindrances near = hindrances_round(world, who, 3);
  nav::Way farthest;
  for (const float far : {1.3F, 2.5F, 4.0F, 6.0F}) {
    for (const float turn : {-70.0F, 70.0F, -35.0F, 35.0F, 0.0F}) {
      const vec3 spot = who.position() + yaw_turn(turn) * away * (far * needed);
      const nav::Way way = floor ? floor->find(who.position(), spot, needed, near) : nav::Way();
      if (way.points.empty() || !way.is_clear || way.length() > 2 * far * needed) {
        continue;
      }
      if (distance_from_way(other, way.points.back()) >= needed) {
        return way;
      }
      farthest = way.length() > std::max(farthest.length(), needed) ? way : farthest;
    }
  }
  return farthest;
}

}  // namespace diorama::world
