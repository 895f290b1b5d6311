#include "samples/modelling/noise.h"

#include "core/random.h"

namespace diorama::samples {
namespace {

float value_of(glm::ivec3 cell) {
  const glm::u64vec3 bits(cell);
  return Random{bits.x * 0x8da6b343 + bits.y * 0xd8163841f + bits.z * 0xcb1ab31f123}.next();
}

}  // namespace

float cell_noise(vec3 point) {
  return value_of(glm::floor(point));
}

float noise(vec3 point) {
  const glm::ivec3 cell = glm::floor(point);
  const vec3 share = glm::smoothstep(0.0F, 1.0F, point - vec3(cell));
  const auto row = [&](int y, int z) {
    return glm::mix(value_of(cell + glm::ivec3(0, y, z)), value_of(cell + glm::ivec3(1, y, z)),
                    share.x);
  };
  return glm::mix(glm::mix(row(0, 0), row(1, 0), share.y), glm::mix(row(0, 1), row(1, 1), share.y),
                  share.z);
}

float layered_noise(vec3 point, int layers) {
  float sum = 0;
  float total = 0;
  float strength = 1;
  for (int layer = 0; layer < layers; ++layer) {
    sum += strength * noise(point);
    total += strength;
    strength /= 2;
    // The offset keeps the layers' cells from lining up.
    point = 2.0F * point + 17.3F;
  }
  return sum / total;
}

vec2 disc_point(int index, int count, float turns) {
  const float angle = 2 * pi * (turns + index * std::numbers::phi_v<float>);
  return std::sqrt((index + 0.5F) / count) * vec2(std::cos(angle), std::sin(angle));
}

}  // namespace diorama::samples
