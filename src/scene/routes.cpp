#include <algorithm>
#include <cmath>

#include "scene/rules.h"

namespace diorama {
namespace {

using scene::ground_of;

constexpr float route_reach = 15;         // A rider farther than this from a route is not on it.
constexpr float route_alignment = 0.82F;  // The cosine of 35 degrees.
constexpr float nearly_still = 0.5F;      // m/s
constexpr int most_samples = 2000;

GroundPoint to_ground(vec2 point) {
  return {point.x, point.y};
}

/// A route's line on the ground, measured in metres along it.
class Line {
 public:
  explicit Line(const Route& route) {
    for (const RoutePoint& point : route.points) {
      add({point.position.x, point.position.z});
    }
    // A route that ends about where it began is a lap.
    const float gap =
        corners_.size() > 2 ? glm::distance(corners_.front(), corners_.back()) : infinity;
    lap_ = gap <= 1.5F * longest_ && gap <= length() / 3 + 1e-3F;
    if (lap_) {
      add(corners_.front());
    }
  }

  struct Nearest {
    float along = 0;
    float distance = infinity;
    vec2 direction{0};
  };

  float length() const { return along_.empty() ? 0 : along_.back(); }
  float left_after(float along) const { return lap_ ? length() : length() - along; }

  Nearest nearest(vec2 point) const {
    Nearest best;
    for (size_t end = 1; end < corners_.size(); ++end) {
      const vec2 start = corners_[end - 1];
      const vec2 on = scene::nearest_on_segment(point, start, corners_[end]);
      if (glm::distance(point, on) < best.distance) {
        best = {along_[end - 1] + glm::distance(start, on), glm::distance(point, on),
                glm::normalize(corners_[end] - start)};
      }
    }
    return best;
  }

  /// For a line that has a length.
  vec2 at(float along) const {
    along = lap_ ? glm::mod(along, length()) : std::clamp(along, 0.0F, length());
    const size_t end =
        std::upper_bound(along_.begin() + 1, along_.end() - 1, along) - along_.begin();
    return glm::mix(corners_[end - 1], corners_[end],
                    (along - along_[end - 1]) / (along_[end] - along_[end - 1]));
  }

 private:
  void add(vec2 corner) {
    const float leg = corners_.empty() ? 0 : glm::distance(corners_.back(), corner);
    if (corners_.empty() || length() + leg > length()) {
      along_.push_back(length() + leg);
      corners_.push_back(corner);
      longest_ = std::max(longest_, leg);
    }
  }

  std::vector<vec2> corners_;
  std::vector<float> along_;
  float longest_ = 0;
  bool lap_ = false;
};

/// How far a rider at `point` goes, to the line and then along it, to reach the place.
std::optional<float> reached_after(const Layer& place, vec2 point, const Line& line) {
  const Line::Nearest start = line.nearest(point);
  const float way = line.left_after(start.along);
  const float stride = std::max(1.0F, way / most_samples);
  for (float gone = 0; line.length() > 0 && gone <= way;) {
    const float gap = place_distance(place, to_ground(line.at(start.along + gone)));
    if (gap == 0) {
      return start.distance + gone;
    }
    gone += std::max(stride, gap);
  }
  return std::nullopt;
}

float rank_distance(const Layer& place, GroundPoint point, const std::optional<Line>& line) {
  const float straight = place_distance(place, point);
  return straight > 0 && line ? reached_after(place, ground_of(point), *line).value_or(straight)
                              : straight;
}

}  // namespace

std::vector<RankedPlace> rank_places(std::span<const Layer> places, GroundPoint point,
                                     const Route* route) {
  return rank_places_ahead(places, std::span(&point, 1), route);
}

std::vector<RankedPlace> rank_places_ahead(std::span<const Layer> places,
                                           std::span<const GroundPoint> path, const Route* route) {
  const std::optional<Line> line = route ? std::optional(Line(*route)) : std::nullopt;
  std::vector<RankedPlace> order;
  for (size_t index = 0; index < places.size() && !path.empty(); ++index) {
    const Layer& place = places[index];
    float distance = infinity;
    if (path.size() == 1 || place_distance(place, path.front()) == 0) {
      distance = rank_distance(place, path.front(), line);
    }
    // A sliver of the way gone puts the places that the path crosses in the order of crossing.
    for (size_t ahead = 1; ahead < path.size(); ++ahead) {
      distance = std::min(distance, place_distance(place, path[ahead]) + 1e-3F * ahead);
    }
    order.push_back({static_cast<Index>(index), distance});
  }
  std::ranges::stable_sort(order, {}, [&](const RankedPlace& entry) {
    return std::pair(entry.distance, places[entry.place].priority);
  });
  return order;
}

std::vector<GroundPoint> ride_path(GroundPoint point, GroundPoint velocity, float seconds,
                                   std::span<const Route> routes) {
  std::vector<GroundPoint> path{point};
  const float speed = glm::length(ground_of(velocity));
  const float way = speed * seconds;
  if (const bool moving = speed >= nearly_still && way > 0; !moving) {
    return path;
  }
  const vec2 heading = ground_of(velocity) / speed;
  float best = route_reach;
  for (const Route& route : routes) {
    const Line line(route);
    const Line::Nearest on = line.nearest(ground_of(point));
    const float alignment = glm::dot(on.direction, heading);
    if (on.distance <= best && std::abs(alignment) >= route_alignment) {
      best = on.distance;
      path.resize(1);
      for (int tenth = 1; tenth <= 10; ++tenth) {
        path.push_back(to_ground(line.at(on.along + std::copysign(way * tenth / 10, alignment))));
      }
    }
  }
  const float stride = std::max(10.0F, way / 10);
  const int strides = path.size() > 1 ? 0 : static_cast<int>(std::ceil(way / stride - 1e-3F));
  for (int count = 1; count <= strides; ++count) {
    path.push_back(to_ground(ground_of(point) + heading * std::min(way, stride * count)));
  }
  return path;
}

}  // namespace diorama
