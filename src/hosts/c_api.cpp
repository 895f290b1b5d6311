#include <diorama/c_api.h>
#include <diorama/requests.h>
#include <unistd.h>

#include <algorithm>

#include "engine/live_world.h"

struct Diorama {
  diorama::Result<diorama::Engine> engine = diorama::out_of_memory();
  bool patient = false;
  bool is_another = false;  ///< The engine belongs to the thread of the first.

  std::unique_ptr<diorama::Game> game;
  std::string error;
  std::string answer;
  diorama::Bytes snapshot;
  std::vector<diorama::GameEvent> stepped;  ///< A request takes the place of the game's own list.
  pid_t process = getpid();  ///< A process that is forked from it has none of the engine's threads.
};

namespace diorama {
namespace {

/// Runs `work`, and lets no exception out.
template <class T>
T outcome_of(Diorama* host, T on_failure, auto work) noexcept {
  try {
    if (host == nullptr) {
      return on_failure;
    }
    if (host->process != getpid()) {
      host->error = "this Diorama was made before a fork, and belongs to the parent process";
      return on_failure;
    }
    host->error.clear();
    const Result<T> result = guarded([&]() -> Result<T> { return work(); });
    host->error = result ? "" : result.error().text();
    return result.value_or(on_failure);
  } catch (...) {
    return on_failure;
  }
}

Result<Game*> game_of(const Diorama& host) {
  return host.game ? Result<Game*>(host.game.get()) : fail("no world has been opened");
}

Result<World*> world_of(const Diorama& host) {
  World* world = DIORAMA_TRY(game_of(host))->world();
  return world != nullptr ? Result<World*>(world) : fail("the world is not playable yet");
}

Result<const Thing*> record_of(const Diorama& host, int32_t thing) {
  const std::vector<Thing>& things = DIORAMA_TRY(world_of(host))->description().things;
  if (thing < 0 || std::cmp_greater_equal(thing, things.size())) {
    return fail("there is no thing {}: the world has {}", thing, things.size());
  }
  return &things[thing];
}

Result<> check_given(const void* pointer, std::string_view what) {
  return pointer != nullptr ? Result<>() : fail("{} is null", what);
}

template <class T>
void copy_out(const std::vector<T>& values, T* to) {
  if (to != nullptr) {
    std::ranges::copy(values, to);
  }
}

}  // namespace
}  // namespace diorama

using namespace diorama;

uint32_t diorama_api_version() {
  return 2;
}

Diorama* diorama_create(uint32_t threads, uint32_t flags) {
  try {
    auto host = std::make_unique<Diorama>();
    if (const uint32_t unknown = flags & ~(DIORAMA_PATIENT | DIORAMA_SPEAKERS)) {
      host->engine = fail("the flags {:#x} are not known to this Diorama", unknown);
      return host.release();
    }
    host->patient = (flags & DIORAMA_PATIENT) != 0;
    host->engine = Engine::create(
        {.threads = threads,
         .headless = true,
         .sound = (flags & DIORAMA_SPEAKERS) != 0 ? SoundOutput::speakers : SoundOutput::none});
    return host.release();
  } catch (...) {
    return nullptr;
  }
}

void diorama_destroy(Diorama* host) {
  if (host != nullptr && host->process == getpid()) {
    delete host;
  }
}

const char* diorama_error(const Diorama* host) {
  return host != nullptr ? host->error.c_str() : "the Diorama is null";
}

int diorama_open(Diorama* host, const char* address) {
  return outcome_of(host, -1, [&]() -> Result<int> {
    DIORAMA_TRY(check_given(address, "the address"));
    if (host->is_another) {
      return fail("a Diorama from diorama_another plays the scene that it was made with");
    }
    auto game = std::make_unique<Game>(DIORAMA_TRY(host->engine),
                                       GameOptions{.load = {.patient = host->patient}});
    DIORAMA_TRY(game->start(address));
    host->game = std::move(game);
    host->stepped.clear();
    return 0;
  });
}

int diorama_wait(Diorama* host, double seconds, float* progress) {
  return outcome_of(host, -1, [&]() -> Result<int> {
    Game& game = *DIORAMA_TRY(game_of(*host));
    Load* load = game.loading();
    if (load != nullptr) {
      load->wait_for(Seconds(std::min(std::max(0.0, seconds), 1e6)));
    }
    const bool done = load == nullptr || load->done();
    if (progress != nullptr) {
      *progress = done ? 1 : load->progress();
    }
    if (done) {
      DIORAMA_TRY(game.finish_travel());
      DIORAMA_TRY(world_of(*host));
    }
    return done;
  });
}

