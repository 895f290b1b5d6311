#pragma once

#include <gtest/gtest.h>

#include "support/inputs/scenes.h"
#include "support/must.h"

#define NEEDS_REAL_DATA()                                               \
  if (!diorama::test::has_real_data()) {                                \
    GTEST_SKIP() << "no real data in " << diorama::test::real_data(""); \
  }

namespace diorama::test {

using namespace std::chrono_literals;

testing::AssertionResult is_near(vec3 found, vec3 expected, float within = 1e-4F);
testing::AssertionResult is_near(Vec3 found, vec3 expected, float within = 1e-4F);
testing::AssertionResult holds(std::string_view whole, std::string_view part);

template <class T>
testing::AssertionResult fails_with(const Result<T>& result, std::string_view part) {
  return holds(error_of(result), part);
}

/// Gives the rig, and each of its shapes and helpers, a UUID.
Rig with_ids(Rig rig);

ThingId id_of(const World& world, std::string_view id);
ThingStatus status_of(const World& world, std::string_view id);

template <class Kind>
std::vector<Kind> events_of(const World& world) {
  std::vector<Kind> found;
  for (const Event& event : world.events()) {
    if (const Kind* wanted = std::get_if<Kind>(&event)) {
      found.push_back(*wanted);
    }
  }
  return found;
}

/// The amplitude of a tone in the left and right ear, over the last of what an engine recorded.
vec2 tone_level(const Engine& engine, float hertz, Seconds last);

/// A small picture from `eye` towards `look`.
RenderOptions view_from(Vec3 eye, Vec3 look, SplatBackEnd splats = SplatBackEnd::cpu);

}  // namespace diorama::test
