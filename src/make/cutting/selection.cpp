#include "make/cutting/selection.h"

#include <algorithm>
#include <ranges>

#include "make/cutting/min_cut.h"
#include "make/scan/scan.h"

namespace diorama::make::cutting {
namespace {

/// A faint splat or a leaf belongs to an object that is this near, in metres or as a share of the
/// box.
constexpr float halo = 0.12F;
constexpr float halo_share = 0.25F;
/// Seen from above, a splat of a floor is wider than this, metres.
constexpr float widest_foot_splat = 0.015F;
/// A cube with less surface than this share of one of its faces is air.
constexpr float least_cover = 0.08F;
/// The cubes reach this many beyond the box, to see what goes on outside it.
constexpr int rim = 3;
/// How far under a floor its splats may lie, metres.
constexpr float thickest_floor = 0.03F;

}  // namespace

Selection::Selection(const Region& given, std::span<const Splat> nearby, Rule rule, float weight,
                     bool quick)
    : region(given), rule_(rule) {
  std::vector<Splat> sample(std::from_range, nearby | std::views::filter([&](const Splat& splat) {
                                               return region.beyond(splat.centre) <
                                                      Surfaces::margin;
                                             }));
  const size_t count = sample.size();
  std::vector<Splat> few = scan::some_of(sample, quick ? 6'000 : 60'000);
  for (Splat& splat : few) {
    splat.opacity *= weight * count / few.size();
  }
  surfaces = Surfaces::round(region, few);
  if (const std::optional<Plane>& floor = surfaces.floor; floor && rule != Rule::all) {
    const float gap =
        std::max(0.0F, floor->height(region.pose.position) - region.half.y + thickest_floor);
    region.pose.position.y -= gap / 2;
    region.half.y += gap / 2;
    fuzz = std::min(2.5F * floor->thickness, 0.4F * region.half.y);
  }

  const float volume = 8 * region.half.x * region.half.y * region.half.z;
  cell_ = std::max({std::cbrt(volume) / (quick ? 18 : 32), region.longest() / 80, 0.008F});
  size_ = glm::ivec3(glm::ceil(2.0F * region.half / cell_)) + 2 * rim;
  cubes_.resize(static_cast<size_t>(size_.x) * size_.y * size_.z);
  std::vector<glm::ivec3> filled;
  for (const Splat& splat : sample) {
    const glm::ivec3 at = cell_of(splat.centre);
    const bool is_fuzz = surfaces.floor && surfaces.floor->height(splat.centre) < fuzz;
    if (has(at) && !is_fuzz && surfaces.clearance(splat.centre) > 0) {
      float& cover = cubes_[index(at)].cover;
      const float more = std::min(1.0F, cover + weight * weight_of(splat) / (cell_ * cell_));
      filled.insert(filled.end(),
                    size_t{std::exchange(cover, more) < least_cover && more >= least_cover}, at);
    }
  }
  if (rule == Rule::object) {
    part(filled);
    drop_crumbs(filled);
  } else {
    for (const glm::ivec3 at : filled) {
      cubes_[index(at)].taken = is_inside(at);
    }
  }
  spread(std::move(filled));
}

glm::ivec3 Selection::cell_of(vec3 point) const {
  return glm::floor(glm::clamp(region.local(point) / cell_ + vec3(size_) / 2.0F, -1.0F, 1e6F));
}

bool Selection::is_inside(glm::ivec3 at) const {
  return glm::clamp(at, glm::ivec3(rim), size_ - rim - 1) == at;
}

void Selection::for_each_neighbour(glm::ivec3 at, const auto& visit) const {
  for (int next = 0; next < 27; ++next) {
    if (const glm::ivec3 other = at + glm::ivec3(next % 3, next / 3 % 3, next / 9) - 1;
        next != 13 && has(other)) {
      visit(other);
    }
  }
}

/// What is in the box is worth taking by its area, and parting it from what is outside costs by the
/// length of the cut. So the edge of a table that reaches in stays, and a chair that touches it
/// goes.
void Selection::part(std::span<const glm::ivec3> filled) {
  const float reaches_in = std::clamp(1.2F * std::max(region.half.x, region.half.z), 0.1F, 0.8F);
  // A cut across a sheet parts three pairs of cubes in each cube's length.
  const float pair_cost = reaches_in / cell_ / 3;
  std::vector<int> nodes(cubes_.size(), -1);
  for (const auto [node, at] : std::views::enumerate(filled)) {
    nodes[index(at)] = static_cast<int>(node);
  }
  const auto for_each_pair = [&](const auto& visit) {
    for (const glm::ivec3 at : filled) {
      for_each_neighbour(at, [&](glm::ivec3 other) {
        if (nodes[index(other)] > nodes[index(at)] && (is_inside(at) || is_inside(other))) {
          visit(index(at), index(other),
                std::min(cubes_[index(at)].cover, cubes_[index(other)].cover));
        }
      });
    }
  };
  MinCut graph(filled.size());
  for (const glm::ivec3 at : filled) {
    graph.favour(nodes[index(at)], is_inside(at) ? cubes_[index(at)].cover : -1e6F);
  }
  for_each_pair([&](size_t one, size_t other, float cover) {
    graph.join(nodes[one], nodes[other], pair_cost * cover);
  });
  const std::vector<bool> taken = graph.solve();
  vec2 covers(0, 1e-6F);
  for (const glm::ivec3 at : filled) {
    Cube& cube = cubes_[index(at)];
    cube.taken = taken[nodes[index(at)]];
    covers += is_inside(at) ? cube.cover * vec2(cube.taken, 1) : vec2(0);
  }
  share = covers.x / covers.y;
  for_each_pair([&](size_t one, size_t other, float cover) {
    severed += cubes_[one].taken != cubes_[other].taken ? cover * cell_ / 3 : 0;
  });
}

/// Small pieces count as air, so they go with the object only if they are near it.
void Selection::drop_crumbs(std::vector<glm::ivec3>& filled) {
  std::vector<bool> seen(cubes_.size());
  std::vector<std::vector<glm::ivec3>> pieces;
  size_t largest = 0;
  for (const glm::ivec3 start : filled) {
    if (!cubes_[index(start)].taken || seen[index(start)]) {
      continue;
    }
    seen[index(start)] = true;
    std::vector<glm::ivec3>& piece = pieces.emplace_back(1, start);
    for (size_t next = 0; next < piece.size(); ++next) {
      for_each_neighbour(piece[next], [&](glm::ivec3 other) {
        if (cubes_[index(other)].taken && !seen[index(other)]) {
          seen[index(other)] = true;
          piece.push_back(other);
        }
      });
    }
    largest = std::max(largest, piece.size());
  }
  for (const std::vector<glm::ivec3>& piece : pieces) {
    for (const glm::ivec3 at :
         piece.size() < largest / 25 ? std::span(piece) : std::span<const glm::ivec3>()) {
      cubes_[index(at)] = {};
    }
  }
  std::erase_if(filled, [&](glm::ivec3 at) { return cubes_[index(at)].cover == 0; });
}

void Selection::spread(std::vector<glm::ivec3> open) {
  constexpr std::array<glm::ivec3, 6> sides{
      {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
  for (const glm::ivec3 at : open) {
    cubes_[index(at)].away = 0;
  }
  for (size_t next = 0; next < open.size(); ++next) {
    const Cube from = cubes_[index(open[next])];
    for (const glm::ivec3 side : sides) {
      if (const glm::ivec3 at = open[next] + side;
          has(at) && cubes_[index(at)].away > from.away + 1) {
        cubes_[index(at)] = {0, from.taken, static_cast<uint8_t>(from.away + 1)};
        open.push_back(at);
      }
    }
  }
}

bool Selection::is_near_object(vec3 point, float metres) const {
  const glm::ivec3 at = cell_of(point);
  const Cube& cube = cubes_[index(glm::clamp(at, glm::ivec3(0), size_ - 1))];
  return cube.taken && cube.away * cell_ <= metres;
}

bool Selection::is_near_other(vec3 point) const {
  const Cube& cube = cubes_[index(glm::clamp(cell_of(point), glm::ivec3(0), size_ - 1))];
  return !cube.taken && cube.away * cell_ <= halo;
}

bool Selection::takes(const Splat& splat) const {
  if (region.beyond(splat.centre) > 0) {
    return false;
  }
  if (rule_ == Rule::all || surfaces.clearance(splat.centre) <= 0) {
    return rule_ == Rule::all;
  }
  // Near the floor, only what is straight under the object is a foot of it.
  if (const float height = surfaces.floor ? surfaces.floor->height(splat.centre) : infinity;
      height < fuzz) {
    const mat3 spread = splat.covariance();
    const float from_above = spread[0][0] * spread[2][2] - spread[0][2] * spread[0][2];
    return is_near_object(splat.centre + y_axis * (fuzz - height + cell_), 2 * cell_) &&
           from_above < std::pow(widest_foot_splat, 4.0F);
  }
  return rule_ == Rule::contents ||
         is_near_object(splat.centre, std::max(halo, halo_share * region.longest()));
}

bool Selection::owns_solid(vec3 point) const {
  constexpr float skin = 0.08F;
  constexpr float bulge = 0.35F;
  const bool is_on_wall = std::ranges::any_of(surfaces.walls, [&](const Plane& wall) {
    return wall.height(point) < wall.thickness + skin / 2;
  });
  // A foot that the scan shows faintly may be solid all the same.
  const bool is_bump = surfaces.floor && surfaces.floor->height(point) < 0.25F &&
                       region.beyond(point) < 0 && !is_near_other(point);
  return region.beyond(point) < skin && !is_on_wall && (is_bump || is_near_object(point, bulge));
}

}  // namespace diorama::make::cutting
