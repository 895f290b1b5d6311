#include "world/characters/stand.h"

#include <algorithm>

namespace diorama::world {
namespace {

constexpr float arms_length = 0.6F;  // From the thing's box.
constexpr float deepest_floor = 3;   // Below the thing's base.
constexpr int sides = 8;

// What each fault of a spot costs, beside 1 for each side farther round from the one asked for.
constexpr float cost_of_blocked = 100;
constexpr float cost_of_no_floor = 50;
/// So that a floor across the room wins over the top of the table that the thing is on.
constexpr float cost_per_metre_up = 8;

}  // namespace

Result<Stand> stand_for(const Things& things, GroundKeeper& ground, Index thing,
                        std::optional<vec3> from) {
  const std::optional<Stand> authored = things.stand(thing);
  return authored ? *authored : stand_beside(things, ground, thing, from);
}

Result<Stand> stand_beside(const Things& things, GroundKeeper& ground, Index thing,
                           std::optional<vec3> from) {
  const Bounds box = things.box(thing);
  const vec3 front = things[thing].pose.rotation * z_axis;
  const float preferred = heading_of(from ? *from - box.centre() : front);
  const vec3 middle(box.centre().x, std::max(box.centre().y, box.min.y + 0.5F), box.centre().z);
  Stand best;
  float least_cost = infinity;
  for (int side = 0; side < sides; ++side) {
    const int round = (side + 1) / 2;
    const vec3 out =
        yaw_turn(preferred + (side % 2 == 0 ? round : -round) * 360.0F / sides) * z_axis;
    const vec3 to_sides = box.size() / 2.0F / glm::max(glm::abs(out), 1e-6F);
    const float edge = std::min(to_sides.x, to_sides.z);
    const vec3 spot = middle + out * (edge + arms_length);
    // A fixed thing is part of the ground, so the way is only looked at from its edge on.
    const auto wall = DIORAMA_TRY(
        ground.cast_solid(middle + out * (edge + 0.05F), out, arms_length + 0.2F, thing));
    const auto floor =
        DIORAMA_TRY(ground.cast_solid(spot, -y_axis, middle.y - box.min.y + deepest_floor, thing));
    const float height = floor ? floor->point.y : box.min.y;
    const float cost = round + (wall ? cost_of_blocked : 0) + (floor ? 0 : cost_of_no_floor) +
                       cost_per_metre_up * std::round(2 * (height - box.min.y)) / 2;
    if (cost < least_cost) {
      least_cost = cost;
      best = {{spot.x, height, spot.z}, heading_of(-out)};
    }
  }
  return best;
}

}  // namespace diorama::world
