#include "support/splats.h"

#include <algorithm>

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

}  // namespace diorama::test
