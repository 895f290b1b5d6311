#include <algorithm>

#include "make/check/check.h"
#include "scene/rules.h"

namespace diorama::make {
namespace {

constexpr size_t most_falls_told = 12;
constexpr size_t most_falls_tried = 400;

/// Has the player walk off a brink.
Result<bool> falls_at(world::World& world, const Brink& brink, bool jumping) {
  constexpr int steps = 150;
  DIORAMA_TRY(world.player.teleport(brink.from + y_axis * 0.03F));
  const float length = glm::length(brink.way);
  const float speed = world.scene.description.movement.walk_speed;
  world.player.state.wish = brink.way / length * std::max(speed, length);
  for (int step = 0; step < steps; ++step) {
    world.player.state.jump = jumping && step == 5;
    world.player.step();
  }
  const vec3 feet = world.player.position();
  world.player.state.wish = vec3(0);
  return feet.y < brink.from.y - 1 &&
         !DIORAMA_TRY(world.ground.cast_solid(feet + y_axis * 0.1F, -y_axis, world_reach)) &&
         !world.player.walker.on_ground();
}

}  // namespace

Result<> check_falls(world::World& world, const Reach& reach, Findings& findings) {
  const float apart = std::max(2.0F, glm::length(scene::ground_of(reach.extent.size())) / 8);
  std::vector<vec3> told;
  std::vector<vec3> tried;
  const auto has_near = [](std::span<const vec3> points, vec3 point, float within) {
    return std::ranges::any_of(points,
                               [&](vec3 each) { return glm::distance(each, point) < within; });
  };
  for (const Brink& brink : reach.brinks) {
    const vec3 edge = brink.from + brink.way;
    if (told.size() == most_falls_told || has_near(told, edge, apart) ||
        has_near(tried, edge, 0.15F)) {
      continue;
    }
    if (tried.size() == most_falls_tried) {
      findings.push_back(
          {Severity::warning, "unchecked", to_public(edge), "",
           text("there are over {} brinks, and those from here on were not tried", tried.size()),
           "close the small gaps in the collision"});
      break;
    }
    tried.push_back(edge);
    const bool walking = DIORAMA_TRY(falls_at(world, brink, false));
    if (walking || DIORAMA_TRY(falls_at(world, brink, true))) {
      told.push_back(edge);
      findings.push_back(
          {.kind = "fall",
           .position = to_public(edge),
           .message = text("the player can {} out of the world here", walking ? "fall" : "jump"),
           .remedy = "close the hole or fence the edge in the collision, or give the world a walk "
                     "radius"});
    }
  }
  return {};
}

}  // namespace diorama::make
