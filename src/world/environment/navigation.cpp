#include "world/environment/navigation.h"

#include <algorithm>

#include "world/things/behaviours.h"

namespace diorama::world {

namespace {

constexpr float built_ahead = 40;  // metres round the spawn

NavigationRules rules_of(const Description& description) {
  NavigationRules rules = description.navigation;
  rules.agent_height = rules.agent_height.value_or(description.eye_height + 0.15F);
  rules.climb = rules.climb.value_or(description.movement.step_height);
  rules.slope = rules.slope.value_or(description.movement.steepest_slope);
  return rules;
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
  if (const NavigationRules& rules = scene_.description.navigation;
      rules.at_load || rules.baked != no_index) {
    current().prepare(footing.feet(), built_ahead);
  }
}

std::vector<Navigation::Obstacle> Navigation::obstacles() const {
  std::vector<Obstacle> all;
  for (Index thing = 0; std::cmp_less(thing, things_.size()); ++thing) {
    const ThingState& state = things_[thing];
    const bool late = bodies_.late.is_late(thing) && state.scale == vec3(1);
    // The pieces that a broken thing still has stand for it.
    const Index owner = things_.owner(thing);
    if (!bodies_.stops_player(owner) || is_light(things_.record(owner)) ||
        !(late || bodies_.space.has(owner)) || !things_.is_active(owner) ||
        things_.is_broken(owner) == (owner == thing) ||
        (bodies_.space.is_awake(owner) && glm::length(bodies_.motion(owner).velocity) > 0.05F)) {
      continue;
    }
    const auto door = scene_.description.doors.find(thing);
    const Pose pose = door != scene_.description.doors.end()
                          ? door_pose(door->second, state, state.opening ? 1 : 0)
                          : state.pose;
    const physics::Shape shape = late ? physics::Shape() : things_.solid(thing).shape;
    all.push_back({thing, shape, pose,
                   (shape ? shape.bounds() : things_.extent(thing)).transformed(pose.matrix())});
  }
  return all;
}

nav::Navmesh& Navigation::current() {
  std::vector<Obstacle> now = obstacles();
  std::vector<Bounds> changed;
  const bool is_new = !mesh_;
  if (!mesh_) {
    const Description& description = scene_.description;
    std::optional<nav::TileSet> baked;
    if (const auto file = store_.get<Bytes>(description.navigation.baked)) {
      // The load has warned of one that cannot be read.
      if (Result<nav::TileSet> set = nav::decode_tile_set(*file)) {
        baked = *std::move(set);
      }
    }
    mesh_.emplace(rules_of(description), std::move(baked), scene_.workers());
    as_baked_ = now;
  }
  add_differences(now, known_, changed);
  add_differences(known_, now, changed);
  if (is_new || !changed.empty()) {
    std::vector<Bounds> unbaked;
    add_differences(now, as_baked_, unbaked);
    add_differences(as_baked_, now, unbaked);
    // A baked navmesh does not say whether its doors were open.
    for (const auto& [thing, door] : scene_.description.doors) {
      unbaked.push_back(to_glm(things_.record(thing).box));
    }
    mesh_->set_geometry(geometry_of(scene_, footing_, now), walkable_extent(scene_, now), changed,
                        unbaked);
    known_ = std::move(now);
  }
  return *mesh_;
}

Result<nav::Way> Navigation::path(vec3 from, vec3 to) {
  return current().find(from, to, gives_up != nullptr ? *gives_up : nav::GivesUp());
}

Result<std::vector<vec3>> Navigation::edges(vec3 point, float reach, bool wait) {
  return current().edges(point, reach, wait);
}

Result<Bytes> Navigation::bake() {
  const std::vector<Obstacle> now = obstacles();
  const Bounds extent = walkable_extent(scene_, now);
  if (extent.max.x - extent.min.x >= 2 * world_reach) {
    return in_file<Bytes>(scene_.description.record,
                          fail("has a floor with no end, so there is no whole navmesh to bake: it "
                               "needs collision of its own, a walk radius or navBuild bounds"));
  }
  nav::Navmesh fresh(rules_of(scene_.description), {}, scene_.workers());
  fresh.set_geometry(geometry_of(scene_, footing_, now), extent, {});
  return in_file(scene_.description.record, fresh.bake());
}

}  // namespace diorama::world
