#include "world/characters/path_follower.h"

#include "scene/rules.h"

namespace diorama::world {

namespace {

// Metres from a corner at which the player turns for the next, has arrived, or is as near as the
// walls allow.
constexpr float turns_within = 0.2F;
constexpr float arrives_within = 0.02F;
constexpr float near_enough = 0.35F;
constexpr int patience = 40;  // steps
constexpr int most_replans = 8;

}  // namespace

void PathFollower::follow(const nav::Way& way) {
  state.corners.assign(way.points.rbegin(), way.points.rend());
  state.complete = way.complete;
  state.nearest = world_reach;
  state.stalled = 0;
}

Result<nav::Way> PathFollower::start(vec3 goal, std::optional<float> facing) {
  if (player_.state.riding != no_index) {
    return fail("the player is riding: get off first");
  }
  nav::Way way = DIORAMA_TRY(navigation_.path(player_.position(), goal));
  if (way.points.empty()) {
    return fail("the player is not on the navmesh, nor within 2 m of it");
  }
  state = {.goal = goal, .facing = facing};
  follow(way);
  return way;
}

void PathFollower::cancel() {
  player_.state.wish = state.corners.empty() ? player_.state.wish : vec3(0);
  state = {};
}

void PathFollower::end(bool reached) {
  player_.state.facing = state.facing.value_or(player_.state.facing);
  player_.state.wish = {};
  state = {};
  events_.emplace_back(event::Arrived{reached});
}

void PathFollower::step() {
  if (player_.state.riding != no_index) {
    cancel();
  }
  if (state.corners.empty()) {
    return;
  }
  const auto ahead = [&] { return (state.corners.back() - player_.position()) * vec3(1, 0, 1); };
  while (state.corners.size() > 1 && glm::length(ahead()) < turns_within) {
    state.corners.pop_back();
    state.nearest = world_reach;
  }
  const float left = glm::length(ahead());
  if (left < state.nearest - arrives_within) {
    state.nearest = left;
    state.stalled = 0;
  }
  const bool stuck = ++state.stalled > patience;
  const bool level = std::abs(state.corners.back().y - player_.position().y) < 1;
  if (state.corners.size() == 1 && level && left < (stuck ? near_enough : arrives_within)) {
    end(state.complete);
  } else if (!stuck) {
    const vec3 way = unit_or(ahead(), z_axis);
    player_.state.wish = way * std::min(movement_.walk_speed, left / scene::step_seconds);
    player_.state.facing = heading_of(way);
  } else if (const Result<nav::Way> way = navigation_.path(player_.position(), state.goal);
             way && !way->points.empty() && ++state.replans <= most_replans) {
    follow(*way);
    // The navmesh knows heights to a cell, and may take a ledge for a step.
    player_.state.jump = state.replans > 1;
  } else {
    end(false);
  }
}

}  // namespace diorama::world
