#pragma once

#include "assets/splats/splat_cloud.h"
#include "core/error.h"

namespace diorama::assets {

inline constexpr uint32_t most_splats = 100'000'000;

/// The highest degree of harmonics, up to 3, that this many terms for each colour fill.
inline uint32_t degree_for(size_t terms) {
  return std::min(3U, static_cast<uint32_t>(std::sqrt(terms + 1.5)) - 1);
}

inline float opacity_of(float logit) {
  return 1 / (1 + std::exp(-logit));
}

/// One splat in full precision.
struct Splat {
  vec3 centre{0};
  vec3 size{0.01F};  ///< Standard deviations along its own axes.
  quat rotation = no_turn;
  vec3 colour{1};  ///< Display values.
  float opacity = 1;

  [[nodiscard]] mat3 covariance() const;
  /// Takes the size and rotation that give a covariance.
  void set_shape(const mat3& spread);
  /// Square metres that it hides when it is seen face on.
  [[nodiscard]] float cover() const {
    return 2 * pi * opacity * std::max({size.x * size.y, size.y * size.z, size.x * size.z});
  }
};

/// Splats in full precision and in their file's order, for making and changing files.
struct SplatSet {
  std::vector<Splat> splats;
  uint32_t degree = 0;
  std::vector<vec3> harmonics;  ///< For each splat in turn, each term's red, green and blue.
  bool antialiased = false;
  float blur = screen_blur;
  bool linear = false;  ///< As for `SplatCloud`.
  /// What has been taken from the file's positions, which were too large for 32 bits.
  glm::dvec3 origin{0};

  [[nodiscard]] size_t terms() const { return size_t{degree} * (degree + 2); }
  /// The one with fewer harmonics is filled up with zeros.
  void append(const SplatSet& more);
};

/// Drops the splats that have no usable position, size or turn, and returns how many those were.
/// Trainers leave a few in most files.
size_t drop_unusable(SplatSet& set);
/// How many times wider than an SPZ's the range of a splat's colour and harmonics must be.
float range_needed(vec3 colour, std::span<const vec3> harmonics);
/// Gives bare points the sizes and turns that make surfaces of them, from their neighbours.
void shape_by_neighbours(std::span<Splat> points, Workers& workers);
/// For a format that has only display values: the nearest that linear splats come to in those.
void leave_linear_light(SplatSet& set);
/// Positions, shapes and harmonics. The matrix may stretch and mirror.
void transform(SplatSet& set, const mat4& matrix, Workers& workers);
/// Without its harmonics. `index` counts through the whole cloud.
Splat unpack_splat(const SplatCloud& cloud, const SplatChunk& chunk, uint32_t index);
/// The box that holds all but this share of the points at each end of each axis.
Bounds core_of(std::span<const vec3> points, float share);
/// The box of a cloud's centres, without the floaters and the far sky.
Bounds main_body_of(const SplatCloud& cloud);
/// Appends the splats of one chunk.
void unpack_chunk(const SplatCloud& cloud, const SplatChunk& chunk, SplatSet& set);
/// From all but the largest of w, x, y and z, and the place of that one among them.
quat rotation_from_three(vec3 three, uint32_t largest);
/// In the coding of that name.
uint32_t smallest_three(quat turn);
quat unpack_rotation(uint32_t bits, RotationCoding coding);

/// About `count` splats that look like these from afar. Those that are alike in place and colour
/// become one with their weight, mean and spread.
SplatSet merged(const SplatSet& set, size_t count);
/// The same for drawing in their place, at distances from which a pixel is as wide as `error`,
/// which it sets. Splats are drawn no thinner than a pixel, so many small ones hide more than their
/// area.
SplatSet merged_for_screen(const SplatSet& set, size_t count, float& error);

}  // namespace diorama::assets
