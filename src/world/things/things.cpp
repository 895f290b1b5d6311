#include "world/things/things.h"

#include "scene/rules.h"

namespace diorama::world {

Things::Things(const load::Scene& of, const Records& records, std::vector<Event>& told,
               Problems& problems, uint32_t world)
    : scene(of),
      events(told),
      index([this](Index thing) { return box(thing); }),
      records_(records),
      problems_(problems),
      world_(world),
      tenants_(of.most_things()) {
  add_states();
  inherit_all();
}

void Things::add_states() {
  const auto first = static_cast<Index>(size());
  states_.resize(records_->things.size());
  live_.resize(size());
  index.resize(size());

  for (Index thing = first; std::cmp_less(thing, size()); ++thing) {
    start_state(thing);
  }
}

void Things::start_state(Index thing) {
  const Thing& made = record(thing);
  ThingState& state = states_[thing];
  state = {.pose = scene::pose_of(made.placement),
           .present = !is_vacant(thing),
           .visible = made.visible,
           .enabled = made.enabled,
           .separate = made.whole == no_index && !is_vacant(thing),
           .generation = state.generation,
           .playing = {.state = made.animation_graph != no_index ? made.first_state : no_index}};
  for (const Joint& joint : made.joints) {
    state.joints.push_back(joint.rest);
  }
  state.told = state.joints;
  live_[thing].in = !made.loose;
  if (made.parent != no_index) {
    live_[made.parent].children.push_back(thing);
  }
  if (std::cmp_greater_equal(thing, loaded())) {
    set_solid(thing, std::make_shared<load::Solid>());
  }
}

void Things::vacate(Index thing) {
  live_[thing] = {};
  start_state(thing);
  inherit(thing);
  index.moved(thing);
  tenants_[thing] = {tenants_[thing].generation + 1};
}

void Things::take_new(Index first, std::vector<load::Solid> solids, bool again) {
  const auto known = static_cast<Index>(size());
  const auto end = static_cast<Index>(first + solids.size());
  for (Index thing = first; thing < std::min(end, known); ++thing) {
    start_state(thing);
  }
  add_states();
  for (Index thing = std::min(first, known); thing < end; ++thing) {
    inherit(thing);
  }
  for (Index thing = first; thing < end; ++thing) {
    const auto fingerprint = static_cast<uint32_t>(hash_bytes(
        bytes_of(record(thing).id), hash_bytes(bytes_of_value(record(thing).placement))));
    Tenant& tenant = tenants_[thing];
    tenant = {tenant.generation + (again && fingerprint == tenant.fingerprint ? 0 : 1),
              fingerprint};
    live_[thing].in = true;
    set_solid(thing, std::make_shared<load::Solid>(std::move(solids[thing - first])));
  }
}

void Things::keep_loaded_only() {
  states_.resize(loaded());
  live_.resize(loaded());
  index.resize(loaded());
}

void Things::rescale(Index thing) {
  const vec3 scale = states_[thing].scale;
  const load::Solid& own = own_solid(thing);
  live_[thing].scaled =
      scale == vec3(1)
          ? nullptr
          : std::make_unique<load::Solid>(Bounds{own.extent.min * scale, own.extent.max * scale},
                                          physics::scaled_shape(own.shape, scale),
                                          physics::scaled_shape(own.pick, scale));
}

Bounds Things::box(Index thing) const {
  if (record(thing).character) {
    // It is round, so its box does not grow as it turns.
    const vec3 feet = states_[thing].pose.position;
    return {feet + extent(thing).min, feet + extent(thing).max};
  }
  return record(thing).loose ? extent(thing).transformed(states_[thing].pose.matrix())
                             : to_glm(record(thing).box);
}

Pose Things::middle(Index thing) const {
  return states_[thing].pose * Pose{extent(thing).centre()};
}

void Things::set_pose(Index thing, const Pose& pose, bool in_step) {
  if (in_step) {
    live_[thing].before = states_[thing].pose;
    live_[thing].moved_at = steps;
  }
  states_[thing].pose = pose;
  index.moved(thing);
  const Thing& made = record(thing);
  for (size_t part = 0; made.first_piece != no_index && part < made.parts.size(); ++part) {
    if (const Index piece = made.first_piece + static_cast<Index>(part); !states_[piece].separate) {
      states_[piece].pose = pose * Pose{scene::piece_base(made.parts[part])};
      index.moved(piece);
    }
  }
}

void Things::has_jumped(Index thing) {
  rescale(thing);
  index.moved(thing);
  live_[thing].moved_at = 0;
}

Pose Things::pose_between(Index thing, float share) const {
  return has_just_moved(thing) && share < 1
             ? interpolate(live_[thing].before, states_[thing].pose, share)
             : states_[thing].pose;
}

std::optional<Stand> Things::stand(Index thing) const {
  // A thing that has only settled is still where it was put.
  constexpr float slack = 0.1F;
  constexpr float same_turn = 0.996F;  // The cosine of half of 10 degrees.
  const Pose home = scene::pose_of(record(thing).placement);
  const ThingState& state = states_[thing];
  const bool is_home = glm::distance(state.pose.position, home.position) < slack &&
                       std::abs(glm::dot(state.pose.rotation, home.rotation)) > same_turn &&
                       state.scale == vec3(1);
  return is_home ? record(thing).stand : std::nullopt;
}

std::vector<Index> Things::near(vec3 point, float radius) {
  std::vector<Index> found = index.near(point, radius);
  std::erase_if(found, [&](Index thing) { return !states_[thing].separate || !is_shown(thing); });
  return found;
}

Index Things::fixed_at(vec3 point, float slack) {
  std::vector<Index> found = near(point, slack);
  std::erase_if(found, [&](Index thing) { return record(thing).loose; });
  const auto smallest = std::ranges::min_element(
      found, {}, [&](Index thing) { return glm::length(box(thing).size()); });
  return smallest == found.end() ? no_index : *smallest;
}

std::vector<Index> Things::family(Index thing) const {
  std::vector all{thing};
  for (size_t next = 0; next < all.size(); ++next) {
    all.append_range(live_[all[next]].children);
  }
  return all;
}

bool Things::is_broken(Index thing) const {
  return std::ranges::any_of(pieces(thing), [&](Index piece) { return states_[piece].separate; });
}

void Things::inherit(Index thing) {
  const ThingState& state = states_[thing];
  Live& live = live_[thing];
  const Index parent = record(thing).whole != no_index ? record(thing).whole : record(thing).parent;
  live.present = state.present && (parent == no_index || live_[parent].present);
  live.shown = live.present && state.visible && (parent == no_index || live_[parent].shown);
  live.enabled = live.present && state.enabled && (parent == no_index || live_[parent].enabled);
}

void Things::inherit_all() {
  for (Index root = 0; std::cmp_less(root, size()); ++root) {
    if (record(root).parent == no_index) {
      std::ranges::for_each(family(root), [&](Index thing) { inherit(thing); });
    }
  }
}

Result<> Things::check_loose(Index thing) const {
  return record(thing).loose ? Result<>()
                             : fail("\"{}\" is fixed: it is part of the place", record(thing).id);
}

Result<> Things::check_present(Index thing) const {
  return is_removed(thing) ? fail("\"{}\" has been removed; reset brings it back", record(thing).id)
                           : Result<>();
}

Result<> Things::check_movable(Index thing) const {
  const Thing& made = record(thing);
  DIORAMA_TRY(check_loose(thing));
  DIORAMA_TRY(check_present(thing));
  if (!states_[thing].separate) {
    return made.whole != no_index
               ? fail(R"("{}" has not come off "{}")", made.id, record(made.whole).id)
               : fail("\"{}\" is in pieces; reset mends it", made.id);
  }
  return {};
}

void Things::tell_moved(Index thing) {
  const Pose& pose = states_[thing].pose;
  events.emplace_back(
      event::Moved{id(thing), to_public(pose * extent(thing).base()), to_public(pose.rotation)});
}

void Things::warn(Index thing, const std::string& message) const {
  problems_.add({.message = text("\"{}\" {}", record(thing).id, message)}, Severity::warning);
}

}  // namespace diorama::world
