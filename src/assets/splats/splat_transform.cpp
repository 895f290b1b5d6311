#include <algorithm>

#include "assets/splats/splat_set.h"
#include "core/workers.h"

namespace diorama::assets {
namespace {

using Terms = std::array<float, 15>;

/// The harmonics of degree 1 to 3, with the signs that splat files use.
Terms basis(vec3 d) {
  const vec3 s = d * d;
  return {-0.4886025F * d.y,
          0.4886025F * d.z,
          -0.4886025F * d.x,
          1.0925484F * d.x * d.y,
          -1.0925484F * d.y * d.z,
          0.3153916F * (2 * s.z - s.x - s.y),
          -1.0925484F * d.x * d.z,
          0.5462742F * (s.x - s.y),
          -0.5900436F * d.y * (3 * s.x - s.y),
          2.8906114F * d.x * d.y * d.z,
          -0.4570458F * d.y * (4 * s.z - s.x - s.y),
          0.3731763F * d.z * (2 * s.z - 3 * (s.x + s.y)),
          -0.4570458F * d.x * (4 * s.z - s.x - s.y),
          1.4453057F * d.z * (s.x - s.y),
          -0.5900436F * d.x * (s.x - 3 * s.y)};
}

/// Each new term as a sum of the old. The basis is orthonormal, so each weight is an integral over
/// the sphere, which four Gauss-Legendre rings of eight points give exactly.
std::array<Terms, 15> turned_terms(const mat3& turn) {
  constexpr int round = 8;
  std::array<Terms, 15> weights{};
  for (const vec2 ring : {vec2(0.33998104F, 0.65214515F), vec2(-0.33998104F, 0.65214515F),
                          vec2(0.86113631F, 0.34785485F), vec2(-0.86113631F, 0.34785485F)}) {
    for (int step = 0; step < round; ++step) {
      const vec3 d =
          yaw_turn(360.0F * step / round) * vec3(0, ring.x, std::sqrt(1 - ring.x * ring.x));
      const Terms before = basis(d);
      const Terms after = basis(turn * d);
      for (size_t at = 0; at < after.size() * before.size(); ++at) {
        weights[at / 15][at % 15] += after[at / 15] * before[at % 15] * ring.y * 2 * pi / round;
      }
    }
  }
  return weights;
}

void turn_harmonics(std::span<vec3> terms, const std::array<Terms, 15>& weights) {
  std::array<vec3, 15> before{};
  std::ranges::copy(terms, before.begin());
  for (size_t first = 0, width = 3; first < terms.size(); first += width, width += 2) {
    for (size_t term = first; term < first + width; ++term) {
      terms[term] = {};
      for (size_t old = first; old < first + width; ++old) {
        terms[term] += before[old] * weights[term][old];
      }
    }
  }
}

}  // namespace

void transform(SplatSet& set, const mat4& matrix, Workers& workers) {
  const mat3 linear(matrix);
  const vec3 scales(glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2]));
  const mat3 turn(unit_or(linear[0], x_axis), unit_or(linear[1], y_axis),
                  unit_or(linear[2], z_axis));
  const bool rigid =
      glm::distance(scales, vec3(scales.x)) < 1e-4F * scales.x && glm::determinant(turn) > 0.99999F;
  const quat rotation = glm::quat_cast(turn);
  const auto weights = turned_terms(turn);
  for_each_of_many(workers, set.splats.size(), [&](size_t at) {
    Splat& splat = set.splats[at];
    splat.centre = transform_point(matrix, splat.centre);
    if (rigid) {
      splat.size *= scales.x;
      splat.rotation = rotation * splat.rotation;
    } else {
      splat.set_shape(linear * splat.covariance() * glm::transpose(linear));
    }
    turn_harmonics(std::span(set.harmonics).subspan(at * set.terms(), set.terms()), weights);
  });
}

}  // namespace diorama::assets
