// The table of events, and their JSON.

#include "protocol/request.h"

namespace diorama::protocol {
namespace {

using io::JsonText;

auto world_events() {
  const Member who{"who", type::thing_id, "The character's id."};
  const std::vector<Member> crossing{
      {"thing", type::thing_id, "The thing that has the zone or sensor."},
      {"other", type::string, "The id of the thing that crossed its edge, or `player`."},
      {"player", type::boolean, "Whether it was the player."},
      {"sensor", type::string, "The sensor's key. A zone has none.", optional}};
  return std::array{
      EventRow("loaded", "The world is playable. This is always its first event."),
      EventRow("unloaded", "The world has ended, as in a travel. This is always its last event."),
      EventRow("hit", "A thing's velocity has changed suddenly, as in an impact.",
               {the_thing, {"strength", type::number, "How hard it was hit, from 0 to 1."}}),
      EventRow("moved",
               "A thing has moved. This is raised four times a second (ten for a vehicle), and "
               "when it comes to rest.",
               {the_thing,
                {"position", type::vector, "The middle of its base."},
                {"rotation", type::rotation, "Its rotation."}}),
      EventRow("joint", "A joint that has limits has moved to a new value.",
               {the_thing,
                {"joint", type::string, "The joint's id."},
                {"value", type::number, "Degrees for a hinge, or metres for a slide."}}),
      EventRow("broken", "Pieces have come off a thing.",
               {the_thing,
                {"pieces", type::list(type::thing_id), "The pieces that came off just now."},
                {"gone", type::boolean, "Whether no piece is left attached."}}),
      EventRow("mended", "A broken thing has been reset.",
               {the_thing, {"pieces", type::list(type::thing_id), "The pieces that are back."}}),
      EventRow("held", "A thing is frozen until the ground under it has loaded.", {the_thing}),
      EventRow("freed", "A thing that was held can move again.", {the_thing}),
      EventRow("entered", "Something has entered a zone or a sensor.", crossing),
      EventRow("left", "Something has left a zone or a sensor.", crossing),
      EventRow("collided", "A `slide` has moved a thing into contact with another.",
               {the_thing,
                {"other", type::thing_id, "The thing that it met."},
                {"point", type::vector, "Where they touch."},
                {"normal", type::vector, "The normal of the surface there."}}),
      EventRow("used", "The player has used a thing.", {the_thing}),
      EventRow("opened", "A door has finished opening.", {the_thing}),
      EventRow("closed", "A door has finished closing.", {the_thing}),
      EventRow("pickedUp", "The player has taken a pickup.",
               {the_thing, {"item", type::string, "The item that is now in the inventory."}}),
      EventRow("arrived", "The player has ended a walk that `goTo` started.",
               {{"reached", type::boolean, "Whether the player got all the way."}}),
      EventRow("characterArrived", "Another character has ended a walk that `goTo` started.",
               {who, {"reached", type::boolean, "Whether it got all the way."}}),
      EventRow("characterUsed", "Another character has used a thing.", {who, the_thing}),
      EventRow("characterPickedUp", "Another character has taken a pickup.",
               {who, the_thing, {"item", type::string, "The item that is now in its inventory."}}),
      EventRow("dropped", "A character has lost hold of what it was carrying.",
               {{"who", type::thing_id, "The character's id, or `player`."}, the_thing})};
}
static_assert(std::tuple_size_v<decltype(world_events())> == std::variant_size_v<Event>);

std::vector<EventRow> game_events() {
  const Member level{"level", type::string, "The level's id."};
  const Member code{"id", type::string, "The package's id, or the script's file."};
  const Member error{"error", type::string, "What went wrong."};
  const Member words{"text", type::string, "The text."};
  return {
      EventRow("level:loading", "A travel has started to load a level.", {level}),
      EventRow("level:unloaded", "A travel has left a level.", {level}),
      EventRow("level:loaded", "A travel has entered a level.",
               {level, {"kept", type::boolean, "Whether it is as the player left it."}}),
      EventRow("level:failed", "A travel has failed. The old level goes on.", {level, error}),
      EventRow("code:loaded", "A script has started.", {code}),
      EventRow("code:failed", "A script has been stopped, or could not start.", {code, error}),
      EventRow("reloaded", "`--watch` has started the scripts again."),
      EventRow(
          "action", "An action has gone down or come up.",
          {{"action", type::string, "Its name."}, {"down", type::boolean, "Whether it is down."}}),
      EventRow("clicked", "The action `push` has gone down, as by a click.",
               {{"thing", type::thing_id, "The thing under the crosshair or pointer.", nullable},
                {"point", type::vector, "The point of the solid surface there.", nullable}}),
      EventRow("button", "A button of the HUD has been pressed.",
               {{"id", type::string, "Its id."}}),
      EventRow("paused", "The menu or the request `pause` has stopped the game."),
      EventRow("resumed", "The game goes on after a pause."),
      EventRow("saved", "The game has been saved.", {{"slot", type::string, "The slot's name."}}),
      EventRow("restored", "A saved game has been opened, with each script's `ctx.state`."),
      EventRow("save:failed", "A save or a load that was not a host's request has failed.",
               {error}),
      EventRow("quit", "The player or the game's code has asked to quit."),
      EventRow("say", "The request `say` has been made.", {words}),
      EventRow("log", "The request `log` has been made, as by `console.log`.", {words}),
      EventRow("custom", "The request `emit` has been made.",
               {{"name", type::string, "The name that was given."},
                {"data", type::any, "The data that was given, or null."}})};
}

/// The values of an event's members, in the order of its row.
template <class Kind>
std::vector<JsonText> values_of(const World& world, const Kind& told) {
  [[maybe_unused]] const Description& record = world.description();
  if constexpr (std::same_as<Kind, event::Arrived>) {
    return {told.reached};
  } else if constexpr (std::same_as<Kind, event::CharacterArrived>) {
    return {id_json(world, told.who), told.reached};
  } else if constexpr (std::same_as<Kind, event::CharacterUsed>) {
    return {id_json(world, told.who), id_json(world, told.thing)};
  } else if constexpr (std::same_as<Kind, event::CharacterPickedUp>) {
    return {id_json(world, told.who), id_json(world, told.thing),
            record.pickups.at(static_cast<Index>(told.thing.index)).item};
  } else if constexpr (std::same_as<Kind, event::Dropped>) {
    return {told.other ? id_json(world, told.other) : "player", id_json(world, told.thing)};
  } else if constexpr (!requires { told.thing; }) {
    return {};
  } else if constexpr (std::same_as<Kind, event::Hit>) {
    return {id_json(world, told.thing), told.strength};
  } else if constexpr (std::same_as<Kind, event::Moved>) {
    return {id_json(world, told.thing), told.position, told.rotation};
  } else if constexpr (std::same_as<Kind, event::JointMoved>) {
    const Thing& thing = record.things[told.thing.index];
    return {thing.id, thing.joints[told.joint].id, told.value};
  } else if constexpr (std::same_as<Kind, event::Broken>) {
    return {id_json(world, told.thing), ids_json(world, told.pieces), told.gone};
  } else if constexpr (std::same_as<Kind, event::Mended>) {
    return {id_json(world, told.thing), ids_json(world, told.pieces)};
  } else if constexpr (std::same_as<Kind, event::Collided>) {
    return {id_json(world, told.thing), id_json(world, told.other), told.point, told.normal};
  } else if constexpr (std::same_as<Kind, event::PickedUp>) {
    return {id_json(world, told.thing),
            record.pickups.at(static_cast<Index>(told.thing.index)).item};
  } else if constexpr (requires { told.sensor; }) {
    const Thing& thing = record.things[told.thing.index];
    std::vector<JsonText> values{thing.id, told.other ? id_json(world, told.other) : "player",
                                 !told.other};
    if (told.sensor != no_index) {
      values.emplace_back(record.rigs[thing.body.rig].helpers[told.sensor].key);
    }
    return values;
  } else {
    return {id_json(world, told.thing)};
  }
}

}  // namespace

std::span<const EventRow> event_table() {
  static const std::vector<EventRow> rows = [] {
    std::vector<EventRow> all(std::from_range, world_events());
    all.append_range(game_events());
    return all;
  }();
  return rows;
}

JsonText event_json(const World& world, const Event& event) {
  const EventRow& row = event_table()[event.index()];
  JsonText json = JsonText::object({{"kind", row.name}});
  add_members(json, row.members,
              std::visit([&](const auto& told) { return values_of(world, told); }, event));
  return json;
}

GameEvent game_event(const World& world, const Event& event) {
  const std::string kind(event_table()[event.index()].name);
  return {kind, event_json(world, event).text(), "", event};
}

}  // namespace diorama::protocol
