#include "world/things/bodies.h"

#include <numeric>

#include "scene/rules.h"

namespace diorama::world {

Bodies::Bodies(load::Streaming& streaming, physics::Space& in, Things& of)
    : space(in),
      things(of),
      late(streaming.tasks, *this),
      arrivals_(streaming.arrivals),
      links_(of.scene.most_things()) {
  admit(load::no_deadline);
}

bool Bodies::starts_awake(Index thing) const {
  // A package's things were placed by eye, and an entity's body is meant to fall.
  return things.scene.options.settle || !scene::is_fitted(things.record(thing));
}

void Bodies::admit(load::Deadline deadline) {
  // The order of coming depends on the workers; the order of the bodies should not.
  std::ranges::sort(arrivals_, std::greater());
  for (bool first = true; !arrivals_.empty() && (first || Clock::now() < deadline); first = false) {
    const Index thing = arrivals_.back();
    arrivals_.pop_back();
    things.let_in(thing);
    for (const Index piece : things.pieces(thing)) {
      things.let_in(piece);
    }
    place(thing, things[thing].pose, starts_awake(thing));
  }
}

void Bodies::describe_remains(Index thing, physics::BodyOptions& options) const {
  const Thing& made = things.record(thing);
  std::vector<physics::PlacedShape> shapes;
  float mass = 0;
  bool stays = made.body.kind != Body::Kind::dynamic;
  for (size_t part = 0; part < made.parts.size(); ++part) {
    if (!things[made.first_piece + part].separate) {
      shapes.push_back(
          {things.own_solid(made.first_piece + part).shape, scene::piece_base(made.parts[part])});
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

void Bodies::make(Index thing, const physics::Motion& motion, bool awake) {
  drop(thing);
  const Thing& made = things.record(thing);
  const ThingState& state = things[thing];
  physics::BodyOptions options{
      .shape = things.solid(thing).shape,
      .motion = motion,
      .mass = made.body.kind == Body::Kind::dynamic ? made.body.mass : 0,
      .surface = made.body.surface.value_or(material_of(made.body.material)),
      .material = made.body.material,
      .awake = awake,
      .kinematic = made.body.kind == Body::Kind::kinematic,
      .response = made.body.response,
      .generation = state.generation,
      .of_walker = made.character.has_value()};
  options.motion.pose.rotation = options.of_walker ? no_turn : motion.pose.rotation;

  if (!options.shape || !state.separate || state.held || state.seated || late.is_waiting(thing) ||
      !things.is_active(thing)) {
    return;
  }
  if (things.is_broken(thing)) {
    describe_remains(thing, options);
  } else if (made.vehicle) {
    options.mass = made.vehicle->mass;
  }
  space.add(thing, options);
  if (made.vehicle && options.mass > 0) {
    links_[thing].ride = physics::make_ride(space, thing, *made.vehicle);
  }
}

void Bodies::drop(Index thing) {
  links_[thing].ride = nullptr;
  if (const Index bone = things.record(thing).body.bone; bone != no_index) {
    const Index root = bone == 0 ? thing : things.record(thing).parent;
    links_[root].ragdoll = nullptr;
    unlinked_.insert(root);
  }
  space.remove(thing);
}

void Bodies::link_ragdolls() {
  for (const Index root : unlinked_) {
    // A spawned ragdoll may have gone since.
    if (std::cmp_greater_equal(root, things.size()) || things.record(root).body.bone != 0 ||
        ragdoll(root) != nullptr) {
      continue;
    }
    const Body& body = things.record(root).body;
    const std::vector<RigBone>& bones = things.rig(root).ragdoll;
    std::vector<physics::BodyId> bodies(bones.size(), root);
    std::iota(bodies.begin() + 1, bodies.end(), body.next_bones);
    if (std::ranges::any_of(bodies, [&](physics::BodyId bone) { return space.has(bone); })) {
      links_[root].ragdoll = std::make_unique<physics::Ragdoll>(space, bodies, bones);
    }
  }
  unlinked_.clear();
}

void Bodies::reshape(Index thing) {
  wake_neighbours(thing);
  ++things[thing].generation;
  make(thing, motion(thing), true);
}

void Bodies::place(Index thing, const Pose& pose, bool awake) {
  ThingState& state = things[thing];
  release(thing);
  state.seated = false;
  things.set_pose(thing, pose, false);
  things.has_jumped(thing);
  state.tracker.placed(things.middle(thing), things.scene.options.motion);
  state.tracked_at = things.steps;
  ++state.generation;
  make(thing, {pose}, awake);
}

void Bodies::shift(Index thing, const Pose& pose) {
  things.set_pose(thing, pose, true);
  if (space.has(thing)) {
    space.wake_neighbours(thing);
    space.place(thing, pose);
    space.wake_neighbours(thing);
  }
}

void Bodies::glide(Index thing, const Pose& pose) {
  const Pose before = things[thing].pose;
  shift(thing, pose);
  carry_children(thing, before, false);
}

void Bodies::carry_children(Index thing, const Pose& before, bool all) {
  if (things.children(thing).empty()) {
    return;
  }
  const Pose change = things[thing].pose * before.inverse();
  carried_ = things.children(thing);
  while (!carried_.empty()) {
    const Index child = carried_.back();
    carried_.pop_back();
    const Body::Kind kind = things.record(child).body.kind;
    if (kind == Body::Kind::dynamic && !all) {
      continue;
    }
    Pose pose = change * things[child].pose;
    pose.rotation = glm::normalize(pose.rotation);
    if (all) {
      place(child, pose, true);
    } else {
      shift(child, pose);
    }
    carried_.append_range(things.children(child));
  }
}

void Bodies::set_flag(Index thing, bool ThingState::* flag, bool value) {
  things[thing].*flag = value;
  std::vector<Index> members = things.family(thing);
  members.append_range(things.pieces(thing));
  for (const Index member : members) {
    const bool was_active = things.is_active(member);
    things.inherit(member);
    if (was_active != things.is_active(member) && things.is_in(member)) {
      reshape(member);
    }
  }
}

void Bodies::wake_neighbours(Index thing) {
  late.make_solid_near(things.box(thing).centre(), glm::length(things.box(thing).size()) / 2);
  space.wake_neighbours(thing);
}

void Bodies::hold(Index thing) {
  things[thing].held = motion(thing);
  drop(thing);
  things.events.emplace_back(event::Held{things.id(thing)});
}

void Bodies::free(Index thing) {
  const physics::Motion going = motion(thing);
  things[thing].held = std::nullopt;
  ++things[thing].generation;
  make(thing, going, true);
  things.events.emplace_back(event::Freed{things.id(thing)});
}

void Bodies::release(Index thing) {
  if (std::exchange(things[thing].held, std::nullopt)) {
    things.events.emplace_back(event::Freed{things.id(thing)});
  }
}

physics::Motion Bodies::motion(Index thing) const {
  physics::Motion now =
      space.has(thing) ? space.motion(thing) : things[thing].held.value_or(physics::Motion());
  now.pose = things[thing].pose;
  return now;
}

ThingStatus Bodies::status(Index thing) const {
  const ThingState& state = things[thing];
  const Index whole = things.record(thing).whole;
  const vec3 velocity = motion(things.owner(thing)).velocity;
  const bool drives = things.record(thing).vehicle.has_value();
  return {
      .position = to_public(state.pose * things.extent(thing).base()),
      .origin = to_public(state.pose.position),
      .rotation = to_public(state.pose.rotation),
      .yaw = yaw_of(state.pose.rotation),
      .box = to_public(things.box(thing)),
      .velocity = to_public(velocity),
      .speed = drives ? glm::dot(velocity, state.pose.rotation * z_axis) : glm::length(velocity),
      .visible = state.separate && things.is_in(thing) && things.is_shown(thing),
      .enabled = things.is_enabled(thing),
      .removed = things.is_removed(thing),
      .in = things.is_in(thing),
      .asleep = !space.is_awake(thing),
      .held = state.held.has_value(),
      .broken = whole != no_index ? state.separate : things.is_broken(thing),
      .drives = drives,
      .open = things.scene.description.doors.contains(thing) ? std::optional(state.opening)
                                                             : std::nullopt,
      .joints = state.joints,
      .scale = to_public(state.scale),
      .stand = things.stand(thing)};
}

}  // namespace diorama::world
