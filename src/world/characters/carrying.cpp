// A carried thing stays a dynamic body. Each step draws it towards its carrier's hands with a
// limited force, so that it collides as ever and nothing can press it through a wall.

#include "scene/rules.h"
#include "world/characters/characters.h"
#include "world/things/commands.h"

namespace diorama::world {
namespace {

constexpr float arms_reach = 2;  // metres

constexpr float strongest_pull = 900;  // newtons
constexpr float quickest_pull = 90;    // m/s²
/// The share of its way to the hands that a thing covers in a second, near the end.
constexpr float stiffness = 18;
// A thing that is held this many metres from the hands for this many steps is dropped.
constexpr float most_strain = 1;
constexpr int longest_strain = 45;
constexpr int steps_to_clear = 20;

/// A player who looks out of their own eyes holds a thing in view.
bool holds_in_view(const Character& who) {
  return who.is_player() && who.state.camera.mode == CharacterCamera::Mode::first;
}

quat front_of(const Character& who) {
  return yaw_turn(holds_in_view(who) ? who.state.facing : who.state.gait.heading);
}

/// Where the middle of the held thing belongs.
Pose hands_of(const World& world, const Character& who) {
  const Grip& grip = who.state.grip;
  const vec3 half =
      world.things.extent(grip.thing).transformed(Pose{vec3(0), grip.turn}.matrix()).size() / 2.0F;
  const float height = who.walker.build().height;
  vec3 hands(0, std::min(grip.height * height, (grip.height + 0.2F) * height - half.y),
             0.8F * who.radius() + half.z);
  if (holds_in_view(who)) {
    hands.z += 0.2F * height;
    hands.y = 0.85F * who.eye_height() - half.y + hands.z * std::sin(glm::radians(who.state.pitch));
  }
  hands.y = std::max(hands.y, half.y + 0.1F);
  return Pose{who.position(), front_of(who)} * Pose{hands, grip.turn};
}

/// Whether no wall or fixed thing lies between a character and a box.
bool can_get_at(const World& world, const Character& who, const Bounds& box, Index thing) {
  const auto counts = [&](physics::BodyId body) {
    return body >= world.things.size() ||
           (std::cmp_not_equal(body, thing) && world.navigation.knows(static_cast<Index>(body)));
  };
  const Bounds line = who.upright();
  for (const vec3 from : {line.max, line.centre(),
                          line.max + y_axis * std::max(0.0F, box.max.y + 0.1F - line.max.y)}) {
    for (const vec3 to : {box.centre(), box.centre() + y_axis * (0.45F * box.size().y)}) {
      const auto is_open = [&](vec3 a, vec3 b) {
        return !world.space.cast(a, unit_or(b - a, y_axis), glm::distance(a, b), counts);
      };
      if (is_open(line.max, from) && is_open(from, to)) {
        return true;
      }
    }
  }
  return false;
}

Result<> check_reach(const World& world, const Character& who, const Bounds& box, Index thing,
                     std::string_view what) {
  const Bounds line = who.upright();
  if (const float away = box.distance_to(glm::clamp(box.centre(), line.min, line.max));
      away > arms_reach) {
    return fail("{} is {:.1f} m from {}, who reaches {} m", what, away, who.name(), arms_reach);
  }
  return can_get_at(world, who, box, thing)
             ? Result<>()
             : fail("something solid is between {} and {}", who.name(), what);
}

/// How high a character holds a thing, as a share of its height. A model with a large head has low
/// shoulders.
float hands_height(World& world, const Character& who) {
  std::shared_ptr<const assets::Model> model = who.model;
  if (!who.is_player() && !who.state.body.model) {
    const Index asset =
        load::copy_of(world.things.record(who.thing).forms.mesh, world.scene.lite_things()).asset;
    model = asset != no_index
                ? load::view_as<assets::Model>(world.streaming->store.need(asset).value_or(nullptr))
                : nullptr;
  }
  const Result<Humanoid> body = model ? find_humanoid(*model) : fail("has no model");
  return body ? 0.72F * (model->rest[body->arms[0].upper][3].y - model->bounds.min.y) / body->height
              : Grip().height;
}

Index let_go(World& world, Character& who) {
  const Index thing = who.state.grip.thing;
  who.state.grip = {.let_go = thing, .clearing = steps_to_clear};
  let_through(world, who);
  return thing;
}

Result<Index> held_by(const Character& who) {
  return who.state.grip.thing != no_index ? Result<Index>(who.state.grip.thing)
                                          : fail("{} is holding nothing", who.name());
}

/// Where the base of a thing goes, at a point or a little over it, to be clear of all else.
std::optional<vec3> room_at(const World& world, Index thing, vec3 base, quat turn) {
  constexpr float deepest = 0.02F;
  const load::Solid& solid = world.things.solid(thing);
  const vec3 middle = turn * solid.extent.centre();
  for (const float lift : {0.0F, 0.03F, 0.08F, 0.15F}) {
    const Pose pose{base + y_axis * lift - vec3(middle.x, solid.shape.lowest(turn), middle.z),
                    turn};
    const auto overlaps = world.space.overlaps(
        solid.shape, pose, [&](physics::BodyId body) { return std::cmp_not_equal(body, thing); });
    if (std::ranges::all_of(overlaps,
                            [](const physics::Overlap& each) { return each.second < deepest; })) {
      return base + y_axis * lift;
    }
  }
  return std::nullopt;
}

}  // namespace

void let_through(World& world, const Character& who) {
  const Grip& grip = who.state.grip;
  const Index thing = grip.thing != no_index ? grip.thing : grip.let_go;
  world.space.let_through(who.body_id(),
                          thing != no_index ? std::optional<physics::BodyId>(thing) : std::nullopt);
}

Result<> pick_up(World& world, Character& who, Index thing) {
  Things& things = world.things;
  thing = things.owner(thing);
  const Thing& record = things.record(thing);
  DIORAMA_TRY(things.check_movable(thing));
  if (who.is_riding()) {
    return fail("{} is riding: get off first", who.name());
  }
  for (const Character& other : std::views::values(world.characters)) {
    if (const Index held = other.state.grip.thing;
        held == thing || (&other == &who && held != no_index)) {
      return fail("{} is holding \"{}\" already", other.name(), things.record(held).id);
    }
  }
  DIORAMA_TRY(world.ground.need(who.position(), 2 * arms_reach));
  if (record.body.kind != Body::Kind::dynamic || !world.space.has(thing)) {
    return fail("\"{}\" cannot be picked up: it has no dynamic body", record.id);
  }
  if (!scene::can_be_carried(record)) {
    return fail("\"{}\" weighs {:g} kg, and the most that can be carried is {} kg", record.id,
                record.vehicle ? record.vehicle->mass : record.body.mass, scene::heaviest_carried);
  }
  DIORAMA_TRY(check_reach(world, who, things.box(thing), thing, text("\"{}\"", record.id)));
  const quat turn = glm::conjugate(front_of(who)) * things[thing].pose.rotation;
  // A package's thing is held upright, with a side to its carrier.
  who.state.grip = {thing,
                    scene::is_fitted(record) ? yaw_turn(90 * std::round(yaw_of(turn) / 90))
                                             : glm::normalize(turn),
                    hands_height(world, who), things[thing].generation};
  let_through(world, who);
  world.bodies.wake_neighbours(thing);
  return {};
}

Result<> put_down(World& world, Character& who, std::optional<vec3> point,
                  std::optional<float> yaw) {
  const Index thing = DIORAMA_TRY(held_by(who));
  const Bounds box = world.things.box(thing);
  quat turn = front_of(who) * who.state.grip.turn;
  turn = yaw ? glm::normalize(yaw_turn(*yaw - yaw_of(turn)) * turn) : turn;
  std::optional<vec3> base;
  if (point) {
    DIORAMA_TRY(
        check_reach(world, who, {*point, *point + y_axis * box.size().y}, thing, "the point"));
    base = room_at(world, thing, *point, turn);
    if (!base) {
      return fail("there is no room for \"{}\" at that point", world.things.record(thing).id);
    }
  } else {
    // It is set down clear of the carrier's feet, unless a wall is there.
    const vec3 ahead = front_of(who) * z_axis * (0.2F * who.radius() + 0.05F);
    const auto others = [&](physics::BodyId body) {
      return std::cmp_not_equal(body, who.thing) && world.bodies.solid_but(thing)(body);
    };
    const auto below = world.space.cast(box.centre() + ahead, -y_axis,
                                        box.centre().y - who.position().y + 1, others);
    base =
        below && can_get_at(world, who, {below->point, below->point + y_axis * box.size().y}, thing)
            ? room_at(world, thing, below->point, turn)
            : std::nullopt;
  }
  let_go(world, who);
  return base ? move_to(world.bodies, thing, *base, {.rotation = to_public(turn)})
              : set_velocity(world.bodies, thing, vec3(0), vec3(0));
}

Result<> throw_thing(World& world, Character& who, vec3 velocity) {
  DIORAMA_TRY(held_by(who));
  return set_velocity(world.bodies, let_go(world, who), velocity, vec3(0));
}

void drop(World& world, Character& who) {
  if (who.state.grip.thing != no_index) {
    world.events.emplace_back(event::Dropped{world.things.id(let_go(world, who)), who.id()});
  }
}

void check_grip(World& world, Character& who) {
  const Grip& grip = who.state.grip;
  if (grip.thing != no_index && (!who.is_active() || !world.space.has(grip.thing) ||
                                 world.things[grip.thing].generation != grip.generation)) {
    drop(world, who);
  }
}

void bring_along(World& world, Character& who) {
  Grip& grip = who.state.grip;
  if (grip.thing != no_index) {
    // The hands may be beyond a wall, and the character's middle is not.
    const Pose hands = hands_of(world, who);
    const Pose middle{{who.position().x, hands.position.y, who.position().z}, hands.rotation};
    world.bodies.place(grip.thing, middle * Pose{-world.things.extent(grip.thing).centre()}, true);
    grip.generation = world.things[grip.thing].generation;
  }
}

void carry(World& world, Character& who) {
  Grip& grip = who.state.grip;
  if (grip.let_go != no_index && --grip.clearing <= 0) {
    grip = {};
    let_through(world, who);
  }
  check_grip(world, who);
  if (grip.thing == no_index) {
    return;
  }
  const Pose hands = hands_of(world, who);
  const Pose now = world.things.middle(grip.thing);
  const vec3 way = hands.position - now.position;
  const float far = glm::length(way);
  grip.strained = far > most_strain ? grip.strained + 1 : 0;
  if (grip.strained > longest_strain) {
    drop(world, who);
    return;
  }
  const float pull =
      std::min(quickest_pull, strongest_pull / world.things.record(grip.thing).body.mass);
  const vec3 gravity_step = to_glm(world.scene.description.gravity) * scene::step_seconds;
  const vec3 velocity = world.bodies.motion(grip.thing).velocity;
  // No faster than it can still be stopped at the hands.
  const vec3 wanted =
      who.velocity() +
      unit_or(way - who.velocity() * scene::step_seconds, vec3(0)) *
          std::min({stiffness * glm::length(way - who.velocity() * scene::step_seconds),
                    std::sqrt(pull * far), 5.0F});
  const vec3 change = wanted - velocity;
  quat turn = hands.rotation * glm::conjugate(now.rotation);
  turn = turn.w < 0 ? -turn : turn;
  std::ignore = set_velocity(world.bodies, grip.thing,
                             velocity +
                                 change * std::min(1.0F, pull * scene::step_seconds /
                                                             std::max(glm::length(change), 1e-6F)) -
                                 gravity_step,
                             vec3(turn.x, turn.y, turn.z) * stiffness);
}

}  // namespace diorama::world
