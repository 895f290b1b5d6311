// Walks a character along a path, and finds another when something is in the way.

#include "scene/rules.h"
#include "world/characters/characters.h"

namespace diorama::world {

namespace {

// Metres from a corner at which a character turns for the next, has arrived, or is as near as the
// walls allow.
constexpr float turns_within = 0.08F;
constexpr float arrives_within = 0.02F;
constexpr float near_enough = 0.35F;
/// The navmesh knows the floor's height this well, metres.
constexpr float same_floor = 0.5F;
/// What is in the way is looked for this many metres ahead, and a new path goes round all that is
/// within twice that.
constexpr float looks_ahead = 2.5F;

// In steps.
constexpr int patience = 30;
constexpr int waits_aside = 70;
constexpr uint64_t between_looks = 20;
constexpr uint64_t between_dodges = 5;

constexpr int most_replans = 10;

/// Characters take turns, so that a crowd's work is spread over the steps.
bool has_turn(const World& world, const Character& who, uint64_t every) {
  return (world.things.steps + who.thing + 1) % every == 0;
}

void take(Character& who, const nav::Way& way) {
  PathState& path = who.state.path;
  path.corners.assign(way.points.rbegin(), way.points.rend());
  path.nearest = world_reach;
  path.stalled = path.settling = 0;
  path.pushes = !way.is_clear;
}

Result<nav::Way> find_way(World& world, const Character& who, vec3 goal) {
  return world.navigation.path(who.state.body, who.position(), goal,
                               hindrances_round(world, who, 2 * looks_ahead));
}

/// False if there is no way from where the character is.
bool replan(World& world, Character& who) {
  PathState& path = who.state.path;
  const nav::Way way = find_way(world, who, path.goal).value_or(nav::Way());
  if (way.points.empty()) {
    return false;
  }
  take(who, way);
  path.complete = way.complete;
  path.aside = 0;
  // A walk that is getting somewhere may be held up any number of times.
  if (way.length() < path.least_left - 1) {
    path.least_left = way.length();
    path.replans = 0;
  }
  return true;
}

void end_walk(World& world, Character& who, bool reached) {
  CharacterState& state = who.state;
  if (const std::optional<float> facing = state.path.facing) {
    state.gait.aim = state.facing = *facing;
  }
  state.wish = {};
  state.path = {};
  if (state.activity.kind == Activity::Kind::none) {
    const std::optional<ThingId> id = who.id();
    world.events.push_back(id ? Event(event::CharacterArrived{*id, reached})
                              : Event(event::Arrived{reached}));
  }
}

bool is_hindered(World& world, const Character& who) {
  const std::vector<vec3>& corners = who.state.path.corners;
  nav::Hindrances near = hindrances_round(world, who, looks_ahead);
  near.firm.append_range(near.light);
  for (nav::Hull& hull : near.firm) {
    hull.leave_out(who.position());
    hull.leave_out(corners.front());
    vec3 from = who.position();
    for (const vec3 corner : corners | std::views::reverse | std::views::take(8)) {
      if (hull.is_crossed(std::exchange(from, corner), corner)) {
        return true;
      }
    }
  }
  return false;
}

void get_unstuck(World& world, Character& who) {
  CharacterState& state = who.state;
  const bool by_thing = state.blocker != no_index && world.things.record(state.blocker).loose;
  const Character* other =
      state.blocked_by_player || by_thing
          ? character_with(world, by_thing ? state.blocker : world.space.spare_id())
          : nullptr;
  const bool by_floor = state.blocked && !state.blocked_by_player &&
                        (!by_thing || world.navigation.knows(state.blocker));
  if (by_floor && state.path.replans > 0) {
    state.path.snags.emplace_back(state.blocked_at.x, who.position().y, state.blocked_at.z);
  }
  if (++state.path.replans > most_replans || !replan(world, who)) {
    end_walk(world, who, false);
  } else if (other != nullptr && other->state.wish != vec3(0) && other->state.path.aside == 0 &&
             state.path.pushes && (other->thing < who.thing || state.path.replans > 2)) {
    give_way(world, who, *other);
  } else if (by_floor && state.path.pushes) {
    // The navmesh knows heights to a cell, and may take a ledge for a step.
    state.jump = true;
  }
}

void settle(World& world, Character& who) {
  PathState& path = who.state.path;
  // On the edge of a stair, a body slides a little once it stops pressing on.
  const bool is_at_rest =
      glm::distance(who.state.moved, who.state.carried) < 0.01F && who.walker.on_ground();
  if (is_at_rest || ++path.settling > patience) {
    end_walk(world, who, path.complete);
  }
}

void look_ahead(World& world, Character& who) {
  PathState& path = who.state.path;
  if (!path.pushes && path.aside == 0 && has_turn(world, who, between_looks) &&
      is_hindered(world, who)) {
    // This is no progress, or a character that is hemmed in would never give up.
    const int stalled = path.stalled;
    replan(world, who);
    path.stalled = stalled > patience / 2 ? patience : 0;
  }
}

/// Drops the corners that the character has come to, and returns the level way to the next.
vec3 pass_corners(Character& who) {
  PathState& path = who.state.path;
  const auto ahead = [&] { return (path.corners.back() - who.position()) * vec3(1, 0, 1); };
  // The navmesh's corner may lie a little inside a rough wall.
  const float turns_at =
      who.state.blocked || path.dodge != vec3(0) ? 3 * turns_within : turns_within;
  while (path.corners.size() > 1 && glm::length(ahead()) < turns_at) {
    path.corners.pop_back();
    path.nearest = world_reach;
  }
  const float left = glm::length(ahead());
  if (left < path.nearest - arrives_within) {
    path.stalled = path.nearest == world_reach ? path.stalled : 0;
    path.nearest = left;
  }
  return ahead();
}

void steer(World& world, Character& who, vec3 ahead) {
  CharacterState& state = who.state;
  const Movement& usual = world.scene.description.movement;
  const float pace = state.path.runs ? state.body.run_speed.value_or(usual.run_speed)
                                     : state.body.walk_speed.value_or(usual.walk_speed);
  const float left = glm::length(ahead);
  const float speed = std::min(pace, left / scene::step_seconds);
  const vec3 way = unit_or(ahead, z_axis);
  if (world.characters.size() > 1 && has_turn(world, who, between_dodges)) {
    state.path.dodge = dodge_for(world, who, way * pace,
                                 state.path.corners.size() == 1 ? std::min(1.0F, left / pace) : 1);
  }
  state.wish =
      left > turns_within ? unit_or(way * pace + state.path.dodge, way) * speed : way * speed;
  state.facing = left > arrives_within ? heading_of(way) : state.facing;
}

}  // namespace

Result<nav::Way> go_to(World& world, Character& who, vec3 goal, std::optional<float> facing) {
  if (who.is_riding()) {
    return fail("{} is riding: get off first", who.name());
  }
  std::vector<vec3> snags = std::exchange(who.state.path.snags, {});
  nav::Way way = DIORAMA_TRY(find_way(world, who, goal));
  if (way.points.empty()) {
    who.state.path.snags = std::move(snags);
    return fail("{} is not on the navmesh, nor within 2 m of it", who.name());
  }
  who.state.activity = {};
  who.state.path = {
      .goal = goal, .facing = facing, .complete = way.complete, .least_left = way.length()};
  take(who, way);
  return way;
}

Result<nav::Way> go_to(World& world, Character& who, Index thing) {
  DIORAMA_TRY(world.things.check_present(thing));
  const vec3 middle = world.things[thing].pose * world.things.extent(thing).base();
  const vec3 from = who.position();
  const auto reaches = [&](const Stand& stand) {
    return world.navigation.path(who.state.body, from, to_glm(stand.position))
        .transform([](const nav::Way& way) { return way.complete; });
  };
  Stand stand = DIORAMA_TRY(stand_for(world.things, world.ground, thing, from));
  // The nearest side may be the one that cannot be reached.
  constexpr int sides = 4;
  for (int side = 1; side < sides && !DIORAMA_TRY(reaches(stand)); ++side) {
    const vec3 round = middle + yaw_turn(360.0F * side / sides) * (from - middle);
    const Stand other = DIORAMA_TRY(stand_for(world.things, world.ground, thing, round));
    stand = DIORAMA_TRY(reaches(other)) ? other : stand;
  }
  return go_to(world, who, to_glm(stand.position), stand.facing);
}

bool walk_towards(World& world, Character& who, vec3 goal) {
  who.state.path.goal = goal;
  return replan(world, who);
}

void give_way(World& world, Character& who, const Character& other) {
  if (const nav::Way way = way_aside(world, who, other); !way.points.empty()) {
    take(who, way);
    who.state.path.aside = waits_aside;
  }
}

void follow_path(World& world, Character& who) {
  PathState& path = who.state.path;
  if (path.corners.empty()) {
    return;
  }
  if (path.settling > 0) {
    settle(world, who);
    return;
  }
  look_ahead(world, who);
  const vec3 ahead = pass_corners(who);
  const bool stuck = ++path.stalled > patience;
  const bool on_floor = std::abs(path.corners.back().y - who.position().y) < same_floor &&
                        who.state.gait.airborne == 0;
  const bool is_there = path.corners.size() == 1 && on_floor &&
                        glm::length(ahead) < (stuck ? near_enough : arrives_within);
  if (path.aside > 0 && (is_there || stuck)) {
    who.state.wish = {};
    if (--path.aside == 0 &&
        (who.state.activity.kind != Activity::Kind::none || !replan(world, who))) {
      end_walk(world, who, false);
    }
  } else if (is_there) {
    who.state.wish = {};
    path.settling = 1;
  } else if (stuck) {
    get_unstuck(world, who);
  } else {
    steer(world, who, ahead);
  }
}

}  // namespace diorama::world
