#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "core/math.h"
#include "core/workers.h"

namespace diorama::assets {

inline constexpr uint32_t chunk_capacity = 256;
/// Each array is this much longer than the cloud, so that SIMD code may read past a chunk's end.
inline constexpr uint32_t splat_padding = 16;

/// A stored colour byte b is the display value `colour_floor + b * colour_step`.
inline constexpr float colour_step = constant_term / (0.15F * 255);
inline constexpr float colour_floor = 0.5F - colour_step * 127.5F;
/// A stored size s (10 bits) is the standard deviation `exp(size_floor + s * size_step)`.
inline constexpr float size_step = 1.0F / 64;
inline constexpr float size_floor = -10;

/// The top two bits of a splat's sizes say how often the range of its colour, round 0.5, and that
/// of its harmonics are doubled.
inline constexpr int range_shift = 30;

/// What a renderer adds to a splat's variance, in pixels², so that none is thinner than a pixel.
inline constexpr float screen_blur = 0.3F;
/// The same for splats that were trained as Mip-Splatting trains them.
inline constexpr float mip_blur = 0.1F;

/// Neighbouring splats: the unit of culling.
struct SplatChunk {
  Bounds centres;
  float step = 0;          ///< A centre is `centres.min + step * offset`.
  float largest_size = 0;  ///< The largest standard deviation of any splat in it.
  uint32_t first = 0;
  uint32_t count = 0;
};

/// A file's own quaternion coding is kept, since recoding it would shift long thin splats.
enum class RotationCoding : uint8_t {
  three_bytes,     ///< x, y, z as b / 127.5 - 1, with w positive.
  smallest_three,  ///< Two bits name the largest component; three signed 10-bit others.
};

/// Gaussian splats as they stay in memory: quantised to 18 bytes each, plus harmonics.
struct SplatCloud {
  uint32_t count = 0;
  uint32_t harmonic_terms = 0;  ///< For each colour: 0, 3, 8 or 15.
  bool antialiased = false;  ///< Trained so that opacity falls as the screen blur widens a splat.
  float blur = screen_blur;
  /// Trained in linear light, where its harmonics add and its splats blend. Its colours are still
  /// stored as display values, which have finer steps in the dark.
  bool linear = false;
  RotationCoding rotation_coding = RotationCoding::smallest_three;
  Bounds bounds;  ///< Of the centres.

  std::vector<SplatChunk> chunks;
  std::array<std::vector<uint16_t>, 3> offsets;
  std::vector<uint32_t> colours;  ///< Red in the low byte, opacity in the high one.
  std::vector<uint32_t> sizes;    ///< x in the low 10 bits.
  std::vector<uint32_t> rotations;
  /// (b - 128) / 128. One plane of `count` bytes for each term and colour, the colour innermost.
  std::vector<uint8_t> harmonics;

  [[nodiscard]] size_t bytes() const;
  [[nodiscard]] vec3 centre(const SplatChunk& chunk, uint32_t index) const;
};

/// Copies the looks of the file's splat `from[k]` to the cloud's `first + k`. Runs on any thread.
using FillSplats = std::function<void(uint32_t first, std::span<const uint32_t> from)>;

/// Groups `centres` into chunks and fills `cloud`, whose `harmonic_terms` is already set. Splats
/// keep the file's order within a chunk, which decides between those at the same depth.
void arrange_splats(SplatCloud& cloud, std::span<const vec3> centres, const FillSplats& fill,
                    Workers& workers);

/// The chunks of all the parts, in their order. The parts have one coding of rotations, and are
/// freed as they are copied. Those with fewer harmonics are filled up with zeros.
SplatCloud joined(std::vector<SplatCloud> parts);

}  // namespace diorama::assets
