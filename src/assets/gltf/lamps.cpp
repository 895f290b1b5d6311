#include <algorithm>
#include <cmath>

#include "assets/gltf/reader.h"

namespace diorama::assets::gltf {
namespace {

Lamp read_lamp(const Json& json) {
  using enum Lamp::Kind;
  const auto cone = [&](const char* key, float usual) {
    return 2 * glm::degrees(std::clamp(json["spot"][key].number(usual), 0.0F, pi / 2));
  };
  return {.kind = json.required("type").choice(
              {{"directional", sun}, {"point", point}, {"spot", spot}}, point),
          .colour = to_public(glm::clamp(json["color"].vector(vec3(1)), 0.0F, 1.0F)),
          .strength = json["intensity"].number(1, 0, 1e12F),
          .range = json["range"].number(0, 0, 1e12F),
          .inner = cone("innerConeAngle", 0),
          .outer = cone("outerConeAngle", pi / 4)};
}

/// What a file's intensities are divided by. They are either in the units of three.js, where a few
/// light a room, or in true candelas and lux, which would need a camera's exposure.
float unit_of(std::span<const Lamp> lamps, std::string_view generator) {
  constexpr float lumens_a_watt = 683;
  float excess = 1;
  for (const Lamp& lamp : lamps) {
    excess = std::max(excess, lamp.strength / (lamp.kind == Lamp::Kind::sun ? 20 : 200));
  }
  // Blender multiplies its own watts by this, unless it is told not to.
  return excess > 1 && generator.contains("Blender") ? lumens_a_watt
                                                     : std::min(excess, lumens_a_watt);
}

}  // namespace

std::vector<Lamp> read_lamps(const Json& root) {
  std::vector<Lamp> lamps;
  for (const Json& entry : root["extensions"]["KHR_lights_punctual"]["lights"].optional().items()) {
    const Json json = entry.optional();
    lamps.push_back(read_lamp(json));
    lamps.back().strength *= json && !json.unreadable() ? 1 : 0;
  }
  const float unit = unit_of(lamps, root["asset"]["generator"].optional().view());
  for (Lamp& lamp : lamps) {
    lamp.strength = std::min(lamp.strength / unit, world_reach);
    // With no range, it ends where it adds less than a grey level.
    lamp.range =
        std::clamp(lamp.range > 0 ? lamp.range : 30 * std::sqrt(lamp.strength), 1e-3F, world_reach);
  }
  return lamps;
}

}  // namespace diorama::assets::gltf
