#include "world/things/things.h"

#include <algorithm>
#include <numeric>

#include "scene/rules.h"

namespace diorama::world {
namespace {

/// A thing that drives is reported this often while it is under way, seconds.
constexpr float vehicles_move_every = 0.1F;

}  // namespace

Things::Things(load::Content& content, physics::Space& space, std::vector<Event>& events,
               uint32_t world)
    : content_(content),
      records_(content.description.things),
      space_(space),
      events_(events),
      world_(world),
      loaded_(records_.size()),
      tenants_(content.most_things),
      index_([this](Index thing) { return box(thing); }) {
  add_states();
  inherit_all();
  for (Live& live : live_) {
    live.reached = !content.streams();
  }
  unreached_ = content.streams() ? size() : 0;
  admit(load::no_deadline);
}

void Things::add_states() {
  const auto first = static_cast<Index>(size());
  states_.resize(records_.size());
  live_.resize(size());
  index_.resize(size());
  knocks_.reserve(size());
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
  if (made.body.pick_shape) {
    picked_otherwise.push_back(thing);
  }
  if (made.vehicle) {
    vehicles_.push_back(thing);
  } else if (made.body.bone == 0) {
    ragdolls_.push_back(thing);
  }
}

void Things::vacate(Index thing) {
  // Its bodies went when it was removed.
  std::erase(ragdolls_, thing);
  live_[thing] = {};
  start_state(thing);
  inherit(thing);
  index_.moved(thing);
  tenants_[thing] = {tenants_[thing].generation + 1};
}

void Things::take_new(Index first, size_t count, bool again) {
  const auto known = static_cast<Index>(size());
  const auto end = static_cast<Index>(first + count);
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
    place(thing, states_[thing].pose, true);
    wake_neighbours(thing);
  }
}

void Things::keep_first(size_t count) {
  for (auto thing = static_cast<Index>(count); std::cmp_less(thing, size()); ++thing) {
    drop_body(thing);
  }
  std::erase_if(ragdolls_, [&](Index thing) { return std::cmp_greater_equal(thing, count); });
  states_.resize(count);
  live_.resize(count);
  index_.resize(count);
}

bool Things::starts_awake(Index thing) const {
  // A package's things were placed by eye, and an entity's body is meant to fall.
  return content_.options.settle || record(thing).frame;
}

void Things::admit(load::Deadline deadline) {
  std::vector<Index>& arrivals = content_.arrivals;
  // The order of coming depends on the workers; the order of the bodies should not.
  std::ranges::sort(arrivals, std::greater());
  for (bool first = true; !arrivals.empty() && (first || Clock::now() < deadline); first = false) {
    const Index thing = arrivals.back();
    arrivals.pop_back();
    live_[thing].in = true;
    for (const Index piece : pieces(thing)) {
      live_[piece].in = true;
    }
    place(thing, states_[thing].pose, starts_awake(thing));
  }
}

Bounds Things::box(Index thing) const {
  return record(thing).loose ? extent(thing).transformed(states_[thing].pose.matrix())
                             : to_glm(record(thing).box);
}

Pose Things::middle(Index thing) const {
  return states_[thing].pose * Pose{extent(thing).centre()};
}

