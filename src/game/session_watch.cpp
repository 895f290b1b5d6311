// A game that reloads its code and its level when their files change.

#include <algorithm>

#include "game/mounted.h"

namespace diorama::engine {
namespace {

/// Nothing for a file that is absent.
std::optional<Watcher::Stamp> stamp_of(const std::string& file) {
  std::error_code absent;
  const Watcher::Stamp stamp(std::filesystem::last_write_time(file, absent),
                             std::filesystem::file_size(file, absent));
  return absent ? std::nullopt : std::optional(stamp);
}

}  // namespace

std::vector<std::string> Watcher::changes_in(const io::Source& source) {
  std::vector<std::string> changed;
  for (const std::string& path : source.paths_read()) {
    // A file that was missed may be written later, and an editor may take one away as it saves.
    const std::optional<Stamp> stamp = stamp_of(source.on_disk(path));
    std::optional<Stamp>& known = stamps.try_emplace(source.name_of(path), stamp).first->second;
    if (stamp && std::exchange(known, stamp) != stamp) {
      changed.push_back(path);
    }
  }
  return changed;
}

void Watcher::note_new(const io::Source& source) {
  for (const std::string& path : source.paths_read()) {
    stamps.try_emplace(source.name_of(path), stamp_of(source.on_disk(path)));
  }
}

void Watcher::note_installed(const Made& before, const Made& after) {
  const auto add_new = [&](auto list) {
    std::ranges::set_difference(after.*list, before.*list,
                                std::inserter(installed.*list, (installed.*list).end()));
  };
  add_new(&Made::things);
  add_new(&Made::elements);
  add_new(&Made::sounds);
}

Watcher::Made Session::all_made() const {
  Watcher::Made made;
  const world::World& inner = *LiveWorld::of(*world).world;
  for (const world::Spawned& spawned : inner.spawner.spawned()) {
    if (!inner.things.is_removed(spawned.first)) {
      made.things.insert(spawned.options.id);
    }
  }
  for (const Interface::Shown& shown : interface.elements) {
    made.elements.insert(shown.element.id);
  }
  made.sounds.insert_range(std::views::transform(sounds.playing(), &GameSounds::Playing::number));
  return made;
}

Result<> Session::reload_package(Mounted& mounted) {
  Problems problems;
  formats::ferret::Package package = DIORAMA_TRY(
      formats::ferret::open_package({mounted.package.source, ""}, options.load.keys, problems));
  if (package.info.id != mounted.package.info.id) {
    return fail_in(package.name, "has a new id, so the game has to be started again");
  }
  std::erase_if(levels, [&](const Level& each) { return each.package == package.info.id; });
  mounted.package = std::move(package);
  return add_levels(mounted.package);
}

void Session::restart_code() {
  std::ignore = remember_scripts();
  tell_scripts("dispose", "");
  scripts_ = nullptr;
  installed_.clear();
  for (const std::string& id : std::exchange(watcher_.installed.things, {})) {
    std::ignore = world->thing(id).and_then([&](ThingId thing) { return world->remove(thing); });
  }
  for (const std::string& id : std::exchange(watcher_.installed.elements, {})) {
    interface.remove(id);
  }
  for (const size_t number : std::exchange(watcher_.installed.sounds, {})) {
    sounds.stop(number, 0);
  }
  interface.actions = {};
  interface.fault = "";
  code_has_failed_ = false;
  std::vector<std::string> required;
  for (Mounted& each : packages_) {
    if (std::exchange(each.required, false)) {
      required.push_back(each.package.info.id);
    }
    each.outcome = {};
  }
  for (LooseScript& script : loose_scripts_) {
    script.has_started = false;
  }
  start_code(required);
  // The code may have gained imports, which can be saved before the next look.
  for (const Mounted& each : packages_) {
    watcher_.note_new(*each.package.source);
  }
  for (const LooseScript& script : loose_scripts_) {
    if (script.location.source) {
      watcher_.note_new(*script.location.source);
    }
  }
  post("reloaded", io::JsonText::object());
}

void Session::watch_files() {
  constexpr double milliseconds_between = 250;
  if (!options.watch || travelling ||
      (!options.load.patient && !watcher_.stamps.empty() &&
       watcher_.since_looked.milliseconds() < milliseconds_between)) {
    return;
  }
  watcher_.since_looked.lap();
  // A script that fails takes its state with it.
  std::ignore = remember_scripts();
  std::vector<std::string> changed;
  Result<> outcome;
  for (Mounted& each : packages_) {
    const std::vector<std::string> own = watcher_.changes_in(*each.package.source);
    changed.append_range(own);
    if (outcome && std::ranges::contains(own, formats::ferret::record_name)) {
      outcome = reload_package(each);
    }
  }
  for (const LooseScript& script : loose_scripts_) {
    if (script.location.source) {
      changed.append_range(watcher_.changes_in(*script.location.source));
    }
  }
  changed.append_range(watcher_.changes_in(*LiveWorld::of(*world).world->scene.fetcher->source));
  const auto is_code = [](const std::string& path) {
    return io::has_extension(path, {".js", ".mjs"});
  };
  if (!std::ranges::all_of(changed, is_code)) {
    outcome = outcome.and_then([&] { return travel(level, ""); }).transform([&] {
      if (travelling) {
        travelling->reloads = true;
      }
    });
  } else if (!changed.empty()) {
    restart_code();
  }
  if (!outcome) {
    post("level:failed",
         io::JsonText::object({{"level", level}, {"error", outcome.error().text()}}),
         outcome.error().text());
  }
}

}  // namespace diorama::engine
