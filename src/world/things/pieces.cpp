#include <algorithm>

#include "scene/rules.h"
#include "world/things/things.h"

namespace diorama::world {

bool Things::is_broken(Index thing) const {
  const Thing& made = record(thing);
  return made.first_piece != no_index &&
         std::ranges::any_of(std::span(states_).subspan(made.first_piece, made.parts.size()),
                             &ThingState::separate);
}

void Things::describe_remains(Index thing, physics::BodyOptions& options) const {
  const Thing& made = record(thing);
  std::vector<physics::PlacedShape> shapes;
  float mass = 0;
  bool stays = made.body.kind != Body::Kind::dynamic;
  for (size_t part = 0; part < made.parts.size(); ++part) {
    if (!states_[made.first_piece + part].separate) {
      shapes.push_back(
          {content_.solids[made.first_piece + part].shape, scene::piece_base(made.parts[part])});
      mass += made.parts[part].mass;
      stays |= made.parts[part].fixed;
    }
  }
  if (!shapes.empty()) {
    // The whole had more parts, and Jolt took that.
    options.shape = physics::compound_shape(shapes).value_or(options.shape);
  }
  options.mass = stays ? 0 : mass;
}

std::vector<Index> Things::break_apart(Index thing, vec3 kick, std::span<const Index> parts) {
  const Thing& made = record(thing);
  std::vector<Index> off;
  std::vector<Index> holding;
  for (Index part = 0; is_in(thing) && std::cmp_less(part, made.parts.size()); ++part) {
    if (!states_[made.first_piece + part].separate) {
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

  const physics::Motion whole = motion(thing);

  event::Broken broken{.thing = id(thing), .gone = holding.empty()};
  for (const Index piece : off) {
    ThingState& state = states_[piece];
    const vec3 carried =
        space_.has(thing) ? space_.velocity_at(thing, middle(piece).position) : whole.velocity;
    state.separate = true;
    ++state.generation;
    state.tracker.placed(middle(piece), content_.options.motion);
    state.tracker.pushed(record(piece).body.kind == Body::Kind::dynamic ? carried + kick : vec3(0));
    state.tracked_at = steps;
    rebuild(piece, {state.pose, carried + kick, whole.spin}, true);
    broken.pieces.push_back(id(piece));
  }
  wake_neighbours(thing);
  ThingState& remains = states_[thing];
  remains.separate = !holding.empty();
  if (!remains.separate) {
    release(thing);
  }
  ++remains.generation;
  make_body(thing, whole, true);
  events_.emplace_back(std::move(broken));
  return off;
}

void Things::mend(Index thing) {
  if (!is_broken(thing)) {
    return;
  }
  event::Mended mended{.thing = id(thing)};
  for (const Index piece : pieces(thing)) {
    if (std::exchange(states_[piece].separate, false)) {
      wake_neighbours(piece);
      drop_body(piece);
      release(piece);
      mended.pieces.push_back(id(piece));
    }
  }
  states_[thing].separate = true;
  events_.emplace_back(std::move(mended));
}

}  // namespace diorama::world
