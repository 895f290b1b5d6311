#include "world/things/commands.h"

namespace diorama::world {
namespace {

/// A sliding thing keeps this far from what it slides along, metres.
constexpr float gap = 0.002F;
constexpr int most_slides = 4;

}  // namespace

Result<> slide(Bodies& bodies, Index thing, vec3 way) {
  Things& things = bodies.things;
  DIORAMA_TRY(things.check_movable(thing));
  if (things.record(thing).body.bone != no_index) {
    return fail("\"{}\" is part of a ragdoll, which cannot slide", things.record(thing).id);
  }
  if (!things.is_in(thing)) {
    return {};
  }
  const Body& body = things.record(thing).body;
  const std::vector<CollisionRule>& rules = things.scene.description.collision_rules;
  const auto rule_for = [&](physics::BodyId other) {
    return std::ranges::find_if(rules, [&](const CollisionRule& rule) {
      return other < things.size() && std::cmp_not_equal(other, thing) &&
             rule.source == body.type &&
             rule.destination == things.record(static_cast<Index>(other)).body.type;
    });
  };
  Pose pose = things[thing].pose;
  bodies.late.make_solid_near(pose.position, glm::length(way) + body.radius);
  for (int round = 0; round < most_slides && glm::length(way) > 1e-6F; ++round) {
    const auto hit =
        bodies.space.sweep(pose.position, body.radius, way,
                           [&](physics::BodyId other) { return rule_for(other) != rules.end(); });
    if (!hit) {
      pose.position += way;
      break;
    }
    const vec3 gone = glm::normalize(way) * hit->distance;
    pose.position += gone + hit->normal * gap;
    things.events.emplace_back(event::Collided{things.id(thing),
                                               things.id(static_cast<Index>(hit->body)),
                                               to_public(hit->point), to_public(hit->normal)});
    const CollisionRule::Response response = rule_for(hit->body)->response;
    way = response == CollisionRule::Response::stop ? vec3(0) : way - gone;
    if (response == CollisionRule::Response::slide_without_slipping && hit->normal.y > 0) {
      way.y = std::max(way.y, 0.0F);
    }
    way -= hit->normal * std::min(0.0F, glm::dot(way, hit->normal));
  }
  bodies.glide(thing, {glm::clamp(pose.position, -world_reach, world_reach), pose.rotation});
  // A slide is no speed, or its end would be a knock.
  things[thing].tracker.position = things.middle(thing).position;
  things.tell_moved(thing);
  return {};
}

}  // namespace diorama::world
