#include "scene/rules.h"
#include "world/things/commands.h"

namespace diorama::world {
namespace {

/// `parts` empty is all of them.
std::vector<Index> break_off(Bodies& bodies, Index thing, vec3 kick, std::span<const Index> parts) {
  Things& things = bodies.things;
  const Thing& made = things.record(thing);
  std::vector<Index> off;
  std::vector<Index> holding;
  for (Index part = 0; things.is_in(thing) && std::cmp_less(part, made.parts.size()); ++part) {
    if (!things[made.first_piece + part].separate) {
      (parts.empty() || std::ranges::contains(parts, part) ? off : holding)
          .push_back(made.first_piece + part);
    }
  }
  if (off.empty()) {
    return off;
  }
  if (holding.size() == 1) {
    off.insert(std::ranges::upper_bound(off, holding[0]), holding[0]);
    holding.clear();
  }

  const physics::Motion whole = bodies.motion(thing);

  event::Broken broken{.thing = things.id(thing), .gone = holding.empty()};
  for (const Index piece : off) {
    ThingState& state = things[piece];
    const vec3 carried = bodies.space.has(thing)
                             ? bodies.space.velocity_at(thing, things.middle(piece).position)
                             : whole.velocity;
    state.separate = true;
    ++state.generation;
    state.tracker.placed(things.middle(piece), things.scene.options.motion);
    state.tracker.pushed(things.record(piece).body.kind == Body::Kind::dynamic ? carried + kick
                                                                               : vec3(0));
    state.tracked_at = things.steps;
    things.has_jumped(piece);
    bodies.make(piece, {state.pose, carried + kick, whole.spin}, true);
    broken.pieces.push_back(things.id(piece));
  }
  bodies.wake_neighbours(thing);
  ThingState& remains = things[thing];
  remains.separate = !holding.empty();
  if (!remains.separate) {
    bodies.release(thing);
  }
  ++remains.generation;
  bodies.make(thing, whole, true);
  things.events.emplace_back(std::move(broken));
  return off;
}

}  // namespace

Result<std::vector<Index>> break_apart(Bodies& bodies, Index given, vec3 kick,
                                       std::span<const std::string> names) {
  const Things& things = bodies.things;
  const Index whole = things.record(given).whole != no_index ? things.record(given).whole : given;
  const Thing& record = things.record(whole);
  if (record.first_piece == no_index) {
    return {};
  }
  std::vector<Index> off(whole != given ? 1 : 0, given - record.first_piece);
  for (const std::string& part : names) {
    // A piece's own id will do as well as its part's.
    const bool in_full =
        part.starts_with(record.id + ".") && !std::ranges::contains(record.parts, part, &Part::id);
    off.push_back(DIORAMA_TRY(scene::named(
        record, record.parts, &Part::id, part.substr(in_full ? record.id.size() + 1 : 0), "part")));
  }
  return break_off(bodies, whole, kick, off);
}

void mend(Bodies& bodies, Index thing) {
  Things& things = bodies.things;
  if (!things.is_broken(thing)) {
    return;
  }
  event::Mended mended{.thing = things.id(thing)};
  for (const Index piece : things.pieces(thing)) {
    if (std::exchange(things[piece].separate, false)) {
      bodies.wake_neighbours(piece);
      bodies.drop(piece);
      bodies.release(piece);
      mended.pieces.push_back(things.id(piece));
    }
  }
  things[thing].separate = true;
  things.events.emplace_back(std::move(mended));
}

}  // namespace diorama::world
