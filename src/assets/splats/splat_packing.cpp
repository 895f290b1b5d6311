#include <algorithm>

#include "assets/splat_files/spz.h"

namespace diorama::assets {
namespace {

float range_of(const SplatCloud& cloud, uint32_t index) {
  return static_cast<float>(1U << (cloud.sizes[index] >> range_shift));
}

}  // namespace

uint32_t smallest_three(quat turn) {
  const vec4 parts = glm::normalize(vec4(turn.x, turn.y, turn.z, turn.w));
  int largest = 0;
  for (int part = 1; part < 4; ++part) {
    largest = std::abs(parts[part]) > std::abs(parts[largest]) ? part : largest;
  }
  uint32_t bits = largest;
  for (int part = 0; part < 4; ++part) {
    if (part != largest) {
      const auto magnitude = std::lround(std::abs(parts[part]) * std::numbers::sqrt2 * 511);
      bits = bits << 10 | (parts[part] * parts[largest] < 0 ? 512 : 0) | magnitude;
    }
  }
  return bits;
}

quat rotation_from_three(vec3 three, uint32_t largest) {
  const std::array parts{three.x, three.y, three.z,
                         std::sqrt(std::max(0.0F, 1 - glm::dot(three, three)))};
  // The largest part is as good as random, so nothing branches on it.
  const auto part = [&](uint32_t at) {
    return parts[at == largest ? 3 : at - uint32_t{at > largest}];
  };
  return {part(0), part(1), part(2), part(3)};
}

quat unpack_rotation(uint32_t bits, RotationCoding coding) {
  if (coding == RotationCoding::three_bytes) {
    const vec4 parts(vec3(glm::uvec3(bits, bits >> 8, bits >> 16) & 255U) / 127.5F - 1.0F, 0);
    return glm::normalize(quat(std::sqrt(std::max(0.0F, 1 - glm::dot(parts, parts))), vec3(parts)));
  }
  const auto field = [&](int shift) {
    constexpr float step = 1 / (511 * std::numbers::sqrt2_v<float>);
    return (bits >> shift & 511) * (1 - 2.0F * (bits >> (shift + 9) & 1)) * step;
  };
  const vec3 three(field(20), field(10), field(0));
  const float squares = glm::dot(three, three);
  const quat read =
      rotation_from_three(squares > 1 ? three / std::sqrt(squares) : three, bits >> 30);
  return {read.z, read.w, read.x, read.y};  // An SPZ has w last.
}

float range_needed(vec3 colour, std::span<const vec3> harmonics) {
  // Below zero a colour is black, unless harmonics bring it back up.
  vec3 most = glm::abs((harmonics.empty() ? glm::max(colour, 0.0F) : colour) - 0.5F) /
              (0.5F - colour_floor);
  for (const vec3 term : harmonics) {
    most = glm::max(most, glm::abs(term));
  }
  // What is just outside loses less by being clipped than by coarser steps.
  return std::max({most.r, most.g, most.b}) / 1.01F;
}

Splat unpack_splat(const SplatCloud& cloud, const SplatChunk& chunk, uint32_t index) {
  const glm::uvec4 colour = glm::uvec4(cloud.colours[index]) >> glm::uvec4(0, 8, 16, 24) & 255U;
  const glm::uvec3 size = glm::uvec3(cloud.sizes[index]) >> glm::uvec3(0, 10, 20) & 1023U;
  return {cloud.centre(chunk, index), glm::exp(size_floor + vec3(size) * size_step),
          unpack_rotation(cloud.rotations[index], cloud.rotation_coding),
          0.5F + (vec3(colour) - 127.5F) * colour_step * range_of(cloud, index), colour.a / 255.0F};
}

void unpack_chunk(const SplatCloud& cloud, const SplatChunk& chunk, SplatSet& set) {
  set.degree = degree_for(cloud.harmonic_terms);
  set.antialiased = cloud.antialiased;
  set.blur = cloud.blur;
  for (uint32_t index = chunk.first; index < chunk.first + chunk.count; ++index) {
    set.splats.push_back(unpack_splat(cloud, chunk, index));
    for (size_t term = 0; term < cloud.harmonic_terms; ++term) {
      const auto plane = [&](size_t channel) {
        return cloud.harmonics[(3 * term + channel) * cloud.count + index];
      };
      set.harmonics.push_back((vec3(plane(0), plane(1), plane(2)) / 128.0F - 1.0F) *
                              range_of(cloud, index));
    }
  }
}

SplatCloud make_cloud(std::span<const Splat> splats, const SpzOptions& options, Workers& workers) {
  SplatCloud cloud{.harmonic_terms = options.degree * (options.degree + 2),
                   .antialiased = options.antialiased,
                   .blur = options.blur};
  std::vector<vec3> centres(splats.size());
  std::ranges::transform(splats, centres.begin(), &Splat::centre);
  const auto rounded = [](vec3 values, float most) {
    return glm::uvec3(glm::clamp(values, 0.0F, most) + 0.5F);
  };
  const auto fill = [&](uint32_t to, std::span<const uint32_t> from) {
    for (const size_t index : from) {
      const Splat& splat = splats[index];
      const auto terms =
          options.harmonics.subspan(index * cloud.harmonic_terms, cloud.harmonic_terms);
      const float needed = range_needed(splat.colour, terms);
      const uint32_t doublings = uint32_t{needed > 1} + uint32_t{needed > 2} + uint32_t{needed > 4};
      const float shrink = 1.0F / (1U << doublings);
      const glm::uvec3 colour = rounded((splat.colour - 0.5F) * shrink / colour_step + 127.5F, 255);
      const glm::uvec3 size = rounded((glm::log(splat.size) - size_floor) / size_step, 1023);
      cloud.colours[to] = colour.r | colour.g << 8 | colour.b << 16 |
                          rounded(vec3(255 * splat.opacity), 255).x << 24;
      cloud.sizes[to] = size.x | size.y << 10 | size.z << 20 | doublings << range_shift;
      cloud.rotations[to] = smallest_three(splat.rotation);
      for (size_t term = 0; term < cloud.harmonic_terms; ++term) {
        const glm::uvec3 bytes = rounded(terms[term] * shrink * 128.0F + 128.0F, 255);
        for (int colour_index = 0; colour_index < 3; ++colour_index) {
          cloud.harmonics[(3 * term + colour_index) * cloud.count + to] = bytes[colour_index];
        }
      }
      ++to;
    }
  };
  arrange_splats(cloud, centres, fill, workers);
  return cloud;
}

}  // namespace diorama::assets
