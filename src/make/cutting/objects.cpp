// Takes a scan's floors, walls and ceilings away, and sees what falls apart.

#include "make/cutting/objects.h"

#include <algorithm>
#include <bit>
#include <map>
#include <ranges>
#include <unordered_map>

#include "make/cutting/selection.h"

namespace diorama::make::cutting {
namespace {

constexpr float side = 0.04F;
/// No piece of furniture is longer or taller, and nothing smaller is worth lifting, metres.
constexpr float largest = 2.6F;
constexpr float tallest = 2.2F;
constexpr float smallest = 0.12F;
constexpr float room_to_spare = 0.05F;

struct Voxel {
  glm::ivec3 at;
  vec3 centre;
  float cover = 0;
  vec3 normal{0};  ///< Zero where the surface is not flat.
  std::vector<uint32_t> neighbours;
  bool is_building = false;
  bool is_ground = false;
};
using Group = std::vector<uint32_t>;

class Finder {
 public:
  explicit Finder(std::span<const Splat> splats) {
    fill(splats);
    for (Voxel& voxel : voxels_) {
      measure(voxel);
    }
  }

  std::vector<ScanObject> find() {
    std::vector<Group> tops = find_flats();
    mark_storeys();
    mark_walls();
    for (const Group& group :
         groups(all(), [](const Voxel& voxel) { return !voxel.is_building; })) {
      consider(group, floor_under(group), "floor");
    }
    for (const Group& top : tops) {
      const Bounds box = box_of(top);
      const float level =
          std::ranges::fold_left(
              top, 0.0F, [&](float sum, uint32_t at) { return sum + voxels_[at].centre.y; }) /
          top.size();
      Group seeds;
      for (const uint32_t voxel : top) {
        seeds.append_range(voxels_[voxel].neighbours);
      }
      const auto is_above = [&](const Voxel& voxel) {
        return !voxel.is_building && voxel.centre.y > level + 0.7F * side;
      };
      for (const Group& group : groups(seeds, is_above)) {
        // The back of a sofa is no thing on its seat.
        if (const Bounds own = box_of(group);
            glm::length(own.size() * vec3(1, 0, 1)) < 0.55F * glm::length(box.size())) {
          consider(group, level, "surface");
        }
      }
    }
    std::ranges::stable_sort(found_, std::greater(), [](const ScanObject& object) {
      return glm::length(to_glm(object.box.box).size());
    });
    return std::move(found_);
  }

 private:
  static uint64_t key_of(glm::ivec3 at) {
    const glm::u64vec3 bits(at & 0x1fffff);
    return bits.x | bits.y << 21 | bits.z << 42;
  }

  void fill(std::span<const Splat> splats) {
    std::unordered_map<uint64_t, uint32_t> places;
    for (const Splat& splat : splats) {
      const glm::ivec3 at = glm::floor(glm::clamp(splat.centre / side, -1e6F, 1e6F));
      const auto [place, is_new] = places.try_emplace(key_of(at), voxels_.size());
      Voxel& voxel = is_new ? voxels_.emplace_back(at, splat.centre) : voxels_[place->second];
      voxel.cover += weight_of(splat);
      voxel.centre =
          glm::mix(voxel.centre, splat.centre, weight_of(splat) / (voxel.cover + 1e-12F));
    }
    std::erase_if(voxels_, [](const Voxel& voxel) { return voxel.cover < 0.1F * side * side; });
    places.clear();
    for (const auto [index, voxel] : std::views::enumerate(voxels_)) {
      places[key_of(voxel.at)] = index;
    }
    for (uint32_t index = 0; index < voxels_.size(); ++index) {
      for (int next = 0; next < 13; ++next) {
        const auto other = places.find(
            key_of(voxels_[index].at + glm::ivec3(next % 3, next / 3 % 3, next / 9) - 1));
        if (other != places.end()) {
          voxels_[index].neighbours.push_back(other->second);
          voxels_[other->second].neighbours.push_back(index);
        }
      }
    }
  }

