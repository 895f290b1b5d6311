#include <diorama/engine.h>

#include <algorithm>

#include "engine/drawing.h"
#include "engine/live_world.h"
#include "engine/loading.h"

namespace diorama {
namespace {

Result<> select(const engine::Core& core, std::atomic<const engine::LiveWorld*>& selected,
                const engine::LiveWorld& live) {
  return guarded([&]() -> Result<> {
    if (live.core.get() != &core || !live.world) {
      return fail("the world is not playing in this engine");
    }
    selected = &live;
    return {};
  });
}

}  // namespace

Load::Load(std::shared_ptr<engine::Loading> loading) : loading_(std::move(loading)) {}
Load::Load(Load&& other) noexcept = default;

Load& Load::operator=(Load&& other) noexcept {
  const Load replaced(std::exchange(loading_, std::move(other.loading_)));
  return *this;
}

Load::~Load() {
  // From inside its own callback, it outlives this handle until that has returned.
  if (loading_) {
    loading_->cancel();
  }
}

LoadState Load::state() const {
  return loading_->state;
}
const std::string& Load::stage() const {
  return loading_->stage;
}
float Load::progress() const {
  return loading_->progress;
}
std::optional<Error> Load::error() const {
  return loading_->error();
}
std::shared_ptr<const Picture> Load::picture() const {
  return loading_->picture;
}
void Load::cancel() {
  loading_->cancel();
}
void Load::wait_for(Seconds time) {
  loading_->run(engine::deadline_after(time));
}
Result<World> Load::take() {
  return guarded([&]() -> Result<World> { return World(DIORAMA_TRY(loading_->take())); });
}

Engine::Engine(std::shared_ptr<engine::Core> core) : core_(std::move(core)) {}

Result<Engine> Engine::create(const EngineOptions& options) {
  return guarded([&]() -> Result<Engine> {
    constexpr unsigned most_threads = 1024;
    if (options.threads > most_threads) {
      return fail("an engine takes {} threads at most", most_threads);
    }
    EngineOptions settled = options;
    settled.limits = DIORAMA_TRY(load::with_environment(options.limits));
    if (options.splats == SplatBackEnd::gpu ||
        (options.splats == SplatBackEnd::automatic && render::may_have_gpu())) {
      render::prepare_vulkan();
    }
    const auto core = std::make_shared<engine::Core>(settled);
    if (!options.headless && core->renderer.back_end(options.splats) == SplatBackEnd::gpu) {
      // With no adapter there is still all but drawing, so the first picture reports it.
      std::ignore = core->renderer.gpu();
    }
    DIORAMA_TRY(core->sound.open(options.sound));
    return Engine(core);
  });
}

Load Engine::load_async(const std::string& address, LoadOptions options) {
  return Load(std::make_shared<engine::Loading>(core_, address, std::nullopt, std::move(options)));
}

Load Engine::load_async(Description description, const std::string& address, LoadOptions options) {
  return Load(std::make_shared<engine::Loading>(core_, address, std::move(description),
                                                std::move(options)));
}

Result<World> Engine::load(const std::string& address, LoadOptions options) {
  return guarded([&] { return load_async(address, std::move(options)).take(); });
}

Result<Scene> Engine::load_scene(const std::string& address, LoadOptions options) {
  return load(address, std::move(options)).and_then([](World first) { return first.scene(); });
}

void Engine::update_loads(Seconds budget) {
  core_->update_loads(budget);
}

void Engine::wait_for_workers() {
  core_->cache.workers.drain();
  // What a cancelled load's last task made is only now handed over, to be freed in its turn.
  for (engine::Loading* load : core_->loads) {
    if (load->state == LoadState::failed || load->state == LoadState::cancelled) {
      load->update(load::no_deadline);
    }
  }
  core_->cache.workers.drain();
  const std::scoped_lock lock(core_->renderer.gpu_mutex);
  core_->uploads.tidy();
  if (core_->renderer.gpu_assets() != nullptr) {
    std::ignore = core_->renderer.gpu().and_then(&render::Gpu::finish);
  }
  core_->uploads.tidy();
}

Result<> Engine::for_each(size_t count, const std::function<Result<>(size_t)>& work) const {
  return guarded([&] { return core_->for_each(count, work); });
}

Result<std::vector<Images>> Engine::render_views(std::span<const WorldView> views,
                                                 const RenderOptions& options) const {
  return guarded([&]() -> Result<std::vector<Images>> {
    std::vector<Images> images(views.size());
    DIORAMA_TRY(engine::draw_views(*core_, views, options, images));
    return images;
  });
}

MemoryStatus Engine::memory() const {
  using load::Holding;
  const load::MemoryBudget& memory = *core_->cache.memory;
  const std::scoped_lock lock(core_->renderer.gpu_mutex);
  const render::GpuAssets* copies = core_->renderer.gpu_assets();
  return {memory.held(Holding::source), memory.held(Holding::decoded),
          memory.held(Holding::staging), memory.held(Holding::ready),
          copies != nullptr ? copies->count() : 0};
}

Result<> Engine::select_for_drawing(const World& world) {
  return select(*core_, core_->drawn, *world.live_);
}

Result<> Engine::select_for_sound(const World& world) {
  return select(*core_, core_->heard, *world.live_);
}

bool Engine::is_drawn(const World& world) const {
  return core_->drawn == world.live_.get();
}
bool Engine::is_heard(const World& world) const {
  return core_->heard == world.live_.get();
}

Result<> Engine::play_sound(const AssetHandle& sound, Vec3 position, float volume) {
  return guarded([&]() -> Result<> {
    const auto samples = load::view_as<assets::Sound>(sound.data_);
    if (!samples) {
      return fail("the asset is not a sound");
    }
    const vec3 at = DIORAMA_TRY(engine::checked(position, "the position"));
    DIORAMA_TRY(engine::checked(volume, "the volume", 0, 1));
    core_->sound.cue({samples, at, volume});
    return {};
  });
}

Result<> Engine::write_recording(const std::string& file) const {
  return guarded([&] { return core_->sound.write_recording(file); });
}

Result<std::string> Engine::adapter() {
  return guarded([&]() -> Result<std::string> {
    const bool on_cpu = core_->renderer.back_end(core_->options.splats) == SplatBackEnd::cpu;
    return on_cpu ? "CPU" : DIORAMA_TRY(core_->renderer.gpu())->name();
  });
}

}  // namespace diorama
