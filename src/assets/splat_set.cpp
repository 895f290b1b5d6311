#include "assets/splat_set.h"

#include <algorithm>

#include "core/bytes.h"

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

bool is_usable(const Splat& splat) {
  const float length = glm::length(splat.rotation);
  return within_reach(splat.centre) && within_reach(splat.colour) && !std::isnan(splat.opacity) &&
         !glm::any(glm::isnan(splat.size)) && std::isfinite(length);
}

}  // namespace

std::pair<vec3, mat3> principal_axes(const mat3& spread) {
  // Jacobi's method: each turn clears one pair of the matrix's corners.
  glm::dmat3 left(spread);
  glm::dmat3 axes(1);
  for (int round = 0; round < 12; ++round) {
    const int p = round % 3;
    const int q = (p + 1) % 3;
    if (std::abs(left[p][q]) > 1e-7 * (std::abs(left[p][p]) + std::abs(left[q][q]))) {
      const double cotangent = (left[q][q] - left[p][p]) / (2 * left[p][q]);
      const double tangent = std::copysign(1.0, cotangent) /
                             (std::abs(cotangent) + std::sqrt(cotangent * cotangent + 1));
      glm::dmat3 turn(1);
      turn[p][p] = turn[q][q] = 1 / std::sqrt(tangent * tangent + 1);
      turn[q][p] = tangent * turn[p][p];
      turn[p][q] = -turn[q][p];
      left = glm::transpose(turn) * left * turn;
      axes = axes * turn;
    }
  }
  std::array order{0, 1, 2};
  std::ranges::sort(order, std::greater(), [&](int axis) { return left[axis][axis]; });
  const vec3 first(axes[order[0]]);
  const vec3 second(axes[order[1]]);
  return {
      glm::max(vec3(left[order[0]][order[0]], left[order[1]][order[1]], left[order[2]][order[2]]),
               0.0F),
      mat3(first, second, glm::cross(first, second))};
}

mat3 Splat::covariance() const {
  const mat3 turn = glm::mat3_cast(rotation);
  const mat3 stretch(turn[0] * size.x, turn[1] * size.y, turn[2] * size.z);
  return stretch * glm::transpose(stretch);
}

void Splat::set_shape(const mat3& spread) {
  const auto [variances, axes] = principal_axes(spread);
  size = glm::max(glm::sqrt(variances), 1e-12F);
  rotation = glm::normalize(glm::quat_cast(axes));
}

void SplatSet::append(const SplatSet& more) {
  const size_t old_terms = terms();
  degree = std::max(degree, more.degree);
  const auto widened = [&](std::span<const vec3> given, size_t width, size_t count) {
    std::vector<vec3> wide(count * terms(), vec3(0));
    for (size_t at = 0; at < given.size(); ++at) {
      wide[at / width * terms() + at % width] = given[at];
    }
    return wide;
  };
  if (old_terms != terms()) {
    harmonics = widened(harmonics, old_terms, splats.size());
  }
  harmonics.append_range(widened(more.harmonics, more.terms(), more.splats.size()));
  splats.append_range(more.splats);
  antialiased |= more.antialiased;
}

size_t drop_unusable(SplatSet& set) {
  const size_t terms = set.terms();
  size_t kept = 0;
  for (size_t index = 0; index < set.splats.size(); ++index) {
    const Splat splat = set.splats[index];
    if (is_usable(splat)) {
      set.splats[kept] = {splat.centre, glm::clamp(splat.size, 1e-12F, world_reach),
                          glm::normalize(splat.rotation), splat.colour,
                          std::clamp(splat.opacity, 0.0F, 1.0F)};
      for (size_t term = 0; term < terms; ++term) {
        const vec3 value = set.harmonics[index * terms + term];
        set.harmonics[kept * terms + term] = within_reach(value) ? value : vec3(0);
      }
      ++kept;
    }
  }
  const size_t dropped = set.splats.size() - kept;
  set.splats.resize(kept);
  set.harmonics.resize(kept * terms);
  return dropped;
}

