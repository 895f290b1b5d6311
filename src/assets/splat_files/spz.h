#pragma once

#include "assets/splats/splat_set.h"
#include "core/bytes.h"
#include "core/error.h"

namespace diorama::assets {

inline constexpr uint32_t spz_magic = 0x5053474e;

/// The start of every SPZ version, as stored.
struct SpzHeader {
  uint32_t magic = spz_magic;
  uint32_t version = 0;
  uint32_t count = 0;
  uint8_t degree = 0;
  uint8_t fraction_bits = 0;
  uint8_t flags = 0;
  uint8_t streams = 0;  ///< Version 4 only.

  [[nodiscard]] uint32_t terms() const { return degree * (degree + 2); }
  /// A splat's bytes of position, opacity, colour, size, rotation and harmonics.
  [[nodiscard]] std::array<size_t, 6> field_widths() const {
    return {version == 1 ? 6U : 9U, 1, 3, 3, version < 3 ? 3U : 4U, size_t{3} * terms()};
  }
};

/// Reads versions 1 to 4, with no change of axes. Harmonics above degree 3 are left out.
/// It takes the bytes so that it can free them as soon as they are unpacked.
Result<SplatCloud> decode_spz(Bytes file, Workers& workers);

Result<SplatSet> read_spz(Bytes file, Workers& workers);

/// The header, and each field's array unpacked. The fields point into the storage.
struct SpzArrays {
  SpzHeader header;
  Bytes storage;
  std::array<const uint8_t*, 6> fields{};
};

/// An SPZ's points as it stores them, of which some can be replaced while the rest keep their
/// bytes.
struct SpzPoints {
  static Result<SpzPoints> read(Bytes file);

  /// A set that has the file's degree of harmonics, and room for this many of its splats.
  [[nodiscard]] SplatSet blank_set(size_t count) const;
  /// Puts the point with this index into the place `to` of such a set.
  void unpack_into(SplatSet& set, size_t to, size_t index) const;
  /// A file of the same version, which is 2 or later. `dropped` is in ascending order.
  [[nodiscard]] Bytes rewritten(std::span<const uint32_t> dropped, const SplatSet& added) const;

  SpzArrays arrays;
  std::vector<vec3> centres;
};

struct SpzOptions {
  uint32_t version = 3;  ///< 2, 3 or 4.
  bool antialiased = false;
  uint32_t degree = 0;
  /// For each splat in turn, each term's red, green and blue.
  std::span<const vec3> harmonics;
  float blur = screen_blur;              ///< For `make_cloud`. An SPZ cannot hold it.
  std::optional<uint8_t> fraction_bits;  ///< Of positions. By default they suit the splats.
};

/// It refers to the set's harmonics.
inline SpzOptions options_for(const SplatSet& set, uint32_t version = 3) {
  return {version, set.antialiased, set.degree, set.harmonics, set.blur};
}

/// Positions lie on the usual grid of 12 fractional bits, or on a finer one for very small splats,
/// or on a coarser one to hold every centre. A few strays that would make it too coarse are
/// brought nearer to the origin, and shrunk to look the same from there.
Bytes encode_spz(std::span<const Splat> splats, const SpzOptions& options = {});

/// The two halves of that for versions 2 and 3. `decode_spz` also reads what the first gives.
Bytes plain_spz(std::span<const Splat> splats, const SpzOptions& options);
Bytes gzipped_spz(ByteView plain);

/// One sentence for each kind of value of the set that an SPZ cannot hold, each after `start`.
/// Clipped colours are told only if more than `overlooked` of the points have them, as a share.
std::vector<std::string> lost_in_spz(const SplatSet& set, std::string_view start = "the scan ",
                                     float overlooked = 0.02F);

/// As if they had been written as SPZ 3 and read again, but with finer positions and sizes, and
/// with colours and harmonics of up to eight times the range.
SplatCloud make_cloud(std::span<const Splat> splats, const SpzOptions& options, Workers& workers);

}  // namespace diorama::assets
