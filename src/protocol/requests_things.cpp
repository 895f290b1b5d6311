// The requests that ask about things and act on them.

#include "protocol/request.h"

namespace diorama::protocol {
namespace {

using io::Json;

Result<> describe_thing(Request& request, ThingId thing) {
  return request.reply(thing);
}

Result<> move_thing(Request& request, ThingId thing, const Json& point, std::optional<float> yaw,
                    const Json& rotation, const Json& scale) {
  MoveOptions options{.yaw = yaw};
  if (rotation) {
    options.rotation = to_public(rotation.turn());
  }
  if (scale) {
    options.scale =
        to_public(scale.is_list() || scale.is_object() ? scale.vector() : vec3(scale.number()));
  }
  const bool stays = !point && (yaw || rotation || scale);
  const Vec3 to = stays ? DIORAMA_TRY(request.world.status(thing)).position
                        : request.read<Vec3>(request.json.required("point"));
  DIORAMA_TRY(request.valid());
  return request.world.move(thing, to, options);
}

Result<> joint(Request& request, ThingId thing, const Json& which, std::optional<float> value) {
  const std::vector<Joint>& joints = request.world.description().things[thing.index].joints;
  const std::optional<size_t> place = which.is_string() ? std::nullopt : which.index(joints.size());
  DIORAMA_TRY(request.valid());
  const std::string name = place ? joints[*place].id : which.string();
  return request.reply(value ? request.world.set_joint(thing, name, *value)
                             : request.world.joint(thing, name));
}

Result<> break_apart(Request& request, ThingId thing, Vec3 kick,
                     const std::vector<std::string>& parts) {
  // An empty list names no piece, where no list names them all.
  const std::vector<ThingId> pieces =
      request.json["parts"] && parts.empty()
          ? std::vector<ThingId>()
          : DIORAMA_TRY(request.world.break_apart(thing, kick, parts));
  return request.reply({ids_json(request.world, pieces)});
}

Result<> drive(Request& request, ThingId thing, float throttle, float right, float brake) {
  return request.world.drive(thing, {throttle, right, brake});
}

template <auto Set, bool Value>
Result<> set_flag(Request& request, ThingId thing) {
  return (request.world.*Set)(thing, Value);
}

}  // namespace

Section thing_requests() {
  constexpr Type things = type::list(type::thing);
  constexpr Type scale{R"({"type": ["number", "array", "object"]})", "Scale", &type::number};
  constexpr Type id_or_index{R"({"type": ["string", "integer"]})"};
  std::vector rows{
      Row("things", calls<&World::things>, "Lists all the things.", {},
          {{"things", things, "The world's own, then their pieces, then the spawned ones."}}),
      Row("thing", calls<describe_thing>, "Describes one thing.", {the_thing},
          {{"thing", type::thing, "The thing as it is now."}}),
      Row("find", calls<&World::find>, "Finds a thing by everyday words, such as \"the trunk\".",
          {{"words", type::string, "Words to match against labels, ids and kinds."}},
          {{"thing", type::thing, "The best match, if there is one.", nullable}}),
      Row("near", calls<&World::near>, "Lists the visible things around a point.",
          {{"point", type::vector, "The centre of the search."},
           {"radius", type::number, "How far away a thing's box may be, in metres."}},
          {{"things", things, "Those things, the nearest first."}}),
      Row("tagged", calls<&World::tagged>, "Lists the things that have a tag.",
          {{"tag", type::string, "The tag."}},
          {{"things", things, "Those that have not been removed."}}),
      Row("standFor", calls<&World::stand_for>, "Says where to stand to use a thing.",
          {the_thing, {"from", type::vector, "The point that the user comes from.", optional}},
          {{"position", type::vector, "Where to put the feet."},
           {"facing", type::number, "The heading to face, in degrees."}}),
      Row("spot", calls<&World::spot>, "Gives the pose of one of a thing's spots for a rider.",
          {the_thing, {"spot", type::string, "The spot's name, such as `seat`."}},
          {{"position", type::vector, "Where it is in the world."},
           {"rotation", type::rotation, "Its rotation, in which +z is forward and +y is up."}}),
      Row("ray", calls<&World::ray>, "Casts a ray, which passes through the player.",
          {{"from", type::vector, "Where it starts."},
           {"direction", type::vector, "Its direction, of any length but zero."},
           {"length", type::number, "How far it goes, in metres."}},
          {{"hit", type::object("RayHit"), "The first solid surface that it meets.", nullable}}),
      Row("push", calls<&World::push>, "Applies an impulse to a thing.",
          {the_thing,
           {"impulse", type::vector, "The impulse, in newton-seconds."},
           {"at", type::vector, "The point that is pushed, or else the centre of mass.",
            optional}}),
      Row("move", calls<move_thing>,
          "Places, turns or scales a loose thing, and stops it. It needs at least one of the "
          "optional members.",
          {the_thing,
           {"point", type::vector, "Where the middle of its base goes.", optional},
           {"yaw", type::number, "Its new heading, in degrees.", optional},
           {"rotation", type::rotation, "Its whole new rotation, instead of `yaw`.", optional},
           {"scale", scale, "One multiple of the size in its record, or three.", optional}}),
      Row("slide", calls<&World::slide>, "Moves a thing as far as its collision rules allow.",
          {the_thing, {"way", type::vector, "The offset, in metres."}}),
      Row("setVelocity", calls<&World::set_velocity>, "Sets a dynamic or kinematic body going.",
          {the_thing,
           {"velocity", type::vector, "Its velocity, in m/s."},
           {"spin", type::vector, "Its angular velocity, in degrees a second.", optional}}),
      Row("reset", calls<&World::reset>, "Puts things back as their records have them.",
          {{"thing", type::thing_id, "The one to reset. Without it, all are reset.", optional}}),
      Row("joint", calls<joint>, "Reads or sets one of a thing's joints.",
          {the_thing,
           {"joint", id_or_index, "The joint's id or index."},
           {"value", type::number, "Degrees for a hinge, or metres for a slide.", optional}},
          {{"value", type::number, "Its value now, which is within its limits."}}),
      Row("breakApart", calls<break_apart>, "Breaks pieces off a thing.",
          {the_thing,
           {"kick", type::vector, "A velocity to add to each piece, in m/s.", optional},
           {"parts", type::list(type::string), "The parts to break off, or else all.", optional}},
          {{"pieces", type::list(type::thing_id), "The pieces that came off."}}),
      Row("animate", calls<&World::play_animation>, "Starts or stops a thing's animation.",
          {the_thing,
           {"animation", type::string, "The graph state or clip. With none, it stops.", optional}}),
      Row("signal", calls<&World::signal>, "Sends a signal to a thing's animation graph.",
          {the_thing, {"signal", type::string, "The signal's name."}},
          {{"taken", type::boolean, "Whether a transition was waiting for it."}}),
      Row("drive", calls<drive>, "Sets a vehicle's controls until the next `drive`.",
          {the_thing,
           {"throttle", type::number, "The throttle, from -1 to 1.", optional, 0},
           {"right", type::number, "The steering, from -1 (left) to 1 (right).", optional, 0},
           {"brake", type::number, "The brake, from 0 to 1.", optional, 0}}),
      Row("balance", calls<&World::balance>, "Sets whether a vehicle holds itself upright.",
          {the_thing, {"on", type::boolean, "With false, it can fall over."}}),
      Row("show", calls<set_flag<&World::set_visible, true>>,
          "Shows a hidden thing and its children again.", {the_thing}),
      Row("hide", calls<set_flag<&World::set_visible, false>>,
          "Hides a loose thing and its children, which are then not solid either.", {the_thing}),
      Row("enable", calls<set_flag<&World::set_enabled, true>>,
          "Enables a disabled thing and its children again.", {the_thing}),
      Row("disable", calls<set_flag<&World::set_enabled, false>>,
          "Disables a loose thing and its children, which are then only drawn.", {the_thing}),
      Row("remove", calls<&World::remove>,
          "Takes a loose thing and its children out of the world until a `reset`.", {the_thing})};
  return {"Things", std::move(rows)};
}

}  // namespace diorama::protocol
