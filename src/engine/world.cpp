// A world's lifetime, time, pictures and state.

#include <diorama/world.h>

#include "engine/live_world.h"
#include "io/files.h"
#include "io/output.h"
#include "world/saving/saved_state.h"

namespace diorama {

namespace {

Result<FrameStats> draw_frame(engine::LiveWorld& live, const Camera& camera, RenderOptions options,
                              Images* images) {
  world::World& world = *DIORAMA_TRY(live.running());
  render::Renderer& renderer = live.core->renderer;
  options.splats =
      options.splats == SplatBackEnd::automatic ? live.core->options.splats : options.splats;
  DIORAMA_TRY(render::check(camera, options));
  scene::Frame frame;
  DIORAMA_TRY(world.viewer.fill(camera, options, live.share, frame));
  Result<FrameStats> stats = renderer.draw(frame, camera, options);
  if (stats && images != nullptr) {
    images->colour = DIORAMA_TRY(renderer.picture());
    DIORAMA_TRY(renderer.depth_and_ids(frame, options, *images));
  }
  return stats;
}

}  // namespace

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
  return *live_->description;
}

std::vector<Problem> World::problems() const {
  return live_->world ? live_->world->content->fetcher->problems.list() : std::vector<Problem>();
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
  return live_->world ? live_->world->viewer.camera_for(options, live_->share) : Camera();
}

Box World::bounds() const {
  return live_->world ? to_public(live_->world->viewer.bounds()) : Box();
}

Result<FrameStats> World::draw(const RenderOptions& options) {
  return guarded([&] { return draw_frame(*live_, camera(options), options, nullptr); });
}

Result<Picture> World::render(const RenderOptions& options) {
  return guarded([&]() -> Result<Picture> {
    DIORAMA_TRY(draw(options));
    return live_->core->renderer.picture();
  });
}

Result<Images> World::render_images(const RenderOptions& options) {
  return guarded([&]() -> Result<Images> {
    Images images;
    DIORAMA_TRY(draw_frame(*live_, camera(options), options, &images));
    return images;
  });
}

Result<> World::draw_things_as(ThingsForm form) {
  return guarded([&]() -> Result<> {
    load::Content& content = *DIORAMA_TRY(live_->running())->content;
    content.draw_things_as(form);
    live_->core->things_as = form;
    return content.options.patient ? content.finish() : Result<>();
  });
}

ThingsForm World::things_as() const {
  const ThingsForm usual = live_->core->things_as;
  return live_->world ? live_->world->content->options.things_as.value_or(usual) : usual;
}

Result<> World::set_light_gain(float gain) {
  return guarded([&]() -> Result<> {
    world::World& world = *DIORAMA_TRY(live_->running());
    world.viewer.light_gain = DIORAMA_TRY(engine::checked(gain, "the light's gain", 0, 1000));
    return {};
  });
}

float World::light_gain() const {
  return live_->world ? live_->world->viewer.light_gain : 1;
}

Result<uint64_t> World::hash() const {
  return guarded(
      [&]() -> Result<uint64_t> { return world::state_hash(*DIORAMA_TRY(live_->running())); });
}

Result<> World::save(const std::string& file) const {
  return guarded([&]() -> Result<> {
    return io::write_output(file, FileKind::state,
                            bytes_of(world::save_state(*DIORAMA_TRY(live_->running()))));
  });
}

Result<> World::restore(const std::string& file) {
  return guarded([&]() -> Result<> {
    world::World& world = *DIORAMA_TRY(live_->running());
    return world::restore_state(world, DIORAMA_TRY(io::read_file(file)), file,
                                [&](const std::string& name) { return live_->core->rider(name); });
  });
}

}  // namespace diorama
