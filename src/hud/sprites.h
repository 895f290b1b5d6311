#pragma once

#include <map>

#include "hud/element.h"

namespace diorama::hud {

class Fonts;

/// A rectangle of pixels.
struct Area {
  vec2 corner{0};
  vec2 size{0};

  [[nodiscard]] bool holds(vec2 point) const {
    return glm::clamp(point, corner, corner + size) == point;
  }
};

/// An element as it is drawn.
struct Sprite {
  std::shared_ptr<const Picture> picture;  ///< The same one, for as long as it looks the same.
  Area area;
  std::vector<std::pair<std::string, Area>> buttons;  ///< From the sprite's corner.
};

/// `scale` is the pixels of a unit, and `room` is what the sprite has to fit in. The button whose
/// id is `focus` stands out.
Sprite draw_sprite(const Fonts& fonts, const Element& element, float scale, vec2 room,
                   std::string_view focus);

/// Turns elements into sprites, and places those so that none covers another.
class Sprites {
 public:
  /// They are in the order of drawing, and last until the next call.
  std::span<const Sprite> lay_out(std::span<const Element> elements, glm::uvec2 pixels,
                                  std::string_view focus);
  /// The id of the button of the last layout that is at a point, or nothing.
  [[nodiscard]] std::string button_at(vec2 point) const;
  /// Draws the last layout over a picture of its size.
  void blend_over(Picture& picture) const;

 private:
  std::shared_ptr<const Fonts> fonts_;  ///< Null until they are needed.
  std::map<std::string, Sprite> drawn_;
  std::vector<Sprite> placed_;
};

}  // namespace diorama::hud
