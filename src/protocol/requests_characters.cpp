// The requests about characters, and about paths.

#include <diorama/outputs.h>

#include <algorithm>

#include "game/session.h"
#include "load/opening.h"
#include "protocol/request.h"
#include "scene/rules.h"

namespace diorama::protocol {
namespace {

using io::Json;
using io::JsonText;

/// In the order of `CharacterCamera::Mode`.
constexpr std::array<std::string_view, 3> camera_modes{"first", "third", "fixed"};
constexpr Member the_character{"who", type::thing_id,
                               "The character's id. The default is `player`.", optional};

Result<> describe_player(Request& request, Who who) {
  const World& world = request.world;
  const PlayerStatus status = DIORAMA_TRY(world.character(who));
  return request.reply({status.position, status.facing, status.velocity, status.on_ground,
                        id_json(world, status.riding), JsonText::list_of(world.inventory(who)),
                        status.going, status.blocked,
                        status.blocked_by_player ? "player" : id_json(world, status.blocked_by),
                        id_json(world, status.holding), status.pitch});
}

Result<CharacterBody> read_body(const Request& request) {
  CharacterBody body = load::body_from_json(request.json);
  const std::string model = body.model.value_or("");
  if (request.from_script && !model.empty() && model != "figure" && model != "none" &&
      !model.starts_with("ferret:") && !scene::asset_named(request.world.description(), model)) {
    request.json["model"].fail(text("is the id of no asset, and {}", no_files_for_scripts));
  }
  DIORAMA_TRY(request.valid());
  return body;
}

Result<> change_body(Request& request, Who who) {
  DIORAMA_TRY(request.world.set_body(DIORAMA_TRY(read_body(request)), who));
  const CharacterBody body = DIORAMA_TRY(request.world.body(who));
  for (const scene::BodyNumber& number : scene::body_numbers) {
    request.answer.add(number.name, (body.*number.member).value_or(0));
  }
  const std::string model = body.model.value_or("");
  request.answer.add("model", model.empty() ? JsonText() : model);
  return {};
}

Result<> add_character(Request& request, const Json& id, Vec3 position, float facing) {
  const std::string name = id.name();
  return request.reply(
      request.world.add_character(name, {position, facing}, DIORAMA_TRY(read_body(request))));
}

Result<> set_camera(Request& request, const Json& mode, std::optional<float> distance,
                    std::optional<Vec3> eye, std::optional<Vec3> look, std::optional<float> fov,
                    Who who, float seconds) {
  const CharacterCamera camera{
      mode.choice(camera_modes, CharacterCamera::Mode::first), distance, eye, look, fov, seconds};
  DIORAMA_TRY(request.valid());
  return request.world.set_camera(camera, who);
}

Result<> use_thing(Request& request, ThingId thing, Who who) {
  const bool has_code =
      request.game != nullptr && !request.from_script && !request.game->running().empty();
  return has_code ? engine::use_any(request.world, thing, who) : request.world.use(thing, who);
}

template <bool Gives>
Result<> carry(Request& request, const Json& given, Who who) {
  const std::string item = given.name();
  DIORAMA_TRY(request.valid());
  DIORAMA_TRY(request.world.character(who));
  std::vector<std::string> items = request.world.inventory(who);
  if (Gives) {
    items.push_back(item);
  } else if (const auto held = std::ranges::find(items, item); held != items.end()) {
    items.erase(held);
  } else {
    return fail("{} has no \"{}\"",
                who.thing ? id_json(request.world, who.thing).text() : "the player", item);
  }
  return request.world.set_inventory(std::move(items), who);
}

Result<> go_to(Request& request, std::optional<ThingId> thing, Vec3 point, Who who) {
  request.json.required(thing ? "thing" : "point");
  DIORAMA_TRY(request.valid());
  return request.reply(thing ? request.world.go_to(*thing, who) : request.world.go_to(point, who));
}

Result<> follow(Request& request, Who target, float distance, Who who) {
  return request.world.follow(who, target.thing, distance);
}

Result<> wander(Request& request, float radius, Who who) {
  return request.world.wander(who, radius);
}

Result<> random_point(Request& request, const Json& given, Who who) {
  const size_t seed = given.whole();
  DIORAMA_TRY(request.valid());
  return request.reply(request.world.random_point(seed, who));
}

Result<> write_map(Request& request, const std::string& file, float cell, Who who) {
  DIORAMA_TRY(check_output(request.world, file, FileKind::png));
  const FloorMap map = DIORAMA_TRY(request.world.map(cell, who));
  DIORAMA_TRY(write_png(map.picture, file));
  return request.reply(
      {map.origin, map.cell, JsonText::list({map.picture.width, map.picture.height})});
}

/// The numbers are in the order of `scene::body_numbers`.
std::vector<Member> body_members(std::vector<Member> before, Presence presence) {
  before.insert(
      before.end(),
      {{"radius", type::number, "Its radius, in metres.", presence},
       {"height", type::number, "Its height, in metres.", presence},
       {"eyeHeight", type::number, "The height of its eyes. Until it is set, it follows `height`.",
        presence},
       {"stepHeight", type::number, "The highest step that it climbs.", presence},
       {"maxSlope", type::number, "The steepest slope that it climbs, in degrees.", presence},
       {"walkSpeed", type::number, "Its speed on the walks that it takes by itself, in m/s.",
        presence},
       {"runSpeed", type::number, "Its speed when it runs to catch up, in m/s.", presence},
       {"model", type::string, "A glTF file, the id of a model asset, `figure` or `none`.",
        presence == optional ? optional : nullable}});
  if (presence == optional) {
    before.push_back({"clips", type::object("Clips"),
                      "The names of its model's `idle`, `walk`, `run`, `jump` and `fall`.",
                      optional});
  }
  return before;
}

}  // namespace

Section character_requests() {
  const Member& who = the_character;
  const Member item{"item", type::string, "The item's name."};
  std::vector rows{
      Row("addCharacter", calls<add_character>,
          "Adds a character, which is then listed among the things.",
          body_members({{"id", type::string, "Its id."},
                        {"position", type::vector, "Where its feet go."},
                        {"facing", type::number, "Its heading, in degrees.", optional, 0}},
                       optional),
          {{"thing", type::thing, "The new character."}}),
      Row("body", calls<change_body>, "Reads or changes a character's size and look.",
          body_members({who}, optional), body_members({}, required)),
      Row("player", calls<describe_player>, "Describes the player, or another character.", {who},
          {{"position", type::vector, "Where its feet are."},
           {"facing", type::number, "Its heading, in degrees."},
           {"velocity", type::vector, "The velocity at which it really moves, in m/s."},
           {"onGround", type::boolean, "Whether it is standing on something."},
           {"riding", type::thing_id, "The thing that it rides.", nullable},
           {"inventory", type::list(type::string), "The items that it has."},
           {"going", type::boolean, "Whether it is walking along a path."},
           {"blocked", type::boolean, "Whether something held it back in the last step."},
           {"blockedBy", type::thing_id, "That thing, or `player`. It is null for the place.",
            nullable},
           {"holding", type::thing_id, "The thing that it carries.", nullable},
           {"pitch", type::number, "The angle of its view above level, in degrees."}}),
      Row("walk", calls<&World::walk>, "Makes a character walk until the next `walk`.",
          {{"velocity", type::vector, "The velocity, in m/s. Its y is ignored."}, who}),
      Row("jump", calls<&World::jump>, "Makes a character jump, if it is on the ground.", {who}),
      Row("look", calls<&World::look>, "Turns a character's view.",
          {{"facing", type::number, "The heading, in degrees."},
           {"pitch", type::number, "The angle above level, in degrees.", optional, 0},
           who}),
      Row("camera", calls<set_camera>, "Says where a character's camera is.",
          {{"mode", type::choice(camera_modes), "At its eyes, behind its shoulder, or at `eye`."},
           {"distance", type::number, "How far behind it is in `third`, in metres.", optional},
           {"eye", type::vector, "Where a `fixed` camera is. The default is where it is now.",
            optional},
           {"look", type::vector, "What a `fixed` camera looks at, in place of the character.",
            optional},
           {"fov", type::number, "The vertical field of view, in degrees.", optional},
           who,
           {"seconds", type::number, "How long it takes to glide there.", optional, 0}}),
      Row("teleport", calls<&World::teleport>,
          "Puts a character at a point, or at the nearest free spot.",
          {{"point", type::vector, "Where its feet go."}, who}),
      Row("limit", calls<&World::limit>, "Applies the world's walk limit to a walker's velocity.",
          {{"point", type::vector, "Where the walker is."},
           {"velocity", type::vector, "The velocity that they want, in m/s."}},
          {{"velocity", type::vector, "The velocity that the limit allows."}}),
      Row("use", calls<use_thing>, "Uses a thing, as the E key does.", {the_thing, who}),
      Row("getOn", calls<&World::get_on>, "Seats a character on a thing that has a seat.",
          {the_thing,
           {"character", type::file, "A skinned glTF to draw as the rider.", optional},
           who}),
      Row("getOff", calls<&World::get_off>, "Takes a character off what it rides.",
          {the_thing, who}),
      Row("pickUp", calls<&World::pick_up>,
          "Takes a thing of up to 40 kg, within 2 m, into a character's hands.", {the_thing, who}),
      Row("putDown", calls<&World::put_down>, "Sets down what a character carries.",
          {{"point", type::vector, "Where the middle of its base goes, within 2 m.", optional},
           {"yaw", type::number, "Its heading there, in degrees.", optional},
           who}),
      Row("throw", calls<&World::throw_thing>, "Throws what a character carries.",
          {{"velocity", type::vector, "The velocity at which it leaves, in m/s."}, who}),
      Row("give", calls<carry<true>>, "Adds an item to a character's inventory.", {item, who}),
      Row("take", calls<carry<false>>, "Takes an item out of a character's inventory.",
          {item, who})};
  return {"Characters", std::move(rows)};
}

Section path_requests() {
  const Member& who = the_character;
  const std::vector<Member> ends{
      {"from", type::vector, "Its start."}, {"to", type::vector, "Its goal."}, who};
  const std::vector<Member> path{
      {"points", type::list(type::vector), "The corners of the path, in order."},
      {"complete", type::boolean, "If false, the path ends as near to the goal as it can."},
      {"shortBy", type::number, "The metres from its end to the goal."}};
  std::vector rows{
      Row("path", calls<&World::path>, "Finds the shortest walk for a character's body.", ends,
          path),
      Row("distance", calls<&World::distance>,
          "Measures the shortest walk, which is the same both ways.", ends,
          {{"distance", type::number, "Its length in metres, if there is one.", nullable}}),
      Row("snap", calls<&World::snap>, "Finds the nearest floor that a character can reach.",
          {{"point", type::vector, "The point to look round."}, who},
          {{"point", type::vector, "The point on the floor, if there is one within 3 m.",
            nullable}}),
      Row("randomPoint", calls<random_point>,
          "Picks a point that a character can reach, evenly by area.",
          {{"seed", type::whole, "The same seed gives the same point."}, who},
          {{"point", type::vector, "The point on the floor, if the character is on one.",
            nullable}}),
      Row("map", calls<write_map>, "Draws the floor that a character can reach, from above.",
          {{"file", type::file, "The PNG to write. The floor is white, and rows run along +z."},
           {"cell", type::number, "The side of a pixel, in metres.", optional, 0.05F},
           who},
          {{"origin", type::vector, "The outer corner of the first pixel."},
           {"cell", type::number, "The side of a pixel, in metres."},
           {"size", type::list(type::whole), "The width and height, in pixels."}},
          Callers::host),
      Row("goTo", calls<go_to>, "Starts a character walking to a goal, over the next steps.",
          {{"thing", type::thing_id, "A thing to stand beside.", optional},
           {"point", type::vector, "The goal, if no `thing` is given.", optional},
           who},
          path),
      Row("follow", calls<follow>, "Has a character keep near a thing.",
          {{"thing", type::thing_id, "The thing to follow. The default is `player`.", optional},
           {"distance", type::number, "How near it goes, in metres.", optional, 1.5F},
           who}),
      Row("wander", calls<wander>, "Has a character stroll about.",
          {{"radius", type::number, "How far from here it goes, in metres.", optional, 5}, who}),
      Row("stop", calls<&World::stop>, "Has a character stand still, whatever it was doing.",
          {who})};
  return {"Paths", std::move(rows)};
}

}  // namespace diorama::protocol
