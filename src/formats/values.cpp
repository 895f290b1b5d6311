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

}  // namespace diorama::formats
