#include <glm/gtc/packing.hpp>

#include "assets/splat_files/splat_files.h"

namespace diorama::assets {
namespace {

constexpr size_t header_bytes = 4096;
constexpr size_t section_header_bytes = 1024;

struct Header {
  uint8_t major;
  uint8_t minor;
  uint32_t sections;
  uint32_t sections_used;
  uint32_t room;
  uint32_t count;
  uint16_t level;  ///< 0 holds floats, 1 halves, and 2 halves with bytes for the harmonics.
  vec3 centre;
  vec2 harmonics_range;
};

/// Compressed positions are relative to the centres of buckets. The full buckets come first.
struct Section {
  uint32_t count;
  uint32_t room;
  uint32_t in_full_bucket;
  uint32_t buckets;
  float bucket_side;
  uint16_t bucket_bytes;
  uint32_t steps;  ///< From a bucket's centre to its side.
  uint32_t bytes;
  uint32_t full_buckets;
  uint32_t partial_buckets;
  uint16_t degree;
};

static_assert(sizeof(Header) == 44 && sizeof(Section) == 44);

size_t row_bytes(const Header& header, const Section& section) {
  const size_t terms = size_t{section.degree} * (section.degree + 2);
  return (header.level == 0 ? 44 : 24) + 3 * terms * (4 >> header.level);
}

/// Reads the values of one splat in turn.
struct Row {
  template <class T>
  T take() {
    return read_as<T>(std::exchange(at, at + sizeof(T)));
  }
  float number() {
    return header.level == 0 ? take<float>() : glm::unpackHalf1x16(take<uint16_t>());
  }
  float harmonic() {
    const vec2 range =
        header.harmonics_range == vec2(0) ? vec2(-1.5F, 1.5F) : header.harmonics_range;
    return header.level == 2 ? glm::mix(range.x, range.y, take<uint8_t>() / 255.0F) : number();
  }

  const Header& header;
  const uint8_t* at;
};

/// Each band has all of red's terms, then green's, then blue's.
void read_harmonics(Row& row, SplatSet& set) {
  const size_t first = set.harmonics.size();
  set.harmonics.resize(first + set.terms());
  for (size_t band = 1; band <= set.degree; ++band) {
    const size_t width = 2 * band + 1;
    for (size_t at = 0; at < 3 * width; ++at) {
      set.harmonics[first + band * band - 1 + at % width][static_cast<int>(at / width)] =
          row.harmonic();
    }
  }
}

/// `data` has been seen to hold the section's tables and rows.
Result<SplatSet> read_section(const Header& header, const Section& section, ByteView data) {
  const ByteView centres = data.subspan(sizeof(uint32_t) * section.partial_buckets);
  Row row{header, centres.subspan(size_t{section.bucket_bytes} * section.buckets).data()};
  const float steps = section.steps != 0 ? section.steps : 32767;
  SplatSet set{.degree = section.degree};
  size_t next_bucket = 0;
  size_t left = 0;
  for (size_t index = 0; index < section.count; ++index, --left) {
    while (header.level != 0 && left == 0) {
      if (next_bucket >= section.buckets ||
          next_bucket >= size_t{section.full_buckets} + section.partial_buckets) {
        return fail("has too few buckets for its points");
      }
      left =
          next_bucket < section.full_buckets
              ? section.in_full_bucket
              : read_as<uint32_t>(&data[sizeof(uint32_t) * (next_bucket - section.full_buckets)]);
      ++next_bucket;
    }
    Splat& splat = set.splats.emplace_back();
    splat.centre = header.level == 0 ? row.take<vec3>()
                                     : read_as<vec3>(&centres[sizeof(vec3) * (next_bucket - 1)]) +
                                           (vec3(row.take<glm::u16vec3>()) / steps - 1.0F) *
                                               section.bucket_side / 2.0F;
    splat.size = vec3{row.number(), row.number(), row.number()};
    splat.rotation = quat{row.number(), row.number(), row.number(), row.number()};
    const vec4 colour = vec4(row.take<glm::u8vec4>()) / 255.0F;
    splat.colour = colour;
    splat.opacity = colour.a;
    read_harmonics(row, set);
  }
  return set;
}

}  // namespace

Result<SplatSet> decode_ksplat(ByteView file) {
  if (file.size() < header_bytes) {
    return fail("is cut short, or is no .ksplat file");
  }
  const auto header = read_as<Header>(file.data());
  if (header.major != 0 || header.minor == 0 || header.level > 2) {
    return fail("is .ksplat version {}.{} at level {}, and this reader knows 0.1 at levels 0 to 2",
                header.major, header.minor, header.level);
  }
  size_t at = header_bytes + section_header_bytes * header.sections;
  SplatSet all;
  for (size_t number = 0; number < header.sections; ++number) {
    if (at > file.size()) {
      return fail("is cut short in its headers");
    }
    const auto section = read_as<Section>(&file[header_bytes + section_header_bytes * number]);
    if (section.degree > 3 || section.count > section.room ||
        all.splats.size() + section.count > most_splats ||
        (header.level != 0 && section.count != 0 && section.bucket_bytes < sizeof(vec3))) {
      return fail("has a damaged header for section {}", number + 1);
    }
    const size_t size = sizeof(uint32_t) * section.partial_buckets +
                        size_t{section.bucket_bytes} * section.buckets +
                        row_bytes(header, section) * section.room;
    if (size > file.size() - at) {
      return fail("is cut short in section {}", number + 1);
    }
    all.append(DIORAMA_TRY(read_section(header, section, file.subspan(at, size))));
    at += size;
  }
  return all;
}

}  // namespace diorama::assets
