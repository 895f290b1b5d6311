// The requests about the player, paths and the inventory.

#include <algorithm>

#include "protocol/request.h"

namespace diorama::protocol {
namespace {

Result<> describe_player(Request& request) {
  const PlayerStatus status = request.world.player();
  return request.reply({status.position, status.facing, status.velocity, status.on_ground,
                        id_json(request.world, status.riding),
                        io::JsonText::list_of(request.world.inventory()), status.going});
}

Result<> go_to(Request& request, std::optional<ThingId> thing, Vec3 point) {
  request.json.required(thing ? "thing" : "point");
  DIORAMA_TRY(request.valid());
  return request.reply(thing ? request.world.go_to(*thing) : request.world.go_to(point));
}

template <bool Gives>
Result<> carry(Request& request, const io::Json& given) {
  const std::string item = given.name();
  DIORAMA_TRY(request.valid());
  std::vector<std::string> items = request.world.inventory();
  if (Gives) {
    items.push_back(item);
  } else if (const auto held = std::ranges::find(items, item); held != items.end()) {
    items.erase(held);
  } else {
    return fail("the player has no \"{}\"", item);
  }
  return request.world.set_inventory(std::move(items));
}

}  // namespace

Section player_requests() {
  const Member item{"item", type::string, "The item's name."};
  const std::vector<Member> path{
      {"points", type::list(type::vector), "The corners of the path, in order."},
      {"complete", type::boolean, "If false, the path ends as near to the goal as it can."}};
  std::vector rows{
      Row("player", describe_player, "Describes the player.", {},
          {{"position", type::vector, "Where their feet are."},
           {"facing", type::number, "Their heading, in degrees."},
           {"velocity", type::vector, "Their velocity, in m/s."},
           {"onGround", type::boolean, "Whether they are standing on something."},
           {"riding", type::thing_id, "The thing that they ride.", nullable},
           {"inventory", type::list(type::string), "The items that they carry."},
           {"going", type::boolean, "Whether a `goTo` is under way."}}),
      Row("walk", calls<&World::walk>, "Makes the player walk until the next `walk`.",
          {{"velocity", type::vector, "The velocity, in m/s. Its y is ignored."}}),
      Row("jump", calls<&World::jump>, "Makes the player jump, if they are on the ground."),
      Row("look", calls<&World::look>, "Turns the player's view.",
          {{"facing", type::number, "The heading, in degrees."},
           {"pitch", type::number, "The angle above level, in degrees.", optional, 0}}),
      Row("teleport", calls<&World::teleport>, "Puts the player at a point.",
          {{"point", type::vector, "Where their feet go."}}),
      Row("limit", calls<&World::limit>, "Applies the world's walk limit to a walker's velocity.",
          {{"point", type::vector, "Where the walker is."},
           {"velocity", type::vector, "The velocity that they want, in m/s."}},
          {{"velocity", type::vector, "The velocity that the limit allows."}}),
      Row("path", calls<&World::path>, "Finds a walking path.",
          {{"from", type::vector, "Its start."}, {"to", type::vector, "Its goal."}}, path),
      Row("goTo", calls<go_to>, "Starts the player walking to a goal, over the next steps.",
          {{"thing", type::thing_id, "A thing to stand beside.", optional},
           {"point", type::vector, "The goal, if no `thing` is given.", optional}},
          path),
      Row("use", calls<&World::use>, "Uses a thing, as the E key does.", {the_thing}),
      Row("getOn", calls<&World::get_on>, "Seats the player on a thing that has a seat.",
          {the_thing, {"character", type::file, "A skinned glTF to draw as the rider.", optional}}),
      Row("getOff", calls<&World::get_off>, "Takes the player off what they ride.", {the_thing}),
      Row("give", calls<carry<true>>, "Adds an item to the player's inventory.", {item}),
      Row("take", calls<carry<false>>, "Takes an item out of the player's inventory.", {item})};
  return {"The player", std::move(rows)};
}

}  // namespace diorama::protocol