  void measure(Voxel& voxel) const {
    vec4 sum(0, 0, 0, voxel.cover);
    mat3 squares(0);
    for (const uint32_t index : voxel.neighbours) {
      const vec3 off = (voxels_[index].centre - voxel.centre) / side;
      sum += vec4(off, 1) * voxels_[index].cover;
      squares += glm::outerProduct(off, off) * voxels_[index].cover;
    }
    const vec3 mean = vec3(sum) / sum.w;
    const auto [spreads, axes] = principal_axes(squares / sum.w - glm::outerProduct(mean, mean));
    voxel.normal = voxel.neighbours.size() >= 4 && spreads.z < 0.3F * spreads.y ? axes[2] : vec3(0);
  }

  [[nodiscard]] Group all() const {
    return {std::from_range, std::views::iota(0U, static_cast<uint32_t>(voxels_.size()))};
  }

  [[nodiscard]] Bounds box_of(const Group& group, quat turn = no_turn) const {
    Bounds box;
    for (const uint32_t voxel : group) {
      box.add(turn * voxels_[voxel].centre);
    }
    return box;
  }

  /// The sets of voxels that hang together with the seeds. `belongs(voxel)` may also take the first
  /// voxel of the set.
  std::vector<Group> groups(const Group& seeds, const auto& belongs) const {
    const auto fits = [&](uint32_t voxel, uint32_t first) {
      if constexpr (std::invocable<decltype(belongs), Voxel>) {
        return belongs(voxels_[voxel]);
      } else {
        return belongs(voxels_[voxel], voxels_[first]);
      }
    };
    std::vector<bool> seen(voxels_.size());
    std::vector<Group> found;
    for (const uint32_t seed : seeds) {
      if (seen[seed] || !fits(seed, seed)) {
        continue;
      }
      seen[seed] = true;
      Group& group = found.emplace_back(1, seed);
      for (size_t next = 0; next < group.size(); ++next) {
        for (const uint32_t other : voxels_[group[next]].neighbours) {
          if (!seen[other] && fits(other, seed)) {
            seen[other] = true;
            group.push_back(other);
          }
        }
      }
    }
    return found;
  }

  /// Marks the flat parts that are too large for furniture, and returns the level ones that are
  /// not.
  std::vector<Group> find_flats() {
    const auto is_coplanar = [](const Voxel& voxel, const Voxel& first) {
      const vec3 off = voxel.centre - first.centre;
      return std::abs(glm::dot(voxel.normal, first.normal)) > 0.93F &&
             std::abs(glm::dot(off, first.normal)) < 0.8F * side + 0.04F * glm::length(off);
    };
    // The flattest start, since their normals are the truest.
    Group seeds = all();
    std::vector<float> agreement(voxels_.size());
    for (const uint32_t seed : seeds) {
      for (const uint32_t other : voxels_[seed].neighbours) {
        agreement[seed] += std::abs(glm::dot(voxels_[seed].normal, voxels_[other].normal)) /
                           voxels_[seed].neighbours.size();
      }
    }
    std::ranges::stable_sort(seeds, std::greater(), [&](uint32_t seed) { return agreement[seed]; });
    std::vector<Group> tops;
    for (Group& flat : groups(seeds, is_coplanar)) {
      const vec3 size = box_of(flat).size();
      const vec3 normal = voxels_[flat[0]].normal;
      const bool is_level = std::abs(normal.y) > 0.93F;
      const float area = flat.size() * side * side;
      if (area > 0.8F &&
          (glm::length(size * vec3(1, 0, 1)) > largest || size.y > 1.8F || area > 3)) {
        mark_building(flat, normal, is_level);
      } else if (is_level && area > 0.2F) {
        tops.push_back(std::move(flat));
      }
    }
    return tops;
  }

