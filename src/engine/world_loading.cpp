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
  live_->keep_up();
  LoadStatus status = live_->world->streaming->status();
  status.busy |= live_->viewer->preloading();
  status.impacts_played = live_->world->sounds.knocks_played;
  return status;
}

Result<> World::finish_loading() {
  return guarded([&] { return live_->finish_loading(); });
}

Result<> World::set_eyes(std::span<const Vec3> eyes, float within) {
  return live_->call([&](world::World& world) -> Result<> {
    world::GroundKeeper& ground = world.ground;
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
    DIORAMA_TRY(live_->running());
    DIORAMA_TRY(render::check(camera, {}));
    live_->viewer->preload(camera);
    return {};
  });
}

Result<> World::keep_loaded(ThingId thing, bool keep) {
  return guarded([&]() -> Result<> {
    const Index index = DIORAMA_TRY(live_->index_of(thing));
    live_->viewer->kept_loaded[index] = keep;
    return {};
  });
}

Result<> World::set_streaming(const StreamingOptions& options) {
  return live_->call([&](world::World& world) -> Result<> {
    StreamingOptions& now = world.streaming->streamer.options;
    for (const float value : {options.detail, options.wait, options.fade}) {
      DIORAMA_TRY(checked(value, "each of detail, wait and fade", 0, world_reach));
    }
    now = {now.enabled, options.detail, options.wait, options.fade, options.budget, now.stress};
    return {};
  });
}

Result<bool> World::request_asset(std::string_view id) {
  return live_->call([&](world::World& world) -> Result<bool> {
    live_->keep_up();
    load::Store& store = world.streaming->store;
    const Index asset = DIORAMA_TRY(asset_named(**live_->records, id));
    // Whether it was on its way does not depend on timing, while whether it has come does.
    if (world.scene.options.patient && store[asset].coming == load::Detail::full) {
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
  return live_->call([&](world::World& world) -> Result<AssetHandle> {
    const Index index = DIORAMA_TRY(asset_named(**live_->records, id));
    return AssetHandle((*live_->records)->assets[index].kind,
                       DIORAMA_TRY(world.streaming->store.need(index)));
  });
}

Result<> World::adopt_asset(const std::string& id, const AssetHandle& asset) {
  return live_->call([&](world::World& world) {
    return world.records->adopt(world.streaming->store, id, asset.kind_, asset.data_);
  });
}

}  // namespace diorama
