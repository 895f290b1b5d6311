// Following and wandering, which are made of walks.

#include "scene/rules.h"
#include "world/characters/characters.h"

namespace diorama::world {
namespace {

// Metres beyond its distance at which a follower sets off, and at which it runs.
constexpr float sets_off_at = 0.5F;
constexpr float runs_at = 3;
/// A follower finds a new way once its target has moved this many metres.
constexpr float target_slack = 0.6F;
constexpr int between_glances = 8;  // steps

Result<> start(Character& who, const Activity& activity) {
  if (who.is_riding()) {
    return fail("{} is riding: get off first", who.name());
  }
  who.cancel();
  who.state.wish = {};
  who.state.activity = activity;
  return {};
}

/// Where the target is, and how far it is beyond the follower's distance. One behind a wall is far.
std::pair<vec3, float> sight_target(const World& world, const Character& who) {
  const Activity& activity = who.state.activity;
  const bool is_player = activity.target == no_index;
  const Bounds box = is_player ? world.player.upright() : world.things.box(activity.target);
  const bool walks = is_player || world.things.record(activity.target).character;
  const vec3 near = walks ? box.base() : glm::clamp(who.position(), box.min, box.max);
  const float beyond = glm::distance(who.position(), near) - activity.distance;
  const vec3 eye = who.upright().max;
  const auto is_wall = [&](physics::BodyId body) {
    return body >= world.things.size() ? walks || world.things.record(activity.target).loose
                                       : std::cmp_not_equal(body, activity.target) &&
                                             world.navigation.knows(static_cast<Index>(body));
  };
  const vec3 sight = box.centre() + y_axis * (0.4F * box.size().y) - eye;
  const bool is_hidden = beyond < sets_off_at &&
                         world.space.cast(eye, unit_or(sight, y_axis), glm::length(sight), is_wall);
  return {near, is_hidden ? 2 * sets_off_at : beyond};
}

void keep_following(World& world, Character& who) {
  CharacterState& state = who.state;
  const auto [goal, beyond] = sight_target(world, who);
  state.activity.rest = between_glances;
  if (beyond <= (who.is_going() ? 0 : sets_off_at)) {
    state.wish = {};
    state.path = {};
    state.gait.aim = state.facing = heading_of(goal - who.position());
    return;
  }
  state.path.runs = beyond > (state.path.runs ? 1 : runs_at);
  if (!who.is_going() ||
      glm::distance(goal, state.path.goal) > std::max(target_slack, beyond / 4)) {
    // One who cannot get there looks for a way less often.
    const bool gets_there = walk_towards(world, who, goal) && state.path.complete;
    state.activity.rest *= gets_there ? 1 : 4;
  }
}

void keep_wandering(World& world, Character& who) {
  Activity& activity = who.state.activity;
  Random random{activity.random};
  const vec3 way = yaw_turn(random.between(0, 360)) * z_axis;
  const vec3 spot = activity.home + way * (activity.distance * std::sqrt(random.next()));
  activity.rest = static_cast<int>(random.between(0.3F, 2) / scene::step_seconds);
  activity.random = random.state;
  const Result<nav::Pathfinder> floor =
      world.navigation.between(who.state.body, who.position(), spot);
  const std::optional<vec3> goal =
      floor ? floor->nearest(who.position(), spot, 2 * activity.distance + 2) : std::nullopt;
  if (goal) {
    walk_towards(world, who, *goal);
  }
}

}  // namespace

Result<> follow(World& world, Character& who, Index target, float distance) {
  if (target == who.thing) {
    return fail("{} cannot follow itself", who.name());
  }
  DIORAMA_TRY(target != no_index ? world.things.check_present(target) : Result<>());
  return start(who, {Activity::Kind::follow, target, distance});
}

Result<> wander(World& world, Character& who, float radius) {
  return start(who, {Activity::Kind::wander, no_index, radius, who.position(),
                     hash_bytes(bytes_of(who.name()), world.things.steps)});
}

void carry_on(World& world, Character& who) {
  Activity& activity = who.state.activity;
  const bool follows = activity.kind == Activity::Kind::follow;
  if (activity.kind == Activity::Kind::none || who.state.path.aside > 0 ||
      (!follows && who.is_going())) {
    return;
  }
  if (activity.rest > 0) {
    --activity.rest;
  } else if (!follows) {
    keep_wandering(world, who);
  } else if (activity.target != no_index && world.things.is_removed(activity.target)) {
    who.cancel();
  } else {
    keep_following(world, who);
  }
}

}  // namespace diorama::world
