// Moving a thing by the collision rules.

#include <algorithm>

#include "world/things/things.h"

namespace diorama::world {
namespace {

/// A sliding thing keeps this far from what it slides along, metres.
constexpr float gap = 0.002F;
constexpr int most_slides = 4;

}  // namespace

Result<> Things::slide(Index thing, vec3 way) {
  DIORAMA_TRY(check_movable(thing));
  if (record(thing).body.bone != no_index) {
    return fail("\"{}\" is part of a ragdoll, which cannot slide", record(thing).id);
  }
  if (!is_in(thing)) {
    return {};
  }
  const Body& body = record(thing).body;
  const std::vector<CollisionRule>& rules = content_.description.collision_rules;
  const auto rule_for = [&](physics::BodyId other) {
    return std::ranges::find_if(rules, [&](const CollisionRule& rule) {
      return other < size() && std::cmp_not_equal(other, thing) && rule.source == body.type &&
             rule.destination == record(static_cast<Index>(other)).body.type;
    });
  };
  Pose pose = states_[thing].pose;
  make_solid_near(pose.position, glm::length(way) + body.radius);
  for (int round = 0; round < most_slides && glm::length(way) > 1e-6F; ++round) {
    const auto hit = space_.sweep(pose.position, body.radius, way, [&](physics::BodyId other) {
      return rule_for(other) != rules.end();
    });
    if (!hit) {
      pose.position += way;
      break;
    }
    const vec3 gone = glm::normalize(way) * hit->distance;
    pose.position += gone + hit->normal * gap;
    events_.emplace_back(event::Collided{id(thing), id(static_cast<Index>(hit->body)),
                                         to_public(hit->point), to_public(hit->normal)});
    const CollisionRule::Response response = rule_for(hit->body)->response;
    way = response == CollisionRule::Response::stop ? vec3(0) : way - gone;
    if (response == CollisionRule::Response::slide_without_slipping && hit->normal.y > 0) {
      way.y = std::max(way.y, 0.0F);
    }
    way -= hit->normal * std::min(0.0F, glm::dot(way, hit->normal));
  }
  glide(thing, {glm::clamp(pose.position, -world_reach, world_reach), pose.rotation});
  // A slide is no speed, or its end would be a knock.
  states_[thing].tracker.position = middle(thing).position;
  tell_moved(thing);
  return {};
}

}  // namespace diorama::world