  /// With its own rough edges and fuzz, which lie beside it and are not flat.
  void mark_building(const Group& flat, vec3 normal, bool is_level) {
    for (const uint32_t index : flat) {
      for (const uint32_t other : voxels_[index].neighbours) {
        for (const uint32_t third : voxels_[other].neighbours) {
          Voxel& voxel = voxels_[third];
          const bool is_near = std::abs(glm::dot(voxel.centre - voxels_[index].centre, normal)) <
                               (is_level ? 0.8F : 1.6F) * side;
          voxel.is_building |= is_near;
          voxel.is_ground |= is_near && is_level;
        }
      }
    }
  }

  static std::pair<int, int> tile_of(const Voxel& voxel) {
    return {voxel.at.x >> 4, voxel.at.z >> 4};
  }

  /// A plain floor has few splats, and a shiny one has them at all depths, so neither is found as a
  /// flat. Yet its level holds far more than those just above it.
  void mark_storeys() {
    constexpr int leeway = 3;
    std::map<int, float> levels;
    std::map<std::pair<int, int>, std::map<int, float>> tiles;
    for (const Voxel& voxel : voxels_) {
      levels[voxel.at.y] += voxel.cover;
      tiles[tile_of(voxel)][voxel.at.y] += voxel.cover;
    }
    const auto cover_at = [](const std::map<int, float>& column) {
      return [&](int level) { return column.contains(level) ? column.at(level) : 0; };
    };
    const auto best_near = [&](const std::map<int, float>& column, int level, int within) {
      return std::ranges::max(std::views::iota(level - within, level + within + 1), {},
                              cover_at(column));
    };
    const float most = std::ranges::fold_left(std::views::values(levels), 0.0F, std::ranges::max);
    for (const int level : std::views::keys(levels)) {
      const float cover = levels.at(level);
      if (cover < 0.25F * most || best_near(levels, level, 25) != level ||
          cover < 2 * cover_at(levels)(level + 2 * leeway)) {
        continue;
      }
      // Furniture stands over a floor, and nothing but dust lies over a ceiling.
      const auto cover_within = [&](int from, int to) {
        float sum = 0;
        for (int other = level + from; other < level + to; ++other) {
          sum += cover_at(levels)(other);
        }
        return sum;
      };
      if (cover_within(15, 40) > cover_within(-40, -15) / 2) {
        storeys_.push_back((level + 0.5F) * side);
      }
      for (const auto& [tile, column] : tiles) {
        const int own = best_near(column, level, leeway);
        floors_[tile].push_back(cover_at(column)(own) > 2 * cover_at(column)(own + leeway) ? own
                                                                                           : level);
      }
    }
    for (Voxel& voxel : voxels_) {
      for (const int level : floors_[tile_of(voxel)]) {
        voxel.is_building |= voxel.at.y <= level + 1 && voxel.at.y > level - 4 * leeway;
      }
    }
  }

  /// Where something goes on from head height to the ceiling, all below it is wall.
  void mark_walls() {
    constexpr int from = 38;
    constexpr int to = 58;
    const auto column_of = [](glm::ivec3 at) { return key_of({at.x >> 1, 0, at.z >> 1}); };
    std::unordered_map<uint64_t, uint32_t> filled;
    for (const Voxel& voxel : voxels_) {
      for (const int level : floors_[tile_of(voxel)]) {
        const int over = voxel.at.y - level;
        filled[column_of(voxel.at)] |= over >= from && over < to ? 1U << (over - from) : 0;
      }
    }
    for (Voxel& voxel : voxels_) {
      for (int next = 0; next < 9; ++next) {
        const auto column =
            filled.find(column_of(voxel.at + glm::ivec3(next % 3 - 1, 0, next / 3 - 1)));
        voxel.is_building |=
            column != filled.end() && std::popcount(column->second) > (to - from) / 2;
      }
    }
  }

