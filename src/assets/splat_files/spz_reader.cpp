#include <libdeflate.h>
#include <zstd.h>

#include <algorithm>
#include <glm/gtc/packing.hpp>
#include <memory>

#include "assets/splat_files/spz.h"
#include "core/memory.h"

namespace diorama::assets {
namespace {

constexpr uint8_t antialiased_flag = 0x01;
constexpr uint8_t detail_tree_flag = 0x80;
/// Real zstd streams of splats stay far below it too.
constexpr size_t greatest_expansion = deflate_at_best;
/// Small files may be all one value, which zstd packs tighter than that.
constexpr size_t always_allowed = size_t{16} << 20;

enum Field : uint8_t { positions, alphas, colours, sizes, rotations, harmonics, field_count };

size_t body_size(const SpzHeader& header) {
  return std::ranges::fold_left(header.field_widths(), size_t{0}, std::plus()) * header.count;
}

Result<SpzHeader> read_header(ByteView bytes) {
  if (bytes.size() < sizeof(SpzHeader) || read_as<uint32_t>(bytes.data()) != spz_magic) {
    return fail("is not an SPZ file");
  }
  const auto header = read_as<SpzHeader>(bytes.data());
  if (header.version < 1 || header.version > 4) {
    return fail("is SPZ version {}, and this reader knows versions 1 to 4", header.version);
  }
  if (header.count == 0 || header.count > most_splats) {
    return fail("claims {} points; a file holds from 1 to {}", header.count, most_splats);
  }
  if (header.degree > 4 || header.fraction_bits > 30) {
    return fail("has a damaged header: harmonics of degree {} and {} fractional bits",
                header.degree, header.fraction_bits);
  }
  return header;
}

Result<Bytes> gunzip(ByteView file) {
  const size_t size = file.size() < 18 ? 0 : read_as<uint32_t>(&file[file.size() - 4]);
  if (size == 0 || size > file.size() * greatest_expansion) {
    return fail("is cut short or damaged: its gzip stream has no proper end");
  }
  // The last four bytes of a file that is cut short are noise, so the room that they ask for is
  // only taken as the stream proves to need it.
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  for (size_t room = file.size() * 8;; room *= 4) {
    Bytes raw;
    reserve_large(raw, std::min(room, size));
    raw.resize(std::min(room, size));
    const libdeflate_result result = libdeflate_gzip_decompress(
        inflater.get(), file.data(), file.size(), raw.data(), raw.size(), nullptr);
    if (result == LIBDEFLATE_SUCCESS) {
      return raw;
    }
    if (result != LIBDEFLATE_INSUFFICIENT_SPACE || room >= size) {
      return fail("is cut short or damaged: its gzip stream does not unpack");
    }
  }
}

/// `stored` is the size of the file before any gzip was undone.
Result<Bytes> unpack_streams(const SpzHeader& header, ByteView file, size_t stored) {
  const size_t table = file.size() < 32 ? file.size() : read_as<uint32_t>(&file[16]);
  size_t at = table + size_t{16} * header.streams;
  if (header.streams != (header.degree == 0 ? 5 : 6) || table < 32 || at > file.size() ||
      body_size(header) > std::max(always_allowed, stored * greatest_expansion)) {
    return fail("is cut short or damaged: its streams cannot hold {} points", header.count);
  }
  Bytes body(body_size(header));
  uint8_t* to = body.data();
  for (size_t stream = 0; stream < header.streams; ++stream) {
    const auto packed = read_as<uint64_t>(&file[table + 16 * stream]);
    const size_t size = header.field_widths()[stream] * header.count;
    if (packed > file.size() - at || ZSTD_decompress(to, size, file.data() + at, packed) != size) {
      return fail("is cut short or damaged: stream {} does not unpack", stream);
    }
    at += packed;
    to += size;
  }
  return body;
}

/// Spark stores a level-of-detail tree as splats, with a count of children for each after the
/// harmonics. The leaves are the scan itself. Its opacities reach to 2.
Result<> keep_leaves(SpzArrays& file, size_t start) {
  SpzHeader& header = file.header;
  const size_t counts = start + body_size(header);
  if (file.storage.size() - counts < sizeof(uint16_t) * header.count) {
    return fail("is cut short: it claims a level-of-detail tree and does not hold it");
  }
  Bytes leaves;
  const std::array widths = header.field_widths();
  for (size_t field = 0, at = start; field < field_count; ++field) {
    for (size_t index = 0; index < header.count; ++index, at += widths[field]) {
      if (read_as<uint16_t>(&file.storage[counts + sizeof(uint16_t) * index]) != 0) {
        continue;
      }
      append(leaves, ByteView(file.storage).subspan(at, widths[field]));
      if (field == alphas) {
        leaves.back() = std::min(2 * leaves.back(), 255);
      }
    }
  }
  header.count = leaves.size() / (body_size(header) / header.count);
  file.storage = std::move(leaves);
  return header.count != 0 ? Result<>() : fail("has a level-of-detail tree with no leaves");
}

Result<SpzArrays> unpack(Bytes file) {
  const size_t stored = file.size();
  if (file.size() >= 2 && file[0] == 0x1f && file[1] == 0x8b) {
    DIORAMA_TRY(gunzip(file).transform([&](Bytes raw) { file = std::move(raw); }));
  }
  SpzArrays unpacked{.header = DIORAMA_TRY(read_header(file))};
  const SpzHeader& header = unpacked.header;
  size_t start = header.version == 4 ? 0 : sizeof header;
  unpacked.storage =
      header.version == 4 ? DIORAMA_TRY(unpack_streams(header, file, stored)) : std::move(file);
  if (unpacked.storage.size() - start < body_size(header)) {
    return fail("is cut short: it claims {} points and holds fewer", header.count);
  }
  if ((header.flags & detail_tree_flag) != 0) {
    DIORAMA_TRY(keep_leaves(unpacked, std::exchange(start, 0)));
  }
  const uint8_t* at = unpacked.storage.data() + start;
  for (size_t field = 0; field < field_count; ++field) {
    unpacked.fields[field] = at;
    at += header.field_widths()[field] * header.count;
  }
  return unpacked;
}

Result<std::vector<vec3>> read_centres(const SpzArrays& file) {
  std::vector<vec3> centres(file.header.count);
  const uint8_t* at = file.fields[positions];
  if (file.header.version == 1) {
    for (vec3& centre : centres) {
      centre = glm::unpackHalf(read_as<glm::u16vec3>(at));
      at += 6;
      if (!within_reach(centre)) {
        return fail("point {} has a position that is not a number", &centre - centres.data());
      }
    }
    return centres;
  }
  const float step = std::ldexp(1.0F, -file.header.fraction_bits);
  // Each read takes a fourth byte, which the shifts drop; the alphas follow the last position.
  const auto fixed = [](const uint8_t* bytes) { return read_as<int32_t>(bytes) << 8 >> 8; };
  for (vec3& centre : centres) {
    centre = vec3(fixed(at), fixed(at + 3), fixed(at + 6)) * step;
    at += 9;
  }
  if (!within_reach(vec3(step * 0x1p23F)) &&
      !std::ranges::all_of(centres, [](vec3 centre) { return within_reach(centre); })) {
    return fail("has a point past the limit of {} km", world_reach / 1000);
  }
  return centres;
}

void copy_looks(const SpzArrays& file, size_t from, SplatCloud& cloud, size_t to) {
  const uint8_t* colour = file.fields[colours] + 3 * from;
  const uint8_t* size = file.fields[sizes] + 3 * from;
  cloud.colours[to] =
      colour[0] | colour[1] << 8 | colour[2] << 16 | file.fields[alphas][from] << 24;
  cloud.sizes[to] = size[0] << 2 | size[1] << 12 | size[2] << 22;
  if (cloud.rotation_coding == RotationCoding::three_bytes) {
    const uint8_t* turn = file.fields[rotations] + 3 * from;
    cloud.rotations[to] = turn[0] | turn[1] << 8 | turn[2] << 16;
  } else {
    cloud.rotations[to] = read_as<uint32_t>(file.fields[rotations] + 4 * from);
  }
  const uint8_t* terms = file.fields[harmonics] + from * 3 * file.header.terms();
  for (size_t plane = 0; plane < size_t{3} * cloud.harmonic_terms; ++plane) {
    cloud.harmonics[plane * cloud.count + to] = terms[plane];
  }
}

}  // namespace

Result<SplatCloud> decode_spz(Bytes file, Workers& workers) {
  const SpzArrays unpacked = DIORAMA_TRY(unpack(std::exchange(file, {})));
  const std::vector<vec3> centres = DIORAMA_TRY(read_centres(unpacked));
  SplatCloud cloud;
  cloud.harmonic_terms = std::min(unpacked.header.terms(), 15U);
  cloud.antialiased = unpacked.header.flags & antialiased_flag;
  cloud.rotation_coding =
      unpacked.header.version < 3 ? RotationCoding::three_bytes : RotationCoding::smallest_three;
  const auto fill = [&](uint32_t first, std::span<const uint32_t> from) {
    for (size_t index = 0; index < from.size(); ++index) {
      copy_looks(unpacked, from[index], cloud, first + index);
    }
  };
  arrange_splats(cloud, centres, fill, workers);
  return cloud;
}

Result<SpzPoints> SpzPoints::read(Bytes file) {
  SpzPoints points{DIORAMA_TRY(unpack(std::exchange(file, {})))};
  points.centres = DIORAMA_TRY(read_centres(points.arrays));
  points.arrays.header.flags &= ~detail_tree_flag;
  return points;
}

SplatSet SpzPoints::blank_set(size_t count) const {
  SplatSet set{.degree = std::min<uint32_t>(arrays.header.degree, 3),
               .antialiased = (arrays.header.flags & antialiased_flag) != 0};
  reserve_large(set.splats, count);
  set.splats.resize(count);
  reserve_large(set.harmonics, count * set.terms());
  set.harmonics.resize(count * set.terms());
  return set;
}

void SpzPoints::unpack_into(SplatSet& set, size_t to, size_t index) const {
  const SpzHeader& header = arrays.header;
  const auto three = [&](Field field, size_t place) {
    return vec3(read_as<glm::u8vec3>(arrays.fields[field] + 3 * place));
  };
  const size_t width = header.field_widths()[rotations];
  uint32_t turn = 0;
  std::memcpy(&turn, arrays.fields[rotations] + width * index, width);
  set.splats[to] = {centres[index], glm::exp(size_floor + three(sizes, index) / 16.0F),
                    unpack_rotation(turn, width == 3 ? RotationCoding::three_bytes
                                                     : RotationCoding::smallest_three),
                    colour_floor + three(colours, index) * colour_step,
                    arrays.fields[alphas][index] / 255.0F};
  for (size_t term = 0; term < set.terms(); ++term) {
    set.harmonics[to * set.terms() + term] =
        three(harmonics, index * header.terms() + term) / 128.0F - 1.0F;
  }
}

Result<SplatSet> read_spz(Bytes file, Workers& workers) {
  const SpzPoints points = DIORAMA_TRY(SpzPoints::read(std::move(file)));
  SplatSet set = points.blank_set(points.centres.size());
  for_each_of_many(workers, set.splats.size(),
                   [&](size_t index) { points.unpack_into(set, index, index); });
  return set;
}

}  // namespace diorama::assets
