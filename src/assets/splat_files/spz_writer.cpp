#include <libdeflate.h>
#include <zstd.h>

#include <algorithm>
#include <memory>
#include <ranges>

#include "assets/splat_files/spz.h"

namespace diorama::assets {
namespace {

constexpr int compression_level = 6;
/// Splats hardly repeat, so a longer search takes seconds on a large file and gains little.
constexpr int quick_level = 2;
/// For an edit, which a person is waiting for.
constexpr int quickest_level = 1;
constexpr size_t large_file = size_t{32} << 20;

glm::u8vec3 as_bytes(vec3 values) {
  return glm::clamp(values, 0.0F, 255.0F) + 0.5F;
}

uint32_t rotation_bits(quat turn, uint32_t version) {
  if (version != 2) {
    return smallest_three(turn);
  }
  turn = glm::normalize(turn.w < 0 ? -turn : turn);
  const glm::uvec3 bytes = as_bytes((vec3(turn.x, turn.y, turn.z) + 1.0F) * 127.5F);
  return bytes.x | bytes.y << 8 | bytes.z << 16;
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

Bytes gzipped(ByteView plain, int level) {
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> deflater(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  Bytes packed(libdeflate_gzip_compress_bound(deflater.get(), plain.size()));
  packed.resize(libdeflate_gzip_compress(deflater.get(), plain.data(), plain.size(), packed.data(),
                                         packed.size()));
  return packed;
}

/// Version 4: the header, a table of the fields' sizes, and a zstd stream for each field.
Bytes streamed_spz(ByteView plain) {
  const auto header = read_as<SpzHeader>(plain.data());
  Bytes file(std::from_range, bytes_of_value(header));
  append(file, bytes_of(std::array<uint32_t, 4>{32}));
  Bytes streams;
  for (size_t stream = 0, at = sizeof header; stream < header.streams; ++stream) {
    const size_t size = header.field_widths()[stream] * header.count;
    Bytes packed(ZSTD_compressBound(size));
    packed.resize(
        ZSTD_compress(packed.data(), packed.size(), plain.data() + at, size, compression_level));
    append(file, bytes_of(std::array<uint64_t, 2>{packed.size(), size}));
    append(streams, packed);
    at += size;
  }
  append(file, streams);
  return file;
}

}  // namespace

Bytes plain_spz(std::span<const Splat> splats, const SpzOptions& options) {
  const int streams = options.degree == 0 ? 5 : 6;
  const SpzHeader header{.version = options.version,
                         .count = static_cast<uint32_t>(splats.size()),
                         .degree = static_cast<uint8_t>(options.degree),
                         .fraction_bits = options.fraction_bits.value_or(fraction_bits_for(splats)),
                         .flags = static_cast<uint8_t>(options.antialiased),
                         .streams = static_cast<uint8_t>(options.version == 4 ? streams : 0)};
  const std::array widths = header.field_widths();
  std::vector<size_t> ends{sizeof header};
  for (const size_t width : widths) {
    ends.push_back(ends.back() + width * splats.size());
  }
  Bytes file(ends.back());
  std::memcpy(file.data(), &header, sizeof header);
  const auto put = [&](size_t field, const auto& value, size_t bytes) {
    std::memcpy(&file[std::exchange(ends[field], ends[field] + bytes)], &value, bytes);
  };
  const auto steps = static_cast<double>(1U << header.fraction_bits);
  for (const Splat& splat : splats) {
    const float within = share_within(splat, header.fraction_bits);
    for (int axis = 0; axis < 3; ++axis) {
      put(0, static_cast<int32_t>(std::floor(splat.centre[axis] * within * steps + 0.5)), 3);
    }
    put(1, as_bytes(vec3(255 * splat.opacity)), 1);
    put(2, as_bytes((splat.colour - colour_floor) / colour_step), 3);
    put(3, as_bytes((glm::log(splat.size * within) - size_floor) * 16.0F), 3);
    put(4, rotation_bits(splat.rotation, options.version), widths[4]);
  }
  for (const vec3 term : options.harmonics.first(splats.size() * header.terms())) {
    put(5, as_bytes(term * 128.0F + 128.0F), 3);
  }
  return file;
}

Bytes gzipped_spz(ByteView plain) {
  return gzipped(plain, plain.size() > large_file ? quick_level : compression_level);
}

Bytes encode_spz(std::span<const Splat> splats, const SpzOptions& options) {
  const Bytes plain = plain_spz(splats, options);
  return options.version == 4 ? streamed_spz(plain) : gzipped_spz(plain);
}

Bytes SpzPoints::rewritten(std::span<const uint32_t> dropped, const SplatSet& added) const {
  SpzHeader header = arrays.header;
  std::vector<vec3> harmonics(added.splats.size() * header.terms());
  for (size_t at = 0; at < added.harmonics.size(); ++at) {
    harmonics[at / added.terms() * header.terms() + at % added.terms()] = added.harmonics[at];
  }
  const Bytes fresh = plain_spz(added.splats, {.version = header.version,
                                               .degree = header.degree,
                                               .harmonics = harmonics,
                                               .fraction_bits = header.fraction_bits});
  header.count += added.splats.size() - dropped.size();
  Bytes plain(std::from_range, bytes_of_value(header));
  plain.reserve(arrays.storage.size() + fresh.size());
  ByteView rest = ByteView(fresh).subspan(sizeof header);
  for (const auto [field, width] : std::views::zip(arrays.fields, header.field_widths())) {
    size_t from = 0;
    for (const size_t gap : dropped) {
      plain.insert(plain.end(), field + width * std::exchange(from, gap + 1), field + width * gap);
    }
    plain.insert(plain.end(), field + width * from, field + width * centres.size());
    append(plain, rest.first(width * added.splats.size()));
    rest = rest.subspan(width * added.splats.size());
  }
  return header.version == 4 ? streamed_spz(plain) : gzipped(plain, quickest_level);
}

std::vector<std::string> lost_in_spz(const SplatSet& set, std::string_view start,
                                     float overlooked) {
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
        text("{}has {} stray points beyond what an SPZ holds without coarsening the "
             "others, so they are brought in to {} units from the origin",
             start, strays, 1U << (23 - bits)));
  }
  if (bright > overlooked * set.splats.size()) {
    lost.push_back(
        text("{}has {} points whose colour is above 1.44 or whose harmonics are beyond "
             "±1, which an SPZ cannot hold, so they are clipped",
             start, bright));
  }
  if (set.blur != screen_blur) {
    lost.push_back(
        text("{}was trained with less blur than an SPZ can say, so it will look softer", start));
  }
  return lost;
}

}  // namespace diorama::assets
