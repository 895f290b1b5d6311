#include "hud/element.h"

#include <algorithm>
#include <charconv>

namespace diorama::hud {
namespace {

using io::Json;

constexpr size_t most_items = 100;
constexpr size_t deepest_item = 4;
constexpr size_t longest_text = 4000;
constexpr float longest_side = 4 * units_high;

constexpr auto of_any =
    std::to_array<std::string_view>({"id", "image", "text", "bar", "button", "items", "row", "size",
                                     "width", "height", "colour", "color", "background"});
constexpr auto of_outermost =
    std::to_array<std::string_view>({"anchor", "offset", "thing", "seconds"});

std::optional<vec4> read_colour(const Json& json) {
  const std::string_view given = json.view();
  if (!json || given == "none") {
    return json ? std::optional(vec4(0)) : std::nullopt;
  }
  std::string digits;
  for (const char digit : given.substr(std::min<size_t>(1, given.size()))) {
    digits.append(given.size() <= 5 ? 2 : 1, digit);
  }
  digits += digits.size() == 6 ? "ff" : "";
  uint32_t value = 0;
  const char* const end = digits.data() + digits.size();
  json.expect(given.starts_with('#') && digits.size() == 8 &&
                  std::from_chars(digits.data(), end, value, 16).ptr == end,
              R"(needs a colour such as "#fc3", "#ffcc33" or "#00000080", or "none")");
  return vec4(value >> 24, value >> 16 & 255, value >> 8 & 255, value & 255) / 255.0F;
}

/// A score is often given as a number.
std::string read_words(const Json& json) {
  const bool is_plain = json && !json.is_string() && !json.is_list() && !json.is_object();
  std::string words = is_plain ? json.raw() : json.string();
  json.expect(words.size() <= longest_text, "is longer than {} bytes", longest_text);
  return words;
}

struct ElementReader {
  // NOLINTNEXTLINE(misc-no-recursion): `depth` ends it
  Element read(const Json& json, const Element& outer, size_t depth) {
    for (const auto& [name, value] : json.members()) {
      value.expect(std::ranges::contains(of_any, name) ||
                       (depth == 0 && std::ranges::contains(of_outermost, name)),
                   depth == 0 ? "is not a member of a HUD element" : "is not a member of an item");
    }
    Element element{.id = depth == 0 ? outer.id : json["id"].string(),
                    .text = read_words(json["text"]),
                    .button = read_words(json["button"]),
                    .row = json["row"].boolean(json["image"] && json["text"]),
                    .size = json["size"].number(outer.size, 4, units_high),
                    .width = json["width"].number(0, 0, longest_side),
                    .height = json["height"].number(0, 0, longest_side),
                    .colour = read_colour(json[json["color"] ? "color" : "colour"]),
                    .background = read_colour(json["background"])};
    element.colour = element.colour ? element.colour : outer.colour;
    element.id = element.id.empty() ? element.button : element.id;
    if (json["bar"]) {
      element.bar = std::clamp(json["bar"].number(), 0.0F, 1.0F);
    }
    if (const Json image = json["image"]) {
      const auto picture = read_image(image.name());
      image.expect(picture.has_value(), picture ? "" : picture.error().text());
      element.image = picture.value_or(nullptr);
    }
    for (const Json& item : json["items"].items()) {
      if (!item.expect(depth < deepest_item && ++items <= most_items,
                       "is too much: an element holds {} items, {} deep", most_items,
                       deepest_item)) {
        break;
      }
      element.items.push_back(read(item, element, depth + 1));
    }
    return element;
  }

  const ReadImage& read_image;
  size_t items = 0;
};

}  // namespace

Items::Items(std::initializer_list<Element> items)
    : list_(std::make_shared<std::vector<Element>>(items)) {}

void Items::push_back(Element item) {
  if (list_.use_count() != 1) {
    list_ = std::make_shared<std::vector<Element>>(std::from_range, all());
  }
  list_->push_back(std::move(item));
}

std::span<const Element> Items::all() const {
  return list_ ? *list_ : std::span<const Element>();
}

Element read_element(const Json& json, const std::string& id, const ReadImage& read_image) {
  using enum Anchor;
  Element element = ElementReader{read_image}.read(json, {.id = id}, 0);
  std::vector<std::string> buttons;
  list_buttons(element, buttons);
  element.anchor = json["anchor"].choice({{"top-left", top_left},
                                          {"top", top},
                                          {"top-right", top_right},
                                          {"left", left},
                                          {"centre", centre},
                                          {"center", centre},
                                          {"right", right},
                                          {"bottom-left", bottom_left},
                                          {"bottom", bottom},
                                          {"bottom-right", bottom_right}},
                                         buttons.empty() ? top_left : centre);
  std::array<float, 2> offset{};
  json["offset"].numbers(offset);
  element.offset = glm::clamp(vec2(offset[0], offset[1]), -longest_side, longest_side);
  element.thing = json["thing"].string();
  return element;
}

// NOLINTNEXTLINE(misc-no-recursion): items are only a few deep
void list_buttons(const Element& element, std::vector<std::string>& ids) {
  if (!element.button.empty()) {
    ids.push_back(element.id);
  }
  for (const Element& item : element.items.all()) {
    list_buttons(item, ids);
  }
}

}  // namespace diorama::hud
