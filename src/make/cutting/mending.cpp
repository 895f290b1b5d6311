#include "make/cutting/mending.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "make/scan/collision/plan.h"

namespace diorama::make::cutting {
namespace {

using scan::Mask;
using scan::Plan;

/// An object hides a wall that is this near behind it, and shades a surface this far round it.
constexpr float hides_within = 0.5F;
constexpr float shades_within = 0.25F;
/// A shadow is lightened by this factor at most, and not at all by less than the second.
constexpr float most_gain = 2.2F;
constexpr float least_gain = 1.06F;

Mask grown(const Mask& mask, float cells) {
  Mask larger = mask;
  std::ranges::transform(scan::distances_to(mask, 1).values, larger.values.begin(),
                         [&](float away) { return away <= cells; });
  return larger;
}

/// The mean of the known colours round each cell. Their weights are in `w`.
Plan<vec4> blurred(Plan<vec4> colours, int radius) {
  for (const glm::ivec2 way : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
    Plan<vec4> sums(colours.size, vec4(0));
    for (const glm::ivec2 at : colours.cells()) {
      for (int step = -radius; step <= radius; ++step) {
        sums[at] += colours.has(at + way * step) ? colours[at + way * step] : vec4(0);
      }
    }
    colours = std::move(sums);
  }
  for (vec4& colour : colours.values) {
    colour /= std::max(colour.w, 1e-6F);
  }
  return colours;
}

/// Replaces the marked cells with the smoothest blend of the known ones round them.
Plan<vec4> filled_in(Plan<vec4> colours, const Mask& unknown) {
  std::vector<glm::ivec2> cells = colours.cells();
  std::erase_if(cells, [&](glm::ivec2 at) { return unknown[at] == 0; });
  for (const glm::ivec2 at : cells) {
    colours[at] = vec4(0);
  }
  for (int round = 0; round < 150; ++round) {
    for (const glm::ivec2 at : cells) {
      vec4 sum(0);
      for (const glm::ivec2 side : scan::sides) {
        sum += colours.has(at + side) ? colours[at + side] : vec4(0);
      }
      // Going past the mean brings it there in far fewer rounds.
      colours[at] = sum.w > 0 ? glm::mix(colours[at], sum / sum.w, colours[at].w > 0 ? 1.7F : 1)
                              : colours[at];
    }
  }
  return colours;
}

/// Mends one floor or wall, as a picture of square cells.
class Mender {
 public:
  Mender(const Selection& selection, const Plane& plane, const Nearby& nearby,
         std::vector<bool>& gone)
      : selection_(selection), plane_(plane), nearby_(nearby), gone_(gone) {}

  void mend(std::span<const vec3> object, Changes& changes) {
    const bool is_floor = plane_.normal.y > 0.9F;
    const float touches = std::max(2.5F * plane_.thickness, selection_.fuzz) + 0.02F;
    Mask hidden = blank();
    Mask touched = blank();
    for (const vec3 point : object) {
      const float height = plane_.height(point);
      mark(hidden, point, is_floor || height < hides_within);
      mark(touched, point, height < touches);
    }
    if (!std::ranges::contains(hidden.values, 1)) {
      return;
    }
    // The back of a cupboard that stands against a wall cannot be told from the wall.
    if (!is_floor &&
        10 * std::ranges::count(touched.values, 1) > std::ranges::count(hidden.values, 1)) {
      touched = hidden = within_box(grown(hidden, 0.15F / cell_));
    }
    touched = grown(touched, 1 + 0.015F / cell_);
    gather(touched, changes);
    paint();
    find_holes(grown(hidden, 1 + 0.1F / cell_), touched);
    lift_shadow(grown(hidden, shades_within / cell_), changes);
    scan::for_each_part(
        holes_, [](glm::ivec2, glm::ivec2) { return true; },
        [&](const std::vector<glm::ivec2>& hole) { fill_in_pieces(hole, changes); });
  }

