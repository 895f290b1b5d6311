#include "hud/sprites.h"

#include <algorithm>

#include "hud/fonts.h"

namespace diorama::hud {
namespace {

// In units.
constexpr float edge_margin = 20;
constexpr float between_sprites = 8;
/// A window that is narrower than this gets smaller units.
constexpr float fewest_units_wide = 900;

/// Appends all that decides what an element looks like.
// NOLINTNEXTLINE(misc-no-recursion): items are only a few deep
void add_looks(const Element& element, std::string_view focus, std::string& key) {
  const std::array numbers{element.bar.value_or(-1), element.size, element.width, element.height};
  const std::array colours{element.colour.value_or(vec4(-1)),
                           element.background.value_or(vec4(-1))};
  key += text("{:?}{:?}{:?}{}{}{}{}{}(", element.id, element.text, element.button, element.row,
              element.id == focus, static_cast<const void*>(element.image.get()),
              text_of(bytes_of(numbers)), text_of(bytes_of(colours)));
  for (const Element& item : element.items.all()) {
    add_looks(item, focus, key);
  }
  key += ')';
}

/// From (0, 0) for the top left to (1, 1) for the bottom right.
vec2 share_of(Anchor anchor) {
  const auto [row, column] = std::div(std::to_underlying(anchor), 3);
  return vec2(column, row) / 2.0F;
}

/// Moves an area down, or up, until it is clear of the others, unless that takes it out of sight.
void make_way(Area& area, std::span<const Sprite> others, bool down, float gap, float height) {
  const Area wanted = area;
  for (size_t tries = 0; tries < others.size(); ++tries) {
    const auto met = std::ranges::find_if(others, [&](const Sprite& other) {
      return glm::all(glm::lessThan(area.corner, other.area.corner + other.area.size)) &&
             glm::all(glm::lessThan(other.area.corner, area.corner + area.size));
    });
    if (met == others.end()) {
      break;
    }
    area.corner.y = met->area.corner.y + (down ? met->area.size.y + gap : -area.size.y - gap);
  }
  area = area.corner.y < 0 || area.corner.y + area.size.y > height ? wanted : area;
}

}  // namespace

std::span<const Sprite> Sprites::lay_out(std::span<const Element> elements, glm::uvec2 pixels,
                                         std::string_view focus) {
  const vec2 window(pixels);
  const float scale = std::min(window.y / units_high, window.x / fewest_units_wide);
  const float margin = edge_margin * scale;
  const float gap = std::ceil(between_sprites * scale);
  std::map<std::string, Sprite> drawn;
  std::vector<std::pair<const Element*, Sprite>> sprites;
  std::map<Anchor, float> heights;
  for (const Element& element : elements) {
    const bool is_central = element.anchor == Anchor::centre || element.width > 0;
    const vec2 room = (window - 2 * margin) * vec2(is_central ? 1 : 0.42F, 1);
    std::string key = text("{} {} {}", pixels.x, pixels.y, std::to_underlying(element.anchor));
    add_looks(element, focus, key);
    fonts_ = fonts_ ? fonts_ : std::make_shared<Fonts>();
    const auto known = drawn_.find(key);
    drawn[key] =
        known != drawn_.end() ? known->second : draw_sprite(*fonts_, element, scale, room, focus);
    sprites.emplace_back(&element, drawn[key]);
    heights[element.anchor] += element.over ? 0 : drawn[key].area.size.y + gap;
  }
  drawn_ = std::move(drawn);

  // What is in the middle keeps its place, and labels make way for all else.
  std::ranges::stable_sort(sprites, {}, [](const auto& each) {
    return each.first->over ? 2 + int{each.first->is_dot}
                            : int{each.first->anchor != Anchor::centre};
  });
  placed_.clear();
  for (auto& [element, sprite] : sprites) {
    Area& area = sprite.area;
    const vec2 share = share_of(element->anchor);
    const vec2 stack(area.size.x, share.y == 0.5F ? heights[element->anchor] - gap : area.size.y);
    area.corner = element->over
                      ? *element->over * window - area.size * vec2(0.5F, element->is_dot ? 0.5F : 1)
                      : margin + (window - 2 * margin - stack) * share;
    area.corner = glm::round(area.corner + element->offset * scale);
    if (element->offset == vec2(0) && !element->is_dot) {
      make_way(area, placed_, !element->over && share.y < 1, gap, window.y);
    }
    placed_.push_back(std::move(sprite));
  }
  return placed_;
}

std::string Sprites::button_at(vec2 point) const {
  for (const Sprite& sprite : placed_ | std::views::reverse) {
    for (const auto& [id, area] : sprite.buttons) {
      if (area.holds(point - sprite.area.corner)) {
        return id;
      }
    }
  }
  return "";
}

void Sprites::blend_over(Picture& picture) const {
  for (const Sprite& sprite : placed_) {
    const glm::ivec2 corner(sprite.area.corner);
    const glm::ivec2 first = glm::max(corner, 0);
    const glm::ivec2 end =
        glm::min(corner + glm::ivec2(sprite.area.size), glm::ivec2(picture.width, picture.height));
    for (ptrdiff_t y = first.y; y < end.y; ++y) {
      for (ptrdiff_t x = first.x; x < end.x; ++x) {
        const uint8_t* over =
            &sprite.picture->pixels[4 * ((y - corner.y) * sprite.picture->width + x - corner.x)];
        uint8_t* under = &picture.pixels[4 * (y * picture.width + x)];
        for (int channel = 0; channel < 3; ++channel) {
          under[channel] = (over[channel] * over[3] + under[channel] * (255 - over[3]) + 127) / 255;
        }
      }
    }
  }
}

}  // namespace diorama::hud
