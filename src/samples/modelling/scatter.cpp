#include <algorithm>
#include <ranges>

#include "samples/modelling/noise.h"
#include "samples/modelling/scenery.h"

namespace diorama::samples {
namespace {

using assets::Splat;

/// A splat's deviation, in cells. Less lets what is behind show between four neighbours.
constexpr float overlap = 0.72F;
constexpr float thickness = 0.0005F;
constexpr vec2 plain_detail(0.03F, 0.012F);
/// Metres between samples of the soft light, where the splats are closer than that.
constexpr float light_spacing = 0.1F;
/// Rays start this far off a surface, so as not to meet the facets that stand for it.
constexpr float lift = 0.0015F;
/// A surface with another this close over it cannot be seen, metres.
constexpr float buried_depth = 0.008F;
constexpr float footprint_shade = 0.55F;
constexpr float footprint_blur = 0.13F;

/// The soft light over one patch, sampled coarsely and smoothed.
class LightMap {
 public:
  LightMap(const Patch& patch, glm::ivec2 size, const Baker& baker) : size_(size) {
    for (int index = 0; index < size.x * size.y; ++index) {
      const vec2 where = (vec2(glm::ivec2(index % size.x, index / size.x)) + 0.5F) / vec2(size);
      const vec3 normal = patch.normal_at(where);
      samples_.push_back(baker.soft_light(patch.at(where) + 4 * lift * normal, normal));
    }
  }

  /// A quadratic B-spline through the nine nearest samples, which also evens out their noise.
  vec3 at(vec2 where) const {
    const glm::ivec2 nearest = where * vec2(size_);
    const vec2 share = where * vec2(size_) - vec2(nearest);
    const std::array weights{0.5F * (1.0F - share) * (1.0F - share), 0.5F + share - share * share,
                             0.5F * share * share};
    vec3 sum(0);
    for (int next = 0; next < 9; ++next) {
      const glm::ivec2 tap(next % 3, next / 3);
      const glm::ivec2 cell = glm::clamp(nearest + tap - 1, glm::ivec2(0), size_ - 1);
      sum += samples_[cell.y * size_.x + cell.x] * (weights[tap.x].x * weights[tap.y].y);
    }
    return sum;
  }

 private:
  glm::ivec2 size_;
  std::vector<vec3> samples_;
};

float footprint_light(const Scenery& scenery, vec3 position) {
  float light = 1;
  for (const Footprint& footprint : scenery.footprints) {
    if (std::abs(position.y - footprint.pose.position.y) < 0.03F) {
      const vec3 local = footprint.pose.inverse() * position;
      const vec2 beyond = glm::abs(vec2(local.x, local.z)) - footprint.reach + footprint_blur;
      const float away = glm::length(glm::max(beyond, 0.0F));
      light *= 1 - footprint_shade * (1 - ramp(0.5F * footprint_blur, 2 * footprint_blur, away));
    }
  }
  return light;
}

/// Turns one patch into splats, cell by cell.
std::vector<Splat> cover_patch(const Scenery& scenery, const Baker& baker, const Patch& patch,
                               const Finish& finish, float seed) {
  const vec2 size = patch.size();
  const glm::ivec2 cells =
      glm::max(finish.cells(size, plain_detail), glm::max(patch.facets / 2, 2));
  const glm::ivec2 most_samples = glm::max(cells / glm::ivec2(2, 3), 1);
  const LightMap soft(patch, glm::min(glm::ivec2(size / light_spacing) + 1, most_samples), baker);
  const vec2 step = 1.0F / vec2(cells);
  std::vector<Splat> splats;
  for (int index = 0; index < cells.x * cells.y; ++index) {
    const glm::ivec2 cell(index % cells.x, index / cells.x);
    const vec2 where = (vec2(cell) + 0.5F) * step;
    const auto span = [&](vec2 half) { return patch.at(where + half) - patch.at(where - half); };
    const vec3 along = span({step.x / 2, 0});
    const vec3 across = span({0, step.y / 2});
    const vec3 normal = patch.normal_at(where);
    const vec3 above = patch.at(where) + lift * normal;
    const auto buried = [&](float share) {
      return baker.is_blocked(above + (along + across) * share, buried_depth * normal);
    };
    if (!scenery.in_sight(above) || (buried(0.45F) && buried(-0.45F))) {
      continue;
    }
    const float facing = -glm::dot(normal, baker.lighting.sun_direction);
    const float sun = facing > 0 ? baker.sun_share(above, 1.5F * along + across, 3) : 0;
    const bool penumbra = sun > 0 && sun < 1;
    const vec2 extent = glm::max(vec2(glm::length(along), glm::length(across)), thickness);
    // A long cell is cut into shorter ones where it would smear an end or a shadow's edge.
    const bool smears = penumbra || cell.x == 0 || cell.x == cells.x - 1;
    const int cuts = smears ? std::clamp<int>(extent.x / extent.y, 1, 3) : 1;
    const vec3 ahead = unit_or(along - normal * glm::dot(along, normal), x_axis);
    const quat rotation = glm::quat_cast(mat3(ahead, glm::cross(normal, ahead), normal));

    for (int cut = 0; cut < cuts; ++cut) {
      const vec2 middle = where + vec2(step.x * ((cut + 0.5F) / cuts - 0.5F), 0);
      const vec3 centre = patch.at(middle);
      const float share = penumbra ? baker.sun_share(centre + lift * normal, across, 10) : sun;
      const vec3 light = soft.at(middle) + baker.lighting.sunlight * (facing * share);
      const vec3 albedo = finish.paint({centre, middle, size, seed});
      splats.push_back({centre, vec3(overlap * extent / vec2(cuts, 1), thickness), rotation,
                        to_display(albedo * light * footprint_light(scenery, centre))});
    }
  }
  return splats;
}

}  // namespace

std::vector<Splat> scatter(const Scenery& scenery, const Baker& baker, Workers& workers) {
  std::vector<std::pair<const Patch*, const Finish*>> patches;
  for (const Piece& piece : scenery.drawn) {
    for (const Patch& patch : piece.shape) {
      patches.emplace_back(&patch, &piece.finish);
    }
  }
  std::vector<std::vector<Splat>> covers(patches.size());
  workers.for_each(patches.size(), [&](size_t index) {
    const auto [patch, finish] = patches[index];
    covers[index] = cover_patch(scenery, baker, *patch, *finish, index);
  });

  std::vector<Splat> splats = scenery.flecks;
  workers.for_each(splats.size(), [&](size_t index) {
    // Thin things pass light, so which way a fleck faces hardly matters.
    Splat& fleck = splats[index];
    const float sun = 0.7F * baker.sun_share(fleck.centre, vec3(0), 2);
    fleck.colour =
        to_display(fleck.colour * (baker.lighting.from_above + sun * baker.lighting.sunlight));
  });
  splats.append_range(covers | std::views::join);
  splats.append_range(scenery.glows);
  return splats;
}

}  // namespace diorama::samples