 private:
  [[nodiscard]] Mask blank() const { return {glm::ivec2(2 * half_side_), 0}; }
  [[nodiscard]] vec2 place_of(vec3 point) const {
    return vec2((point - origin_) * axes_) / cell_ + static_cast<float>(half_side_);
  }
  [[nodiscard]] glm::ivec2 cell_of(vec3 point) const { return glm::floor(place_of(point)); }
  [[nodiscard]] vec3 middle_of(glm::ivec2 at) const {
    return origin_ + axes_ * vec3(vec2(at - half_side_) + 0.5F, 0) * cell_;
  }
  /// Behind another wall, or under the floor.
  [[nodiscard]] bool is_shut_off(glm::ivec2 at) const {
    return selection_.surfaces.clearance(middle_of(at) +
                                         plane_.normal * (plane_.thickness + 0.1F)) < -0.06F;
  }

  [[nodiscard]] Mask within_box(Mask mask) const {
    for (const glm::ivec2 at : mask.cells()) {
      mask[at] =
          mask[at] != 0 && selection_.region.beyond(middle_of(at) + plane_.normal * 0.1F) < 0;
    }
    return mask;
  }

  void mark(Mask& mask, vec3 point, bool wanted) const {
    if (const glm::ivec2 at = cell_of(point); wanted && mask.has(at)) {
      mask[at] = 1;
    }
  }

  void drop(size_t splat, Changes& changes) {
    gone_[splat] = true;
    changes.dropped.push_back(nearby_.indices[splat]);
  }

  /// Where the object touched the surface, the splats are as much the object's, so they go too.
  void gather(const Mask& touched, Changes& changes) {
    for (size_t splat = 0; splat < gone_.size(); ++splat) {
      const vec3 centre = nearby_.splats[splat].centre;
      const glm::ivec2 at = cell_of(centre);
      if (gone_[splat] || !own_.has(at) ||
          std::abs(plane_.height(centre)) > 2 * plane_.thickness + 0.005F) {
        continue;
      }
      if (touched[at] != 0 && selection_.region.beyond(centre) < 0) {
        drop(splat, changes);
      } else {
        own_[at].push_back(splat);
      }
    }
  }

  /// Draws the surface from straight in front.
  void paint() {
    for (const size_t index : own_.values | std::views::join) {
      const Splat& splat = nearby_.splats[index];
      const glm::mat2 spread =
          glm::mat2(glm::transpose(axes_) * splat.covariance() * axes_) / (cell_ * cell_);
      const glm::mat2 widened = spread + glm::mat2(0.15F);
      const glm::mat2 inverse = glm::inverse(widened);
      const float peak = splat.opacity * std::sqrt(std::max(0.0F, glm::determinant(spread)) /
                                                   glm::determinant(widened));
      const vec2 middle = place_of(splat.centre);
      const vec2 reach = glm::min(2.0F * glm::sqrt(vec2(widened[0][0], widened[1][1])), 10.0F);
      const glm::ivec2 first = glm::max(glm::ivec2(middle - reach), 0);
      const glm::ivec2 last = glm::min(glm::ivec2(middle + reach), colours_.size - 1);
      for (glm::ivec2 at = first; at.y <= last.y; ++at.y) {
        for (at.x = first.x; at.x <= last.x; ++at.x) {
          const vec2 off = vec2(at) + 0.5F - middle;
          colours_[at] +=
              vec4(splat.colour, 1) * (peak * std::exp(-glm::dot(off, inverse * off) / 2));
        }
      }
    }
  }

