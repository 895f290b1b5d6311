#include "engine/loading.h"

#include <algorithm>
#include <utility>

#include "engine/live_world.h"
#include "scene/rules.h"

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

void keep_to_quality(Description& description, Quality quality) {
  const QualityTiers& tiers = description.tiers;
  description.look.shadow_reach = quality < tiers.shadows ? 0 : description.look.shadow_reach;
  for (Environment& look : description.ambience.environments) {
    look.fog = quality < tiers.fog ? Fog() : look.fog;
  }
  for (Effects& effects : description.ambience.effects) {
    effects = quality < tiers.effects ? Effects() : effects;
  }
}

/// Fits a description and the options of its load to each other.
Result<> adapt(Description& description, LoadOptions& options) {
  if (!options.spawn.empty()) {
    const auto named = std::ranges::find(description.spawns, options.spawn, &NamedSpawn::id);
    if (named == description.spawns.end()) {
      return in_file<void>(description.record, fail("has no spawn \"{}\"", options.spawn));
    }
    description.spawn = named->stand;
  }
  DIORAMA_TRY(scene::check_playable(description));
  if (Index& baked = description.navigation.baked; baked != no_index && !options.baked_navmesh) {
    description.assets[std::exchange(baked, no_index)].loading = diorama::Loading::manual;
  }
  keep_to_quality(description, options.quality);
  if (description.streaming && !options.streaming.enabled) {
    const bool stress = options.streaming.stress;
    options.streaming = *description.streaming;
    options.streaming.stress = stress;
  }
  options.streaming.enabled &= !options.never_stream;
  description.things.reserve(description.things.size() + options.room_to_spawn);
  description.rigs.reserve(description.rigs.size() + options.room_to_spawn);
  description.assets.reserve(description.assets.size() + options.room_to_spawn);
  description.materials.reserve(description.materials.size() + options.room_to_spawn);
  return check(options);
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

/// Tells apart the things of all the worlds of a process, whichever engine they are in.
uint32_t next_serial() {
  static std::atomic<uint32_t> last = 0;
  return ++last;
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
    options.things_as = options.things_as.value_or(core_->things_as);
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
  using Started = Result<std::shared_ptr<load::Content>>;
  tasks_.send(
      [core = core_.get(), address, description = std::move(description),
       options = std::move(options), cancelled = cancelled_, location = std::move(location),
       watch = Stopwatch()]() mutable -> Started {
        Problems problems;
        auto fetcher = DIORAMA_TRY(core->open(address, std::move(description),
                                              {options.root,
                                               {.room_to_spawn = options.room_to_spawn},
                                               cancelled,
                                               options.keys,
                                               location},
                                              problems));
        DIORAMA_TRY(adapt(*fetcher->description, options));
        if (options.max_texture_size != 0) {
          fetcher->largest_texture_side =
              std::min(fetcher->largest_texture_side, options.max_texture_size);
        }
        fetcher->most_points = load::points_budget(options);
        fetcher->placeholders = options.placeholders;
        return std::make_shared<load::Content>(fetcher, std::move(options), core->uploads, watch);
      },
      [this](Started started) {
        if (!started) {
          end(LoadState::failed, started.error());
        } else if (state == LoadState::loading) {
          content_ = *std::move(started);
        } else {
          tasks_.discard(*std::move(started));
        }
      });
}

void Loading::follow_content(load::Deadline deadline) {
  // A progress callback may cancel the load.
  const std::shared_ptr<load::Content> content = content_;
  content->update(deadline);
  if (state != LoadState::loading) {
    return;
  }
  stage = content->stage();
  progress = std::max(progress, glm::mix(record_read, content_in, content->progress()));
  if (const auto texture = content->store.get<assets::Texture>(content->description.look.picture)) {
    picture = {texture, texture->levels.data()};
  }
  if (const Result<bool> playable = content->playable(); !playable) {
    end(LoadState::failed, playable.error());
  } else if (*playable) {
    build();
  }
}

void Loading::build() {
  using Built = Result<std::shared_ptr<world::World>>;
  stage = "bodies";
  tasks_.send(
      [content = std::move(content_)]() -> Built {
        return std::make_shared<world::World>(content, next_serial());
      },
      [this](Built built) {
        if (!built) {
          end(LoadState::failed, built.error());
        } else if (state == LoadState::loading) {
          world_ = *built;
          state = LoadState::ready;
          stage = "playable";
          progress = 1;
          (*built)->content->announce(stage);
        } else {
          tasks_.discard(*std::move(built));
        }
      });
}

void Loading::update(load::Deadline deadline) {
  // A callback may destroy the handle.
  const auto alive = shared_from_this();
  tasks_.collect(deadline);
  if (content_) {
    follow_content(deadline);
  }
}

void Loading::run(load::Deadline deadline) {
  const auto alive = shared_from_this();
  for (update(deadline); state == LoadState::loading && Clock::now() < deadline; update(deadline)) {
    if (!content_) {
      tasks_.wait(deadline);
    } else if (!content_->store.uploading()) {
      content_->tasks.wait(deadline);
    }
  }
}

void Loading::end(LoadState outcome, Error why) {
  if (state == LoadState::loading || world_) {
    state = outcome;
    error_ = std::move(why);
    *cancelled_ = true;
    picture = nullptr;
    tasks_.discard(std::move(content_));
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
  return std::make_unique<LiveWorld>(core_, std::move(world_), std::move(callbacks_));
}

}  // namespace diorama::engine