void transform(SplatSet& set, const mat4& matrix, Workers& workers) {
  const mat3 linear(matrix);
  const vec3 scales(glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2]));
  const mat3 turn(unit_or(linear[0], x_axis), unit_or(linear[1], y_axis),
                  unit_or(linear[2], z_axis));
  const bool rigid =
      glm::distance(scales, vec3(scales.x)) < 1e-4F * scales.x && glm::determinant(turn) > 0.99999F;
  const quat rotation = glm::quat_cast(turn);
  const auto weights = turned_terms(turn);
  constexpr size_t batch = 1 << 16;
  workers.for_each(divide_up(set.splats.size(), batch), [&](size_t part) {
    for (size_t at = part * batch; at < std::min((part + 1) * batch, set.splats.size()); ++at) {
      Splat& splat = set.splats[at];
      splat.centre = transform_point(matrix, splat.centre);
      if (rigid) {
        splat.size *= scales.x;
        splat.rotation = rotation * splat.rotation;
      } else {
        splat.set_shape(linear * splat.covariance() * glm::transpose(linear));
      }
      turn_harmonics(std::span(set.harmonics).subspan(at * set.terms(), set.terms()), weights);
    }
  });
}

quat rotation_from_three(vec3 three, uint32_t largest) {
  std::array parts{three.x, three.y, three.z,
                   std::sqrt(std::max(0.0F, 1 - glm::dot(three, three)))};
  std::rotate(parts.begin() + largest, parts.end() - 1, parts.end());
  return {parts[0], parts[1], parts[2], parts[3]};
}

quat unpack_rotation(uint32_t bits, RotationCoding coding) {
  vec4 parts(0);
  int largest = 3;
  if (coding == RotationCoding::three_bytes) {
    parts = {vec3(glm::uvec3(bits, bits >> 8, bits >> 16) & 255U) / 127.5F - 1.0F, 0};
  } else {
    largest = static_cast<int>(bits >> 30);
    for (int part = 3; part >= 0; --part) {
      if (part != largest) {
        parts[part] =
            (bits & 511) * ((bits & 512) != 0 ? -1.0F : 1.0F) / 511 / std::numbers::sqrt2_v<float>;
        bits >>= 10;
      }
    }
  }
  parts[largest] = std::sqrt(std::max(0.0F, 1 - glm::dot(parts, parts)));
  return glm::normalize(quat(parts.w, parts.x, parts.y, parts.z));
}

void unpack_chunk(const SplatCloud& cloud, const SplatChunk& chunk, SplatSet& set) {
  set.degree = static_cast<uint32_t>(std::sqrt(cloud.harmonic_terms + 1.5F)) - 1;
  set.antialiased = cloud.antialiased;
  for (uint32_t index = chunk.first; index < chunk.first + chunk.count; ++index) {
    const glm::uvec4 colour = glm::uvec4(cloud.colours[index]) >> glm::uvec4(0, 8, 16, 24) & 255U;
    const glm::uvec3 size = glm::uvec3(cloud.sizes[index]) >> glm::uvec3(0, 10, 20) & 1023U;
    set.splats.push_back({cloud.centre(chunk, index), glm::exp(size_floor + vec3(size) * size_step),
                          unpack_rotation(cloud.rotations[index], cloud.rotation_coding),
                          colour_floor + vec3(colour) * colour_step, colour.a / 255.0F});
    for (size_t term = 0; term < cloud.harmonic_terms; ++term) {
      const auto plane = [&](size_t channel) {
        return cloud.harmonics[(3 * term + channel) * cloud.count + index];
      };
      set.harmonics.push_back(vec3(plane(0), plane(1), plane(2)) / 128.0F - 1.0F);
    }
  }
}

}  // namespace diorama::assets
