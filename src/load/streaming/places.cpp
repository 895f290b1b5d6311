#include "load/streaming/places.h"

#include <algorithm>

namespace diorama::load {
namespace {

constexpr float ride_seconds_ahead = 4;
/// The place where the player started is not let go while they are this near to it, metres.
constexpr float start_kept_within = 10;

}  // namespace

size_t points_budget(const LoadOptions& options) {
  const size_t usual = options.lite ? phone_places_budget : desk_places_budget;
  return options.places_budget != 0 ? options.places_budget : usual;
}

Places::Places(const Description& description, const LoadOptions& options, Store& store,
               const Stopwatch& since_start)
    : description_(description),
      store_(store),
      since_start_(since_start),
      lite_(options.lite),
      budget_(points_budget(options)),
      start_(start_place(description)) {
  const Vec3 spawn = description.spawn.value_or(Stand{}).position;
  position_ = {spawn.x, spawn.z};
  if (description.backdrop) {
    ask_for(*description.backdrop, backdrop_.emplace(status_of(*description.backdrop)));
  }
  for (const Layer& place : description.places) {
    places_.push_back(status_of(place));
  }
  if (start_ != no_index) {
    ask_for(description.places[start_], places_[start_]);
  }
}

LayerStatus Places::status_of(const Layer& layer) const {
  const Copy& copy = copy_of(layer.forms.splat, lite_);
  return {.id = layer.id, .name = layer.name, .points = copy.points, .bytes = copy.bytes};
}

void Places::ask_for(const Layer& layer, LayerStatus& status) {
  status.state = PlaceState::loading;
  status.asked_milliseconds = since_start_.milliseconds();
  store_.request(asset_of(layer));
}

/// Returns whether the layer has just come.
bool Places::take_in(const Layer& layer, LayerStatus& status) {
  const Slot& slot = store_[asset_of(layer)];
  if (status.state != PlaceState::loading || !slot.settled()) {
    return false;
  }
  const auto cloud = view_as<assets::SplatCloud>(slot.data);
  // One that cannot be read counts as in and empty, so that the others still get their turn.
  status.points = cloud ? cloud->count : 0;
  status.bytes = cloud ? slot.data->file_bytes : 0;
  status.state = PlaceState::in;
  status.in_milliseconds = since_start_.milliseconds();
  return true;
}

void Places::let_go(Index place) {
  places_[place].state = PlaceState::waiting;
  places_[place].asked_milliseconds = places_[place].in_milliseconds = std::nullopt;
  const Index asset = asset_of(description_.places[place]);
  bool used = description_.backdrop && asset_of(*description_.backdrop) == asset;
  for (size_t other = 0; other < places_.size(); ++other) {
    used |= places_[other].state != PlaceState::waiting &&
            asset_of(description_.places[other]) == asset;
  }
  if (!used) {
    store_.unload(asset);
  }
}

size_t Places::points_in() const {
  size_t points = backdrop_ ? backdrop_->points : 0;
  for (const LayerStatus& place : places_) {
    points += place.state == PlaceState::in ? place.points : 0;
  }
  return points;
}

void Places::follow(vec2 position, vec2 velocity) {
  if (!places_.empty() &&
      (glm::distance(position, position_) > 0.5F || glm::distance(velocity, velocity_) > 0.5F)) {
    position_ = position;
    velocity_ = velocity;
    settled_ = false;
  }
}

std::optional<PlaceStep> Places::next_step() const {
  const auto path = ride_path({position_.x, position_.y}, {velocity_.x, velocity_.y},
                              ride_seconds_ahead, description_.routes);
  const Route* route = description_.routes.empty() ? nullptr : description_.routes.data();
  const std::vector<RankedPlace> order = rank_places_ahead(description_.places, path, route);
  std::vector<PlaceSlot> slots;
  slots.reserve(order.size());
  for (const auto [place, distance] : order) {
    slots.push_back({places_[place].points, places_[place].state, distance,
                     place == start_ && distance < start_kept_within});
  }
  const auto room = static_cast<int64_t>(std::min<size_t>(budget_, INT64_MAX)) -
                    static_cast<int64_t>(points_in());
  return next_place_step(slots, std::max<int64_t>(room, 0)).transform([&](PlaceStep step) {
    return PlaceStep{order[step.place].place,
                     step.drop == no_index ? no_index : order[step.drop].place};
  });
}

void Places::update(const Changed& changed) {
  if (settled_) {
    return;
  }
  if (LayerStatus* status = backdrop_ ? &*backdrop_ : nullptr;
      description_.backdrop && status && take_in(*description_.backdrop, *status)) {
    changed(*status);
  }
  for (bool again = true; again;) {
    for (size_t place = 0; place < places_.size(); ++place) {
      if (!take_in(description_.places[place], places_[place])) {
        continue;
      }
      // A record may say nothing of a file's points, or too few. They are known from now on.
      if (std::exchange(start_has_come_, true) && points_in() > budget_ &&
          places_[place].points != 0) {
        let_go(static_cast<Index>(place));
      } else {
        changed(places_[place]);
      }
    }
    if (std::ranges::contains(places_, PlaceState::loading, &LayerStatus::state) ||
        (backdrop_ && backdrop_->state != PlaceState::in)) {
      return;
    }
    const std::optional<PlaceStep> step = next_step();
    if (step && step->drop != no_index) {
      let_go(step->drop);
      changed(places_[step->drop]);
    } else if (step) {
      ask_for(description_.places[step->place], places_[step->place]);
    }
    again = step.has_value();
  }
  settled_ = true;
}

}  // namespace diorama::load
