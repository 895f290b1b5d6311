#include "load/scene_cache.h"

#include "scene/rules.h"

namespace diorama::load {

Result<AssetRef> SceneCache::asset(Index asset, Detail detail) {
  return assets_.get({asset, detail}, [&] { return fetcher->fetch(asset, detail); });
}

std::shared_ptr<const Solid> SceneCache::solid(Index thing) {
  if (const std::scoped_lock lock(mutex_); solids_.contains(thing)) {
    return solids_[thing];
  }
  const Thing& record = fetcher->description->things[thing];
  Result<Solid> made = guarded([&] { return maker_.make(record); });
  if (!made) {
    fetcher->problems.add(made.error());
    const Bounds extent = scene::extent_of(record).value_or(Bounds());
    made = Solid{extent, physics::box_shape(extent)};
  }
  const std::scoped_lock lock(mutex_);
  return solids_.try_emplace(thing, std::make_shared<Solid>(*std::move(made))).first->second;
}

}  // namespace diorama::load
