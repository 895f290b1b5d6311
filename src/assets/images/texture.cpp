#include "assets/images/texture.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/math.h"

namespace diorama::assets {
namespace {

/// Colours are averaged as light, or small bright details would darken with distance.
struct LightTables {
  static constexpr int steps = 8192;

  LightTables() noexcept {
    for (size_t byte = 0; byte < light.size(); ++byte) {
      light[byte] = std::lround(steps * srgb_to_linear(byte / 255.0F));
    }
    for (size_t step = 0; step < display.size(); ++step) {
      display[step] = std::lround(255 * linear_to_srgb(static_cast<float>(step) / steps));
    }
  }

  std::array<uint16_t, 256> light{};
  std::array<uint8_t, steps + 1> display{};
};

Picture halved(const Picture& from, bool srgb) {
  static const LightTables tables;
  Picture to{.width = std::max(1U, from.width / 2), .height = std::max(1U, from.height / 2)};
  to.pixels.resize(size_t{to.width} * to.height * 4);
  const size_t right = from.width > 1 ? 4 : 0;
  const size_t down = from.height > 1 ? size_t{from.width} * 4 : 0;
  const size_t colours = srgb ? 3 : 0;
  uint8_t* out = to.pixels.data();
  for (size_t y = 0; y < to.height; ++y) {
    for (size_t x = 0; x < to.width; ++x) {
      const uint8_t* at = &from.pixels[2 * (y * down + x * right)];
      for (size_t channel = 0; channel < colours; ++channel, ++at) {
        const auto& light = tables.light;
        *out++ = tables.display[(light[at[0]] + light[at[right]] + light[at[down]] +
                                 light[at[down + right]] + 2) /
                                4];
      }
      for (size_t channel = colours; channel < 4; ++channel, ++at) {
        *out++ = (at[0] + at[right] + at[down] + at[down + right] + 2) / 4;
      }
    }
  }
  return to;
}

}  // namespace

size_t Texture::bytes() const {
  size_t total = 0;
  for (const Picture& level : levels) {
    total += level.pixels.size();
  }
  return total;
}

Texture make_texture(Picture picture, bool srgb, uint32_t largest_side) {
  while (std::max(picture.width, picture.height) > std::max(1U, largest_side)) {
    picture = halved(picture, srgb);
  }
  Texture texture{.srgb = srgb};
  texture.levels.push_back(std::move(picture));
  while (texture.levels.back().pixels.size() > 4) {
    texture.levels.push_back(halved(texture.levels.back(), srgb));
  }
  return texture;
}

}  // namespace diorama::assets
