#include "support/test.h"

namespace diorama::test {

testing::AssertionResult is_near(vec3 found, vec3 expected, float within) {
  return testing::AssertionResult(glm::distance(found, expected) <= within)
         << text("({}, {}, {}) against ({}, {}, {})", found.x, found.y, found.z, expected.x,
                 expected.y, expected.z);
}

testing::AssertionResult is_near(Vec3 found, vec3 expected, float within) {
  return is_near(to_glm(found), expected, within);
}

testing::AssertionResult holds(std::string_view whole, std::string_view part) {
  return testing::AssertionResult(whole.contains(part)) << "the text is: " << whole;
}

ThingId id_of(const World& world, std::string_view id) {
  return must(world.thing(id));
}

ThingStatus status_of(const World& world, std::string_view id) {
  return must(world.status(id_of(world, id)));
}

RenderOptions view_from(Vec3 eye, Vec3 look, SplatBackEnd splats) {
  return {.camera = Camera{eye, look}, .width = 161, .height = 121, .splats = splats};
}

}  // namespace diorama::test