  /// The height of the ground that a group's lowest voxels touch, if they do.
  [[nodiscard]] std::optional<float> floor_under(const Group& group) const {
    const float lowest = box_of(group).min.y;
    for (const int level : floors_.at(tile_of(voxels_[group[0]]))) {
      if (const float height = (level + 0.5F) * side;
          lowest > height && lowest < height + 4 * side) {
        return height;
      }
    }
    std::vector<float> heights;
    for (const uint32_t index : group) {
      for (const uint32_t other :
           voxels_[index].centre.y < lowest + side ? voxels_[index].neighbours : Group()) {
        for (const uint32_t third : voxels_[other].neighbours) {
          heights.insert(heights.end(),
                         size_t{voxels_[third].is_ground && voxels_[third].centre.y < lowest},
                         voxels_[third].centre.y);
        }
      }
    }
    std::ranges::sort(heights);
    return heights.empty() ? std::nullopt : std::optional(heights[heights.size() / 2]);
  }

  [[nodiscard]] bool is_overhead(float height) const {
    return !storeys_.empty() &&
           std::ranges::none_of(storeys_, [&](float floor) { return height < floor + 2; });
  }

  [[nodiscard]] bool is_haze(const Group& group) const {
    const auto firm =
        std::ranges::count_if(group, [&](uint32_t at) { return voxels_[at].cover > side * side; });
    return firm < std::ssize(group) / 3;
  }

  void consider(const Group& group, std::optional<float> floor, std::string rests) {
    if (!floor || group.size() < 12 || is_overhead(*floor) || is_haze(group)) {
      return;
    }
    const auto ground_area = [&](int yaw) {
      const vec3 size = box_of(group, yaw_turn(-yaw)).size() + side;
      // A box that is not turned is easier to type, so it wins unless another is clearly smaller.
      return size.x * size.z * (yaw == 0 ? 0.9F : 1);
    };
    const int yaw =
        std::ranges::min(std::views::iota(-45, 45) | std::views::stride(5), {}, ground_area);
    Bounds own = box_of(group, yaw_turn(-yaw));
    own.min.y = *floor;
    const vec3 size = own.size();
    const float thinnest = std::min(size.x, size.z);
    // A skirting board or a door frame is long and thin.
    const bool is_trim = std::max({size.x, size.y, size.z}) > 8 * (thinnest + side / 2);
    if (!storeys_.empty() && *floor > storeys_.front() + 0.5F && *floor < storeys_.front() + 2) {
      rests = "surface";
    }
    // A floor's own bumps and fuzz are low.
    const float lowest = rests == "floor" ? 2.5F * smallest : smallest;
    const bool is_known = std::ranges::any_of(found_, [&](const ScanObject& other) {
      return glm::distance(to_glm(other.box.box).centre(), yaw_turn(yaw) * own.centre()) < 2 * side;
    });
    if (is_known || std::max(size.x, size.z) > largest || size.y > tallest || size.y < lowest ||
        thinnest < smallest / 2 || is_trim) {
      return;
    }
    const vec3 middle = yaw_turn(yaw) * own.centre();
    const vec3 half = size / 2.0F + room_to_spare;
    const auto rounded = [](vec3 point) { return glm::round(point * 100.0F) / 100.0F + 0.0F; };
    found_.push_back({{to_public(Bounds{rounded(middle - half), rounded(middle + half)}),
                       static_cast<float>(yaw)},
                      std::move(rests)});
  }

  std::vector<Voxel> voxels_;
  std::vector<float> storeys_;  ///< The heights of the floors that are no ceilings.
  std::map<std::pair<int, int>, std::vector<int>> floors_;  ///< The levels of each tile.
  std::vector<ScanObject> found_;
};

}  // namespace

std::vector<ScanObject> objects_in(std::span<const Splat> splats) {
  std::vector<ScanObject> found = Finder(splats).find();
  // A box is offered only if a cut would get an object out of it.
  std::erase_if(found, [&](const ScanObject& object) {
    const Region region = Region::of(object.box);
    const Bounds round = region.bounds(Surfaces::margin);
    std::vector<Splat> nearby;
    std::ranges::copy_if(splats, std::back_inserter(nearby), [&](const Splat& splat) {
      return glm::clamp(splat.centre, round.min, round.max) == splat.centre;
    });
    const Selection selection(region, nearby, Selection::Rule::object, 1, true);
    return selection.share < 0.6F || selection.severed > 0.5F * region.longest();
  });
  return found;
}

}  // namespace diorama::make::cutting
