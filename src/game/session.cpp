#include "game/session.h"

#include <algorithm>

#include "engine/live_world.h"
#include "engine/loading.h"
#include "game/mounted.h"
#include "scene/rules.h"

namespace diorama::engine {

// A game's levels, its travel and its time.

namespace {

using io::JsonText;

/// Code that answers events with events gets this many rounds in one step.
constexpr int most_rounds = 8;

}  // namespace

void warn(World& world, const Error& warning) {
  LiveWorld::of(world).world->problems.add(warning, Severity::warning);
}

Session::Session(Engine engine, GameOptions options, Protocol protocol)
    : options(std::move(options)), engine_(std::move(engine)), protocol_(protocol) {
  interface.post = [this](std::string_view kind, const JsonText& members) { post(kind, members); };
  interface.on_menu = std::bind_front(&Session::press_menu, this);
}

Session::~Session() {
  tell_scripts("dispose", "");
  if (world && engine_.is_heard(*world)) {
    Core::of(engine_).sound.set_played({});
  }
}

void Session::post(std::string_view kind, const JsonText& members, std::string words) {
  const std::string rest = members.text().substr(1);
  pending_.push_back({std::string(kind),
                      text(R"({{"kind": "{}"{}{})", kind, rest == "}" ? "" : ", ", rest),
                      std::move(words)});
}

const Session::Level* Session::find_level(std::string_view id) const {
  const auto found =
      std::ranges::find(levels, id, [](const Level& each) -> auto& { return each.definition.id; });
  return found != levels.end() ? &*found : nullptr;
}

Result<> Session::add_level(Level added) {
  if (added.definition.id.empty() || find_level(added.definition.id) != nullptr) {
    return fail("a level needs an id of its own, and \"{}\" is not one", added.definition.id);
  }
  levels.push_back(std::move(added));
  return {};
}

Result<> Session::travel(std::string_view id, std::string_view spawn) {
  // A level names its neighbours as its own package does.
  const Level* here = find_level(level);
  const Level* to = here != nullptr ? find_level(text("{}/{}", here->package, id)) : nullptr;
  to = to != nullptr ? to : find_level(id);
  if (const std::string own = first_package_.value_or("") + "/"; !to && id.starts_with(own)) {
    to = find_level(id.substr(own.size()));
  }
  if (to == nullptr) {
    std::string known;
    for (const Level& each : levels) {
      known += text("{} \"{}\"", known.empty() ? ", only" : ",", each.definition.id);
    }
    return fail("there is no level \"{}\"{}", id, known);
  }
  LoadOptions load = options.load;
  load.spawn = world ? std::string(spawn) : std::string(spawn.empty() ? load.spawn : spawn);
  travelling = std::nullopt;
  travelling.emplace(
      to->definition.id,
      Load(std::make_shared<Loading>(Core::share(engine_), to->definition.address,
                                     to->definition.description, std::move(load), to->location)));
  if (world) {
    post("level:loading", JsonText::object({{"level", to->definition.id}}));
  }
  return {};
}

namespace {

/// The player keeps the body and the camera that they were given, but for a camera that is fixed in
/// the old level.
void bring_player(const World& from, World& to) {
  const Result<world::Character*> old = LiveWorld::of(from).character_of({});
  const Result<world::Character*> next = LiveWorld::of(to).character_of({});
  if (old && next) {
    const world::CharacterState& state = (*old)->state;
    (*next)->state.body = state.body;
    (*next)->state.camera =
        state.camera.mode == CharacterCamera::Mode::fixed ? CharacterCamera() : state.camera;
    (*next)->model = (*old)->model;
    (*next)->refit();
  }
}

}  // namespace

Result<World> Session::take(Travel& ended) {
  World next = DIORAMA_TRY(ended.load.take());
  DIORAMA_TRY(options.load.patient ? next.finish_loading() : Result<>());
  equip(next);
  if (const Level* to = find_level(ended.level); to != nullptr && ended.saved) {
    // A game that cannot be restored must not take the player out of their level.
    DIORAMA_TRY(to->definition.build ? to->definition.build(next) : Result<>());
    DIORAMA_TRY(next.finish_loading());
    const Bytes fresh = DIORAMA_TRY(next.snapshot());
    DIORAMA_TRY(ended.saved->restore_world(next));
    return next.restore_snapshot(fresh).transform([&] { return std::move(next); });
  }
  DIORAMA_TRY(next.set_inventory(world ? world->inventory() : std::vector<std::string>()));
  if (world) {
    bring_player(*world, next);
  }
  if (const Level* to = find_level(ended.level); to != nullptr && to->definition.build) {
    DIORAMA_TRY(to->definition.build(next));
  }
  if (ended.reloads) {
    const PlayerStatus player = world->player();
    DIORAMA_TRY(next.teleport(player.position));
    DIORAMA_TRY(next.look(player.facing, player.pitch));
  } else if (world && keeps_levels) {
    DIORAMA_TRY(keep_level());
    DIORAMA_TRY(revisit(next, ended.level));
  }
  return next;
}

void Session::replace_world(World next, const std::string& id) {
  if (!world) {
    world = std::make_unique<World>(std::move(next));
    level = id;
    collect();
    begin_play();
    return;
  }
  const std::vector<std::string> carried = world->inventory();
  // Code hears of the end while it can still look at the old level.
  collect();
  post("unloaded", JsonText::object());
  pending_.back().event = event::Unloaded();
  dispatch(false);
  attached_.clear();
  post("level:unloaded", JsonText::object({{"level", level}}));
  if (world->inventory() != carried) {
    std::ignore = next.set_inventory(world->inventory());
  }
  std::ignore = engine_.is_drawn(*world) ? engine_.select_for_drawing(next) : Result<>();
  std::ignore = engine_.is_heard(*world) ? engine_.select_for_sound(next) : Result<>();
  sounds.leave_level();
  media.forget();
  Core::of(engine_).sound.hush();
  *world = std::move(next);
  level = id;
  collect();
  post("level:loaded",
       JsonText::object({{"level", level}, {"kept", kept_levels_.erase(level) != 0}}));
}

Result<> Session::finish_travel() {
  if (!travelling) {
    return {};
  }
  Travel ended = *std::move(travelling);
  travelling = std::nullopt;
  Result<World> next = take(ended);
  if (!next) {
    post("level:failed", JsonText::object({{"level", ended.level}, {"error", next.error().text()}}),
         next.error().text());
    return std::unexpected(next.error());
  }
  const bool is_first = !world;
  enter(*std::move(next), ended.level);
  if (ended.reloads) {
    restart_code();
  } else if (!is_first && !ended.saved) {
    unsaved_seconds_ = infinity;
  }
  watch_files();
  return ended.saved ? restore_here(*ended.saved) : Result<>();
}

void Session::enter(World next, const std::string& id) {
  equip(next);
  replace_world(std::move(next), id);
  start_code();
  attach_behaviours();
}

void Session::attach_behaviours() {
  const Description& description = world->description();
  world::World& inner = *LiveWorld::of(*world).world;
  for (const auto& [thing, components] : description.components) {
    for (const Component& component : components) {
      const auto maker = makers.find(component.name);
      if (maker == makers.end()) {
        continue;
      }
      if (auto made = maker->second(*world, inner.things.id(thing), component.params); !made) {
        report_failure(description.things[thing].id, made.error());
      } else if (*made) {
        attached_.push_back({inner.things.id(thing), *std::move(made)});
      }
    }
  }
  for (const Want& want : description.wants) {
    if (want.list == "kinds" && !makers.contains(want.name) && !claimed.contains(want.name)) {
      warn(*world, {description.record, want.path,
                    text("\"{}\" is not built in and no code has registered it, so it does nothing",
                         want.name)});
    }
  }
}

void Session::collect() {
  LiveWorld& live = LiveWorld::of(*world);
  for (const Event& event :
       live.world ? std::exchange(live.world->events, {}) : std::vector<Event>()) {
    pending_.push_back(protocol_.describe(*world, event));
  }
}

void Session::for_each_behaviour(const std::function<Result<>(Attached&)>& call) {
  std::erase_if(attached_, [&](Attached& each) {
    const Result<> outcome = call(each);
    if (!outcome) {
      report_failure(world->description().things[each.thing.index].id, outcome.error());
    }
    return !outcome;
  });
}

void Session::react(const GameEvent& happened) {
  if (!happened.event) {
    return;
  }
  const Event& event = *happened.event;
  const auto* used = std::get_if<event::Used>(&event);
  for_each_behaviour([&](Attached& each) {
    return each.behaviour->on(*world, event).and_then([&] {
      return used != nullptr && used->thing == each.thing ? each.behaviour->use(*world)
                                                          : Result<>();
    });
  });
  const std::map<Index, LevelDoor>& doors = world->description().level_doors;
  if (const auto door = used ? doors.find(static_cast<Index>(used->thing.index)) : doors.end();
      door != doors.end()) {
    if (const Result<> gone = travel(door->second.level, door->second.spawn); !gone) {
      post("level:failed",
           JsonText::object({{"level", door->second.level}, {"error", gone.error().text()}}),
           gone.error().text());
    }
  }
}

void Session::dispatch(bool stepped) {
  collect();
  for (int round = 0; round < most_rounds && (stepped || !pending_.empty()); ++round) {
    const std::vector<GameEvent> batch = std::exchange(pending_, {});
    for (const GameEvent& event : batch) {
      react(event);
      show(event);
    }
    if (stepped) {
      for_each_behaviour([&](Attached& each) { return each.behaviour->step(*world); });
    }
    if (scripts_) {
      const auto json_of = [](const GameEvent& event) { return JsonText::raw(event.json); };
      tell_scripts("tick", JsonText::object({{"stepped", stepped},
                                             {"events", JsonText::list_of(batch, json_of)}})
                               .text());
    }
    told.append_range(batch);
    stepped = false;
    collect();
  }
}

bool Session::may_arrive() const {
  return travelling && (options.load.patient || travelling->load.done());
}

void Session::settle(bool stepped) {
  dispatch(stepped);
  for (const auto& work : std::exchange(deferred_, {})) {
    if (const Result<> done = guarded(work); !done) {
      post("save:failed", JsonText::object({{"error", done.error().text()}}), done.error().text());
    }
    dispatch(false);
  }
  if (may_arrive()) {
    // A travel that fails is an event, and the old level goes on.
    std::ignore = finish_travel();
    dispatch(false);
  }
}

Result<> Session::step() {
  interface.step(*world, scene::step_seconds);
  step_sounds();
  DIORAMA_TRY(LiveWorld::of(*world).step());
  unsaved_seconds_ +=
      options.autosave > Seconds() && interface.is_playing() ? scene::step_seconds : 0;
  played_seconds_ += interface.is_playing() ? scene::step_seconds : 0;
  settle(true);
  interface.end_step();
  return {};
}

Result<> Session::advance(Seconds time, bool as_frame) {
  told.clear();
  if (!world) {
    DIORAMA_TRY(may_arrive() ? finish_travel() : Result<>());
  }
  if (!world) {
    return travelling ? Result<>() : fail("the game is in no level: start it, or travel");
  }
  DIORAMA_TRY(LiveWorld::of(*world).running());
  DIORAMA_TRY(checked(static_cast<float>(time.count()), "the time in seconds", 0, longest_advance));
  watch_files();
  settle(false);
  if (interface.is_paused()) {
    idle(time);
    return {};
  }
  for (size_t steps = DIORAMA_TRY(LiveWorld::of(*world).steps_in(time, as_frame));
       steps > 0 && (!travelling || options.load.patient) && !interface.is_paused(); --steps) {
    if (options.interrupted && options.interrupted()) {
      return fail("the game was interrupted");
    }
    DIORAMA_TRY(step());
  }
  LiveWorld::of(*world).end_advance(as_frame);
  consider_autosave();
  return {};
}

}  // namespace diorama::engine
