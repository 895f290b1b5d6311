#include "samples/modelling/finishes.h"

#include <array>

#include "samples/modelling/noise.h"

namespace diorama::samples {
namespace {

/// The rings of a sawn log, fine streaks and the odd knot. `at` is in metres, along the grain.
vec3 grain(vec3 tone, vec2 at, float seed) {
  const float rings = glm::fract(7 * layered_noise({at * vec2(0.55F, 7), seed}, 2));
  const float streaks = noise({at * vec2(3, 110), seed});
  const float knot = ramp(0.9F, 0.97F, noise({at * vec2(9, 20), seed + 5}));
  const float dark = 0.38F * rings * rings + 0.34F * streaks + 0.45F * knot;
  // Late wood is redder as well as darker.
  return tone * (1.25F - dark * vec3(0.9F, 1.02F, 1.08F)) * (0.8F + 0.4F * noise({at, seed + 9}));
}

/// A lattice of diamonds, from 0 at each one's heart to 1 at its corners.
float diamonds(vec2 at, float pitch) {
  const vec2 within = glm::abs(glm::fract(at / pitch) - 0.5F);
  return within.x + within.y;
}

vec3 rug_pattern(const Spot& spot) {
  const vec3 madder = linear_colour(0x9c2f2a);
  const vec3 indigo = linear_colour(0x24385a);
  const vec3 ivory = linear_colour(0xdfcfae);
  const vec3 ochre = linear_colour(0xc98f3c);
  const vec2 margins = spot.margins() - vec2(0.06F, 0);
  const vec2 from_middle = glm::abs(spot.metres() - spot.size / 2.0F);
  const float inward = std::min(margins.x, margins.y);
  if (margins.x < 0) {
    return ivory * (0.35F + 0.75F * cell_noise({0, spot.metres().y * 120, 0}));
  }
  if (inward < 0.03F) {
    return madder;
  }
  if (inward < 0.055F || (inward > 0.215F && inward < 0.245F)) {
    return ivory;
  }
  if (inward < 0.245F) {
    const float run = margins.x < margins.y ? from_middle.y : from_middle.x;
    const std::array bands{madder, ochre, indigo, indigo, ivory};
    return bands[static_cast<size_t>(4.99F * diamonds({run, inward - 0.055F}, 0.16F))];
  }
  const std::array medallion{ochre, indigo, ivory, madder, ochre, indigo, indigo, ivory};
  const vec2 stepped = glm::floor(from_middle / 0.04F);
  if (const auto band = static_cast<size_t>(0.4F * stepped.x + 0.6F * stepped.y);
      band < medallion.size()) {
    return medallion[band];
  }
  const std::array field{ivory, indigo, madder, madder, madder, madder, madder, ochre};
  return field[static_cast<size_t>(7.99F * diamonds(from_middle, 0.24F))];
}

}  // namespace

Plain::operator Finish() const {
  return {[tone = linear_colour(display)](const Spot&) { return tone; }, {}, roughness, metallic};
}

Finish mottled(uint32_t first, uint32_t second, float scale, float detail) {
  return {[from = linear_colour(first), to = linear_colour(second), scale](const Spot& spot) {
            return glm::mix(from, to, ramp(0.25F, 0.75F, layered_noise(spot.position / scale, 4)));
          },
          vec2(detail)};
}

Finish wood(uint32_t display, vec2 detail) {
  return {[tone = linear_colour(display)](const Spot& spot) {
            const float wear = 1.22F - 0.22F * ramp(0.004F, 0.016F, spot.margins().y);
            return wear * grain(tone, spot.metres(), spot.seed);
          },
          detail, 0.55F};
}

Finish boards(uint32_t display, float width, vec2 detail) {
  constexpr float length = 2.7F;
  const auto paint = [tone = linear_colour(display), width, detail](const Spot& spot) {
    const vec2 at = spot.metres();
    const float row = std::floor(at.y / width);
    const float run = at.x / length + cell_noise({row, 0, spot.seed});
    const float board = cell_noise({row, run, spot.seed + 1});
    const float side = at.y - row * width < detail.y ? 0.1F : 1.0F;
    const float end = glm::fract(run) * length < detail.x ? 0.6F : 1.0F;
    return grain(tone * (0.72F + 0.56F * board), at, 100 * board) * side * end;
  };
  return {paint, detail, 0.6F};
}

Finish brickwork() {
  // A whole number of samples to a brick keeps every joint equally sharp.
  constexpr vec2 brick(0.224F, 0.08F);
  constexpr vec2 joint(0.016F, 0.01F);
  const auto paint = [=](const Spot& spot) {
    vec2 at = vec2(spot.position) / brick;
    at.x += 0.5F * std::floor(at.y);
    const vec2 within = glm::fract(at) * brick;
    vec3 tone = glm::mix(linear_colour(0x8f4a35), linear_colour(0xc0805c), cell_noise({at, 0}));
    tone *= cell_noise({at, 1}) < 0.12F ? 0.55F : 1.0F;
    tone = within.x < joint.x || within.y < joint.y ? linear_colour(0xc4b7a2) : tone;
    const float limewash = ramp(0.52F, 0.8F, layered_noise(spot.position * 1.3F, 5));
    return glm::mix(tone, linear_colour(0xd5c6b0), 0.55F * limewash) *
           (0.8F + 0.4F * noise(spot.position * 45.0F));
  };
  return {paint, joint};
}

Finish oriental_rug() {
  const auto paint = [](const Spot& spot) {
    const float worn = 0.1F * layered_noise(spot.position * 3.0F, 3);
    return glm::mix(rug_pattern(spot), linear_colour(0xb09a7c), worn) *
           (0.82F + 0.3F * cell_noise(spot.position * 130.0F));
  };
  return {paint, vec2(0.01F, 0.009F)};
}

}  // namespace diorama::samples
