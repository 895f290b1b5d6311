#include "formats/blitz/reader.h"

namespace diorama::formats::blitz {

vec3 read_bytes(const Json& json, vec3 fallback) {
  const vec3 bytes = json.vector(fallback);
  const bool fits = glm::clamp(bytes, 0.0F, 255.0F) == bytes;
  return json.expect(fits, "needs three numbers from 0 to 255") ? bytes : fallback;
}

Vec3 read_colour(const Json& json, Vec3 fallback) {
  const vec3 display = read_bytes(json, vec3(0)) / 255.0F;
  return json ? to_public(srgb_to_linear(display)) : fallback;
}

Bounds summary_bounds(const Bounds& bounds) {
  return bounds.empty() ? Bounds{vec3(0), vec3(0)}
                        : Bounds{from_blitz(vec3(bounds.min.x, bounds.min.y, bounds.max.z)),
                                 from_blitz(vec3(bounds.max.x, bounds.max.y, bounds.min.z))};
}

std::optional<Box> read_bounds(const Json& json) {
  std::array<float, 6> numbers{};
  if (!json.numbers(numbers)) {
    return std::nullopt;
  }
  const Bounds box{{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}};
  if (glm::any(glm::greaterThan(box.min, box.max)) || !within_reach(box.min) ||
      !within_reach(box.max)) {
    json.fail("needs the low corner and then the high one, within a million of the origin");
    return std::nullopt;
  }
  // The change of frame is its own inverse.
  return to_public(summary_bounds(box));
}

bool is_tag(std::string_view word) {
  return !word.empty() && lower_case(word).find_first_not_of(
                              "abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
}

Body::Shape read_method(const Json& json) {
  using enum Body::Shape;
  return json.choice({{"sphere", sphere}, {"polygon", mesh}, {"box", box}}, mesh);
}

}  // namespace diorama::formats::blitz
