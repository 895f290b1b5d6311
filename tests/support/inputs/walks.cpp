#include "support/inputs/walks.h"

#include <algorithm>
#include <iostream>

#include "support/inputs/level.h"
#include "support/must.h"

namespace diorama::test {

float apart(Vec3 one, Vec3 other) {
  return glm::length((to_glm(one) - to_glm(other)) * vec3(1, 0, 1));
}

int failed_walks(World& world, float radius, uint64_t walks) {
  must(world.set_body({.radius = radius}));
  const std::vector<uint8_t> start = must(world.snapshot());
  int failed = 0;
  for (uint64_t walk = 0; walk < walks; ++walk) {
    must(world.restore_snapshot(start));
    const Vec3 from = must(must(world.random_point(2 * walk)));
    const Vec3 to = must(must(world.random_point(2 * walk + 1)));
    must(world.teleport(from));
    must(world.go_to(to));
    const bool reached = arrives(world);
    const PlayerStatus end = world.player();
    if (!reached || !end.on_ground || apart(end.position, to) > 0.35F ||
        std::abs(end.position.y - to.y) > 0.25F) {
      ++failed;
      std::cout << text(
          "walk {} from {:.2f},{:.2f},{:.2f} to {:.2f},{:.2f},{:.2f} ends at "
          "{:.2f},{:.2f},{:.2f}{}{}\n",
          walk, from.x, from.y, from.z, to.x, to.y, to.z, end.position.x, end.position.y,
          end.position.z, reached ? "" : ", not reached", end.on_ground ? "" : ", in the air");
    }
  }
  must(world.restore_snapshot(start));
  return failed;
}

}  // namespace diorama::test
