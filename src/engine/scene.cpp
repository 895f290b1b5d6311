#include "engine/live_world.h"
#include "load/loader.h"

namespace diorama {

Result<Scene> World::scene() {
  return live_->call([&](world::World& world) -> Result<Scene> {
    if (auto known = live_->scene ? live_->scene : live_->given_scene.lock()) {
      return Scene(std::move(known));
    }
    if (const std::shared_ptr<load::Loader> loader = world.streaming->loader) {
      loader->start_later_things();
    }
    DIORAMA_TRY(live_->finish_loading());
    const load::Streaming& streaming = *DIORAMA_TRY(live_->running())->streaming;
    const auto made = std::make_shared<engine::LiveScene>(live_->core, streaming.scene_as_held(),
                                                          live_->lease, streaming.timings);
    live_->given_scene = made;
    return Scene(made);
  });
}

const Description& Scene::description() const {
  return live_->scene->description;
}

std::vector<Problem> Scene::problems() const {
  return live_->scene->fetcher->problems.list();
}

Result<World> Scene::world() const {
  return guarded([&]() -> Result<World> {
    const auto streaming =
        std::make_shared<load::Streaming>(live_->scene, live_->core->uploads, Stopwatch());
    streaming->start_loaded(live_->timings);
    auto live = std::make_unique<engine::LiveWorld>(
        live_->core, std::make_shared<world::World>(streaming), live_->lease);
    live->scene = live_;
    return World(std::move(live));
  });
}

}  // namespace diorama