  /// A hole has surface, or another wall, on both sides of it. Beyond a table's edge there is none.
  void find_holes(const Mask& hidden, const Mask& touched) {
    std::vector<float> depths(
        std::from_range, colours_.values | std::views::transform([](vec4 sum) { return sum.w; }));
    std::erase_if(depths, [](float depth) { return depth < 0.2F; });
    std::ranges::sort(depths);
    const float enough = std::min(1.5F, depths.empty() ? 1 : depths[depths.size() / 2] / 2);
    for (const glm::ivec2 at : colours_.cells()) {
      const bool is_known = colours_[at].w > enough && touched[at] == 0 && !is_shut_off(at);
      colours_[at] = is_known ? colours_[at] / colours_[at].w : vec4(0);
    }
    const auto meets_surface = [&](glm::ivec2 at, glm::ivec2 way) {
      for (; colours_.has(at) && colours_[at].w == 0 && !is_shut_off(at); at += way) {
      }
      return colours_.has(at);
    };
    for (const glm::ivec2 at : colours_.cells()) {
      const auto is_between = [&](glm::ivec2 way) {
        return meets_surface(at, way) && meets_surface(at, -way);
      };
      holes_[at] = hidden[at] != 0 && colours_[at].w == 0 && !is_shut_off(at) &&
                   (is_between({1, 0}) || is_between({0, 1}));
    }
  }

  /// Brings the broad tone of the surface in the box up to that round the box.
  void lift_shadow(Mask shaded, Changes& changes) {
    for (const glm::ivec2 at : shaded.cells()) {
      shaded[at] =
          holes_[at] != 0 ||
          (shaded[at] != 0 && selection_.region.beyond(middle_of(at)) < 0 && !is_shut_off(at));
    }
    tone_ = blurred(colours_, static_cast<int>(std::ceil(0.05F / cell_)));
    for (const glm::ivec2 at : shaded.cells()) {
      tone_[at] *= colours_[at].w;
    }
    const Plan<vec4> unshaded = filled_in(tone_, shaded);
    wanted_ = tone_;
    for (const glm::ivec2 at : shaded.cells()) {
      // A shadow darkens every colour, where a pattern may not.
      const vec3 ratio = vec3(unshaded[at]) / glm::max(vec3(tone_[at]), 0.02F);
      const float gain = std::min({ratio.r, ratio.g, ratio.b, most_gain});
      if (shaded[at] == 0 || tone_[at].w == 0 || gain < least_gain) {
        continue;
      }
      wanted_[at] = vec4(vec3(tone_[at]) * gain, 1);
      for (const size_t index : own_[at]) {
        if (Splat splat = nearby_.splats[index]; selection_.region.beyond(splat.centre) < 0) {
          splat.colour *= gain;
          drop(index, changes);
          changes.added.push_back({splat, nearby_.indices[index]});
        }
      }
    }
    wanted_ = filled_in(wanted_, holes_);
  }

  /// The offset to a whole piece of surface whose surroundings look most like the hole's.
  [[nodiscard]] std::optional<glm::ivec2> best_match(std::span<const glm::ivec2> hole) const {
    std::vector<glm::ivec2> rim;
    for (const glm::ivec2 at : hole) {
      for (const glm::ivec2 side : scan::sides) {
        if (const glm::ivec2 out = at + 2 * side; colours_.has(out) && colours_[out].w > 0) {
          rim.push_back(out);
        }
      }
    }
    const auto is_known = [&](glm::ivec2 at) { return colours_.has(at) && colours_[at].w > 0; };
    std::optional<glm::ivec2> best;
    float least = infinity;
    for (const glm::ivec2 to : colours_.cells()) {
      const glm::ivec2 offset = to - hole[0];
      if (!std::ranges::all_of(hole | std::views::stride(1 + hole.size() / 100),
                               [&](glm::ivec2 at) { return is_known(at + offset); })) {
        continue;
      }
      float cost = 1e-4F * glm::length(vec2(offset));
      for (const glm::ivec2 at : rim | std::views::stride(1 + rim.size() / 100)) {
        const glm::ivec2 there = at + offset;
        const vec3 off = is_known(there) ? vec3(colours_[at] - colours_[there]) -
                                               0.7F * vec3(tone_[at] - tone_[there])
                                         : vec3(0.1F);
        cost += glm::dot(off, off);
      }
      best = cost < least ? offset : best;
      least = std::min(least, cost);
    }
    return best;
  }

