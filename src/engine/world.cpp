// A world's lifetime, time, pictures and state.

#include <diorama/world.h>

#include "engine/drawing.h"
#include "io/files.h"
#include "io/output.h"
#include "world/saving/saved_state.h"

namespace diorama {

World::World(std::unique_ptr<engine::LiveWorld> live) : live_(std::move(live)) {
  live_->owner = this;
}

World::World(World&& other) noexcept {
  *this = std::move(other);
}

World& World::operator=(World&& other) noexcept {
  live_ = std::move(other.live_);
  if (live_) {
    live_->owner = this;
  }
  return *this;
}

World::~World() = default;

const Description& World::description() const {
  return live_->records->own();
}

std::vector<Problem> World::problems() const {
  return live_->world ? live_->world->all_problems() : std::vector<Problem>();
}

void World::unload() {
  live_->unload();
}

Result<> World::advance(Seconds time) {
  return guarded([&] { return live_->advance(time, false); });
}

Result<> World::advance_frame(Seconds time) {
  return guarded([&] { return live_->advance(time, true); });
}

std::span<const Event> World::events() const {
  return live_->events;
}

Camera World::camera(const RenderOptions& options) const {
  return live_->world ? live_->viewer->camera_for(options, live_->share) : Camera();
}

Box World::bounds() const {
  return live_->world ? to_public(live_->viewer->bounds()) : Box();
}

Result<FrameStats> World::draw(const RenderOptions& options) {
  return guarded(
      [&] { return engine::draw_views(*live_->core, std::array{WorldView{this}}, options, {}); });
}

Result<Picture> World::render(const RenderOptions& options) {
  return guarded([&]() -> Result<Picture> {
    RenderOptions colour = options;
    colour.sensors = {true, false, false};
    return DIORAMA_TRY(render_images(colour)).colour;
  });
}

Result<Images> World::render_images(const RenderOptions& options) {
  return guarded([&]() -> Result<Images> {
    Images images;
    DIORAMA_TRY(
        engine::draw_views(*live_->core, std::array{WorldView{this}}, options, {&images, 1}));
    return images;
  });
}

Result<> World::draw_things_as(ThingsForm form) {
  return live_->call([&](world::World& world) {
    world.streaming->draw_things_as(form);
    live_->core->things_as = form;
    return world.scene.options.patient ? world.streaming->finish() : Result<>();
  });
}

ThingsForm World::things_as() const {
  return live_->world ? live_->world->streaming->things_as : live_->core->things_as.load();
}

Result<> World::set_light_gain(float gain) {
  return guarded([&]() -> Result<> {
    DIORAMA_TRY(live_->running());
    live_->viewer->light_gain = DIORAMA_TRY(engine::checked(gain, "the light's gain", 0, 1000));
    return {};
  });
}

float World::light_gain() const {
  return live_->world ? live_->viewer->light_gain : 1;
}

Result<uint64_t> World::hash() const {
  return guarded(
      [&]() -> Result<uint64_t> { return world::state_hash(*DIORAMA_TRY(live_->running())); });
}

Result<> World::save(const std::string& file) const {
  return live_->call([&](world::World& world) -> Result<> {
    return io::write_output(file, FileKind::state, bytes_of(world::save_state(world)));
  });
}

Result<> World::restore(const std::string& file) {
  return live_->call([&](world::World& world) -> Result<> {
    return world::restore_state(world, DIORAMA_TRY(io::read_file(file)), file);
  });
}

Result<std::vector<uint8_t>> World::snapshot() const {
  return live_->call([](world::World& world) -> Result<Bytes> { return world::snapshot(world); });
}

Result<> World::restore_snapshot(std::span<const uint8_t> bytes) {
  return live_->call([&](world::World& world) { return world::restore_snapshot(world, bytes); });
}

}  // namespace diorama
