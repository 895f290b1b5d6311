#include "assets/splats/splat_set.h"

#include <algorithm>

#include "core/bytes.h"
#include "core/math.h"

namespace diorama::assets {

namespace {

bool is_usable(const Splat& splat) {
  const float length = glm::length(splat.rotation);
  return within_reach(splat.centre) && within_reach(splat.colour) && !std::isnan(splat.opacity) &&
         !glm::any(glm::isnan(splat.size)) && std::isfinite(length);
}

}  // namespace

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
  blur = std::min(blur, more.blur);
  linear |= more.linear;
}

void leave_linear_light(SplatSet& set) {
  const size_t terms = std::exchange(set.linear, false) ? set.terms() : 0;
  for (size_t at = 0; at < terms * set.splats.size(); ++at) {
    // The slope of the display curve, over about as much light as harmonics add.
    constexpr float span = 0.05F;
    const vec3 light = srgb_to_linear(glm::max(set.splats[at / terms].colour, 0.0F));
    set.harmonics[at] *= (linear_to_srgb(light + span) - linear_to_srgb(light)) / span;
  }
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

Bounds main_body_of(const SplatCloud& cloud) {
  constexpr uint32_t in_sample = 4096;
  const uint32_t stride = 1 + cloud.count / in_sample;
  std::vector<vec3> some;
  uint32_t index = 0;
  for (const SplatChunk& chunk : cloud.chunks) {
    for (; index < chunk.first + chunk.count; index += stride) {
      some.push_back(cloud.centre(chunk, index));
    }
  }
  // All that lies near the middle nine tenths belongs to it.
  const Bounds core = core_of(some, 0.05F);
  const float reach = 0.25F * glm::length(core.size());
  Bounds body = core;
  for (const vec3 centre : some) {
    body.add(core.distance_to(centre) <= reach ? centre : core.centre());
  }
  const bool has_strays = core.distance_to(cloud.bounds.min) > 2 * reach ||
                          core.distance_to(cloud.bounds.max) > 2 * reach;
  return has_strays ? body : cloud.bounds;
}

Bounds core_of(std::span<const vec3> points, float share) {
  Bounds core;
  std::vector<float> values(points.size());
  for (int axis = 0; axis < 3 && !points.empty(); ++axis) {
    std::ranges::transform(points, values.begin(), [&](vec3 point) { return point[axis]; });
    const auto skipped = static_cast<size_t>(share * (points.size() - 1));
    std::ranges::nth_element(values, values.begin() + skipped);
    core.min[axis] = values[skipped];
    std::ranges::nth_element(values, values.end() - 1 - skipped);
    core.max[axis] = values[values.size() - 1 - skipped];
  }
  return core;
}

}  // namespace diorama::assets
