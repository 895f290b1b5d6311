#pragma once

#include "core/random.h"
#include "support/test.h"

namespace diorama::test {

inline float apart(Vec3 one, Vec3 other) {
  return glm::length((to_glm(one) - to_glm(other)) * vec3(1, 0, 1));
}

/// Advances until a character's walk has ended, and says whether it reached its goal.
inline bool gets_there(World& world, Who who = {}) {
  for (int round = 0; round < 1200 && must(world.character(who)).going; ++round) {
    must(world.advance(0.25s));
    const bool reached = who.thing ? std::ranges::any_of(events_of<event::CharacterArrived>(world), [&](auto told) { return told.who == who.thing && told.reached; })
                                   : std::ranges::any_of(events_of<event::Arrived>(world), &event::Arrived::reached);
    if (reached) {
      return true;
    }
  }
  return false;
}

/// How many of these seeded walks between random points fail to end at their goal, on the floor.
inline int failed_walks(World& world, float radius, uint64_t walks) {
  must(world.set_body({.radius = radius}));
  const std::vector<uint8_t> start = must(world.snapshot());
  int failed = 0;
  for (uint64_t walk = 0; walk < walks; ++walk) {
    must(world.restore_snapshot(start));
    const Vec3 from = must(must(world.random_point(2 * walk)));
    const Vec3 to = must(must(world.random_point(2 * walk + 1)));
    must(world.teleport(from));
    must(world.go_to(to));
    const bool reached = gets_there(world);
    const PlayerStatus end = world.player();
    if (!reached || !end.on_ground || apart(end.position, to) > 0.35F || std::abs(end.position.y - to.y) > 0.25F) {
      ++failed;
      std::cout << text("walk {} from {:.2f},{:.2f},{:.2f} to {:.2f},{:.2f},{:.2f} ends at {:.2f},{:.2f},{:.2f}\n", walk, from.x, from.y, from.z, to.x, to.y, to.z, end.position.x, end.position.y, end.position.z);
    }
  }
  must(world.restore_snapshot(start));
  return failed;
}

}  // namespace diorama::test
