// Whether a scan shows a room, open ground or a thing. Nothing here depends on its unit, but for
// the sizes that settle a near tie.

#include <algorithm>
#include <atomic>

#include "make/scan/collision/columns.h"

namespace diorama::make::scan {
namespace {

/// Values with weights.
using Tally = std::vector<vec2>;

float total_of(const Tally& tally) {
  return std::ranges::fold_left(tally, 0.0F, [](float sum, vec2 each) { return sum + each.y; });
}

float quantile_of(Tally tally, float share) {
  std::ranges::sort(tally, {}, [](vec2 each) { return each.x; });
  float left = share * total_of(tally);
  const auto found = std::ranges::find_if(tally, [&](vec2 each) { return (left -= each.y) <= 0; });
  return found != tally.end() ? found->x : 0;
}

/// The tallest stretch of air in a column, as its bottom and its top.
vec2 widest_gap(const Columns& columns, glm::ivec2 at, float floor) {
  vec2 widest(0);
  float last = NAN;
  float area = 0;
  for (const Sample& each : columns.stacks[at]) {
    // A wall fills a column from the floor to the ceiling, and is neither.
    area += std::abs(each.normal.y) > 0.3F * glm::length(each.normal) ? each.area : 0;
    if (each.position.y < floor - columns.side || area < 0.2F * columns.side * columns.side) {
      continue;
    }
    area = 0;
    widest = each.position.y - last > widest.y - widest.x ? vec2(last, each.position.y) : widest;
    last = each.position.y;
  }
  return widest;
}

/// The share of the level directions from a column in which something stands between two heights.
float enclosure_of(const Columns& columns, vec2 from, float low, float high) {
  constexpr int directions = 48;
  float share = 0;
  for (int direction = 0; direction < directions; ++direction) {
    const vec3 way = yaw_turn(360.0F * direction / directions) * z_axis * 0.5F;
    float area = 0;
    for (vec2 at = from; columns.stacks.has(glm::floor(at)); at += vec2(way.x, way.z)) {
      area += columns.area_between(at, low, high) / 2;
    }
    share += area * columns.side > 0.25F * (high - low) ? 1.0F / directions : 0;
  }
  return share;
}

/// The share of the surface that cannot be seen from any side. A scan of a thing has none.
float hidden_share(std::span<const Sample> samples, const Columns& columns, Workers& workers) {
  constexpr int across = 40;
  constexpr int views = 13;
  const float side = glm::length(columns.box.size()) / across;
  std::vector<std::atomic_flag> seen(samples.size());
  workers.for_each(views, [&](size_t view) {
    const quat turn =
        turn_to_upright(glm::normalize(vec3(glm::ivec3(view % 3, view / 3 % 3, view / 9) - 1)));
    const auto cell_of = [&](const Sample& each) {
      return glm::clamp(
          turn * (columns.turn * each.position - columns.box.centre()) / side + across / 2.0F, 0.0F,
          across - 0.01F);
    };
    Plan<vec2> ends(glm::ivec2(across), {infinity, -infinity});
    for (const Sample& each : samples) {
      const vec3 at = cell_of(each);
      vec2& end = ends[{at.x, at.z}];
      end = {std::min(end.x, at.y), std::max(end.y, at.y)};
    }
    for (size_t index = 0; index < samples.size(); ++index) {
      const vec3 at = cell_of(samples[index]);
      const vec2 end = ends[{at.x, at.z}];
      if (!seen[index].test() && (at.y < end.x + 2 || at.y > end.y - 2)) {
        seen[index].test_and_set();
      }
    }
  });
  const auto is_hidden = [](const std::atomic_flag& flag) { return !flag.test(); };
  return static_cast<float>(std::ranges::count_if(seen, is_hidden)) / samples.size();
}

/// What stands over the ground of a scan.
struct Overhead {
  Overhead(const Columns& columns, float floor) {
    const float slack = 0.5F * columns.side;
    for (const glm::ivec2 at : columns.stacks.cells()) {
      const float bottom = columns.end_of(at, 1);
      if (std::isnan(bottom)) {
        continue;
      }
      ++used;
      // Where the points are dense is what the scan is of.
      const float weight = std::sqrt(static_cast<float>(columns.stacks[at].size()));
      tops.emplace_back(columns.end_of(at, -1) - floor, weight);
      bottoms.emplace_back(bottom, weight);
      if (columns.area_between(at, floor - slack, floor + slack, Facing::level) < 0.15F) {
        continue;
      }
      ++ground;
      ground_weight += weight;
      if (const vec2 gap = widest_gap(columns, at, floor);
          gap.y - gap.x > std::max(columns.side, 0.4F * (gap.y - floor))) {
        ceilings.emplace_back(gap.y - floor, weight);
      }
      across.emplace_back(at.x + 0.5F, weight);
      along.emplace_back(at.y + 0.5F, weight);
    }
  }

