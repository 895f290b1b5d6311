#include <algorithm>

#include "core/principal_axes.h"
#include "make/scan/plan.h"
#include "make/scan/scan.h"

namespace diorama::make::scan {

// Which way is up. Each direction that much surface faces is tried as the floor's: a floor is a
// wide open sheet, with nothing under it, and with a room's clutter nearer to it than to the
// ceiling.

namespace {

constexpr float level_within = 0.85F;  // The cosine of a surface's tilt, times its flatness.
constexpr int columns_across = 36;

/// What each sign of a floor adds to the logarithm of a direction's odds.
namespace worth {
// For which end of an axis is the bottom.
constexpr float above = 1.5F;
constexpr float wider = 1.5F;
constexpr float level = 2;
constexpr float clutter = 1.5F;
constexpr float detail = 1;
constexpr float tie = 0.05F;
// For which axis it is.
constexpr float square = 2;
constexpr float any_clutter = 0.5F;
}  // namespace worth

/// What a scan looks like with one direction for up.
struct Reading {
  vec3 up = y_axis;
  std::vector<Sample> ground;  ///< In the scan's frame.
  float across = 0;            ///< The scan's longer side.
  float ground_area = 0;
  float open_area = 0;  ///< Of the ground that has room round it and over it.
  float cover = 0;      ///< The ground's share of the columns.
  float above = 0;      ///< The share of all surface that is over the ground, less that under it.
  float clutter = 0;    ///< From 1, for much that is all low, to -1.
  float detail = 0;     ///< From 1, for points that all lie low, to -1.
  float square = 0;     ///< The share of surface that is level or upright.
};

/// Square is level or upright, as furniture is and a vault or a pitched roof is not.
enum class Facing : uint8_t { any, level, square };

/// A scan in columns, each sorted from the bottom up.
struct Columns {
  Columns(std::span<const Sample> samples, vec3 up) : turn(turn_to_upright(up)) {
    std::vector<vec3> points(samples.size());
    std::ranges::transform(samples, points.begin(),
                           [&](const Sample& each) { return turn * each.position; });
    box = core_of(points, 0.01F);
    const float margin = 0.05F * glm::length(box.size()) + 1e-3F;
    box = {box.min - margin, box.max + margin};
    const vec2 size(box.size().x, box.size().z);
    // Few points fill few columns.
    side = std::sqrt(size.x * size.y /
                     std::min<float>(columns_across * columns_across, 1 + samples.size() / 24.0F));
    stacks = {glm::ivec2(size / side) + 1, {}};
    for (size_t at = 0; at < samples.size(); ++at) {
      if (const vec3 inside = (points[at] - box.min) / side; box.distance_to(points[at]) == 0) {
        stacks[{inside.x, inside.z}].push_back(
            {points[at], turn * samples[at].normal, samples[at].area});
      }
    }
    for (std::vector<Sample>& stack : stacks.values) {
      std::ranges::sort(stack, {}, [](const Sample& each) { return each.position.y; });
    }
  }

  /// In faces of a column.
  float area_between(glm::ivec2 at, float low, float high, Facing facing = Facing::any) const {
    float area = 0;
    for (const Sample& each : stacks[at]) {
      const float along = std::abs(each.normal.y) / (glm::length(each.normal) + 1e-9F);
      const bool counts = facing == Facing::any ||
                          along > (facing == Facing::level ? level_within : 0.97F) ||
                          (facing == Facing::square && along < 0.2F);
      area += counts && each.position.y >= low && each.position.y <= high ? each.area : 0;
    }
    return area / (side * side);
  }

  /// The height of the lowest surface, or with -1 of the highest; NaN for an empty column.
  float end_of(glm::ivec2 at, int way) const {
    const std::vector<Sample>& stack = stacks[at];
    float area = 0;
    for (size_t next = 0; next < stack.size(); ++next) {
      const Sample& each = stack[way > 0 ? next : stack.size() - 1 - next];
      if (area += each.area; area > 0.15F * side * side) {
        return each.position.y;
      }
    }
    return NAN;
  }

