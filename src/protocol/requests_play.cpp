// The requests about what a player does, sees and hears, and about saved games.

#include "game/play/aim.h"
#include "game/session.h"
#include "protocol/request.h"

namespace diorama::protocol {
namespace {

using io::Json;
using io::JsonText;

Result<> give_input(Request& request, const std::string& action, bool down, const Json& given) {
  const float value = given.number(down ? 1 : 0, 0, 1);
  DIORAMA_TRY(request.valid());
  engine::Interface& interface = request.game->interface;
  interface.take(request.world, DIORAMA_TRY(interface.actions.ask(action, down ? value : 0)));
  return {};
}

Result<> bind_action(Request& request, const Json& action) {
  using enum window::Control::Kind;
  const std::string name = action.name();
  std::vector<window::Control> controls;
  for (const auto& [list, kind, example] :
       {std::tuple{"keys", key, R"(a key, such as "G", "Space" or "F2")"},
        {"mouse", mouse, R"("left", "middle" or "right")"},
        {"buttons", button, R"(a gamepad's, such as "north" or "dpad-up")"}}) {
    for (const Json& item : request.json[list].items()) {
      const std::optional<window::Control> control = window::control_named(kind, item.view());
      item.expect(control.has_value(), "needs the name of {}", example);
      controls.push_back(control.value_or(window::Control()));
    }
  }
  DIORAMA_TRY(request.valid());
  return request.game->interface.actions.bind(name, std::move(controls));
}

Result<> list_actions(Request& request) {
  const engine::Interface& interface = request.game->interface;
  JsonText values = JsonText::object();
  for (const auto& [name, value] : interface.actions.values()) {
    values.add(name, value);
  }
  return request.reply({values, JsonText::list({interface.turned.x, interface.turned.y})});
}

Result<> set_controls(Request& request, std::optional<bool> built_in, const Json& replace,
                      std::optional<bool> free_pointer) {
  engine::Interface& interface = request.game->interface;
  decltype(interface.replaced) replaced;
  for (const Json& action : replace.items()) {
    action.expect(action.view() == "look" || interface.actions.has(action.view()), "is no action");
    replaced.insert(action.string());
  }
  DIORAMA_TRY(request.valid());
  interface.replaced = replace ? replaced : interface.replaced;
  interface.all_replaced = !built_in.value_or(!interface.all_replaced);
  interface.pointer_is_free = free_pointer.value_or(interface.pointer_is_free);
  return {};
}

Result<> point_at(Request& request, const Json& x, const Json& y) {
  const vec2 point(x.number(0, 0, 1), y.number(0, 0, 1));
  DIORAMA_TRY(request.valid());
  request.game->interface.pointer = point;
  return {};
}

Result<> aim(Request& request) {
  const engine::Interface& interface = request.game->interface;
  const World& world = request.world;
  return request.reply({json_of(world, interface.pointed_at(world)),
                        id_json(world, engine::thing_in_view(world)),
                        JsonText::list({interface.pointer.x, interface.pointer.y})});
}

Result<> list_hud(Request& request) {
  const engine::Interface& interface = request.game->interface;
  JsonText elements = JsonText::object();
  for (const engine::Interface::Shown& shown : interface.elements) {
    elements.add(shown.element.id, JsonText::raw(shown.json));
  }
  const std::vector<std::string> buttons = interface.buttons();
  return request.reply({elements, JsonText::list_of(buttons),
                        buttons.empty() ? JsonText() : interface.focused(),
                        interface.menu.has_value()});
}

Result<> set_element(Request& request, const Json& id, const Json& element) {
  return request.game->interface.show(id.name(), element, request.problems, request.game->media);
}

Result<> remove_element(Request& request, const std::optional<std::string>& id) {
  request.game->interface.remove(id);
  return {};
}

Result<> press_button(Request& request, const std::string& id) {
  return request.game->interface.press(id);
}

Result<> play_sound(Request& request) {
  request.read<Who>(request.json["thing"]);
  return request.reply(
      request.game->sounds.play(request.json, request.problems, request.game->media));
}

Result<> stop_sound(Request& request, const Json& sound, const Json& fade) {
  const std::optional<size_t> number = sound ? std::optional(sound.whole()) : std::nullopt;
  const float seconds = fade.number(0, 0, 3600);
  sound.expect(number > 0 && number <= request.game->sounds.last_number(),
               "is the number of no sound");
  DIORAMA_TRY(request.valid());
  request.game->sounds.stop(number, seconds);
  return {};
}

Result<> set_pause(Request& request, bool on) {
  request.game->set_paused(on);
  return {};
}

Result<> quit_game(Request& request) {
  request.game->quit();
  return {};
}

/// A script's own state cannot be saved or replaced in the middle of its call.
template <Result<> (engine::Session::*Work)(std::string_view)>
Result<> with_slot(Request& request, const std::string& slot) {
  const auto work = [game = request.game, slot] { return (game->*Work)(slot); };
  if (!request.from_script) {
    return work();
  }
  request.game->defer(work);
  return {};
}

Result<> list_saves(Request& request) {
  return request.reply({JsonText::list_of(request.game->data.slots(),
                                          [](const auto& slot) { return JsonText(slot.name); })});
}

void warn_of_storage(const Request& request) {
  if (const auto trouble = std::exchange(request.game->data.storage.trouble, {})) {
    engine::warn(request.world, *trouble);
  }
}

Result<> store_value(Request& request, const std::string& key, const Json& value) {
  Result<> outcome = request.game->data.storage.set(key, value ? value.raw() : "null");
  warn_of_storage(request);
  return outcome;
}

Result<> stored_value(Request& request, const std::string& key) {
  const std::string json = request.game->data.storage.get(key);
  warn_of_storage(request);
  return request.reply({JsonText::raw(json)});
}

Result<> keep_levels(Request& request, bool on) {
  request.game->keeps_levels = on;
  return {};
}

}  // namespace

Section player_requests() {
  static constexpr Type names = type::list(type::string);
  const Member action{"action", type::string, "The action's name."};
  std::vector rows{
      Row("input", calls<give_input>, "Holds an action down or lets it go, as its key would.",
          {action,
           {"down", type::boolean, "With false, it is let go."},
           {"value", type::number, "How far it is down, from 0 to 1, as a stick is.", optional}}),
      Row("bind", calls<bind_action>, "Makes an action, or gives one other controls.",
          {action,
           {"keys", names, "Keys, by their places on a US keyboard.", optional},
           {"mouse", names, "Buttons of the mouse: `left`, `middle` or `right`.", optional},
           {"buttons", names, "Buttons of a gamepad, and directions of its sticks.", optional}}),
      Row("actions", list_actions, "Says what the player is holding down.", {},
          {{"actions", type::object("ActionValues"), "The value of each action that is above 0."},
           {"turned", type::list(type::number),
            "The degrees right and up that the mouse has moved in this step."}}),
      Row("controls", calls<set_controls>, "Hands the built-in controls over to game code.",
          {{"builtIn", type::boolean, "With false, all actions but `menu` only raise events.",
            optional},
           {"replace", names, "The actions that only raise events. `look` is the mouse.", optional},
           {"freePointer", type::boolean, "Shows a pointer, with which things are clicked.",
            optional}}),
      Row("point", calls<point_at>, "Moves a free pointer, as the mouse would.",
          {{"x", type::number, "From 0 at the left of the picture to 1 at its right."},
           {"y", type::number, "From 0 at its top to 1 at its bottom."}}),
      Row("aim", aim, "Says what is under the crosshair, or under a free pointer.", {},
          {{"hit", type::object("RayHit"), "The first solid surface there, however far.", nullable},
           {"thing", type::thing_id, "The thing within reach that `use` would act on.", nullable},
           {"pointer", type::list(type::number), "Where the pointer is, as `point` takes it."}}),
      Row("hud", list_hud, "Lists what the HUD shows.", {},
          {{"hud", type::object("HudElements"), "Each element by its id, as it was set."},
           {"buttons", names, "The ids of the buttons that can be pressed now."},
           {"focus", type::string, "The one that the action `accept` would press.", nullable},
           {"menu", type::boolean, "Whether the menu is open. The buttons are then its own."}}),
      Row("hud.set", calls<set_element>, "Shows an element of the HUD, or replaces one.",
          {{"id", type::string, "The element's id."},
           {"element", type::object("HudElement"), "What it shows, and where."}}),
      Row("hud.remove", calls<remove_element>, "Takes an element off the HUD.",
          {{"id", type::string, "The element's id. Without it, all are removed.", optional}}),
      Row("hud.press", calls<press_button>,
          "Presses a button of the HUD or the menu, as a click would.",
          {{"id", type::string, "The button's id."}}),
      Row("sound", play_sound, "Plays a sound. With no thing or position it is flat, as music is.",
          {{"asset", type::string,
            "A file of the package, as `ctx.url` gives it, or an asset's id."},
           {"thing", type::thing_id, "The thing that it comes from and moves with.", optional},
           {"position", type::vector, "The point that it comes from.", optional},
           {"volume", type::number, "From 0 to 1.", optional, 1},
           {"loop", type::boolean, "Whether it repeats until it is stopped.", optional, false},
           {"pitch", type::number, "A factor on its speed, from 0.1 to 10.", optional, 1},
           {"fade", type::number, "The seconds over which it fades in.", optional, 0}},
          {{"sound", type::whole, "Its number, for `stopSound`."}}),
      Row("stopSound", calls<stop_sound>, "Stops a sound that `sound` has started.",
          {{"sound", type::whole, "Its number. Without it, all are stopped.", optional},
           {"fade", type::number, "The seconds over which it fades out.", optional, 0}})};
  return {"Input, the HUD and sound", std::move(rows), true};
}

Section saved_game_requests() {
  const Member key{"key", type::string, "The value's name."};
  std::vector rows{
      Row("pause", calls<set_pause>, "Stops the world and its timers. Code still hears of input.",
          {{"on", type::boolean, "With false, the game goes on.", optional, true}}),
      Row("quit", quit_game, "Closes the window, and raises a `quit` event."),
      Row("saveGame", calls<with_slot<&engine::Session::save_slot>>,
          "Saves the game in the user's data folder. For a script, that happens after its call.",
          {{"slot", type::string, "The name to save it under."}}),
      Row("loadGame", calls<with_slot<&engine::Session::load_slot>>,
          "Opens a saved game. For a script, that happens after its call.",
          {{"slot", type::string, "Its name. The default is the newest.", optional}}),
      Row("savedGames", list_saves, "Lists the saved games.", {},
          {{"slots", type::list(type::string), "Their names, the newest first."}}),
      Row("store", calls<store_value>,
          "Keeps a value in the user's data folder, apart from any save.",
          {key, {"value", type::any, "The value. Without it, the old one is removed.", optional}}),
      Row("stored", calls<stored_value>, "Reads a value that `store` has kept.", {key},
          {{"value", type::any, "The value, or null."}}),
      Row("keepLevels", calls<keep_levels>, "Has each level stay as the player has left it.",
          {{"on", type::boolean, "With false, levels start afresh.", optional, true}})};
  return {"Pausing and saving a game", std::move(rows), true};
}

}  // namespace diorama::protocol
