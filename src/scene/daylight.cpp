#include <diorama/rules.h>

#include <algorithm>

#include "scene/rules.h"

namespace diorama {
namespace {

float hours_from(float from, float to) {
  return glm::mod(to - from, 24.0F);
}

Vec3 between(Vec3 a, Vec3 b, float share) {
  return to_public(glm::mix(to_glm(a), to_glm(b), share));
}

bool is_clear(const Fog& fog) {
  return fog.rate == 0 && fog.density == 0;
}

}  // namespace

SkyBody sky_body(const DayCycle& cycle, float hours) {
  const float day = hours_from(cycle.sunrise, cycle.sunset);
  const float since = hours_from(cycle.sunrise, hours);
  const bool moon = since >= day;
  const float angle = pi * (moon ? (since - day) / (24 - day) : since / day);
  const vec3 rising = yaw_turn(cycle.rises_towards) * z_axis;
  const vec3 noon = glm::angleAxis(glm::radians(cycle.tilt), rising) * y_axis;
  return {to_public(rising * std::cos(angle) + noon * std::sin(angle)), moon};
}

KeyBlend keys_at(const DayCycle& cycle, float hours) {
  const auto count = static_cast<Index>(cycle.keys.size());
  const auto after = static_cast<Index>(
      std::ranges::upper_bound(cycle.keys, glm::mod(hours, 24.0F), {}, &DayKey::time) -
      cycle.keys.begin());
  const Index last = (after + count - 1) % count;
  const DayKey& key = cycle.keys[last];
  const float since = hours_from(key.time, hours);
  const float gap = hours_from(key.time, cycle.keys[after % count].time);
  if (cycle.by_clock) {
    return {last, after % count, gap > 0 ? since / gap : 0};
  }
  // A fade that the next key would cut short is hurried instead.
  const float fade = gap > 0 ? std::min(key.fade, gap) : key.fade;
  return {(last + count - 1) % count, last, since < fade ? since / fade : 1};
}

Environment blend(const Environment& from, const Environment& to, float share) {
  const auto number = [&](float a, float b) { return glm::mix(a, b, share); };
  const Fog& first = is_clear(from.fog) ? to.fog : from.fog;
  const Fog& second = is_clear(to.fog) ? from.fog : to.fog;
  // A sun that is not there has no say in where the other stands.
  const vec3 direction = glm::mix(to_glm(from.sun.direction) * glm::sign(from.sun.strength),
                                  to_glm(to.sun.direction) * glm::sign(to.sun.strength), share);
  return {.ambient = between(from.ambient, to.ambient, share),
          .sun = {to_public(unit_or(direction, to_glm(to.sun.direction))),
                  between(from.sun.colour, to.sun.colour, share),
                  number(from.sun.strength, to.sun.strength)},
          .moonlight = between(from.moonlight, to.moonlight, share),
          .zenith = between(from.zenith, to.zenith, share),
          .horizon = between(from.horizon, to.horizon, share),
          .stars = number(from.stars, to.stars),
          .panorama = share < 0.5F ? from.panorama : to.panorama,
          .fog = {between(first.colour, second.colour, share), number(first.start, second.start),
                  number(from.fog.rate, to.fog.rate), number(from.fog.density, to.fog.density)}};
}

}  // namespace diorama
