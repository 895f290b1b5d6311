#include <libdeflate.h>
#include <zstd.h>

#include <algorithm>
#include <memory>

#include "assets/spz.h"

namespace diorama::assets {
namespace {

constexpr int compression_level = 6;

void add_bytes(Bytes& to, vec3 values) {
  const glm::u8vec3 bytes(glm::clamp(glm::round(values), 0.0F, 255.0F));
  to.insert(to.end(), {bytes.x, bytes.y, bytes.z});
}

void add_rotation(Bytes& to, quat turn, uint32_t version) {
  if (version == 2) {
    turn = glm::normalize(turn.w < 0 ? -turn : turn);
    add_bytes(to, (vec3(turn.x, turn.y, turn.z) + 1.0F) * 127.5F);
  } else {
    append(to, bytes_of_value(smallest_three(turn)));
  }
}

uint8_t fraction_bits_for(std::span<const Splat> splats) {
  float farthest = 0;
  for (const Splat& splat : splats) {
    const vec3 away = glm::abs(splat.centre);
    farthest = std::max({farthest, away.x, away.y, away.z});
  }
  uint8_t bits = 12;
  while (bits > 0 && std::ldexp(farthest, bits) > 0x7fffff) {
    --bits;
  }
  return bits;
}

Bytes gzip(ByteView raw) {
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> deflater(
      libdeflate_alloc_compressor(compression_level), libdeflate_free_compressor);
  Bytes packed(libdeflate_gzip_compress_bound(deflater.get(), raw.size()));
  packed.resize(libdeflate_gzip_compress(deflater.get(), raw.data(), raw.size(), packed.data(),
                                         packed.size()));
  return packed;
}

void add_streams(Bytes& file, std::span<const Bytes> fields) {
  append(file, bytes_of(std::array<uint32_t, 4>{32}));
  Bytes streams;
  for (const Bytes& field : fields) {
    Bytes packed(ZSTD_compressBound(field.size()));
    packed.resize(
        ZSTD_compress(packed.data(), packed.size(), field.data(), field.size(), compression_level));
    append(file, bytes_of(std::array<uint64_t, 2>{packed.size(), field.size()}));
    append(streams, packed);
  }
  append(file, streams);
}

}  // namespace

Bytes encode_spz(std::span<const Splat> splats, const SpzOptions& options) {
  std::vector<Bytes> fields(options.degree == 0 ? 5 : 6);
  const SpzHeader header{.version = options.version,
                         .count = static_cast<uint32_t>(splats.size()),
                         .degree = static_cast<uint8_t>(options.degree),
                         .fraction_bits = fraction_bits_for(splats),
                         .flags = static_cast<uint8_t>(options.antialiased),
                         .streams = static_cast<uint8_t>(options.version == 4 ? fields.size() : 0)};
  for (const Splat& splat : splats) {
    for (int axis = 0; axis < 3; ++axis) {
      const int64_t fixed = std::lround(std::ldexp(splat.centre[axis], header.fraction_bits));
      append(fields[0], bytes_of_value(fixed).first(3));
    }
    fields[1].push_back(std::lround(255 * std::clamp(splat.opacity, 0.0F, 1.0F)));
    add_bytes(fields[2], (splat.colour - colour_floor) / colour_step);
    add_bytes(fields[3], (glm::log(splat.size) - size_floor) * 16.0F);
    add_rotation(fields[4], splat.rotation, options.version);
  }
  for (const vec3 term : options.harmonics) {
    add_bytes(fields.back(), term * 128.0F + 128.0F);
  }

  Bytes file;
  append(file, bytes_of_value(header));
  if (options.version == 4) {
    add_streams(file, fields);
    return file;
  }
  for (const Bytes& field : fields) {
    append(file, field);
  }
  return gzip(file);
}

}  // namespace diorama::assets
