#include <libdeflate.h>
#include <zstd.h>

#include <algorithm>
#include <memory>
#include <ranges>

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

constexpr int usual_bits = 12;
constexpr float largest_fixed = 0x7ffffe;

float farthest_axis(const Splat& splat) {
  const vec3 away = glm::abs(splat.centre);
  return std::max({away.x, away.y, away.z});
}

/// The most fractional bits that leave room for a coordinate.
int bits_to_hold(float farthest) {
  return std::clamp(std::ilogb(largest_fixed / std::max(farthest, 1.0F)), 0, 20);
}

uint8_t fraction_bits_for(std::span<const Splat> splats) {
  if (splats.empty()) {
    return usual_bits;
  }
  std::vector<float> sizes;
  std::vector<float> distances;
  for (size_t at = 0; at < splats.size(); at += 1 + splats.size() / 20'000) {
    sizes.push_back(std::max({splats[at].size.x, splats[at].size.y, splats[at].size.z}));
    distances.push_back(farthest_axis(splats[at]));
  }
  std::ranges::sort(sizes);
  std::ranges::sort(distances);
  // Steps of an eighth of a usual splat do not show.
  const int needed = std::ilogb(16 / std::max(sizes[sizes.size() / 2], 1e-6F));
  const int for_all = bits_to_hold(std::ranges::max(splats | std::views::transform(farthest_axis)));
  const int for_most = bits_to_hold(distances[distances.size() * 99 / 100]);
  return std::min(std::max(usual_bits, needed), for_all >= needed - 1 ? for_all : for_most);
}

/// Below 1 for a splat that lies beyond the grid.
float share_within(const Splat& splat, uint8_t bits) {
  const float reach = largest_fixed / (1U << bits);
  return reach / std::max(farthest_axis(splat), reach);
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
  for (Splat splat : splats) {
    const float within = share_within(splat, header.fraction_bits);
    splat.centre *= within;
    splat.size *= within;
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

std::vector<std::string> lost_in_spz(const SplatSet& set) {
  const uint8_t bits = fraction_bits_for(set.splats);
  size_t strays = 0;
  size_t bright = 0;
  for (size_t index = 0; index < set.splats.size(); ++index) {
    const auto terms = std::span(set.harmonics).subspan(index * set.terms(), set.terms());
    strays += size_t{share_within(set.splats[index], bits) < 1};
    bright += size_t{range_needed(set.splats[index].colour, terms) > 1};
  }
  std::vector<std::string> lost;
  if (strays != 0) {
    lost.push_back(
        text("has {} stray points beyond what an SPZ holds without coarsening the "
             "others, so they are brought in to {} units from the origin",
             strays, 1U << (23 - bits)));
  }
  if (bright != 0) {
    lost.push_back(
        text("has {} points whose colour is above 1.44 or whose harmonics are beyond "
             "±1, which an SPZ cannot hold, so they are clipped",
             bright));
  }
  if (set.blur != screen_blur) {
    lost.emplace_back("was trained with less blur than an SPZ can say, so it will look softer");
  }
  return lost;
}

}  // namespace diorama::assets
