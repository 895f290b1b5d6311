#include "make/scan/standing.h"

#include <algorithm>
#include <ranges>

namespace diorama::make::scan {
namespace {

constexpr float body_radius = 0.33F;
constexpr float roomy = 0.6F;
constexpr float eye_height = 1.6F;
constexpr float farthest_seen = 12;
constexpr size_t most_tried = 1500;

/// What each sign adds to a spot's score.
namespace worth {
constexpr float room = 0.6F;  // for each metre, up to `enough_room`
constexpr float enough_room = 1.2F;
constexpr float area = 0.3F;     // for the logarithm of the floor that can be walked to
constexpr float height = -0.1F;  // for each metre from the main floor
constexpr float uneven = -3;     // for each metre by which the floor round it rises or falls
constexpr float origin = 0.6F;
}  // namespace worth

struct Hit {
  float distance;
  float grain;
};

/// A miss is as far off as can be seen, and wholly blurred.
Hit cast(const Volume& volume, vec3 from, vec3 way) {
  const vec3 start = (from - volume.origin) / volume.cell;
  for (int step = 0; step * volume.cell < farthest_seen; ++step) {
    if (const glm::ivec3 at = glm::floor(start + way * static_cast<float>(step));
        volume.solid(at)) {
      return {step * volume.cell, volume.grain(at)};
    }
  }
  return {farthest_seen, infinity};
}

/// The mean over all sides of how sharp the scan is, as a logarithm. A gap counts as very blurred,
/// and so does what is too near to be seen well.
float sharpness_from(const Volume& volume, vec3 eye) {
  constexpr int rays = 64;
  constexpr float blurred = 0.25F;
  float sum = 0;
  for (int ray = 0; ray < rays; ++ray) {
    const float rise = -0.8F + 1.2F * (ray + 0.5F) / rays;
    const vec3 way = yaw_turn(137.508F * ray) * vec3(0, rise, std::sqrt(1 - rise * rise));
    const Hit hit = cast(volume, eye, way);
    sum += std::log(std::clamp(blurred / hit.grain, 1.0F, 100.0F)) * std::min(1.0F, hit.distance);
  }
  return sum / rays;
}

/// How much room each column of a storey has.
struct Room {
  Room(const Volume& grid, const Storey& floor)
      : volume(grid),
        storey(floor),
        free(distances_to(floor.free, 0)),
        within(distances_to(floor.inside, 0)),
        area(std::ranges::count(floor.inside.values, 1) * grid.cell * grid.cell) {}

  [[nodiscard]] float clearance(glm::ivec2 at) const { return (free[at] - 0.5F) * volume.cell; }

  [[nodiscard]] Standing standing(glm::ivec2 at) const {
    const vec3 feet = volume.position({at.x + 0.5F, 0, at.y + 0.5F});
    return {
        {feet.x, storey.heights[at], feet.z}, clearance(at), (within[at] - 1) * volume.cell, area};
  }

  [[nodiscard]] float unevenness(glm::ivec2 at) const {
    float most = 0;
    for (const glm::ivec2 side : sides) {
      // The farther look tells a bed from a floor.
      for (const auto& [metres, weight] : {std::pair{0.4F, 1.0F}, {1.2F, 0.5F}}) {
        const glm::ivec2 other =
            glm::clamp(at + side * volume.cells(metres), glm::ivec2(0), free.size - 1);
        const float fall = storey.heights[at] - storey.heights[other];
        most = std::max(most, weight * (metres < 1 ? std::abs(fall) : fall));
      }
    }
    return most;
  }