Diorama* diorama_another(Diorama* host) {
  return outcome_of<Diorama*>(host, nullptr, [&]() -> Result<Diorama*> {
    const Scene scene = DIORAMA_TRY(DIORAMA_TRY(world_of(*host))->scene());
    auto other = std::make_unique<Diorama>(host->engine, host->patient, true,
                                           std::make_unique<Game>(*host->engine));
    DIORAMA_TRY(other->game->start(scene));
    return other.release();
  });
}

int diorama_step(Diorama* host, double seconds) {
  return outcome_of(host, -1, [&]() -> Result<int> {
    DIORAMA_TRY(world_of(*host));
    if (!host->is_another) {
      host->engine->update_loads();
    }
    DIORAMA_TRY(host->game->advance(Seconds(seconds)));
    host->stepped.assign_range(host->game->events());
    return 0;
  });
}

const char* diorama_events(Diorama* host) {
  return outcome_of<const char*>(host, nullptr, [&]() -> Result<const char*> {
    DIORAMA_TRY(game_of(*host));
    host->answer = "[";
    for (const GameEvent& event : host->stepped) {
      host->answer += (host->answer.size() > 1 ? ", " : "") + event.json;
    }
    return host->answer.append("]").c_str();
  });
}

const char* diorama_request(Diorama* host, const char* json) {
  return outcome_of<const char*>(host, nullptr, [&]() -> Result<const char*> {
    DIORAMA_TRY(check_given(json, "the request"));
    DIORAMA_TRY(world_of(*host));
    host->answer = answer_request(*host->game, json);
    return host->answer.c_str();
  });
}

const uint8_t* diorama_snapshot(Diorama* host, size_t* size) {
  return outcome_of<const uint8_t*>(host, nullptr, [&]() -> Result<const uint8_t*> {
    DIORAMA_TRY(check_given(size, "the size"));
    host->snapshot = DIORAMA_TRY(DIORAMA_TRY(world_of(*host))->snapshot());
    *size = host->snapshot.size();
    return host->snapshot.data();
  });
}

int diorama_restore_snapshot(Diorama* host, const uint8_t* bytes, size_t size) {
  return outcome_of(host, -1, [&]() -> Result<int> {
    DIORAMA_TRY(check_given(bytes, "the snapshot"));
    DIORAMA_TRY(DIORAMA_TRY(world_of(*host))->restore_snapshot({bytes, size}));
    return 0;
  });
}

int32_t diorama_thing_count(Diorama* host) {
  return outcome_of(host, -1, [&]() -> Result<int32_t> {
    return DIORAMA_TRY(world_of(*host))->description().things.size();
  });
}

const char* diorama_thing_id(Diorama* host, int32_t thing) {
  return outcome_of<const char*>(host, nullptr, [&]() -> Result<const char*> {
    return DIORAMA_TRY(record_of(*host, thing))->id.c_str();
  });
}

int diorama_thing_pose(Diorama* host, int32_t thing, DioramaPose* pose) {
  return outcome_of(host, -1, [&]() -> Result<int> {
    DIORAMA_TRY(check_given(pose, "the pose"));
    DIORAMA_TRY(record_of(*host, thing));
    const World& world = *host->game->world();
    const ThingStatus status = DIORAMA_TRY(
        world.status(engine::LiveWorld::of(*host->game->world()).world->things.id(thing)));
    const auto [x, y, z, w] = status.rotation;
    *pose = {{status.origin.x, status.origin.y, status.origin.z}, {x, y, z, w}, status.visible};
    return 0;
  });
}

int diorama_render(Diorama* host, const DioramaCamera* camera, uint32_t width, uint32_t height,
                   uint8_t* colour, float* depth, int32_t* things) {
  return outcome_of(host, -1, [&]() -> Result<int> {
    World& world = *DIORAMA_TRY(world_of(*host));
    RenderOptions options{.width = width,
                          .height = height,
                          .sensors = {colour != nullptr, depth != nullptr, things != nullptr}};
    if (camera != nullptr) {
      options.camera = std::bit_cast<Camera>(*camera);
    }
    const Images images = DIORAMA_TRY(world.render_images(options));
    copy_out(images.colour.pixels, colour);
    copy_out(images.depth, depth);
    copy_out(images.things, things);
    return 0;
  });
}