  /// Copies splats from a piece that matches, over a plain layer that leaves no gap.
  void fill(std::span<const glm::ivec2> hole, std::optional<glm::ivec2> offset,
            Changes& changes) const {
    const quat turn = glm::quat_cast(axes_);
    for (const glm::ivec2 at : hole) {
      if (wanted_[at].w == 0) {
        continue;
      }
      const glm::ivec2 from = at + offset.value_or(glm::ivec2(0));
      const bool copies = offset && tone_.has(from) && tone_[from].w > 0;
      changes.added.push_back(
          {{middle_of(at) - plane_.normal * (copies ? plane_.thickness + cell_ / 2 : 0),
            cell_ * vec3(0.75F, 0.75F, 0.03F), turn, vec3(wanted_[at]), 1}});
      for (const size_t index : copies ? std::span(own_[from]) : std::span<const size_t>()) {
        Splat splat = nearby_.splats[index];
        splat.centre += middle_of(at) - middle_of(from);
        splat.colour *=
            glm::clamp(vec3(wanted_[at]) / glm::max(vec3(tone_[from]), 0.02F), 0.3F, 3.0F);
        changes.added.push_back({splat, nearby_.indices[index]});
      }
    }
  }

  /// A hole that is larger than any whole piece is filled square by square.
  void fill_in_pieces(std::span<const glm::ivec2> hole, Changes& changes) const {
    constexpr int side = 12;
    if (const std::optional<glm::ivec2> offset = best_match(hole)) {
      fill(hole, offset, changes);
      return;
    }
    std::map<std::pair<int, int>, std::vector<glm::ivec2>> squares;
    for (const glm::ivec2 at : hole) {
      squares[{at.x / side, at.y / side}].push_back(at);
    }
    for (const std::vector<glm::ivec2>& square : std::views::values(squares)) {
      fill(square, best_match(square), changes);
    }
  }

  const Selection& selection_;
  Plane plane_;
  const Nearby& nearby_;
  std::vector<bool>& gone_;
  mat3 axes_ = plane_.axes();
  vec3 origin_ = plane_.foot_of(selection_.region.pose.position);
  float cell_ = std::max(selection_.region.longest() / 45, 0.012F);
  int half_side_ = static_cast<int>(
      (selection_.region.longest() / 2 + reach_of_mending(selection_.region)) / cell_);
  Plan<std::vector<size_t>> own_{blank().size, {}};  ///< The surface's splats, by their cells.
  // The `w` of each of these is 1 where it is known, and otherwise 0.
  Plan<vec4> colours_{blank().size, vec4(0)};
  Plan<vec4> tone_;    ///< Without the detail.
  Plan<vec4> wanted_;  ///< The tone without the shadow, and across the holes.
  Mask holes_ = blank();
};

}  // namespace

float reach_of_mending(const Region& region) {
  return std::clamp(0.8F * region.longest(), 0.3F, 1.2F);
}

Changes lift_out(const Selection& selection, const Nearby& nearby, std::vector<uint32_t>& taken) {
  std::vector<bool> gone(nearby.splats.size());
  std::vector<vec3> object;
  for (const auto [index, splat] : std::views::enumerate(nearby.splats)) {
    if (selection.takes(splat)) {
      gone[index] = true;
      taken.push_back(nearby.indices[index]);
      object.insert(object.end(), size_t{splat.opacity > 0.25F}, splat.centre);
    }
  }
  Changes changes{taken};
  for (const Plane& plane : selection.mends() ? selection.surfaces.all() : std::vector<Plane>()) {
    Mender(selection, plane, nearby, gone).mend(object, changes);
  }
  return changes;
}

}  // namespace diorama::make::cutting
