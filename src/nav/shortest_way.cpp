// The shortest way over convex polygons, by the method of "Compromise-free Pathfinding on a
// Navigation Mesh" (Cui, Harabor and Grastien, 2017). A search from polygon to polygon, as Detour's
// is, can pass an obstacle on the longer side. This one follows wedges of straight lines of sight.

#include <algorithm>
#include <queue>
#include <unordered_map>
#include <unordered_set>

#include "core/bytes.h"
#include "nav/polygons.h"

namespace diorama::nav {
namespace {

constexpr uint32_t no_polygon = UINT32_MAX;

/// A point at which a way starts or turns.
struct Turn {
  vec3 point;
  double walked = 0;
  uint32_t before = 0;
};

/// The lines from a turn through a part of a portal.
struct Wedge {
  double estimate = 0;
  size_t number = 0;  ///< Settles ties.
  uint32_t turn = 0;
  Portal through;  ///< It leads to no polygon if the goal is in sight of the turn.
  uint32_t from = no_polygon;
  bool sees_all = false;  ///< The turn lies on the portal.
  // Whether each end is the portal's own, round which a way may turn.
  bool turns_right = false;
  bool turns_left = false;

  bool operator>(const Wedge& other) const {
    return std::pair(estimate, number) > std::pair(other.estimate, other.number);
  }
};

class Search {
 public:
  Search(const CutPolygons& polygons, vec3 from, uint32_t last, vec3 to)
      : polygons_(polygons),
        start_(from),
        goal_(to),
        last_(last),
        // A float's steps grow with the distance from the origin.
        tiny_(std::max(2e-5F, 4e-7F * std::max(glm::length(from), glm::length(to)))),
        turns_{{from}} {}

  std::vector<vec3> run(uint32_t first) {
    open_.push({.through = {start_, start_, first}, .sees_all = true});
    while (!open_.empty()) {
      const Wedge wedge = open_.top();
      open_.pop();
      if (wedge.through.to == no_polygon) {
        return corners_to(wedge.turn);
      }
      if (wedge.through.to == last_) {
        finish(wedge);
        continue;
      }
      for (const Portal& portal : polygons_[wedge.through.to].portals) {
        if (portal.to != wedge.from) {
          spread(wedge, portal);
        }
      }
    }
    return {};
  }

 private:
  /// The signed distance of a point from the line through two others.
  double beside(vec3 from, vec3 to, vec3 point) const {
    const double distance = turn_of(from, to, point) / std::max(level_distance(from, to), 1e-9F);
    return std::abs(distance) < tiny_ ? 0 : distance;
  }

  uint64_t key_of(vec3 point, uint64_t seed) const {
    return hash_bytes(bytes_of_value(glm::ivec2(
                          glm::round(vec2(point.x - start_.x, point.z - start_.z) * 2000.0F))),
                      seed * 0x9e3779b97f4a7c15);
  }

  /// Nothing if a shorter way has turned there, in the same polygon.
  std::optional<uint32_t> turn_at(vec3 point, uint32_t before, uint32_t polygon) {
    const float step = level_distance(turns_[before].point, point);
    if (step <= tiny_) {
      return before;
    }
    const double walked = turns_[before].walked + step;
    const auto [known, is_new] = best_turns_.try_emplace(key_of(point, polygon + 1), turns_.size());
    if (is_new || walked < turns_[known->second].walked - 10 * tiny_) {
      known->second = turns_.size();
      turns_.push_back({point, walked, before});
    }
    return walked <= turns_[known->second].walked + 10 * tiny_ ? std::optional(known->second)
                                                               : std::nullopt;
  }

  /// The least that is left to walk from a point, by way of a portal.
  double least_through(vec3 point, const Portal& portal) const {
    const vec3 along = unit_or((portal.left - portal.right) * vec3(1, 0, 1), x_axis);
    const vec3 back(-along.z, 0, along.x);
    // A goal on the near side is as far as its mirror image.
    const vec3 goal = goal_ - back * (2 * std::max(0.0F, glm::dot(goal_ - portal.right, back)));
    const auto by = [&](vec3 end) {
      return level_distance(point, end) + level_distance(end, goal);
    };
    const bool in_sight =
        turn_of(point, portal.right, goal) >= 0 && turn_of(point, portal.left, goal) <= 0;
    return in_sight ? level_distance(point, goal) : std::min(by(portal.right), by(portal.left));
  }

