#include "formats/values.h"

namespace diorama::formats {

std::vector<io::Json> entities_in(const io::Json& list) {
  std::vector<io::Json> entries = list.items();
  return fits_entities(list, entries.size()) ? std::move(entries) : std::vector<io::Json>();
}

bool fits_entities(const io::Json& cause, size_t count) {
  constexpr size_t most_entities = 1'000'000;
  if (count > most_entities) {
    cause.strict().fail(
        text("brings the world to more than the limit of {} entities", most_entities));
  }
  return count <= most_entities;
}

std::optional<Box> read_box(const io::Json& json) {
  if (!json) {
    return std::nullopt;
  }
  const Bounds box{json.required("min").vector(), json.required("max").vector()};
  if (json["min"] && json["max"] && glm::any(glm::greaterThan(box.min, box.max))) {
    json["max"].fail("cannot be less than min along any axis");
  }
  return to_public(box);
}

Effects read_effects(const io::Json& json, Vec3 tint) {
  return {tint, json["exposure"].number(1, 0, 100), json["saturation"].number(1, 0, 10),
          json["contrast"].number(1, 0, 10), json["vignette"].number(0, 0, 1)};
}

Lamp read_lamp(const io::Json& json, Index thing, Vec3 colour, float strength) {
  using enum Lamp::Kind;
  const float outer = json["outerAngle"].number(45, 1, 179);
  return {.thing = thing,
          .kind = json["kind"].choice<Lamp::Kind>({{"sun", sun}, {"point", point}, {"spot", spot}},
                                                  point),
          .colour = colour,
          .strength = strength,
          .range = json["range"].positive(10),
          .inner = std::min(outer, json["innerAngle"].number(30, 0, 179)),
          .outer = outer};
}

SoundDefinition read_sound_settings(const io::Json& json) {
  return {.volume = json["volume"].number(1, 0, 1),
          .pitch = json["pitch"].number(1, 0.1F, 10),
          .spatial = json["spatial"].boolean(true),
          .full_within = json["minDistance"].positive(2),
          .reach = json["maxDistance"].positive(60),
          .bus = json["bus"].choice<Bus>(
              {{"effects", Bus::effects}, {"ambience", Bus::ambience}, {"music", Bus::music}},
              Bus::effects)};
}

}  // namespace diorama::formats
