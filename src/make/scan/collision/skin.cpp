#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "assets/models/simplify.h"
#include "make/scan/collision/ground.h"

namespace diorama::make::scan {

namespace {

/// Surface this near over the floor is the floor's own fuzz, metres.
constexpr float fuzz = 0.12F;
/// Farther from the floor that is walked on than a player gets, corners that are near each other
/// become one.
constexpr float within_reach_up = 2.3F;
constexpr float within_reach_out = 1.3F;
constexpr float coarse_cell = 0.4F;
/// Elsewhere, the corners of all but the floor are this far apart.
constexpr float fine_cell = 0.1F;

enum class Cube : uint8_t { unreached, floor, fence, thing, air };

constexpr std::array<glm::ivec3, 6> faces{
    {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

/// For each column, the height up to which the player may touch something.
Plan<float> reach_of(const Volume& volume, const Ground& ground, vec3 spawn, float eaves) {
  constexpr float least_room = 0.2F;
  // Furniture can bring the player up to the top of low walls.
  const float up = eaves < within_reach_up + 1 ? within_reach_up + 1.5F : within_reach_up;
  const vec3 start = (spawn - volume.origin) / volume.cell;
  Plan<float> tops(ground[0].free.size, -infinity);
  for (const Storey& storey : ground) {
    const Plan<float> room = distances_to(storey.free, 0);
    Mask walked = storey.free;
    std::ranges::transform(room.values, walked.values.begin(),
                           [&](float cells) { return cells * volume.cell > least_room; });
    // The other storeys were found by walking from this one.
    if (const glm::ivec2 at(start.x, start.z); &storey == ground.data() && walked.has(at) &&
                                               walked[at] != 0 &&
                                               std::abs(storey.heights[at] - spawn.y) < 1) {
      const Plan<int> sizes = part_sizes(walked, [](glm::ivec2, glm::ivec2) { return true; });
      std::ranges::transform(sizes.values, walked.values.begin(),
                             [&](int size) { return size == sizes[at]; });
    }
    const Plan<float> away = distances_to(walked, 1);
    for (size_t at = 0; at < tops.values.size(); ++at) {
      const bool is_near = away.values[at] * volume.cell < within_reach_out;
      tops.values[at] =
          std::max(tops.values[at], storey.heights.values[at] + (is_near ? up : -infinity));
    }
  }
  return tops;
}

class Skinner {
 public:
  /// Without `eaves`, nothing but the floors and the fence is solid.
  Skinner(const Volume& volume, const Ground& ground, std::optional<float> eaves)
      : volume_(volume), ground_(ground), cubes_(volume.slots.size()) {
    std::vector<float> floors;
    for (const glm::ivec2 at : ground[0].inside.cells()) {
      floors.clear();
      for (const Storey& storey : ground) {
        floors.insert(floors.end(), size_t{storey.inside[at]}, storey.heights[at]);
      }
      std::ranges::sort(floors);
      fill_column(at, floors, eaves);
    }
  }

  /// Air gets only through gaps three cubes wide, so the small holes of a scan are closed.
  void flood(vec3 start) {
    const glm::ivec3 feet = glm::floor((start - volume_.origin) / volume_.cell);
    glm::ivec3 first = feet;
    while (volume_.has(first) && !is_roomy(first)) {
      ++first.y;
    }
    std::vector<bool> reached(cubes_.size());
    for (std::vector open{first}; volume_.has(first) && !open.empty();) {
      const glm::ivec3 at = open.back();
      open.pop_back();
      for (const glm::ivec3 face : faces) {
        if (const glm::ivec3 next = at + face; volume_.has(next) && !reached[volume_.index(next)]) {
          reached[volume_.index(next)] = true;
          cubes_[volume_.index(next)] = Cube::air;
          if (is_roomy(next)) {
            open.push_back(next);
          }
        }
      }
    }
  }

  void flood_all() { std::ranges::replace(cubes_, Cube::unreached, Cube::air); }

  /// It is coarse above `reach`.
  TriangleMesh skin(Plan<float> reach) {
    reach_ = std::move(reach);
    for (const glm::ivec2 column : ground_[0].inside.cells()) {
      for (glm::ivec3 at(column.x, 0, column.y); at.y < volume_.size.y; ++at.y) {
        const bool borders =
            cubes_[volume_.index(at)] == Cube::air && !is_amid(at, Cube::air, Cube::air);
        for (size_t face = 0; face < faces.size() && borders; ++face) {
          if (kind(at + faces[face]) != Cube::air) {
            add_face(at, face);
          }
        }
      }
    }
    for (const glm::dvec4& sum : sums_) {
      mesh_.positions.emplace_back(sum / sum.w);
    }
    return std::move(mesh_);
  }

 private:
  /// All under the lowest floor is solid. A higher floor is one cube thick.
  void fill_column(glm::ivec2 at, std::span<const float> floors, std::optional<float> eaves) {
    Cube* column = &cubes_[volume_.index({at.x, 0, at.y})];
    const auto layer_of = [&](float height) {
      return std::clamp(volume_.layer(height), 0, volume_.size.y - 1);
    };
    float floor = floors.empty() ? ground_[0].heights[at] : floors.front();
    std::fill_n(column, layer_of(floor) + 1, Cube::floor);
    bool fenced = floors.empty();
    auto next = floors.begin();
    for (glm::ivec3 cube(at.x, layer_of(floor) + 1, at.y); cube.y < volume_.size.y; ++cube.y) {
      for (; next != floors.end() && layer_of(*next) <= cube.y; ++next) {
        floor = *next;
        column[layer_of(floor)] = Cube::floor;
        fenced = false;
      }
      if (column[cube.y] == Cube::floor) {
        continue;
      }
      if (fenced) {
        column[cube.y] = Cube::fence;
      } else if (eaves && volume_.solid(cube) &&
                 is_above_floor(at, floor, volume_.surface(cube).y)) {
        column[cube.y] = Cube::thing;
        fenced = volume_.surface(cube).y > std::max(*eaves, floor + headroom / 2);
      }
    }
  }

  /// A riser stands a little before its step, and is no thing that lies on the tread below.
  bool is_above_floor(glm::ivec2 at, float floor, float height) const {
    constexpr float highest_step = 0.3F;
    const float over = std::max(fuzz, 1.2F * volume_.cell);
    float top = floor;
    for (int next = 0; next < 25 && height < floor + highest_step + over; ++next) {
      const glm::ivec2 other = at + glm::ivec2(next % 5, next / 5) - 2;
      for (const Storey& storey : ground_) {
        if (storey.seen.has(other) && storey.seen[other] != 0 &&
            storey.heights[other] < floor + highest_step) {
          top = std::max(top, storey.heights[other]);
        }
      }
    }
    return height > top + over;
  }

  /// The height of the floor whose top is in a cube, if there is one.
  std::optional<float> floor_in(glm::ivec3 at) const {
    const glm::ivec2 column(at.x, at.z);
    for (const Storey& storey : ground_) {
      if ((storey.inside[column] != 0 || &storey == ground_.data()) &&
          std::max(0, volume_.layer(storey.heights[column])) == at.y) {
        return storey.heights[column];
      }
    }
    return std::nullopt;
  }

  /// Above the top is the sky.
  Cube kind(glm::ivec3 at) const {
    if (at.y >= volume_.size.y) {
      return Cube::air;
    }
    return volume_.has(at) ? cubes_[volume_.index(at)] : Cube::fence;
  }

  /// Quickly, whether all six neighbours are of these kinds. False at the volume's rim.
  bool is_amid(glm::ivec3 at, Cube one, Cube other) const {
    const glm::ivec3 size = volume_.size;
    if (at.x <= 0 || at.y <= 0 || at.z <= 0 || at.x >= size.x - 1 || at.y >= size.y - 1 ||
        at.z >= size.z - 1) {
      return false;
    }
    const Cube* own = &cubes_[volume_.index(at)];
    const auto fits = [&](Cube next) { return next == one || next == other; };
    return std::ranges::all_of(std::array{1, size.y, size.y * size.x},
                               [&](int stride) { return fits(own[stride]) && fits(own[-stride]); });
  }

  bool is_roomy(glm::ivec3 at) const {
    const auto is_open = [&](glm::ivec3 off) {
      return kind(at + off) == Cube::air || kind(at + off) == Cube::unreached;
    };
    return is_open(glm::ivec3(0)) &&
           (is_amid(at, Cube::air, Cube::unreached) || std::ranges::all_of(faces, is_open));
  }

  bool touches_floor(glm::ivec3 corner) const {
    return std::ranges::any_of(std::views::iota(0, 8), [&](int next) {
      return kind(corner - glm::ivec3(next & 1, next >> 1 & 1, next >> 2)) == Cube::floor;
    });
  }

  /// Sums the surfaces beside unreached cubes, which would stand out of a slanting wall as ledges.
  vec4 things_behind(glm::ivec3 corner) const {
    vec4 sum(0);
    for (int next = 0; next < 8; ++next) {
      const glm::ivec3 at = corner - glm::ivec3(next & 1, next >> 1 & 1, next >> 2);
      for (size_t face = 0; face < faces.size() && kind(at) == Cube::unreached; ++face) {
        const vec4 surface = volume_.surface(at + faces[face]);
        sum += kind(at + faces[face]) == Cube::thing ? vec4(vec3(surface), 1) * surface.w : vec4(0);
      }
    }
    return sum;
  }

  /// A corner moves onto the surface that is in the cubes round it.
  vec3 position_of(glm::ivec3 corner) const {
    vec4 things(0);
    vec2 floor(0);
    for (int next = 0; next < 8; ++next) {
      const glm::ivec3 at = corner - glm::ivec3(next & 1, next >> 1 & 1, next >> 2);
      const vec4 surface = volume_.surface(at);
      things += kind(at) == Cube::thing ? vec4(vec3(surface), 1) * surface.w : vec4(0);
      if (const std::optional<float> height =
              kind(at) == Cube::floor ? floor_in(at) : std::nullopt) {
        // An upper floor needs some thickness, or what joins its underside would trip the walker.
        const bool is_underside =
            at.y == corner.y && at.y > 0 && kind(at - faces[2]) != Cube::floor;
        floor += vec2(*height - (is_underside ? volume_.cell : 0), 1);
      }
    }
    things = things.w > 0 ? things : things_behind(corner);
    vec3 position = things.w > 0 ? vec3(things) / things.w : volume_.position(corner);
    position.y = floor.y > 0 ? floor.x / floor.y : position.y;
    return position;
  }

  void add_face(glm::ivec3 at, size_t face) {
    const size_t axis = face / 2;
    const glm::ivec3 across = faces[(axis + 1) % 3 * 2];
    const glm::ivec3 along = faces[(axis + 2) % 3 * 2];
    const glm::ivec3 first = at + glm::max(faces[face], 0);
    // Wound to face the air.
    const std::array corners{first, first + (face % 2 == 0 ? along : across),
                             first + across + along, first + (face % 2 == 0 ? across : along)};
    std::array<uint32_t, 4> vertices{};
    std::ranges::transform(corners, vertices.begin(),
                           [&](glm::ivec3 corner) { return vertex_at(corner); });
    for (const size_t last : {2, 3}) {
      const std::array triangle{vertices[0], vertices[last - 1], vertices[last]};
      if (triangle[0] != triangle[1] && triangle[1] != triangle[2] && triangle[2] != triangle[0]) {
        mesh_.indices.append_range(triangle);
      }
    }
  }

  uint32_t vertex_at(glm::ivec3 corner) {
    const glm::ivec2 column = glm::min(glm::ivec2(corner.x, corner.z), ground_[0].heights.size - 1);
    const bool high = volume_.position(corner).y > reach_[column];
    const int fine = touches_floor(corner) ? 1 : volume_.cells(0.99F * fine_cell);
    const int merged = high ? volume_.cells(coarse_cell, 3) : fine;
    const glm::u64vec3 key(corner / merged);
    const auto [known, is_new] = vertices_.try_emplace(
        key.x | key.y << 16 | key.z << 32 | static_cast<uint64_t>(merged) << 48, sums_.size());
    if (is_new) {
      sums_.emplace_back(0);
    }
    if (is_new || merged > 1) {
      sums_[known->second] += glm::dvec4(position_of(corner), 1);
    }
    return known->second;
  }

  const Volume& volume_;
  const Ground& ground_;
  std::vector<Cube> cubes_;
  Plan<float> reach_;
  std::unordered_map<uint64_t, uint32_t> vertices_;
  std::vector<glm::dvec4> sums_;
  TriangleMesh mesh_;
};

TriangleMesh simplified(const TriangleMesh& skin, float cell) {
  return assets::simplified(skin, std::min(0.4F * cell, 0.01F + 0.15F * cell));
}

}  // namespace

TriangleMesh collision_of(const Volume& volume, const Ground& ground, vec3 spawn, float eaves) {
  Skinner skinner(volume, ground, eaves);
  skinner.flood(spawn + y_axis * 0.5F);
  return simplified(skinner.skin(reach_of(volume, ground, spawn, eaves)), volume.cell);
}

TriangleMesh tray_for(const Volume& volume) {
  const Ground ground = underside_of(volume);
  Skinner skinner(volume, ground, std::nullopt);
  skinner.flood_all();
  return simplified(skinner.skin({ground[0].heights.size, infinity}), volume.cell);
}

}  // namespace diorama::make::scan
