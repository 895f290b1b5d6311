#include <algorithm>
#include <unordered_map>

#include "assets/simplify.h"
#include "make/scan/volume.h"

namespace diorama::make::scan {

namespace {

/// Surface this near over the floor is the floor's own fuzz, metres.
constexpr float fuzz = 0.12F;
/// Higher over the floor than a player gets, corners that are near each other become one.
constexpr float within_reach_up = 3.2F;
constexpr float coarse_cell = 0.7F;

enum class Cube : uint8_t { unreached, floor, fence, thing, air };

constexpr std::array<glm::ivec3, 6> faces{
    {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

class Skinner {
 public:
  Skinner(const Volume& volume, const Ground& ground, float eaves)
      : volume_(volume), ground_(ground), cubes_(volume.slots.size()) {
    for (const glm::ivec2 at : ground.inside.cells()) {
      const float floor = ground.heights[at];
      bool fenced = ground.inside[at] == 0;
      for (glm::ivec3 cube(at.x, 0, at.y); cube.y < volume.size.y; ++cube.y) {
        Cube kind = cube.y <= std::max(0, volume.layer(floor)) ? Cube::floor : Cube::unreached;
        if (kind != Cube::floor && fenced) {
          kind = Cube::fence;
        } else if (kind != Cube::floor && volume.solid(cube) &&
                   volume.surface(cube).y > floor + std::max(fuzz, 1.2F * volume.cell)) {
          kind = Cube::thing;
          fenced = volume.surface(cube).y > std::max(eaves, floor + headroom);
        }
        cubes_[volume.index(cube)] = kind;
      }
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

  TriangleMesh skin() {
    for (const glm::ivec2 column : ground_.inside.cells()) {
      for (glm::ivec3 at(column.x, 0, column.y); at.y < volume_.size.y; ++at.y) {
        for (size_t face = 0; face < faces.size() && kind(at) == Cube::air; ++face) {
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
  /// Above the top is the sky.
  Cube kind(glm::ivec3 at) const {
    if (at.y >= volume_.size.y) {
      return Cube::air;
    }
    return volume_.has(at) ? cubes_[volume_.index(at)] : Cube::fence;
  }

  bool is_roomy(glm::ivec3 at) const {
    const auto is_open = [&](glm::ivec3 off) {
      return kind(at + off) == Cube::air || kind(at + off) == Cube::unreached;
    };
    return is_open(glm::ivec3(0)) && std::ranges::all_of(faces, is_open);
  }

  /// A corner moves onto the surface that is in the cubes round it.
  vec3 position_of(glm::ivec3 corner) const {
    vec4 things(0);
    vec2 floor(0);
    for (int next = 0; next < 8; ++next) {
      const glm::ivec3 at = corner - glm::ivec3(next & 1, next >> 1 & 1, next >> 2);
      const vec4 surface = volume_.surface(at);
      things += kind(at) == Cube::thing ? vec4(vec3(surface), 1) * surface.w : vec4(0);
      floor += kind(at) == Cube::floor ? vec2(ground_.heights[{at.x, at.z}], 1) : vec2(0);
    }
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
    for (const size_t which : {0, 1, 2, 0, 2, 3}) {
      const vec3 position = position_of(corners[which]);
      const glm::ivec2 column =
          glm::min(glm::ivec2(corners[which].x, corners[which].z), ground_.heights.size - 1);
      const bool high = position.y > ground_.heights[column] + within_reach_up;
      const glm::u64vec3 key(high ? corners[which] / volume_.cells(coarse_cell) : corners[which]);
      const auto [known, is_new] = vertices_.try_emplace(
          key.x | key.y << 20 | key.z << 40 | uint64_t{high} << 60, sums_.size());
      if (is_new) {
        sums_.emplace_back(0);
      }
      sums_[known->second] += glm::dvec4(position, 1);
      mesh_.indices.push_back(known->second);
    }
  }

  const Volume& volume_;
  const Ground& ground_;
  std::vector<Cube> cubes_;
  std::unordered_map<uint64_t, uint32_t> vertices_;
  std::vector<glm::dvec4> sums_;
  TriangleMesh mesh_;
};

}  // namespace

TriangleMesh collision_of(const Volume& volume, const Ground& ground, vec3 spawn, float eaves) {
  Skinner skinner(volume, ground, eaves);
  skinner.flood(spawn + y_axis * 0.5F);
  return assets::simplified(skinner.skin(),
                            std::min(0.4F * volume.cell, 0.01F + 0.15F * volume.cell));
}

}  // namespace diorama::make::scan
