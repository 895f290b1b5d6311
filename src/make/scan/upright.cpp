#include <algorithm>
#include <set>

#include "core/math.h"
#include "make/scan/collision/columns.h"

namespace diorama::make::scan {

// Which way is up. Each direction that much surface faces is tried as the floor's: a floor is a
// wide open sheet, with nothing under it, and with a room's clutter nearer to it than to the
// ceiling.

namespace {

/// What each sign of a floor adds to the logarithm of a direction's odds.
namespace worth {
// For which end of an axis is the bottom.
constexpr float above = 1.5F;
constexpr float wider = 1.5F;
constexpr float terraces = 1.5F;
constexpr float seen_side = 2;
constexpr float level = 2;
constexpr float clutter = 1.5F;
constexpr float detail = 1;
constexpr float tie = 0.05F;
constexpr float z_up = 0.7F;  // Few files have z down.
/// Scanning apps and surveyors know where gravity is, and write y or z up.
constexpr float levelled = 1.5F;
// For which axis it is.
constexpr float square = 2;
constexpr float any_clutter = 0.5F;
constexpr float slender = -1.5F;
constexpr float mirrored = -6;
constexpr float askew = -1.5F;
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
  /// Of level bottoms that are higher than the ground: stairs, and furniture that hides the floor.
  float terrace_area = 0;
  size_t terrace_levels = 0;
  float seen_side = 0;
  float asymmetry = 0;
  float slenderness = 0;  ///< Its height, for each unit of its longer side.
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

/// Training leaves fine splats on the side of a surface that was seen, and coarse ones behind it.
/// From 1, for a bottom surface that was seen from above, to -1.
float seen_side_of(const Columns& columns) {
  float sum = 0;
  float count = 20;
  for (const glm::ivec2 at : columns.stacks.cells()) {
    const std::vector<Sample>& stack = columns.stacks[at];
    const float top = columns.end_of(at, 1) + 2 * columns.side;
    const auto end =
        std::ranges::find_if(stack, [&](const Sample& each) { return !(each.position.y < top); });
    const ptrdiff_t third = (end - stack.begin()) / 3;
    float coarser_below = 0;
    for (ptrdiff_t next = 0; next < third; ++next) {
      coarser_below += std::log(stack[next].size / end[-1 - next].size) / third;
    }
    if (third >= 3) {
      sum += std::clamp(3 * coarser_below, -1.0F, 1.0F);
      ++count;
    }
  }
  return sum / count;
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
  reading.seen_side = seen_side_of(columns);
  reading.asymmetry = columns.asymmetry();
  reading.slenderness = columns.box.size().y / reading.across;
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
  std::set<int> levels;
  float all = 0.02F * seeds.size();
  for (const glm::ivec2 at : cells) {
    const float over = columns.area_between(at, floor[at] + slack, infinity);
    const float under = columns.area_between(at, -infinity, floor[at] - slack);
    reading.above += over - under;
    all += over + under;
    const float bottom = columns.end_of(at, 1);
    const bool is_terrace = ground[at] == 0 && bottom > floor[at] + slack &&
                            bottom < floor[at] + 0.6F * columns.box.size().y &&
                            columns.area_between(at, bottom - slack, bottom + slack) > 0.5F &&
                            columns.area_between(at, bottom + 3 * slack, bottom + 6 * slack) < 0.1F;
    reading.terrace_area += is_terrace ? face : 0;
    if (ground[at] == 0 && bottom > floor[at] + slack &&
        columns.area_between(at, bottom - slack, bottom + 2 * slack) > 0.7F) {
      levels.insert(static_cast<int>((bottom - floor[at]) / columns.box.size().y * 30));
    }
  }
  reading.terrace_levels = levels.size();
  reading.above /= all;
  reading.clutter = clutter_of(columns, used, floor);
  reading.square = squareness_of(samples, up);
  for (const Sample& each : samples) {
    const float high =
        ((columns.turn * each.position).y - columns.box.centre().y) / columns.box.size().y;
    reading.detail -= std::clamp(2.4F * high, -1.0F, 1.0F) / samples.size();
  }
  return reading;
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
  const auto upright = [&](const Sample& each) { return turn_to_upright(fit.up) * each.position; };
  fit.floor = core_by(reading.ground, upright, 0.5F).centre().y;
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
  const float across = std::max(std::sqrt(reading.ground_area), reading.across);
  const float confidence = reading.ground.empty() ? 0 : fit_floor(reading, across).floor_confidence;
  return std::min(1.0F, confidence / 0.4F);
}

/// How much more like a floor the bottom is than the top.
float lead_of(const Reading& one, const Reading& other) {
  const float area = one.ground_area + one.terrace_area;
  const float other_area = other.ground_area + other.terrace_area;
  const float wider = (area - other_area) / (area + other_area + 1e-20F);
  const float terraces =
      (one.terrace_area - other.terrace_area) / (std::max(area, other_area) + 1e-20F);
  return worth::above * (one.above - other.above) + worth::wider * wider +
         worth::terraces * terraces + worth::seen_side * (one.seen_side - other.seen_side) +
         worth::level * (levelness_of(one) - levelness_of(other)) +
         worth::clutter * (one.clutter - other.clutter) +
         worth::detail * (one.detail - other.detail);
}

using Axis = std::array<Reading, 2>;

/// What an axis loses beside the others.
float handicap_of(const Reading& own, std::span<const Axis> axes) {
  const auto squarely = [](vec3 up) {
    return std::max({std::abs(up.x), std::abs(up.y), std::abs(up.z)});
  };
  const auto is_stairs = [](const Axis& axis) {
    return axis[0].asymmetry > 0.25F && axis[0].square > 0.8F &&
           std::max(axis[0].terrace_levels, axis[1].terrace_levels) >= 6;
  };
  const auto is_exact = [&](const Axis& axis) {
    return squarely(axis[0].up) > 0.9995F && !axis[0].ground.empty();
  };
  // Weight makes top and bottom differ, so the two side walls of a staircase are neither.
  const bool mirrored = own.asymmetry < 0.04F && std::ranges::any_of(axes, is_stairs);
  // Where one direction lies exactly along an axis, the file has been levelled.
  const bool askew = squarely(own.up) < 0.99F && std::ranges::any_of(axes, is_exact);
  return worth::slender * std::log(std::max(1.0F, own.slenderness)) +
         (mirrored ? worth::mirrored : 0) + (askew ? worth::askew : 0);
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
    const auto height_of = [&](const Sample& each) { return glm::dot(each.position, axis); };
    fit.up = axis;
    fit.floor = core_by(reading.ground, height_of, 0.5F).centre().x;
  }
  return fit;
}

}  // namespace

quat turn_to_upright(vec3 up) {
  const quat flip = up.y < -0.7F ? quat(0, 1, 0, 0) : no_turn;
  return glm::normalize(quat(flip * up, y_axis) * flip);
}

float floor_along(std::span<const Sample> samples, vec3 up) {
  return settle(read(samples, up), up).floor;
}

Upright find_upright(std::span<const Sample> samples, std::optional<vec3> given, const Habit& habit,
                     Workers& workers) {
  if (given) {
    const bool is_axis = glm::length(glm::trunc(*given)) == 1;
    Upright found = settle(read(samples, is_axis ? nearest_mode(samples, *given) : *given),
                           is_axis ? std::nullopt : given);
    found.up_confidence = 1;
    return found;
  }
  std::vector<std::pair<float, Reading>> scored;
  const auto directions = main_directions(samples);
  std::vector<Axis> axes(directions.size());
  workers.for_each(2 * axes.size(), [&](size_t task) {
    axes[task / 2][task % 2] = read(samples, directions[task / 2] * (task % 2 == 0 ? 1.0F : -1.0F));
  });
  for (const Axis& both : axes) {
    const float open = std::max(both[0].open_area, both[1].open_area) +
                       0.1F * std::max(both[0].ground_area, both[1].ground_area);
    const float lead = lead_of(both[0], both[1]) +
                       (habit.is_trained ? worth::tie : worth::levelled) * both[0].up.y +
                       (habit.is_trained ? worth::z_up : worth::levelled) * both[0].up.z;
    const float shared = std::log(open + 1e-20F) + worth::square * both[0].square +
                         prior_of(both[0].up) + handicap_of(both[0], axes) +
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
  // Every sign rests on the floor, so they all say less where that is rough.
  found.up_confidence =
      scored[0].second.ground.empty() ? 0 : std::min(1.0F, 0.55F + found.floor_confidence) / odds;
  if (!habit.is_trained && found.up.y + found.up.z < 0) {
    found.up_confidence = std::min(found.up_confidence, 0.6F);
  }
  return found;
}

}  // namespace diorama::make::scan
