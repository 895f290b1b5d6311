// In a streaming world a thing gets its body just before anything could touch it.

#include "scene/rules.h"
#include "world/things/things.h"

namespace diorama::world {
namespace {

/// A shape may stand this far out of its thing's box, metres.
constexpr float overhang = 0.5F;
/// Bodies are added this much farther out than needed, so that most steps need not look.
constexpr float headway = 2;
/// Workers are asked for the shapes this much farther out again.
constexpr float foresight = 20;

}  // namespace

void Things::make_solid(Index first) {
  if (unreached_ == 0) {
    return;
  }
  // A knock runs through a row of things that touch within one step, so the whole row is needed.
  for (std::vector row{first}; !row.empty();) {
    const Index thing = row.back();
    row.pop_back();
    if (std::exchange(live_[thing].reached, true)) {
      continue;
    }
    --unreached_;
    if (content_.has_late_body(record(thing))) {
      content_.late_bodies.need(thing);
      if (is_in(thing)) {
        make_body(thing, motion(thing), false);
      }
    }
    if (record(thing).body.kind == Body::Kind::dynamic) {
      const Bounds own = box(thing);
      row.append_range(index_.near(own.centre(), glm::length(own.size()) / 2 + overhang));
    }
  }
}

void Things::make_solid_near(vec3 point, float reach) {
  if (unreached_ == 0) {
    return;
  }
  for (const Index thing : index_.near(point, reach + foresight)) {
    if (box(thing).distance_to(point) <= reach + overhang) {
      make_solid(thing);
    } else if (!live_[thing].reached && content_.has_late_body(record(thing))) {
      content_.late_bodies.request(thing);
    }
  }
}

bool Things::make_first_solid(vec3 from, vec3 direction, float length) {
  if (unreached_ == 0) {
    return false;
  }
  std::pair<float, Index> first{length, no_index};
  for (const Index thing : index_.near(from + direction * length / 2.0F, length / 2 + overhang)) {
    const Bounds own = box(thing);
    const float entry = Bounds{own.min - overhang, own.max + overhang}.entry_of(from, direction);
    first = live_[thing].reached ? first : std::min(first, {entry, thing});
  }
  if (first.second == no_index) {
    return false;
  }
  make_solid(first.second);
  return true;
}

void Things::clear_way(Sphere& cleared, const Bounds& mover, vec3 velocity) {
  const float reach =
      glm::length(mover.size()) / 2 + 2 * scene::step_seconds * glm::length(velocity);
  if (glm::distance(to_glm(cleared.centre), mover.centre()) + reach + headway / 2 >
      cleared.radius) {
    cleared = {to_public(mover.centre()), reach + headway};
    make_solid_near(mover.centre(), cleared.radius);
  }
}

void Things::clear_ways(const Bounds& walker, vec3 walker_velocity) {
  if (unreached_ != 0) {
    clear_way(cleared_for_walker_, walker, walker_velocity);
    // Bodies that are added asleep leave the list of those awake as it is.
    space_.for_each_awake([this](physics::BodyId body) {
      const auto thing = static_cast<Index>(body);
      clear_way(live_[thing].cleared, box(thing), motion(thing).velocity);
    });
  }
}

void Things::wake_neighbours(Index thing) {
  make_solid_near(box(thing).centre(), glm::length(box(thing).size()) / 2);
  space_.wake_neighbours(thing);
}

}  // namespace diorama::world
