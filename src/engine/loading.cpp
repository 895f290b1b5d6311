#include "engine/loading.h"

#include <algorithm>
#include <utility>

#include "engine/live_world.h"
#include "load/loader.h"

namespace diorama::engine {
namespace {

// The progress once the record is read, and once all that the first frame needs is in.
constexpr float record_read = 0.05F;
constexpr float content_in = 0.95F;

bool stress_is_asked() {
  return std::ranges::any_of(std::array{"DIORAMA_STREAMING_STRESS", "BLITZ3D_STREAMING_STRESS"},
                             [](const char* name) {
                               const char* value = std::getenv(name);
                               return value != nullptr && std::string_view(value) == "1";
                             });
}

Result<> check(const LoadOptions& options) {
  const MotionTuning& motion = options.motion;
  const StreamingOptions& streaming = options.streaming;
  for (const float value :
       {motion.hit_speed, motion.full_speed, motion.quiet, motion.recover, motion.settle,
        motion.move_distance, motion.move_turn, motion.move_every, streaming.detail, streaming.wait,
        streaming.fade, options.room_volume, static_cast<float>(options.room_to_spawn)}) {
    DIORAMA_TRY(checked(value, "each number of the load's options", 0, world_reach));
  }
  return {};
}

/// Workers free the options, and a program's callbacks must end on its own thread. So these are
/// moved into what is returned, and the options only refer to them.
std::shared_ptr<void> take_callbacks(LoadOptions& options) {
  const auto held = std::make_shared<LoadOptions>();
  const std::weak_ptr weak = held;
  if (options.on_progress) {
    held->on_progress = std::exchange(options.on_progress, [weak](const LoadProgress& progress) {
      if (const auto own = weak.lock()) {
        own->on_progress(progress);
      }
    });
  }
  if (options.things_after) {
    held->things_after = std::exchange(options.things_after, [weak] {
      const auto own = weak.lock();
      return own && own->things_after();
    });
  }
  return held;
}

}  // namespace

load::Deadline deadline_after(Seconds time) {
  return time < std::chrono::years(1)
             ? Clock::now() + std::chrono::duration_cast<Clock::duration>(std::max(time, Seconds()))
             : load::no_deadline;
}

Loading::Loading(std::shared_ptr<Core> core, const std::string& address,
                 std::optional<Description> description, LoadOptions options,
                 std::optional<io::Location> location)
    : core_(std::move(core)), callbacks_(take_callbacks(options)), tasks_(core_->cache.workers) {
  const size_t running = std::ranges::count(core_->loads, LoadState::loading, &Loading::state);
  if (const size_t limit = core_->options.limits.loads; running >= limit) {
    end(LoadState::failed,
        {.message =
             text("the load is over the limit on simultaneous loads (DIORAMA_ASYNC_MAX_LOADS): "
                  "requested 1, retained {}, limit {}",
                  running, limit)});
  } else if (const Result<> usable = check(options); !usable) {
    end(LoadState::failed, usable.error());
  } else {
    options.things_as = options.things_as.value_or(core_->things_as.load());
    options.streaming.stress |= stress_is_asked();
    start(address, std::move(description), std::move(options), std::move(location));
  }
  core_->loads.push_back(this);
}

Loading::~Loading() {
  std::erase(core_->loads, this);
}

void Loading::start(const std::string& address, std::optional<Description> description,
                    LoadOptions options, std::optional<io::Location> location) {
  using Started = Result<std::shared_ptr<load::Streaming>>;
  tasks_.send(
      [core = core_.get(), address, description = std::move(description),
       options = std::move(options), cancelled = cancelled_, location = std::move(location),
       watch = Stopwatch()]() mutable -> Started {
        Problems problems;
        auto fetcher = DIORAMA_TRY(core->open(
            address, std::move(description),
            {options.root, true, cancelled, options.keys, location}, problems, &options));
        DIORAMA_TRY(check(options));
        if (options.max_texture_size != 0) {
          fetcher->largest_texture_side =
              std::min(fetcher->largest_texture_side, options.max_texture_size);
        }
        fetcher->most_points = load::points_budget(options);
        fetcher->placeholders = options.placeholders;
        const auto scene = std::make_shared<load::Scene>(fetcher, std::move(options));
        auto streaming = std::make_shared<load::Streaming>(scene, core->uploads, watch);
        streaming->loader = std::make_shared<load::Loader>(scene, *streaming);
        return streaming;
      },
      [this](Started started) {
        if (!started) {
          end(LoadState::failed, started.error());
        } else if (state == LoadState::loading) {
          streaming_ = *started;
          (*started)->announce("record");
        } else {
          tasks_.discard(*std::move(started));
        }
      });
}

void Loading::follow_loader(load::Deadline deadline) {
  // A progress callback may cancel the load.
  const std::shared_ptr<load::Streaming> streaming = streaming_;
  const std::shared_ptr<load::Loader> loader = streaming->loader;
  streaming->update(deadline);
  if (state != LoadState::loading) {
    return;
  }
  stage = loader->stage();
  progress = std::max(progress, glm::mix(record_read, content_in, loader->progress()));
  if (const auto texture =
          streaming->store.get<assets::Texture>(streaming->description.look.picture)) {
    picture = {texture, texture->levels.data()};
  }
  if (const Result<bool> playable = loader->playable(); !playable) {
    end(LoadState::failed, playable.error());
  } else if (*playable) {
    build();
  }
}

void Loading::build() {
  using Built = Result<std::shared_ptr<world::World>>;
  stage = "bodies";
  tasks_.send([streaming = std::move(
                   streaming_)]() -> Built { return std::make_shared<world::World>(streaming); },
              [this](Built built) {
                if (!built) {
                  end(LoadState::failed, built.error());
                } else if (state == LoadState::loading) {
                  world_ = *built;
                  state = LoadState::ready;
                  stage = "playable";
                  progress = 1;
                  (*built)->streaming->announce(stage);
                } else {
                  tasks_.discard(*std::move(built));
                }
              });
}

void Loading::update(load::Deadline deadline) {
  // A callback may destroy the handle.
  const auto alive = shared_from_this();
  tasks_.collect(deadline);
  if (streaming_) {
    follow_loader(deadline);
  }
}

void Loading::run(load::Deadline deadline) {
  const auto alive = shared_from_this();
  for (update(deadline); state == LoadState::loading && Clock::now() < deadline; update(deadline)) {
    if (!streaming_) {
      tasks_.wait(deadline);
    } else if (!streaming_->store.uploading()) {
      streaming_->tasks.wait(deadline);
    }
  }
}

void Loading::end(LoadState outcome, Error why) {
  if (state == LoadState::loading || world_) {
    state = outcome;
    error_ = std::move(why);
    *cancelled_ = true;
    picture = nullptr;
    tasks_.discard(std::move(streaming_));
    tasks_.discard(std::move(world_));
  }
}

std::optional<Error> Loading::error() const {
  return state == LoadState::cancelled ? Error{.message = "the load was cancelled"} : error_;
}

Result<std::unique_ptr<LiveWorld>> Loading::take() {
  const auto alive = shared_from_this();
  run(load::no_deadline);
  if (!world_) {
    return std::unexpected(error().value_or(Error{.message = "the world has been taken already"}));
  }
  picture = nullptr;
  // Downloads end as soon as no world or scene wants them, and not once a worker has freed it.
  const std::shared_ptr<void> lease(nullptr,
                                    [cancelled = cancelled_](void*) { *cancelled = true; });
  auto live = std::make_unique<LiveWorld>(core_, std::move(world_), lease);
  live->join_engine(std::move(callbacks_));
  return live;
}

}  // namespace diorama::engine
