#include "support/inputs/splats.h"

#include <algorithm>
#include <glm/gtc/packing.hpp>

#include "core/random.h"
#include "support/must.h"

namespace diorama::test {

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
  assets::SplatSet set;
  for (const assets::SplatChunk& chunk : cloud.chunks) {
    assets::unpack_chunk(cloud, chunk, set);
  }
  return set.splats;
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

Bytes ksplat_of(const assets::SplatSet& set, uint16_t level) {
  const auto count = static_cast<uint32_t>(set.splats.size());
  Bytes file;
  append(file, bytes_of(std::array<uint32_t, 6>{0x100, 1, 1, count, count, level}));
  file.resize(4096);
  const uint32_t partial = level != 0 ? 1 : 0;
  append(file, bytes_of(std::array<uint32_t, 11>{count, count, 2, 2 * partial,
                                                 std::bit_cast<uint32_t>(5.0F), 12, 0, 0, partial,
                                                 partial, 1}));
  file.resize(5120);
  constexpr std::array centres{vec3(1, 0, 0), vec3(0, -1, 0.5F)};
  if (level != 0) {
    append(file, bytes_of_value(count - 2));
    append(file, bytes_of(centres));
  }
  const auto add = [&](std::initializer_list<float> values) {
    for (const float value : values) {
      const uint16_t half = glm::packHalf1x16(value);
      append(file, level == 0 ? bytes_of_value(value) : bytes_of_value(half));
    }
  };
  for (size_t index = 0; index < count; ++index) {
    const auto& [centre, size, turn, colour, opacity] = set.splats[index];
    const glm::u16vec3 steps = ((centre - centres[index < 2 ? 0 : 1]) / 2.5F + 1.0F) * 32767.0F;
    append(file, level == 0 ? bytes_of_value(centre) : bytes_of_value(steps));
    add({size.x, size.y, size.z, turn.w, turn.x, turn.y, turn.z});
    append(file, bytes_of_value(glm::u8vec4(glm::round(vec4(colour, opacity) * 255.0F))));
    for (int at = 0; at < 9; ++at) {
      const float value = set.harmonics[3 * index + at % 3][at / 3];
      level == 2 ? file.push_back(std::lround((value + 1.5F) * 85)) : add({value});
    }
  }
  return file;
}

}  // namespace diorama::test
