#pragma once

#include <array>

#include "physics/shape.h"

namespace diorama::samples {

/// A soft round light: a window, a lamp, or the glow off a sunlit floor.
struct BakedLamp {
  vec3 position;
  float radius;
  vec3 light;      ///< At a metre.
  vec3 facing{0};  ///< Zero for one that shines all round.
};

/// Light is linear, and is what a white matt surface shows when it faces the source.
struct Lighting {
  vec3 sun_direction;  ///< Where its light travels.
  vec3 sunlight;
  vec3 from_above;  ///< Ambient light, before anything shuts it out.
  vec3 from_below;
  float occlusion_reach;  ///< Metres: what is farther off shuts out no ambient light.
  std::vector<BakedLamp> lamps;
};

/// Works out the light that reaches points of a place. Any thread may ask it.
struct Baker {
  /// Whether something lies between `from` and `from + ray`.
  [[nodiscard]] bool is_blocked(vec3 from, vec3 ray) const;
  /// The share of the sun that is seen from along `position` ± `spread` / 2.
  [[nodiscard]] float sun_share(vec3 position, vec3 spread, int rays) const;
  /// All but the sun's own light. It changes slowly over a surface.
  [[nodiscard]] vec3 soft_light(vec3 position, vec3 normal) const;
  /// That soft light as the nine terms of a world package's `light.ambient`.
  [[nodiscard]] std::array<vec3, 9> probe(vec3 position) const;
  [[nodiscard]] vec3 lamp_light(const BakedLamp& lamp, vec3 position, vec3 normal,
                                float turns) const;

  Lighting lighting;
  physics::Shape shadow_casters;
};

/// Linear light as display values, with highlights bent towards white instead of cut off.
vec3 to_display(vec3 light);

}  // namespace diorama::samples
