#include "world/environment/navigation.h"

#include <algorithm>

#include "scene/rules.h"
#include "world/characters/character.h"
#include "world/things/behaviours.h"

namespace diorama::world {

namespace {

constexpr float built_ahead = 40;  // metres round the spawn

/// A path has to suit both the body and the record's rules, but for what has been set for this
/// body.
NavigationRules rules_of(const Description& description, const CharacterBody& body) {
  constexpr float headroom = 0.05F;
  const physics::Build build = build_of(description, body);
  NavigationRules rules = description.navigation;
  rules.agent_radius = std::max(build.radius, body.radius ? 0 : rules.agent_radius);
  rules.agent_height =
      std::max(build.height + headroom, body.height ? 0 : rules.agent_height.value_or(0));
  rules.climb =
      std::min(build.step_height, body.step_height ? infinity : rules.climb.value_or(infinity));
  rules.slope =
      std::min(build.steepest_slope, body.max_slope ? infinity : rules.slope.value_or(infinity));
  // A small body needs small cells to find its gaps.
  rules.cell = body.radius ? std::min(rules.cell, std::max(0.025F, build.radius / 4)) : rules.cell;
  return rules;
}

std::array<float, 5> size_in(const NavigationRules& rules) {
  return {rules.agent_radius, rules.agent_height.value_or(0), rules.climb.value_or(0),
          rules.slope.value_or(0), rules.cell};
}

/// A nudge must not cost a new tile, so a thing near its home counts as there, and other poses are
/// rounded.
std::optional<Pose> resting_pose(const Pose& now, const Pose& home, bool is_moving) {
  if (glm::distance(now.position, home.position) < 0.03F &&
      std::abs(glm::dot(now.rotation, home.rotation)) > 0.9997F) {
    return home;
  }
  if (is_moving) {
    return std::nullopt;
  }
  const vec4 turn =
      glm::round(vec4(now.rotation.x, now.rotation.y, now.rotation.z, now.rotation.w) * 64.0F);
  return Pose{glm::round(now.position * 40.0F) / 40.0F,
              glm::normalize(quat(turn.w, turn.x, turn.y, turn.z))};
}

/// The boxes of those that are in `some` and are not the same in `others`. Both are by thing.
void add_differences(std::span<const Navigation::Obstacle> some,
                     std::span<const Navigation::Obstacle> others, std::vector<Bounds>& boxes) {
  const auto data_of = [](const physics::Shape& shape) { return shape ? &shape.data() : nullptr; };
  auto other = others.begin();
  for (const Navigation::Obstacle& one : some) {
    other = std::ranges::find_if(other, others.end(),
                                 [&](const auto& each) { return each.thing >= one.thing; });
    if (other == others.end() || other->thing != one.thing ||
        data_of(other->shape) != data_of(one.shape) || other->pose.position != one.pose.position ||
        other->pose.rotation != one.pose.rotation) {
      boxes.push_back(one.box);
    }
  }
}

}  // namespace

Navigation::Navigation(const load::Store& store, const Bodies& bodies, const load::Footing& footing)
    : scene_(bodies.things.scene),
      store_(store),
      footing_(footing),
      bodies_(bodies),
      things_(bodies.things) {
  const NavigationRules& rules = scene_.description.navigation;
  as_baked_ = rules.baked != no_index ? obstacles() : std::vector<Obstacle>();
  if (rules.at_load || rules.baked != no_index) {
    current({}).prepare(footing.feet(), built_ahead);
  }
  for (const Thing& thing : scene_.description.things) {
    if (thing.character &&
        (!thing.character->follows.empty() || thing.character->wander_radius > 0)) {
      current(thing.character->body).prepare(to_glm(thing.placement.position), built_ahead / 3);
    }
  }
}

std::optional<Pose> Navigation::baked_pose(Index thing) const {
  // The pieces that a broken thing still has stand for it.
  const Index owner = things_.owner(thing);
  const Thing& record = things_.record(owner);
  const ThingState& state = things_[thing];
  if (record.character || !bodies_.stops_player(owner) || is_light(record) ||
      !things_.is_active(owner) ||
      !(bodies_.space.has(owner) || (bodies_.late.is_late(thing) && state.scale == vec3(1))) ||
      bodies_.space.is_let_through(owner)) {
    return std::nullopt;
  }
  if (const auto door = scene_.description.doors.find(thing);
      door != scene_.description.doors.end()) {
    return door_pose(door->second, state, state.opening ? 1 : 0);
  }
  const bool is_moving =
      bodies_.space.is_awake(owner) && glm::length(bodies_.motion(owner).velocity) > 0.05F;
  if (record.body.kind == Body::Kind::dynamic) {
    return resting_pose(state.pose, scene::pose_of(things_.record(thing).placement), is_moving);
  }
  return is_moving ? std::nullopt : std::optional(state.pose);
}

std::vector<Navigation::Obstacle> Navigation::obstacles() const {
  std::vector<Obstacle> all;
  for (Index thing = 0; std::cmp_less(thing, things_.size()); ++thing) {
    const std::optional<Pose> pose = baked_pose(thing);
    if (!pose || things_.is_broken(things_.owner(thing)) == (things_.owner(thing) == thing)) {
      continue;
    }
    const bool late = bodies_.late.is_late(thing) && things_[thing].scale == vec3(1);
    const physics::Shape shape = late ? physics::Shape() : things_.solid(thing).shape;
    all.push_back({thing, shape, *pose,
                   (shape ? shape.bounds() : things_.extent(thing)).transformed(pose->matrix())});
  }
  return all;
}

std::optional<nav::TileSet> Navigation::baked_for(const NavigationRules& rules) const {
  const auto file = store_.get<Bytes>(scene_.description.navigation.baked);
  if (!file || size_in(rules) != size_in(rules_of(scene_.description, {}))) {
    return std::nullopt;
  }
  // The load has warned of one that cannot be read.
  Result<nav::TileSet> set = nav::decode_tile_set(*file);
  return set && set->radius >= physics::Build().radius ? std::optional(*std::move(set))
                                                       : std::nullopt;
}

nav::Navmesh& Navigation::current(const CharacterBody& body) {
  constexpr size_t most_sizes = 64;
  NavigationRules rules = rules_of(scene_.description, body);
  const std::array<float, 5> size = size_in(rules);
  if (!meshes_.contains(size)) {
    if (meshes_.size() == most_sizes) {
      meshes_.erase(meshes_.begin());
    }
    std::optional<nav::TileSet> baked = baked_for(rules);
    meshes_.emplace(size, Sized{{std::move(rules), std::move(baked), scene_.cache->navmesh_tiles,
                                 scene_.workers()}});
  }
  auto& [mesh, known] = meshes_.at(size);
  std::vector<Obstacle> now = obstacles();
  std::vector<Bounds> changed;
  if (known) {
    add_differences(now, *known, changed);
    add_differences(*known, now, changed);
  }
  if (!known || !changed.empty()) {
    std::vector<Bounds> unbaked;
    add_differences(now, as_baked_, unbaked);
    add_differences(as_baked_, now, unbaked);
    // A baked navmesh does not say whether its doors were open.
    for (const auto& [thing, door] : scene_.description.doors) {
      unbaked.push_back(to_glm(things_.record(thing).box));
    }
    mesh.set_geometry(geometry_of(scene_, footing_, now), walkable_extent(scene_, now), changed,
                      unbaked);
    known = std::move(now);
  }
  return mesh;
}

Result<nav::Way> Navigation::path(const CharacterBody& body, vec3 from, vec3 to,
                                  const nav::Hindrances& hindrances) {
  return current(body).find(from, to, hindrances, patience());
}

NavigationRules Navigation::rules(const CharacterBody& body) const {
  return rules_of(scene_.description, body);
}

Result<nav::Pathfinder> Navigation::between(const CharacterBody& body, vec3 from, vec3 to) {
  return current(body).between(from, to, patience());
}

Result<nav::Pathfinder> Navigation::round(const CharacterBody& body, vec3 point) {
  return current(body).round(point, patience());
}

Result<std::vector<vec3>> Navigation::edges(const CharacterBody& body, vec3 point, float reach,
                                            bool wait) {
  return current(body).edges(point, reach, wait);
}

Result<Bytes> Navigation::bake() {
  const std::vector<Obstacle> now = obstacles();
  const Bounds extent = walkable_extent(scene_, now);
  if (extent.max.x - extent.min.x >= 2 * world_reach) {
    return in_file<Bytes>(scene_.description.record,
                          fail("has a floor with no end, so there is no whole navmesh to bake: it "
                               "needs collision of its own, a walk radius or navBuild bounds"));
  }
  nav::Navmesh fresh(rules_of(scene_.description, {}), {}, scene_.cache->navmesh_tiles,
                     scene_.workers());
  fresh.set_geometry(geometry_of(scene_, footing_, now), extent, {});
  return in_file(scene_.description.record, fresh.bake());
}

}  // namespace diorama::world
