#include "game/play/menu.h"

#include <algorithm>
#include <charconv>
#include <chrono>

namespace diorama::engine {
namespace {

constexpr size_t most_slots_listed = 6;
/// Pressing a setting takes it to the next of its values.
constexpr std::array volumes{0.0F, 0.25F, 0.5F, 0.75F, 1.0F};
constexpr std::array mouse_speeds{0.5F, 0.75F, 1.0F, 1.5F, 2.0F};

hud::Element button_of(std::string id, std::string label) {
  return {.id = std::move(id), .button = std::move(label), .size = 26};
}

std::string label_of(const UserData::Slot& slot) {
  using std::chrono::system_clock;
  const std::time_t seconds =
      system_clock::to_time_t(std::chrono::time_point_cast<system_clock::duration>(
          std::chrono::file_clock::to_sys(slot.saved_at)));
  std::tm local{};
  std::array<char, 40> when{};
  std::strftime(when.data(), when.size(), "%d %b, %H:%M", localtime_r(&seconds, &local));
  return text("{}  ·  {}", slot.name, when.data());
}

float after(std::span<const float> values, float value) {
  const auto next = std::ranges::upper_bound(values, value);
  return next != values.end() ? *next : values.front();
}

}  // namespace

void Menu::recall_settings() {
  const auto number = [&](const char* name, float most) {
    const std::string json = data_.settings.get(name);
    float value = 1;
    std::from_chars(json.data(), json.data() + json.size(), value);
    return std::clamp(value, 0.0F, most);
  };
  interface_.settings = {number("volume", 1), number("mouseSpeed", 10),
                         data_.settings.get("invertMouse") == "true",
                         data_.settings.get("fullscreen") == "true"};
}

void Menu::change(const std::string& setting) {
  Settings& now = interface_.settings;
  io::JsonText value;
  if (setting == "volume") {
    value = now.volume = after(volumes, now.volume);
  } else if (setting == "mouseSpeed") {
    value = now.mouse_speed = after(mouse_speeds, now.mouse_speed);
  } else {
    bool& flag = setting == "fullscreen" ? now.fullscreen : now.invert_mouse;
    value = flag = !flag;
  }
  const Result<> stored = data_.settings.set(setting, value.text());
  show(Page::settings, stored ? "" : stored.error().text());
}

std::vector<hud::Element> Menu::buttons_of(Page page) const {
  std::vector<hud::Element> buttons;
  const std::vector<UserData::Slot> slots = data_.slots();
  if (page == Page::main) {
    buttons = {button_of("resume", "Resume"), button_of("save", "Save"), button_of("load", "Load"),
               button_of("settings", "Settings"), button_of("quit", "Quit")};
    buttons.erase(buttons.begin() + 1, buttons.begin() + (can_save ? 1 : 3));
    return buttons;
  }
  if (page == Page::save) {
    for (const std::string name : {"slot 1", "slot 2", "slot 3"}) {
      const auto taken = std::ranges::find(slots, name, &UserData::Slot::name);
      buttons.push_back(
          button_of("save/" + name, taken != slots.end() ? label_of(*taken) : name + "  ·  empty"));
    }
  } else if (page == Page::load) {
    for (const UserData::Slot& slot : slots | std::views::take(most_slots_listed)) {
      buttons.push_back(button_of("load/" + slot.name, label_of(slot)));
    }
    if (slots.empty()) {
      buttons.push_back({.text = "No game has been saved yet."});
    }
  } else {
    const Settings& now = interface_.settings;
    const auto said = [](bool on) { return on ? "on" : "off"; };
    buttons = {button_of("volume", text("Volume: {:.0f}%", 100 * now.volume)),
               button_of("mouseSpeed", text("Mouse speed: {:.0f}%", 100 * now.mouse_speed)),
               button_of("invertMouse", text("Invert the mouse: {}", said(now.invert_mouse))),
               button_of("fullscreen", text("Full screen: {}", said(now.fullscreen)))};
  }
  buttons.push_back(button_of("back", "Back"));
  return buttons;
}

void Menu::show(Page page, std::string line) {
  if (std::exchange(page_, page) != page) {
    interface_.focus = "";
  }
  if (page == Page::none) {
    interface_.menu = std::nullopt;
    return;
  }
  const std::array<std::string, 5> headings{"", title.empty() ? "Paused" : title, "Save", "Load",
                                            "Settings"};
  hud::Element panel{.items = {{.text = headings.at(std::to_underlying(page)), .size = 38}},
                     .width = 480,
                     .background = vec4(0.09F, 0.07F, 0.06F, 0.88F),
                     .anchor = hud::Anchor::centre};
  for (hud::Element& button : buttons_of(page)) {
    panel.items.push_back(std::move(button));
  }
  if (!line.empty()) {
    panel.items.push_back({.text = std::move(line), .size = 20});
  }
  interface_.menu = std::move(panel);
}

void Menu::report(std::string line) {
  show(Page::main, std::move(line));
}

Menu::Wish Menu::press(const std::string& button) {
  using enum Wish::Kind;
  if (const size_t slash = button.find('/'); slash != std::string::npos) {
    return {button.starts_with("save") ? save : load, button.substr(slash + 1)};
  }
  if (button == "quit") {
    return {quit};
  }
  if (button.empty() || button == "back" || button == "resume") {
    recall_settings();
    show(page_ == Page::main ? Page::none : Page::main);
  } else if (button == "settings") {
    show(Page::settings);
  } else if (page_ == Page::main) {
    show(button == "save" ? Page::save : Page::load);
  } else {
    change(button);
  }
  return {};
}

}  // namespace diorama::engine
