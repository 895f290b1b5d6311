#include "scene/rules.h"
#include "world/things/bodies.h"

namespace diorama::world {
namespace {

/// A shape may stand this far out of its thing's box, metres.
constexpr float overhang = 0.5F;
/// Bodies are added this much farther out than needed, so that most steps need not look.
constexpr float headway = 2;
/// Workers are asked for the shapes this much farther out again.
constexpr float foresight = 20;

}  // namespace

LateBodies::LateBodies(load::TaskQueue& tasks, Bodies& bodies)
    : tasks_(tasks),
      bodies_(bodies),
      things_(bodies.things),
      unreached_(things_.scene.streams() ? things_.loaded() : 0),
      entries_(unreached_, {.reached = false}) {
  entries_.resize(unreached_ != 0 ? things_.scene.most_things() : 0);
}

void LateBodies::make_solid(Index first) {
  if (unreached_ == 0) {
    return;
  }
  // A knock runs through a row of things that touch within one step, so the whole row is needed.
  for (std::vector row{first}; !row.empty();) {
    const Index thing = row.back();
    row.pop_back();
    if (std::exchange(entries_[thing].reached, true)) {
      continue;
    }
    --unreached_;
    if (is_late(thing)) {
      things_.set_solid(thing, things_.scene.cache->solid(thing));
      if (things_.is_in(thing)) {
        bodies_.make(thing, bodies_.motion(thing), false);
      }
    }
    if (things_.record(thing).body.kind == Body::Kind::dynamic) {
      const Bounds own = things_.box(thing);
      row.append_range(things_.index.near(own.centre(), glm::length(own.size()) / 2 + overhang));
    }
  }
}

void LateBodies::make_solid_near(vec3 point, float reach) {
  if (unreached_ == 0) {
    return;
  }
  for (const Index thing : things_.index.near(point, reach + foresight)) {
    if (things_.box(thing).distance_to(point) <= reach + overhang) {
      make_solid(thing);
    } else if (is_waiting(thing) && !std::exchange(entries_[thing].asked, true)) {
      tasks_.send([cache = things_.scene.cache,
                   thing] { return Result<bool>(cache->solid(thing) != nullptr); },
                  [](const Result<bool>& /*made*/) {});
    }
  }
}

bool LateBodies::make_first_solid(vec3 from, vec3 direction, float length) {
  if (unreached_ == 0) {
    return false;
  }
  std::pair<float, Index> first{length, no_index};
  for (const Index thing :
       things_.index.near(from + direction * length / 2.0F, length / 2 + overhang)) {
    const Bounds own = things_.box(thing);
    const float entry = Bounds{own.min - overhang, own.max + overhang}.entry_of(from, direction);
    first = entries_[thing].reached ? first : std::min(first, {entry, thing});
  }
  if (first.second == no_index) {
    return false;
  }
  make_solid(first.second);
  return true;
}

void LateBodies::clear_way(Sphere& cleared, const Bounds& mover, vec3 velocity) {
  const float reach =
      glm::length(mover.size()) / 2 + 2 * scene::step_seconds * glm::length(velocity);
  if (glm::distance(to_glm(cleared.centre), mover.centre()) + reach + headway / 2 >
      cleared.radius) {
    cleared = {to_public(mover.centre()), reach + headway};
    make_solid_near(mover.centre(), cleared.radius);
  }
}

void LateBodies::clear_way_of(Index character, const Bounds& box, vec3 velocity) {
  if (unreached_ != 0) {
    clear_way(character == no_index ? cleared_for_walker_ : entries_[character].cleared, box,
              velocity);
  }
}

void LateBodies::clear_ways() {
  if (unreached_ != 0) {
    // Bodies that are added asleep leave the list of those awake as it is.
    bodies_.space.for_each_awake([this](physics::BodyId body) {
      const auto thing = static_cast<Index>(body);
      clear_way(entries_[thing].cleared, things_.box(thing), bodies_.motion(thing).velocity);
    });
  }
}

}  // namespace diorama::world
