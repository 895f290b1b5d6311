// A game's saves, and the levels that it keeps as they were left.

#include "game/mounted.h"
#include "io/files.h"
#include "world/characters/characters.h"
#include "world/saving/saved_state.h"

namespace diorama::engine {
namespace {

using io::JsonText;

constexpr size_t saved_game_version = 1;

JsonText object_of(const std::map<std::string, std::string>& members) {
  JsonText object = JsonText::object();
  for (const auto& [name, json] : members) {
    object.add(name, JsonText::raw(json));
  }
  return object;
}

std::map<std::string, std::string> members_of(const io::Json& object) {
  std::map<std::string, std::string> members;
  for (const auto& [name, value] : object.members()) {
    members[name] = value.raw();
  }
  return members;
}

std::string state_of(const World& world) {
  std::string state = world::save_state(*LiveWorld::of(world).world);
  state.pop_back();
  return state;
}

}  // namespace

std::string state_key(const std::string& script) {
  return script.substr(script.rfind('/') + 1);
}

Result<> Session::SavedGame::restore_world(World& into) const {
  world::World& inner = *DIORAMA_TRY(LiveWorld::of(into).running());
  return world::restore_state(inner, may_be_older ? world::updated_state(inner, text) : text, file);
}

bool Session::has_lost_script() const {
  return installed_.size() > running().size();
}

Result<> Session::remember_scripts() {
  for (const std::string& id : running()) {
    const Result<std::string> said = scripts_->call(id, "save", "");
    if (!said) {
      report_failure(id, said.error());
    }
    // A script can replace JSON.stringify, so what it gives is read before it is kept.
    Problems problems;
    const auto document =
        DIORAMA_TRY(io::JsonDocument::parse(bytes_of(DIORAMA_TRY(said)), id, problems));
    if (const io::Json error = document.root()["error"]; error || !document.root().is_object()) {
      return fail_in(id, "has a ctx.state that is not plain data: {}", error.string());
    }
    script_states_[state_key(id)] = document.root().raw();
  }
  return {};
}

Result<std::string> Session::save() {
  DIORAMA_TRY(world ? LiveWorld::of(*world).running() : fail("the game is in no level yet"));
  // Code has to have heard of all that the world's state holds.
  dispatch(false);
  DIORAMA_TRY(remember_scripts());
  const JsonText game = JsonText::object({{"version", saved_game_version},
                                          {"level", level},
                                          {"played", played_seconds_},
                                          {"scripts", object_of(script_states_)},
                                          {"interface", interface.saved()},
                                          {"sounds", sounds.saved()},
                                          {"keepsLevels", keeps_levels},
                                          {"levels", object_of(kept_levels_)}});
  return JsonText::raw(state_of(*world)).add("game", game).text() + "\n";
}

Result<> Session::restore(SavedGame saved) {
  Problems problems;
  const auto document = DIORAMA_TRY(io::JsonDocument::parse(saved.text, saved.file, problems));
  const io::Json game = document.root()["game"];
  game["version"].expect(game["version"].whole() <= saved_game_version,
                         "is that of a newer Diorama");
  const std::string wanted = game["level"].string(level);
  DIORAMA_TRY(problems.status());
  if (world && (wanted == level || find_level(wanted) == nullptr)) {
    return restore_here(saved);
  }
  DIORAMA_TRY(travel(wanted, ""));
  if (travelling) {
    travelling->saved = std::move(saved);
  }
  return options.load.patient ? finish_travel() : Result<>();
}

Result<> Session::restore_here(const SavedGame& saved) {
  if (saved.may_be_older && has_lost_script()) {
    restart_code();
  }
  // What code does as a level starts must not undo what is restored.
  dispatch(false);
  DIORAMA_TRY(world->finish_loading());
  DIORAMA_TRY(saved.restore_world(*world));
  const bool was_paused = interface.is_paused();
  menu.close();
  Problems problems;
  const auto document = DIORAMA_TRY(io::JsonDocument::parse(saved.text, saved.file, problems));
  if (const io::Json game = document.root()["game"]) {
    script_states_ = members_of(game["scripts"]);
    kept_levels_ = members_of(game["levels"]);
    keeps_levels = game["keepsLevels"].boolean();
    played_seconds_ = game["played"].exact_number();
    interface.restore(game["interface"], problems, media);
    sounds.restore(game["sounds"], problems, media);
    for (const std::string& id : running()) {
      const auto state = script_states_.find(state_key(id));
      const Result<std::string> done =
          scripts_->call(id, "restore", state != script_states_.end() ? state->second : "null");
      if (!done) {
        report_failure(id, done.error());
      }
    }
    post("restored", JsonText::object());
  }
  // The game may have changed since, and no longer have a picture or a sound.
  for (const Problem& problem : problems.list()) {
    warn(*world, problem);
  }
  tell_of_pause(was_paused);
  unsaved_seconds_ = 0;
  return {};
}

Result<> Session::save_slot(std::string_view slot) {
  DIORAMA_TRY(data.file_of(slot));
  if (has_lost_script()) {
    return fail("the game cannot be saved, since a script has failed: load a saved game to go on");
  }
  DIORAMA_TRY(data.write(slot, DIORAMA_TRY(save())));
  post("saved", JsonText::object({{"slot", slot}}));
  return {};
}

Result<> Session::load_slot(std::string_view slot) {
  const std::vector<UserData::Slot> slots = data.slots();
  if (slot.empty() && slots.empty()) {
    return fail("no game has been saved yet");
  }
  const std::string file = DIORAMA_TRY(data.file_of(slot.empty() ? slots.front().name : slot));
  return restore({DIORAMA_TRY(io::read_file(file)), file, true});
}

Result<> Session::load_newest() {
  Result<> outcome = fail("no game has been saved yet, so this is a new one");
  for (const UserData::Slot& slot : data.slots()) {
    const Result<> opened = load_slot(slot.name);
    if (opened) {
      return {};
    }
    post("save:failed", JsonText::object({{"error", opened.error().text()}}),
         text("\"{}\" is passed over: {}", slot.name, opened.error().text()));
    outcome = fail("no saved game can be opened, so this is a new one");
  }
  return outcome;
}

void Session::resume() {
  if (options.resume && !deferred_.empty()) {
    settle(false);
    unanswered.append_range(std::exchange(told, {}));
  }
}

Result<> Session::autosave() {
  // After a failure, a script's state and the world's no longer belong together.
  if (options.autosave <= Seconds() || unsaved_seconds_ == 0 || code_has_failed_ ||
      !menu.can_save) {
    return {};
  }
  unsaved_seconds_ = 0;
  const Stopwatch watch;
  Result<> outcome = save_slot(autosave_slot);
  autosave_cost_ = watch.milliseconds() / 1000;
  return outcome;
}

void Session::consider_autosave() {
  // A vast world is saved less often, since the game stands still meanwhile.
  constexpr double play_for_each_second = 600;
  if (options.autosave > Seconds() && !travelling &&
      unsaved_seconds_ >=
          std::max(options.autosave.count(), play_for_each_second * autosave_cost_)) {
    defer([this] { return autosave(); });
  }
}

Result<> Session::keep_level() {
  DIORAMA_TRY(world->finish_loading());
  kept_levels_[level] = state_of(*world);
  return {};
}

Result<> Session::revisit(World& next, const std::string& id) {
  const auto kept = kept_levels_.find(id);
  if (kept == kept_levels_.end()) {
    return {};
  }
  // The player is as they arrive, and not as they left.
  world::World& inner = *LiveWorld::of(next).world;
  const world::CharacterState arriving = inner.player.state;
  const auto model = inner.player.model;
  const vec3 feet = inner.player.position();
  DIORAMA_TRY(next.finish_loading());
  const SavedGame left{
      {std::from_range, bytes_of(kept->second)}, text("the kept level \"{}\"", id), true};
  DIORAMA_TRY(left.restore_world(next));
  world::drop(inner, inner.player);
  DIORAMA_TRY(world::teleport(inner, inner.player, feet));
  inner.player.state = arriving;
  inner.player.model = model;
  inner.player.refit();
  world::let_through(inner, inner.player);
  std::erase_if(inner.events,
                [](const Event& event) { return std::holds_alternative<event::Dropped>(event); });
  return {};
}

}  // namespace diorama::engine