  /// Goes on from a turn through the part of a portal between two shares of its length.
  void add(std::optional<uint32_t> turn, uint32_t from, const Portal& portal, double first,
           double last) {
    if (!turn || first >= last) {
      return;
    }
    const auto at = [&](double share) {
      return share == 1 ? portal.left
                        : portal.right + (portal.left - portal.right) * static_cast<float>(share);
    };
    Wedge wedge{.number = ++wedges_,
                .through = {at(first), at(last), portal.to},
                .from = from,
                .turns_right = first == 0,
                .turns_left = last == 1};
    const auto [right, left, to] = wedge.through;
    if (const vec3 point = turns_[*turn].point; beside(portal.right, portal.left, point) <= 0) {
      // The portal is seen edge on, so the way goes along its line to the nearest part of it.
      const vec3 along = (left - right) * vec3(1, 0, 1);
      const float share = glm::dot(point - right, along) / std::max(glm::dot(along, along), 1e-12F);
      turn = share > 0 && share < 1 ? turn : turn_at(share <= 0 ? right : left, *turn, from);
      wedge.sees_all = true;
    }
    if (turn &&
        tried_.insert(key_of(left, key_of(right, uint64_t{*turn} << 32 | (to + 1)))).second) {
      const Turn& start = turns_[wedge.turn = *turn];
      wedge.estimate = start.walked + (wedge.sees_all ? level_distance(start.point, goal_)
                                                      : least_through(start.point, wedge.through));
      open_.push(wedge);
    }
  }

  /// The shares of a portal's length between which a value that runs from one number to another is
  /// not negative.
  static std::pair<double, double> where_positive(double start, double end) {
    if (start >= 0 && end >= 0) {
      return {0, 1};
    }
    const double zero = start < 0 && end < 0 ? 0 : start / (start - end);
    return end >= 0 ? std::pair(zero, 1.0) : std::pair(0.0, zero);
  }

  /// Shares a portal on the far side of the wedge's polygon between what is in sight of the wedge's
  /// turn, and what lies round each of its ends.
  void spread(const Wedge& wedge, const Portal& portal) {
    const uint32_t here = wedge.through.to;
    if (wedge.sees_all) {
      add(wedge.turn, here, portal, 0, 1);
      return;
    }
    const vec3 point = turns_[wedge.turn].point;
    const auto side = [&](vec3 end, double sign, bool may_turn) {
      const auto [first, last] = where_positive(sign * beside(point, end, portal.right),
                                                sign * beside(point, end, portal.left));
      if (may_turn && last - first < 1) {
        add(turn_at(end, wedge.turn, here), here, portal, first > 0 ? 0 : last,
            first > 0 ? first : 1);
      }
      return std::pair(first, last);
    };
    const auto right = side(wedge.through.right, 1, wedge.turns_right);
    const auto left = side(wedge.through.left, -1, wedge.turns_left);
    add(wedge.turn, here, portal, std::max(right.first, left.first),
        std::min(right.second, left.second));
  }

  void finish(const Wedge& wedge) {
    const Turn start = turns_[wedge.turn];
    uint32_t turn = wedge.turn;
    const bool round_right = beside(start.point, wedge.through.right, goal_) < 0;
    if (!wedge.sees_all && (round_right || beside(start.point, wedge.through.left, goal_) > 0)) {
      const vec3 end = round_right ? wedge.through.right : wedge.through.left;
      turn = turns_.size();
      turns_.push_back({end, start.walked + level_distance(start.point, end), wedge.turn});
    }
    open_.push({turns_[turn].walked + level_distance(turns_[turn].point, goal_),
                ++wedges_,
                turn,
                {goal_, goal_, no_polygon}});
  }

  std::vector<vec3> corners_to(uint32_t turn) const {
    std::vector corners{goal_};
    for (; turn != 0; turn = turns_[turn].before) {
      const vec3 point = turns_[turn].point;
      const vec3 before = turns_[turns_[turn].before].point;
      // One that lies straight between its neighbours is no corner.
      if (glm::distance(before, point) + glm::distance(point, corners.back()) >
              glm::distance(before, corners.back()) + tiny_ ||
          std::abs(beside(before, corners.back(), point)) > 1e-3F) {
        corners.push_back(point);
      }
    }
    corners.push_back(start_);
    std::ranges::reverse(corners);
    return corners;
  }

  const CutPolygons& polygons_;
  vec3 start_;
  vec3 goal_;
  uint32_t last_;
  float tiny_;
  std::vector<Turn> turns_;
  std::unordered_map<uint64_t, uint32_t> best_turns_;
  std::unordered_set<uint64_t> tried_;
  std::priority_queue<Wedge, std::vector<Wedge>, std::greater<>> open_;
  size_t wedges_ = 0;
};

}  // namespace

std::vector<vec3> shortest_way(const CutPolygons& polygons, uint32_t first, vec3 from,
                               uint32_t last, vec3 to) {
  return Search(polygons, from, last, to).run(first);
}

}  // namespace diorama::nav