physics::Motion Things::motion(Index thing) const {
  physics::Motion now =
      space_.has(thing) ? space_.motion(thing) : states_[thing].held.value_or(physics::Motion());
  now.pose = states_[thing].pose;
  return now;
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

ThingStatus Things::status(Index thing) const {
  const ThingState& state = states_[thing];
  const Index whole = record(thing).whole;
  const vec3 velocity = motion(owner(thing)).velocity;
  const bool drives = record(thing).vehicle.has_value();
  return {
      .position = to_public(state.pose * extent(thing).base()),
      .origin = to_public(state.pose.position),
      .rotation = to_public(state.pose.rotation),
      .yaw = yaw_of(state.pose.rotation),
      .box = to_public(box(thing)),
      .velocity = to_public(velocity),
      .speed = drives ? glm::dot(velocity, state.pose.rotation * z_axis) : glm::length(velocity),
      .visible = state.separate && is_in(thing) && is_shown(thing),
      .enabled = is_enabled(thing),
      .removed = is_removed(thing),
      .in = is_in(thing),
      .asleep = !space_.is_awake(thing),
      .held = state.held.has_value(),
      .broken = whole != no_index ? state.separate : is_broken(thing),
      .drives = drives,
      .open =
          content_.description.doors.contains(thing) ? std::optional(state.opening) : std::nullopt,
      .joints = state.joints,
      .scale = to_public(state.scale),
      .stand = stand(thing)};
}

std::vector<Index> Things::near(vec3 point, float radius) {
  std::vector<Index> found = index_.near(point, radius);
  std::erase_if(found, [&](Index thing) { return !states_[thing].separate || !is_shown(thing); });
  return found;
}

void Things::set_pose(Index thing, const Pose& pose) {
  states_[thing].pose = pose;
  index_.moved(thing);
  const Thing& made = record(thing);
  for (size_t part = 0; made.first_piece != no_index && part < made.parts.size(); ++part) {
    if (const Index piece = made.first_piece + static_cast<Index>(part); !states_[piece].separate) {
      states_[piece].pose = pose * Pose{scene::piece_base(made.parts[part])};
      index_.moved(piece);
    }
  }
}

void Things::drop_body(Index thing) {
  live_[thing].ride = nullptr;
  if (const Index bone = record(thing).body.bone; bone != no_index) {
    live_[bone == 0 ? thing : record(thing).parent].ragdoll = nullptr;
  }
  space_.remove(thing);
}

void Things::make_body(Index thing, const physics::Motion& motion, bool awake) {
  drop_body(thing);
  const Thing& made = record(thing);
  const ThingState& state = states_[thing];
  physics::BodyOptions options{
      .shape = solid(thing).shape,
      .motion = motion,
      .mass = made.body.kind == Body::Kind::dynamic ? made.body.mass : 0,
      .surface = made.body.surface.value_or(material_of(made.body.material)),
      .material = made.body.material,
      .awake = awake,
      .kinematic = made.body.kind == Body::Kind::kinematic,
      .response = made.body.response,
      .generation = state.generation};
  const bool late = !live_[thing].reached && content_.has_late_body(made);
  if (!options.shape || !state.separate || state.held || late || !is_active(thing)) {
    return;
  }
  if (is_broken(thing)) {
    describe_remains(thing, options);
  } else if (made.vehicle) {
    options.mass = made.vehicle->mass;
  }
  space_.add(thing, options);
  if (made.vehicle && options.mass > 0) {
    live_[thing].ride = physics::make_ride(space_, thing, *made.vehicle);
  }
}

void Things::link_ragdolls() {
  for (const Index root : ragdolls_) {
    if (live_[root].ragdoll) {
      continue;
    }
    const Body& body = record(root).body;
    const std::vector<RigBone>& bones = content_.description.rigs[body.rig].ragdoll;
    std::vector<physics::BodyId> bodies(bones.size(), root);
    std::iota(bodies.begin() + 1, bodies.end(), body.next_bones);
    if (std::ranges::any_of(bodies, [&](physics::BodyId bone) { return space_.has(bone); })) {
      live_[root].ragdoll = std::make_unique<physics::Ragdoll>(space_, bodies, bones);
    }
  }
}

void Things::rebuild(Index thing, const physics::Motion& motion, bool awake) {
  rescale(thing);
  index_.moved(thing);
  live_[thing].moved_at = 0;
  make_body(thing, motion, awake);
}

void Things::release(Index thing) {
  if (std::exchange(states_[thing].held, std::nullopt)) {
    events_.emplace_back(event::Freed{id(thing)});
  }
}

void Things::place(Index thing, const Pose& pose, bool awake) {
  ThingState& state = states_[thing];
  release(thing);
  rescale(thing);
  set_pose(thing, pose);
  state.tracker.placed(middle(thing), content_.options.motion);
  state.tracked_at = steps;
  ++state.generation;
  rebuild(thing, {pose}, awake);
}

void Things::tell_moved(Index thing) {
  const Pose& pose = states_[thing].pose;
  events_.emplace_back(
      event::Moved{id(thing), to_public(pose * extent(thing).base()), to_public(pose.rotation)});
}

void Things::warn(Index thing, const std::string& message) const {
  content_.fetcher->problems.add({.message = text("\"{}\" {}", record(thing).id, message)},
                                 Severity::warning);
}

std::vector<Index> Things::reset_with(Index thing) const {
  const Thing& made = record(thing);
  if (made.body.bone > 0) {
    return family(made.parent);
  }
  return family(made.whole != no_index ? made.whole : thing);
}

void Things::reset(Index thing) {
  for (const Index member : reset_with(thing)) {
    reset_alone(member);
  }
}

void Things::reset_alone(Index thing) {
  const Thing& made = record(thing);
  if (!made.loose || !is_in(thing)) {
    return;
  }
  ThingState& state = states_[thing];
  const Pose home = scene::pose_of(made.placement);
  const bool away = state.pose.position != home.position || state.pose.rotation != home.rotation;
  if (away) {
    wake_neighbours(thing);
  }
  mend(thing);
  state.present = true;
  state.visible = made.visible;
  state.enabled = made.enabled;
  inherit(thing);
  for (const Index piece : pieces(thing)) {
    states_[piece].present = states_[piece].visible = states_[piece].enabled = true;
    inherit(piece);
  }
  state.scale = vec3(1);
  state.drive = {};
  state.balanced = true;
  state.opening = false;
  state.opened = 0;
  for (size_t joint = 0; joint < made.joints.size(); ++joint) {
    state.joints[joint] = made.joints[joint].rest;
  }
  state.targets.clear();
  tell_joints(thing, 0);
  place(thing, home, starts_awake(thing));
  if (away) {
    tell_moved(thing);
  }
}

void Things::hold(Index thing) {
  states_[thing].held = motion(thing);
  drop_body(thing);
  events_.emplace_back(event::Held{id(thing)});
}

void Things::free(Index thing) {
  const physics::Motion going = motion(thing);
  states_[thing].held = std::nullopt;
  ++states_[thing].generation;
  make_body(thing, going, true);
  events_.emplace_back(event::Freed{id(thing)});
}

void Things::follow(const physics::MovedBody& moved) {
  const auto thing = static_cast<Index>(moved.body);
  ThingState& state = states_[thing];
  live_[thing].before = state.pose;
  live_[thing].moved_at = steps;
  set_pose(thing, moved.pose);
  carry_children(thing, live_[thing].before, false);

  MotionTuning tuning = content_.options.motion;
  if (live_[thing].ride) {
    tuning.move_every = std::min(tuning.move_every, vehicles_move_every);
    show_ride(thing);
  }
  const Pose centre = middle(thing);
  const float elapsed = (steps - std::exchange(state.tracked_at, steps)) * scene::step_seconds;
  const MotionStep found = state.tracker.step(centre, elapsed, tuning);
  if (found.hit > 0) {
    knocks_.push_back({thing, found.hit});
    events_.emplace_back(event::Hit{id(thing), found.hit});
  }
  const bool rested_elsewhere = !moved.awake && state.tracker.rested(centre);
  if (found.moved || rested_elsewhere) {
    tell_moved(thing);
  }
}

Result<std::span<const Knock>> Things::step() {
  ++steps;
  knocks_.clear();
  step_joints();
  control_rides();
  link_ragdolls();
  for (const physics::MovedBody& moved : DIORAMA_TRY(space_.step(steps))) {
    follow(moved);
  }
  return knocks_;
}

}  // namespace diorama::world