  const Volume& volume;
  const Storey& storey;
  Plan<float> free;
  Plan<float> within;
  float area;
};

glm::ivec2 column_of(const Volume& volume, vec3 point) {
  const vec3 at = glm::floor(glm::clamp((point - volume.origin) / volume.cell, -1.0F, 1e6F));
  return {at.x, at.z};
}

/// The columns that are worth trying: in each square of a grid the roomiest, and the origin's.
std::vector<glm::ivec2> candidates_in(const Room& room, float least) {
  const auto fits = [&](glm::ivec2 at) {
    return room.storey.seen[at] != 0 && room.clearance(at) >= least;
  };
  std::vector<glm::ivec2> all = room.free.cells();
  std::erase_if(all, std::not_fn(fits));
  const int side =
      std::max(room.volume.cells(0.5F), static_cast<int>(std::sqrt(all.size() / most_tried)) + 1);
  Plan<glm::ivec2> best(room.free.size / side + 1, glm::ivec2(-1));
  for (const glm::ivec2 at : all) {
    glm::ivec2& own = best[at / side];
    own = own.x < 0 || room.free[at] > room.free[own] ? at : own;
  }
  std::erase(best.values, glm::ivec2(-1));
  if (const glm::ivec2 origin = column_of(room.volume, vec3(0));
      room.free.has(origin) && fits(origin)) {
    best.values.push_back(origin);
  }
  return std::move(best.values);
}

void score_storey(const Room& room, float least, bool by_looks,
                  std::vector<std::pair<float, Standing>>& scored) {
  const Volume& volume = room.volume;
  Mask passable = room.storey.free;
  for (const glm::ivec2 at : passable.cells()) {
    passable[at] = room.clearance(at) >= std::min(least, body_radius);
  }
  const Plan<int> reached = part_sizes(passable, [&](glm::ivec2 from, glm::ivec2 to) {
    return std::abs(room.storey.heights[from] - room.storey.heights[to]) < 0.4F;
  });
  for (const glm::ivec2 at : candidates_in(room, least)) {
    const Standing spot = room.standing(at);
    const float area = reached[at] * volume.cell * volume.cell;
    const float looks = by_looks ? sharpness_from(volume, spot.feet + y_axis * eye_height) : 0;
    scored.emplace_back(
        looks + worth::room * std::min(spot.clearance, by_looks ? worth::enough_room : 4) +
            worth::area * std::log(by_looks ? std::min(area, 40.0F) : area * area * area) +
            worth::height * std::abs(spot.feet.y) +
            worth::uneven * std::max(0.0F, room.unevenness(at) - 0.05F) +
            (at == column_of(volume, vec3(0)) && spot.clearance >= roomy ? worth::origin : 0),
        spot);
  }
}

}  // namespace

std::vector<Standing> find_standings(const Volume& volume, const Ground& ground, bool by_looks) {
  constexpr size_t most = 4;
  std::vector<Room> rooms;
  float widest = 0;
  for (const Storey& storey : ground) {
    rooms.emplace_back(volume, storey);
    for (const glm::ivec2 at : storey.seen.cells()) {
      widest = std::max(widest, storey.seen[at] != 0 ? rooms.back().clearance(at) : 0);
    }
  }
  std::vector<std::pair<float, Standing>> scored;
  for (const Room& room : rooms) {
    score_storey(room, std::clamp(widest - volume.cell, 0.01F, body_radius + 0.05F), by_looks,
                 scored);
  }
  std::ranges::stable_sort(scored, std::greater(), [](const auto& each) { return each.first; });
  std::vector<Standing> best;
  for (const Standing& spot : scored | std::views::values) {
    const auto is_near = [&](const Standing& other) {
      return glm::distance(other.feet, spot.feet) < 2;
    };
    if (best.size() < most && std::ranges::none_of(best, is_near)) {
      best.push_back(spot);
    }
  }
  return best;
}

std::optional<Standing> standing_at(const Volume& volume, const Ground& ground, vec3 point) {
  // A point that was typed is often a little under the floor that was meant.
  constexpr float slack = 0.6F;
  const glm::ivec2 at = column_of(volume, point);
  const Storey* best = nullptr;
  for (const Storey& storey : ground) {
    if (storey.inside.has(at) && storey.inside[at] != 0 && storey.heights[at] < point.y + slack &&
        (best == nullptr || storey.heights[at] > best->heights[at])) {
      best = &storey;
    }
  }
  if (best == nullptr) {
    return std::nullopt;
  }
  Standing spot = Room(volume, *best).standing(at);
  spot.feet = {point.x, spot.feet.y, point.z};
  return spot;
}

std::vector<float> depths_round(const Volume& volume, vec3 eye, size_t headings) {
  std::vector<float> depths(headings);
  for (size_t at = 0; at < headings; ++at) {
    depths[at] = cast(volume, eye, yaw_turn(360.0F * at / headings) * z_axis).distance;
  }
  return depths;
}

}  // namespace diorama::make::scan
