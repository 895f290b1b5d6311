// What a playing world goes on loading.

#include <algorithm>

#include "engine/live_world.h"
#include "scene/rules.h"

namespace diorama {
namespace {

using engine::checked;

using scene::asset_named;

}  // namespace

LoadStatus World::loading() const {
  if (!live_->world) {
    return {};
  }
  LoadStatus status = live_->world->content->status();
  status.busy |= live_->world->viewer.preloading();
  status.impacts_played = live_->world->hearing.played;
  return status;
}

Result<> engine::LiveWorld::finish_loading() const {
  DIORAMA_TRY(running());
  while (true) {
    const Result<> outcome = world->content->finish();
    world->update(load::no_deadline);
    if (!outcome || (!world->content->busy() && !world->viewer.preloading())) {
      return outcome;
    }
  }
}

Result<> World::finish_loading() {
  return guarded([&] { return live_->finish_loading(); });
}

Result<> World::set_eyes(std::span<const Vec3> eyes, float within) {
  return guarded([&]() -> Result<> {
    world::GroundKeeper& ground = DIORAMA_TRY(live_->running())->ground;
    for (const Vec3 eye : eyes) {
      DIORAMA_TRY(checked(eye, "an eye"));
    }
    ground.near_within = DIORAMA_TRY(checked(within, "the distance", 0, infinity));
    ground.eyes.resize(eyes.size());
    std::ranges::transform(eyes, ground.eyes.begin(), [](Vec3 eye) { return to_glm(eye); });
    return {};
  });
}

Result<> World::preload_view(const Camera& camera) {
  return guarded([&]() -> Result<> {
    world::World& world = *DIORAMA_TRY(live_->running());
    DIORAMA_TRY(render::check(camera, {}));
    world.viewer.preload(camera);
    return {};
  });
}

Result<> World::keep_loaded(ThingId thing, bool keep) {
  return guarded([&]() -> Result<> {
    const Index index = DIORAMA_TRY(live_->index_of(thing));
    live_->world->viewer.kept_loaded[index] = keep;
    return {};
  });
}

Result<> World::set_streaming(const StreamingOptions& options) {
  return guarded([&]() -> Result<> {
    StreamingOptions& now = DIORAMA_TRY(live_->running())->content->streamer.options;
    for (const float value : {options.detail, options.wait, options.fade}) {
      DIORAMA_TRY(checked(value, "each of detail, wait and fade", 0, world_reach));
    }
    now = {now.enabled, options.detail, options.wait, options.fade, options.budget, now.stress};
    return {};
  });
}

Result<bool> World::request_asset(std::string_view id) {
  return guarded([&]() -> Result<bool> {
    load::Content& content = *DIORAMA_TRY(live_->running())->content;
    load::Store& store = content.store;
    const Index asset = DIORAMA_TRY(asset_named(description(), id));
    // Whether it was on its way does not depend on timing, while whether it has come does.
    if (content.options.patient && store[asset].coming == load::Detail::full) {
      DIORAMA_TRY(store.need(asset));
    }
    store.request(asset);
    if (const std::optional<Error>& error = store[asset].error) {
      return std::unexpected(*error);
    }
    return store[asset].detail == load::Detail::full;
  });
}

Result<AssetHandle> World::asset(std::string_view id) {
  return guarded([&]() -> Result<AssetHandle> {
    load::Store& store = DIORAMA_TRY(live_->running())->content->store;
    const Index index = DIORAMA_TRY(asset_named(description(), id));
    return AssetHandle(description().assets[index].kind, DIORAMA_TRY(store.need(index)));
  });
}

Result<> World::adopt_asset(const std::string& id, const AssetHandle& asset) {
  return guarded([&]() -> Result<> {
    return DIORAMA_TRY(live_->running())->content->adopt(id, asset.kind_, asset.data_);
  });
}

}  // namespace diorama
