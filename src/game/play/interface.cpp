#include "game/play/interface.h"

#include <algorithm>

#include "game/play/aim.h"
#include "scene/rules.h"

namespace diorama::engine {
namespace {

using io::JsonText;

constexpr float degrees_per_pixel = 0.12F;
constexpr float usual_notice_seconds = 3;
constexpr size_t most_elements = 200;

}  // namespace

bool Interface::is_built_in(std::string_view action) const {
  return !all_replaced && !replaced.contains(action) && (developer || action != "reset");
}

void Interface::report(const Result<>& outcome) {
  if (!outcome) {
    tell(outcome.error().text());
  }
}

void Interface::tell(const std::string& line) {
  notice_ = printable(line);
  notice_seconds_ = usual_notice_seconds;
}

std::vector<std::string> Interface::buttons() const {
  std::vector<std::string> ids;
  if (menu) {
    list_buttons(*menu, ids);
    return ids;
  }
  for (const Shown& shown : elements) {
    list_buttons(shown.element, ids);
  }
  return ids;
}

std::string Interface::focused() const {
  const std::vector<std::string> ids = buttons();
  return ids.empty() || std::ranges::contains(ids, focus) ? focus : ids.front();
}

Result<> Interface::press(const std::string& button) {
  if (!std::ranges::contains(buttons(), button)) {
    return fail("no button \"{}\" is showing", button);
  }
  focus = button;
  menu ? on_menu(button) : post("button", JsonText::object({{"id", button}}));
  return {};
}

void Interface::choose(const std::string& action) {
  const std::vector<std::string> ids = buttons();
  if (ids.empty()) {
    return;
  }
  const size_t at = std::ranges::find(ids, focused()) - ids.begin();
  if (action == "accept") {
    report(press(ids[at]));
  } else if (action == "next" || action == "previous") {
    focus = ids[(at + (action == "next" ? 1 : ids.size() - 1)) % ids.size()];
  }
}

std::optional<RayHit> Interface::pointed_at(const World& world) const {
  return hit_at(world, pointer_is_free ? pointer : vec2(0.5F), aspect);
}

void Interface::act(World& world, const std::string& action) {
  const bool aims = action == "use" || action == "push" || action == "carry";
  const std::optional<RayHit> hit = aims ? pointed_at(world) : std::nullopt;
  const std::optional<ThingId> pointed = hit ? hit->thing : std::nullopt;
  const std::optional<ThingId> in_view =
      aims && !pointer_is_free ? thing_in_view(world) : std::nullopt;
  if (const std::optional<ThingId> clicked = in_view ? in_view : pointed; action == "push") {
    post("clicked",
         JsonText::object(
             {{"thing", clicked ? world.description().things[clicked->index].id : JsonText()},
              {"point", hit ? hit->point : JsonText()}}));
  }
  // With a free pointer, a click is the game's to answer.
  if (is_built_in(action) && !(pointer_is_free && action == "push")) {
    report(controls.press(world, action, aims && pointer_is_free ? thing_in_view(world) : in_view));
  }
}

void Interface::take(World& world, std::span<const Actions::Change> changes) {
  // One key may be both `accept` and `jump`, and only one of those is meant.
  const bool was_playing = is_playing();
  const bool in_menu = menu.has_value();
  for (const auto& [action, down] : changes) {
    if (!in_menu || !down) {
      post("action", JsonText::object({{"action", action}, {"down", down}}));
    }
    if (down && action == "menu") {
      replaced.contains(action) ? void() : on_menu("");
    } else if (down) {
      was_playing ? act(world, action) : choose(action);
    }
  }
}

void Interface::move_mouse(World& world, vec2 motion) {
  const vec2 degrees =
      motion * degrees_per_pixel * settings.mouse_speed * vec2(1, settings.invert_mouse ? -1 : 1);
  if (is_playing()) {
    turned += degrees;
    report(is_built_in("look") ? controls.turn(world, degrees) : Result<>());
  }
}

void Interface::step(World& world, float seconds) {
  const bool plays = actions.is_any_held() && is_playing();
  const auto value = [&](std::string_view action) {
    const bool looks = action.starts_with("look");
    return plays && is_built_in(action) && (!looks || is_built_in("look")) ? actions.value(action)
                                                                           : 0;
  };
  report(plays || !controls.is_at_rest() ? controls.hold(world, value, seconds) : Result<>());
  notice_seconds_ -= seconds;
  for (Shown& shown : elements) {
    shown.steps_left -= shown.steps_left == 1 ? 2 : int{shown.steps_left > 0};
  }
  std::erase_if(elements, [](const Shown& shown) { return shown.steps_left < 0; });
}

void Interface::end_step() {
  actions.end_step();
  turned = {};
}

Result<> Interface::show(const std::string& id, const io::Json& json, const Problems& problems,
                         Media& media) {
  constexpr float longest = 86'400;
  const float seconds = json["seconds"].positive(0, longest);
  Shown shown{hud::read_element(json, id, std::bind_front(&Media::picture, &media)), json.raw(),
              static_cast<int>(std::ceil(seconds / scene::step_seconds))};
  DIORAMA_TRY(problems.status());
  const auto same =
      std::ranges::find(elements, id, [](const Shown& each) { return each.element.id; });
  if (same != elements.end()) {
    *same = std::move(shown);
  } else if (elements.size() < most_elements) {
    elements.push_back(std::move(shown));
  } else {
    return fail("the HUD holds {} elements at most: remove some", most_elements);
  }
  return {};
}

void Interface::remove(const std::optional<std::string>& id) {
  std::erase_if(elements, [&](const Shown& each) { return !id || each.element.id == id; });
}

JsonText Interface::saved() const {
  const auto json_of = [](const Shown& shown) {
    return JsonText::object({{"id", shown.element.id},
                             {"element", JsonText::raw(shown.json)},
                             {"stepsLeft", shown.steps_left}});
  };
  return JsonText::object({{"hud", JsonText::list_of(elements, json_of)},
                           {"paused", paused},
                           {"builtIn", !all_replaced},
                           {"replace", JsonText::list_of(replaced)},
                           {"freePointer", pointer_is_free},
                           {"moving", controls.moving}});
}

void Interface::restore(const io::Json& saved, Problems& problems, Media& media) {
  elements.clear();
  for (const io::Json& shown : saved["hud"].items()) {
    if (const Result<> set = show(shown["id"].string(), shown["element"], Problems(), media); set) {
      elements.back().steps_left = static_cast<int>(shown["stepsLeft"].whole(0, INT_MAX));
    } else {
      problems.add(set.error());
    }
  }
  paused = saved["paused"].boolean();
  all_replaced = !saved["builtIn"].boolean(true);
  replaced.clear();
  for (const io::Json& action : saved["replace"].items()) {
    replaced.insert(action.string());
  }
  pointer_is_free = saved["freePointer"].boolean();
  controls.moving = saved["moving"].boolean();
}

std::string Interface::prompt(const World& world) const {
  const PlayerStatus player = world.player();
  const auto offer = [&](std::string_view action, std::string_view what) {
    const std::string key = is_built_in(action) && !what.empty() ? actions.key_for(action) : "";
    return key.empty() ? "" : text("     {}: {}", key, what);
  };
  if (player.riding) {
    return text("{:.0f} km/h", 3.6F * glm::length(to_glm(player.velocity)));
  }
  if (player.holding) {
    return world.description().things[player.holding->index].label + offer("carry", "put down") +
           offer("push", "throw");
  }
  const std::optional<ThingId> thing =
      world.description().spawn ? thing_in_view(world) : std::nullopt;
  if (!thing || !world.description().things[thing->index].loose) {
    return "";
  }
  const Thing& record = world.description().things[thing->index];
  return record.label +
         offer("use", use_of(world.description(), static_cast<Index>(thing->index))) +
         offer("carry", scene::can_be_carried(record) ? "pick up" : "");
}

std::vector<hud::Element> Interface::over(const World& world, const RenderOptions& view) const {
  using enum hud::Anchor;
  std::vector<hud::Element> all;
  if (menu) {
    return {*menu};
  }
  if (!fault.empty()) {
    all.push_back({.text = fault,
                   .size = 20,
                   .width = 860,
                   .background = vec4(0.5F, 0.07F, 0.05F, 0.92F),
                   .anchor = bottom});
  }
  for (const Shown& shown : elements) {
    hud::Element element = shown.element;
    const Result<ThingId> thing =
        element.thing.empty() ? fail("is no label") : world.thing(element.thing);
    element.over = thing ? place_in_picture(world, *thing, view) : std::nullopt;
    if (element.over || element.thing.empty()) {
      all.push_back(std::move(element));
    }
  }
  if (const std::vector<std::string> items = world.inventory(); !items.empty()) {
    all.push_back(
        {.text = std::string(std::from_range, items | std::views::join_with('\n')), .size = 20});
  }
  if (const std::string line = is_playing() && !all_replaced ? prompt(world) : ""; !line.empty()) {
    all.push_back({.text = line, .size = 21, .anchor = bottom});
  }
  if (notice_seconds_ > 0) {
    all.push_back({.text = notice_, .anchor = top});
  }
  return all;
}

}  // namespace diorama::engine
