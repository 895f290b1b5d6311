#include <algorithm>
#include <utility>

#include "load/loader.h"

namespace diorama::load {
namespace {

CollisionStatus status_of(const Ground& ground) {
  CollisionStatus status{.pieces = ground.pieces().size(),
                         .longest_build_milliseconds = ground.longest_build_milliseconds()};
  for (const GroundPiece& piece : ground.pieces()) {
    status.in += piece.shape ? 1 : 0;
    status.waiting += piece.coming && !piece.shape ? 1 : 0;
  }
  return status;
}

void count_assets(const Description& description, const Store& store, LoadStatus& status) {
  size_t streaming = 0;
  size_t come = 0;
  for (Index index = 0; std::cmp_less(index, description.assets.size()); ++index) {
    const Asset& asset = description.assets[index];
    const bool in = store[index].data != nullptr;
    if (asset.loading == Loading::streaming) {
      ++streaming;
      come += in || store[index].error ? 1 : 0;
    }
    status.impact_sounds_in += in && asset.kind == AssetKind::effect ? 1 : 0;
    status.room_sound_in |= in && std::ranges::contains(description.room_sounds, index);
  }
  status.streaming_progress = streaming == 0 ? 1 : static_cast<float>(come) / streaming;
}

}  // namespace

LoadStatus Streaming::status() const {
  LoadStatus status{.busy = busy() || !places.settled() || streamer.busy(),
                    .things_in = (!loader || loader->has_all_things()) && arrivals.empty(),
                    .places_in = places.settled(),
                    .lite_things = scene->lite_things(),
                    .timings = timings,
                    .backdrop = places.backdrop(),
                    .places = places.places(),
                    .places_budget = description.places.empty() ? 0 : places.budget(),
                    .points_in = places.points_in()};
  if (description.collision.by_piece) {
    status.collision = status_of(ground);
  }
  if (scene->streams()) {
    status.streaming = streamer.status();
  }
  for (const Thing& thing : description.things) {
    status.things_with_points += thing.forms.splat.full.asset != no_index ? 1 : 0;
    status.points_of_things += thing.forms.splat.full.points;
  }
  count_assets(description, store, status);
  return status;
}

}  // namespace diorama::load