  quat turn;
  Bounds box;
  float side = 1;
  Plan<std::vector<Sample>> stacks;
};

/// Weighs what is neither a wall, the lowest surface nor the highest, by how low it is.
float clutter_of(const Columns& columns, const Mask& used, const Plan<float>& floor) {
  const Plan<float> inside = distances_to(used, 0);
  std::vector<float> tops;
  for (const glm::ivec2 at : used.cells()) {
    if (used[at] != 0) {
      tops.push_back(columns.end_of(at, -1) - floor[at]);
    }
  }
  std::ranges::sort(tops);
  const float height = tops.empty() ? 0 : tops[tops.size() * 9 / 10];
  float moment = 0;
  float area = 0;
  for (const glm::ivec2 at : used.cells()) {
    // Beside a wall, only what is level is sure to be no part of it.
    const bool is_inner = inside[at] > 2.5F;
    const auto between = [&](float low, float high, Facing facing) {
      return columns.area_between(at, floor[at] + low * height, floor[at] + high * height,
                                  is_inner ? facing : Facing::level);
    };
    if (used[at] != 0) {
      moment += between(0.08F, 0.45F, Facing::square) - between(0.55F, 0.92F, Facing::square);
      area += between(0.08F, 0.92F, Facing::any) + 0.05F;
    }
  }
  return area > 0 ? moment / area : 0;
}

Reading read(std::span<const Sample> samples, vec3 up) {
  const Columns columns(samples, up);
  const float slack = 0.4F * columns.side;
  const std::vector<glm::ivec2> cells = columns.stacks.cells();
  Plan<float> floor(columns.stacks.size, 0);
  Mask used(floor.size, 0);
  Mask level = used;
  for (const glm::ivec2 at : cells) {
    floor[at] = columns.end_of(at, 1);
    used[at] = !std::isnan(floor[at]);
    level[at] =
        columns.area_between(at, floor[at] - slack, floor[at] + slack, Facing::level) > 0.3F;
  }
  const Mask ground = largest_part(level, [&](glm::ivec2 from, glm::ivec2 to) {
    return std::abs(floor[from] - floor[to]) < slack;
  });
  Reading reading{up};
  reading.across = std::max(columns.box.size().x, columns.box.size().z);
  Mask open = ground;
  std::vector<glm::ivec2> seeds;
  for (const glm::ivec2 at : cells) {
    if (ground[at] != 0) {
      seeds.push_back(at);
      open[at] = columns.area_between(at, floor[at] + slack,
                                      floor[at] + 0.3F * columns.box.size().y) < 0.1F;
      for (const Sample& each : columns.stacks[at]) {
        if (std::abs(each.position.y - floor[at]) < slack && std::abs(each.normal.y) > 0.5F) {
          reading.ground.push_back({glm::conjugate(columns.turn) * each.position, up, each.area});
        }
      }
    }
  }
  if (seeds.empty()) {
    return reading;
  }
  const Plan<float> room = distances_to(open, 0);
  const float face = columns.side * columns.side;
  reading.ground_area = seeds.size() * face;
  reading.open_area =
      std::ranges::count_if(room.values, [](float away) { return away > 1.5F; }) * face;
  reading.cover = static_cast<float>(seeds.size()) / std::ranges::count(used.values, 1);
  Mask known = ground;
  spread(floor.size, seeds, [&](glm::ivec2 from, glm::ivec2 to) {
    floor[to] = known[to] != 0 ? floor[to] : floor[from];
    return std::exchange(known[to], 1) == 0;
  });
  float all = 0.02F * seeds.size();
  for (const glm::ivec2 at : cells) {
    const float over = columns.area_between(at, floor[at] + slack, infinity);
    const float under = columns.area_between(at, -infinity, floor[at] - slack);
    reading.above += over - under;
    all += over + under;
  }
  reading.above /= all;
  reading.clutter = clutter_of(columns, used, floor);
  float area = 1e-20F;
  for (const Sample& each : samples) {
    const float along = std::abs(glm::dot(unit_or(each.normal, up), up));
    area += each.area * glm::length(each.normal);
    reading.square += along > 0.97F || along < 0.2F ? each.area * glm::length(each.normal) : 0;
  }
  reading.square /= area;
  for (const Sample& each : samples) {
    const float high =
        ((columns.turn * each.position).y - columns.box.centre().y) / columns.box.size().y;
    reading.detail -= std::clamp(2.4F * high, -1.0F, 1.0F) / samples.size();
  }
  return reading;
}

/// The direction near `start` that most surface faces.
vec3 nearest_mode(std::span<const Sample> samples, vec3 start) {
  for (const float within : {0.9F, 0.96F, 0.985F, 0.995F}) {
    vec3 sum(0);
    for (const Sample& each : samples) {
      const float along = glm::dot(each.normal, start);
      sum += std::abs(along) > within * glm::length(each.normal) ? each.normal * along * each.area
                                                                 : vec3(0);
    }
    start = unit_or(sum, start);
  }
  return start;
}

/// The file's axes as they are tilted, and any other direction that much surface faces.
std::vector<vec3> candidates(std::span<const Sample> samples) {
  std::vector<vec3> axes;
  for (const vec3 start : {y_axis, z_axis, x_axis, vec3(0, 1, 1), vec3(0, 1, -1), vec3(1, 1, 0),
                           vec3(1, -1, 0), vec3(1, 0, 1), vec3(1, 0, -1)}) {
    const vec3 mode = nearest_mode(samples, glm::normalize(start));
    if (std::ranges::none_of(axes,
                             [&](vec3 axis) { return std::abs(glm::dot(axis, mode)) > 0.97F; })) {
      axes.push_back(mode);
    }
  }
  return axes;
}

/// The logarithm of how much less often than y a file has this axis for up.
float prior_of(vec3 up) {
  const vec3 along = glm::abs(up);
  if (std::max(along.y, along.z) < 0.9F) {
    return -2;
  }
  return along.y > along.z ? 0 : -0.25F;
}

/// Fits a plane to the ground, ever less to what lies off it.
Upright fit_floor(const Reading& reading, float across) {
  Upright fit{reading.up};
  std::vector<vec3> points;
  points.reserve(reading.ground.size());
  for (const Sample& each : reading.ground) {
    points.push_back(turn_to_upright(fit.up) * each.position);
  }
  fit.floor = core_of(points, 0.5F).centre().y;
  float total = 1e-20F;
  float near = 0;
  for (const float share : {0.03F, 0.01F, 0.005F, 0.003F, 0.002F, 0.002F}) {
    const vec3 origin = reading.ground.front().position;
    vec3 sum(0);
    mat3 squares(0);
    total = near = 1e-20F;
    for (const Sample& each : reading.ground) {
      const float off = (glm::dot(each.position, fit.up) - fit.floor) / (share * across);
      const float weight = std::sqrt(each.area) / ((1 + off * off) * (1 + off * off));
      sum += weight * (each.position - origin);
      squares += weight * glm::outerProduct(each.position - origin, each.position - origin);
      near += weight;
      total += std::sqrt(each.area);
    }
    sum /= near;
    const vec3 normal = principal_axes(squares / near - glm::outerProduct(sum, sum)).second[2];
    const float along = glm::dot(normal, fit.up);
    fit.up = std::abs(along) > 0.95F ? normal * glm::sign(along) : fit.up;
    fit.floor = glm::dot(origin + sum, fit.up);
  }
  fit.floor_confidence = std::min(1.0F, 1.3F * near / total) * std::min(1.0F, 3 * reading.cover);
  return fit;
}

/// Ground that is level at all counts in full: a ceiling is often smoother than a floor.
float levelness_of(const Reading& reading) {
  return reading.ground.empty()
             ? 0
             : std::min(1.0F,
                        fit_floor(reading, std::max(std::sqrt(reading.ground_area), reading.across))
                                .floor_confidence /
                            0.4F);
}

/// How much more like a floor the bottom is than the top.
float lead_of(const Reading& one, const Reading& other) {
  const float wider =
      (one.ground_area - other.ground_area) / (one.ground_area + other.ground_area + 1e-20F);
  return worth::above * (one.above - other.above) + worth::wider * wider +
         worth::level * (levelness_of(one) - levelness_of(other)) +
         worth::clutter * (one.clutter - other.clutter) +
         worth::detail * (one.detail - other.detail) + worth::tie * (one.up.y + one.up.z);
}

/// A file whose floor is level along one of its axes, or whose ground rolls, is taken not to tilt.
Upright settle(const Reading& reading, std::optional<vec3> exactly) {
  if (reading.ground.empty()) {
    return {exactly.value_or(reading.up)};
  }
  const float across = std::sqrt(reading.ground_area);
  Upright fit = fit_floor(reading, across);
  const vec3 axis = exactly.value_or(unit_or(glm::trunc(fit.up * 1.1F), y_axis));
  const float tilt = glm::length(glm::cross(axis, fit.up));
  constexpr float unfelt_rise = 0.04F;  // metres, from one side of the floor to the other
  if (exactly || tilt < std::clamp(unfelt_rise / across, 0.004F, 0.012F) ||
      (tilt < 0.3F && fit.floor_confidence < 0.35F)) {
    std::vector<vec3> heights;
    heights.reserve(reading.ground.size());
    for (const Sample& each : reading.ground) {
      heights.emplace_back(glm::dot(each.position, axis));
    }
    fit.up = axis;
    fit.floor = core_of(heights, 0.5F).centre().x;
  }
  return fit;
}

}  // namespace

quat turn_to_upright(vec3 up) {
  const quat flip = up.y < -0.7F ? quat(0, 1, 0, 0) : no_turn;
  return glm::normalize(quat(flip * up, y_axis) * flip);
}

Upright find_upright(std::span<const Sample> samples, std::optional<vec3> given) {
  if (given) {
    const bool is_axis = glm::length(glm::trunc(*given)) == 1;
    Upright found = settle(read(samples, is_axis ? nearest_mode(samples, *given) : *given),
                           is_axis ? std::nullopt : given);
    found.up_confidence = 1;
    return found;
  }
  std::vector<std::pair<float, Reading>> scored;
  for (const vec3 axis : candidates(samples)) {
    const std::array both{read(samples, axis), read(samples, -axis)};
    const float open = std::max(both[0].open_area, both[1].open_area) +
                       0.1F * std::max(both[0].ground_area, both[1].ground_area);
    const float lead = lead_of(both[0], both[1]);
    const float shared = std::log(open + 1e-20F) + worth::square * both[0].square + prior_of(axis) +
                         worth::any_clutter * std::max(both[0].clutter, both[1].clutter);
    scored.emplace_back(shared + std::min(lead, 0.0F), both[0]);
    scored.emplace_back(shared + std::min(-lead, 0.0F), both[1]);
  }
  std::ranges::stable_sort(scored, std::greater(), [](const auto& each) { return each.first; });
  Upright found = settle(scored[0].second, std::nullopt);
  float odds = 0;
  for (const auto& [score, reading] : scored) {
    odds += std::exp(2 * (score - scored[0].first));
  }
  found.up_confidence = scored[0].second.ground.empty() ? 0 : 1 / odds;
  return found;
}

}  // namespace diorama::make::scan
