#include "support/splats.h"

#include <algorithm>

#include "core/random.h"
#include "support/must.h"

namespace diorama::test {
namespace {

quat unpack_rotation(uint32_t packed, assets::RotationCoding coding) {
  vec4 parts(0);
  int largest = 3;
  if (coding == assets::RotationCoding::three_bytes) {
    parts = vec4(vec3(packed & 255, packed >> 8 & 255, packed >> 16 & 255) / 127.5F - 1.0F, 0);
  } else {
    largest = static_cast<int>(packed >> 30);
    for (int part = 3; part >= 0; --part) {
      if (part != largest) {
        parts[part] = (packed & 511) / 511.0F * std::sqrt(0.5F) * ((packed & 512) != 0 ? -1 : 1);
        packed >>= 10;
      }
    }
  }
  parts[largest] = std::sqrt(std::max(0.0F, 1 - glm::dot(parts, parts)));
  return glm::normalize(quat(parts.w, parts.x, parts.y, parts.z));
}

}  // namespace

std::vector<Splat> random_splats(size_t count, const Bounds& box, float size, uint64_t seed) {
  Random random{seed};
  const auto three = [&] { return vec3{random.next(), random.next(), random.next()}; };
  std::vector<Splat> splats(count);
  for (Splat& splat : splats) {
    splat = {box.min + box.size() * three(), size * (0.05F + 0.95F * three()),
             quat(three() * 2.0F * pi), three(), random.between(0.1F, 1)};
  }
  return splats;
}

std::vector<Splat> splats_of(const assets::SplatCloud& cloud) {
  std::vector<Splat> splats(cloud.count);
  for (const assets::SplatChunk& chunk : cloud.chunks) {
    for (uint32_t index = chunk.first; index < chunk.first + chunk.count; ++index) {
      const glm::uvec4 colour = glm::uvec4(cloud.colours[index]) >> glm::uvec4(0, 8, 16, 24) & 255U;
      const glm::uvec3 size = glm::uvec3(cloud.sizes[index]) >> glm::uvec3(0, 10, 20) & 1023U;
      splats[index] = {
          cloud.centre(chunk, index), glm::exp(assets::size_floor + vec3(size) * assets::size_step),
          unpack_rotation(cloud.rotations[index], cloud.rotation_coding),
          assets::colour_floor + vec3(colour) * assets::colour_step, colour.a / 255.0F};
    }
  }
  return splats;
}

assets::SplatCloud cloud_of(Bytes spz) {
  Workers workers;
  return must(assets::decode_spz(std::move(spz), workers));
}

double psnr(const Picture& one, const Picture& other) {
  if (one.width != other.width || one.height != other.height) {
    return 0;
  }
  double sum = 0;
  for (size_t at = 0; at < one.pixels.size(); ++at) {
    const int difference = at % 4 == 3 ? 0 : one.pixels[at] - other.pixels[at];
    sum += difference * difference;
  }
  return sum == 0 ? 100 : 10 * std::log10(255.0 * 255 * 3 * one.width * one.height / sum);
}

glm::ivec3 pixel(const Picture& picture, uint32_t x, uint32_t y) {
  const uint8_t* at = &picture.pixels.at(4 * (size_t{y} * picture.width + x));
  return {at[0], at[1], at[2]};
}

glm::ivec3 middle_pixel(const Picture& picture) {
  return pixel(picture, picture.width / 2, picture.height / 2);
}

}  // namespace diorama::test
