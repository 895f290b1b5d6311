#include <algorithm>

#include "make/check/check.h"
#include "scene/rules.h"

namespace diorama::make {
namespace {

constexpr float deepest_overlap = 0.05F;
constexpr float widest_gap = 0.06F;
constexpr int steps_awake = 180;

class Checker {
 public:
  Checker(world::World& world, Findings& findings)
      : world_(world), things_(world.things), findings_(findings) {}

  void check_stand(Index thing, const Reach& reach) {
    const Description& description = world_.scene.description;
    const std::optional<Stand>& stand = things_.record(thing).stand;
    const Bounds box = things_.box(thing);
    if (stand && !reach.comes_to(to_glm(stand->position), 0.4F, 0.4F)) {
      add(thing, "stand", "has a stand spot that cannot be reached from the spawn",
          "move the spot onto free floor, or clear the way to it");
      findings_.back().position = stand->position;
    } else if (!stand &&
               (description.pickups.contains(thing) || description.level_doors.contains(thing)) &&
               !reach.comes_to(box.base(), 2 + glm::length(box.size()) / 2, 3)) {
      add(thing, "stand", "cannot be reached from the spawn", "move it, or clear the way to it");
    }
  }

  /// Returns whether it is in order as it stands, and worth waking.
  bool check_rest(Index thing) {
    const Thing& record = things_.record(thing);
    const physics::Shape& shape = world_.things.own_solid(thing).shape;
    const bool moves = record.body.kind == Body::Kind::dynamic;
    // Scenery is built into other scenery, and hung in the air, on purpose.
    if (!shape || !world_.space.has(thing) || record.body.rig != no_index ||
        (!moves && !scene::is_fitted(record))) {
      return false;
    }
    const Pose& pose = things_[thing].pose;
    const auto others = [&](physics::BodyId body) { return std::cmp_not_equal(body, thing); };
    if (!moves) {
      if (record.rests == "floor" || record.rests.starts_with("on:")) {
        check_gap(thing, physics::box_shape(shape.bounds()));
      }
      return false;
    }
    for (const auto [body, depth] : world_.space.overlaps(shape, pose, others)) {
      if (depth > deepest_overlap) {
        add(thing, "overlap",
            text("lies {:.2f} m deep in {}", depth,
                 body < things_.size() ? text("\"{}\"", things_.record(body).id) : "the place"),
            "move it clear, or it will be thrown out when it is touched");
        return false;
      }
    }
    const bool hangs = record.rests == "wall" || record.rests == "ceiling";
    return !hangs && (record.vehicle || check_gap(thing, shape));
  }

  Result<> wake(std::span<const Index> things) {
    std::vector<Bounds> before;
    before.reserve(things.size());
    for (const Index thing : things) {
      before.push_back(things_.box(thing));
      world_.space.wake(thing);
    }
    for (int step = 0; step < steps_awake && !things.empty(); ++step) {
      DIORAMA_TRY(world_.ground.keep(world_.player.position(), vec3(0)));
      DIORAMA_TRY(world_.step_bodies());
    }
    for (size_t at = 0; at < things.size(); ++at) {
      const vec3 way = things_.box(things[at]).centre() - before[at].centre();
      if (glm::length(way) > std::max(0.3F, 0.25F * glm::length(before[at].size()))) {
        add(things[at], "unstable",
            text("goes {:.1f} m from its place when it is woken", glm::length(way)),
            "stand it level and clear of other things, or make its body static");
        findings_.back().position = to_public(before[at].base());
      }
    }
    return {};
  }

 private:
  void add(Index thing, std::string kind, std::string_view message, std::string remedy) {
    const std::string& id = things_.record(thing).id;
    findings_.push_back({Severity::error, std::move(kind), to_public(things_.box(thing).base()), id,
                         text("\"{}\" {}", id, message), std::move(remedy)});
  }

  bool check_gap(Index thing, const physics::Shape& shape) {
    const auto others = [&](physics::BodyId body) { return std::cmp_not_equal(body, thing); };
    const Pose& pose = things_[thing].pose;
    for (const float down : {0.0F, widest_gap / 3, 2 * widest_gap / 3, widest_gap}) {
      if (!world_.space.overlaps(shape, Pose{-y_axis * down} * pose, others).empty()) {
        return true;
      }
    }
    const auto below = world_.space.cast(things_.box(thing).base(), -y_axis, world_reach, others);
    add(thing, "floating",
        below ? text("floats {:.2f} m above what is below it", below->distance)
              : "has nothing below it",
        below ? text("lower its base to y = {:.2f}", below->point.y) : "move it over the floor");
    // What is awake from the start is meant to drop.
    findings_.back().severity =
        below && world_.space.is_awake(thing) ? Severity::warning : Severity::error;
    return false;
  }

  world::World& world_;
  world::Things& things_;
  Findings& findings_;
};

}  // namespace

Result<> check_things(world::World& world, const Reach& reach, Findings& findings) {
  Checker checker(world, findings);
  // From a spawn that is at fault, everything would be out of reach.
  const bool can_walk = std::ranges::none_of(findings, [](const Finding& finding) {
    return finding.kind == "spawn" && finding.severity == Severity::error;
  });
  const bool has_ground = world.scene.description.collision.kind != Collision::Kind::none;
  std::vector<Index> resting;
  for (Index thing = 0; std::cmp_less(thing, world.things.size()); ++thing) {
    if (can_walk) {
      checker.check_stand(thing, reach);
    }
    if (has_ground && checker.check_rest(thing)) {
      resting.push_back(thing);
    }
  }
  return checker.wake(resting);
}

}  // namespace diorama::make
