#pragma once

#include <diorama/world.h>

#include "render/view.h"

namespace diorama::hosts {

/// The editor's camera, which flies.
struct Flight {
  [[nodiscard]] vec3 ahead() const;
  [[nodiscard]] Camera camera() const { return {to_public(eye), to_public(eye + ahead())}; }
  /// In degrees, right and up.
  void turn(vec2 degrees);
  /// In metres: right, up and ahead.
  void move(vec3 way);

  vec3 eye{0};
  float heading = 0;
  float pitch = -15;
};

/// What a pixel shows.
struct Sighting {
  vec3 point;
  Index thing = no_index;
};

/// Goes between the window's pixels and the world.
struct Lens : render::View {
  using View::View;

  /// A unit vector from the eye.
  [[nodiscard]] vec3 way_through(vec2 pixel) const;
  /// Nothing for a point behind the eye.
  [[nodiscard]] std::optional<vec2> pixel_of(vec3 point) const;
  /// Where a pixel's ray meets the level at this height, if that is in sight.
  [[nodiscard]] std::optional<vec3> on_level(vec2 pixel, float level) const;
  /// How far along a line a pixel's ray comes nearest to it.
  [[nodiscard]] float along(vec2 pixel, vec3 from, vec3 axis) const;
  /// It goes by the picture, which is finer than the collision.
  [[nodiscard]] std::optional<Sighting> sight(World& world, vec2 pixel) const;
};

}  // namespace diorama::hosts