  float used = 0;
  float ground = 0;
  float ground_weight = 1e-9F;
  Tally tops;  ///< Over the floor.
  Tally bottoms;
  Tally ceilings;
  Tally across;
  Tally along;
};

float furniture_height(const Columns& columns, float floor, float ceiling, float ground) {
  Tally tops;
  for (const std::vector<Sample>& stack : columns.stacks.values) {
    for (const Sample& each : stack) {
      const float height = each.position.y - floor;
      if (std::abs(each.normal.y) > 0.8F && height > 0.025F * ceiling && height < 0.5F * ceiling) {
        tops.emplace_back(height, each.area / (columns.side * columns.side));
      }
    }
  }
  return total_of(tops) > 0.01F * ground ? quantile_of(tops, 0.08F) : 0;
}

/// All but the height and the length are shares.
struct Signs {
  float roofed;
  float walled;
  float square;
  float hidden;
  float cover;  ///< Of the columns, those with floor.
  float level;  ///< Of the ground, what lies in one plane.
  float height;
  float length;
};

bool is_closed_room(const Signs& signs, const Form& form) {
  // A poor scan has soft walls, but much that lies within them.
  const bool soft = signs.hidden > 0.15F && signs.walled > 0.9F && form.across < 3 * form.ceiling;
  if (signs.roofed < 0.4F || signs.walled < 0.55F ||
      (signs.square < (signs.level > 0.35F ? 0.45F : 0.52F) && !soft)) {
    return false;
  }
  // What is too low to stand in may be a crate or a pedestal. A room is wider, and has things in
  // it.
  const float width = form.across / form.ceiling;
  return form.ceiling >= lowest_ceiling ||
         (signs.cover > 0.55F && width > (form.furniture > 0 ? 1.15F : 1.8F)) ||
         (signs.cover > 0.25F && (signs.hidden > 0.03F || width > 2.2F) && width > 1);
}

/// Many scans leave out the ceiling or a wall. Only its size in metres tells such a room from a
/// street.
bool is_open_room(const Signs& signs, const Form& form) {
  return signs.square > 0.52F && signs.cover > 0.4F &&
         (signs.walled > 0.55F || signs.roofed > 0.4F) && signs.height >= lowest_ceiling &&
         signs.height < 4 && form.across > 1.5F && form.across < 12;
}

/// Rounded, with no floor to speak of and nothing inside.
bool is_shell(const Signs& signs, const Form& form) {
  return signs.square < 0.6F && signs.cover < 0.38F && signs.level < 0.35F && signs.hidden < 0.1F &&
         form.across < 1.3F * signs.height;
}

/// A thing on a patch of ground. One who stood on so small a patch would see nothing of it. A low
/// scan of about one unit is more often a place that has been shrunk to fit a cube.
bool is_on_patch(const Signs& signs, const Form& form) {
  return form.across < 3.5F && (signs.square < 0.8F || signs.length < 5) &&
         form.across < (form.across > 2.2F ? 12 : 3) * signs.height;
}

}  // namespace

Form form_of(std::span<const Sample> samples, const Upright& upright, Workers& workers) {
  const Columns columns(samples, upright.up);
  const float floor = upright.floor;
  const Overhead over(columns, floor);
  // The tops of crates and trees are of all heights, and a ceiling is of one.
  const float usual = quantile_of(over.ceilings, 0.5F);
  Tally alike = over.ceilings;
  std::erase_if(alike, [&](vec2 each) { return std::abs(each.x - usual) > 0.35F * usual; });
  const float roofed = total_of(alike) / over.ground_weight;
  const float height = quantile_of(over.tops, 0.95F);
  Form form{.ceiling = roofed > 0.4F ? usual : height,
            .across = std::sqrt(over.ground) * columns.side,
            .outdoors = 1 - over.ceilings.size() / std::max(over.ground, 1.0F)};
  const vec2 middle(quantile_of(over.across, 0.5F), quantile_of(over.along, 0.5F));
  form.furniture = furniture_height(columns, floor, form.ceiling, over.ground);
  const Signs signs{.roofed = roofed,
                    .walled = enclosure_of(columns, middle, floor + 0.35F * form.ceiling,
                                           floor + 0.75F * form.ceiling),
                    .square = squareness_of(samples, upright.up),
                    .hidden = hidden_share(samples, columns, workers),
                    .cover = over.ground / std::max(over.used, 1.0F),
                    .level = upright.floor_confidence,
                    .height = std::max(height, floor + height - quantile_of(over.bottoms, 0.02F)),
                    .length = glm::length(columns.box.size() * vec3(1, 0, 1))};
  form.is_closed = is_closed_room(signs, form);
  form.is_walled = form.is_closed || is_open_room(signs, form);
  form.is_object = is_shell(signs, form) || (!form.is_walled && is_on_patch(signs, form));
  return form;
}

}  // namespace diorama::make::scan
