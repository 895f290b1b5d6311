#include <algorithm>
#include <numeric>
#include <utility>

#include "scene/rules.h"

namespace diorama {
namespace {

using scene::ground_of;

/// So that a rider on the border of two places does not make them take turns.
bool clearly_farther(float distance, float than) {
  return distance > 1.25F * than + 10;
}

}  // namespace

vec2 scene::nearest_on_segment(vec2 point, vec2 a, vec2 b) {
  const float length_squared = glm::dot(b - a, b - a);
  const float share = length_squared > 0 ? glm::dot(point - a, b - a) / length_squared : 0;
  return glm::mix(a, b, std::clamp(share, 0.0F, 1.0F));
}

bool inside_rings(GroundPoint point, std::span<const Ring> rings) {
  bool inside = false;
  for (const Ring& ring : rings) {
    for (size_t corner = 0; corner < ring.size(); ++corner) {
      const GroundPoint a = ring[corner];
      const GroundPoint b = ring[(corner + 1) % ring.size()];
      if ((a.z > point.z) != (b.z > point.z) &&
          point.x < a.x + (b.x - a.x) * (point.z - a.z) / (b.z - a.z)) {
        inside = !inside;
      }
    }
  }
  return inside;
}

float place_distance(const Layer& place, GroundPoint point) {
  const vec2 at = ground_of(point);
  if (place.good.empty()) {
    const Bounds box =
        to_glm(place.bounds.value_or(Box{place.placement.position, place.placement.position}));
    return glm::distance(at, glm::clamp(at, ground_of(box.min), ground_of(box.max)));
  }
  float nearest = inside_rings(point, place.good) ? 0 : infinity;
  for (const Ring& ring : place.good) {
    for (size_t corner = 0; corner < ring.size(); ++corner) {
      const vec2 edge = scene::nearest_on_segment(at, ground_of(ring[corner]),
                                                  ground_of(ring[(corner + 1) % ring.size()]));
      nearest = std::min(nearest, glm::distance(at, edge));
    }
  }
  return nearest;
}

Index start_place(const Description& description) {
  const Vec3 start = description.spawn.value_or(Stand{}).position;
  const std::vector<RankedPlace> order = rank_places(description.places, {start.x, start.z});
  return order.empty() ? no_index : order.front().place;
}

std::optional<PlaceStep> next_place_step(std::span<const PlaceSlot> places, std::int64_t room) {
  if (std::ranges::contains(places, PlaceState::loading, &PlaceSlot::state)) {
    return std::nullopt;
  }
  std::vector<Index> order(places.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, {}, [&](Index place) { return places[place].distance; });
  for (const Index wanted : order) {
    if (places[wanted].state != PlaceState::waiting) {
      continue;
    }
    if (std::cmp_less_equal(places[wanted].points, room)) {
      return PlaceStep{.place = wanted};
    }
    std::int64_t freed = room;
    Index farthest = no_index;
    for (const Index held : order) {
      if (places[held].state == PlaceState::in && !places[held].keep &&
          clearly_farther(places[held].distance, places[wanted].distance)) {
        freed += static_cast<std::int64_t>(places[held].points);
        farthest = held;
      }
    }
    if (std::cmp_less_equal(places[wanted].points, freed)) {
      return PlaceStep{wanted, farthest};
    }
  }
  return std::nullopt;
}

Sphere world_sphere(const Description& description) {
  Bounds all;
  const auto add = [&](const Layer& layer) {
    if (layer.bounds) {
      all.add(to_glm(*layer.bounds));
    }
  };
  add(description.place);
  add(description.backdrop.value_or(Layer{}));
  std::ranges::for_each(description.places, add);
  for (const Thing& thing : description.things) {
    all.add(to_glm(thing.box));
  }
  if (all.empty()) {
    constexpr float wide = 1000;
    return {description.spawn.value_or(Stand{}).position, wide};
  }
  return {to_public(all.centre()), glm::length(all.size()) / 2};
}

}  // namespace diorama
