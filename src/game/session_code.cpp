#include <algorithm>

#include "formats/ferret/package.h"
#include "game/mounted.h"
#include "io/files.h"

namespace diorama::engine {

// The code of a game and of its packages.

namespace {

namespace ferret = formats::ferret;

using io::JsonText;

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion): `askers` holds each package once
Result<> Session::run_code(Mounted& mounted, std::vector<std::string> askers) {
  const ferret::Package& package = mounted.package;
  const PackageInfo& info = package.info;
  askers.push_back(info.id);
  std::vector<std::string> dependencies;
  for (const auto& [id, range] : info.dependencies) {
    if (std::ranges::contains(askers, id)) {
      return fail("depends on \"{}\", which depends on it", id);
    }
    Mounted& needed = *DIORAMA_TRY(open_dependency(id));
    if (!ferret::fits(needed.package.info.version, range).value_or(false)) {
      return fail(R"(needs "{}" in the range {}, and its version is {})", id, range,
                  needed.package.info.version);
    }
    if (const Result<> ran = require_within(needed, askers); !ran) {
      return fail("needs \"{}\", which failed: {}", id, ran.error().text());
    }
    dependencies.push_back(id);
  }
  if (info.code.empty()) {
    return {};
  }
  if (!mounted.from_origin && info.signature == Signature::none) {
    return fail(
        "may not run its code: it is not signed, and does not come from where the game does");
  }
  script::Module module = DIORAMA_TRY(script::module_in(package.source, info.code));
  module.id = info.id;
  module.package = to_json(info);
  module.dependencies = std::move(dependencies);
  mounted.source = module.source;
  return install(std::move(module));
}

// NOLINTNEXTLINE(misc-no-recursion): see `run_code`
Result<> Session::require_within(Mounted& mounted, std::vector<std::string> askers) {
  if (std::exchange(mounted.required, true)) {
    return mounted.outcome;
  }
  const std::string& id = mounted.package.info.id;
  mounted.outcome = in_file(mounted.package.name, run_code(mounted, std::move(askers)));
  if (!mounted.outcome) {
    report_failure(id, mounted.outcome.error());
  }
  return mounted.outcome;
}

Result<> Session::require(std::string_view id) {
  if (!world) {
    return fail("code needs a world: finish the first travel");
  }
  Mounted& mounted = *DIORAMA_TRY(open_dependency(std::string(id)));
  // What failed may be asked for again, perhaps now that a dependency is mounted.
  for (Mounted& each : packages_) {
    each.required &= each.outcome.has_value();
    each.outcome = {};
  }
  return require_within(mounted, {});
}

Result<> Session::run_script(const std::string& file) {
  // It is read here since it may be a pipe, which can be read only once and has no folder.
  script::Module module{.file = file,
                        .source = std::string(text_of(DIORAMA_TRY(io::read_file(file))))};
  io::Location location = io::locate(file).value_or(io::Location());
  if (location.source) {
    module = script::module_in(location.source, location.file).value_or(module);
  }
  loose_scripts_.push_back({file, std::move(location), std::move(module)});
  if (world) {
    start_code();
  }
  return {};
}

Result<> Session::start_script(LooseScript& script) {
  const auto& [source, path] = script.location;
  if (options.watch && !script.module.path.empty()) {
    script.module = DIORAMA_TRY(script::module_in(source, path));
  }
  script::Module module = script.module;
  // A package's entry may be given as a script too.
  if (std::ranges::contains(packages_, module.source, &Mounted::source) && !module.source.empty()) {
    return {};
  }
  module.id = script.id;
  module.file = script.id.ends_with(module.path) ? script.id : module.file;
  return install(std::move(module));
}

void Session::start_code(std::span<const std::string> more_packages) {
  const Watcher::Made before = all_made();
  const Level* here = find_level(level);
  const auto is_wanted = [&](const PackageInfo& info) {
    return std::ranges::any_of(world->description().wants, [&](const Want& want) {
      return info.provides.contains(want.list) &&
             std::ranges::contains(info.provides.at(want.list), want.name);
    });
  };
  const std::string own = here != nullptr ? here->package : "";
  // Each failure has become an event.
  for (Mounted& each : packages_) {
    if (each.package.info.id == own || is_wanted(each.package.info) ||
        std::ranges::contains(more_packages, each.package.info.id)) {
      std::ignore = require_within(each, {});
    }
  }
  for (LooseScript& script : loose_scripts_) {
    const bool is_new = !std::exchange(script.has_started, true);
    if (const Result<> started = is_new ? start_script(script) : Result<>(); !started) {
      report_failure(script.id, started.error());
    }
  }
  watcher_.note_installed(before, all_made());
}

Result<> Session::install(script::Module module) {
  if (std::ranges::contains(running(), module.id)) {
    return fail("\"{}\" is running already", module.id);
  }
  if (!scripts_) {
    const ScriptLimits& limits = options.scripts;
    scripts_ = std::make_unique<script::Runtime>(
        script::Limits{limits.memory, limits.step.count(), limits.install.count(),
                       limits.waiting.count()},
        std::bind_front(&Session::answer_script, this),
        std::bind_front(&Session::report_failure, this));
  }
  module.requests = protocol_.requests_for_scripts();
  if (const auto saved = script_states_.find(state_key(module.id)); saved != script_states_.end()) {
    module.saved = saved->second;
  }
  DIORAMA_TRY(scripts_->install(module));
  installed_.insert(module.id);
  post("code:loaded", JsonText::object({{"id", module.id}}));
  return {};
}

std::string Session::answer_script(std::string_view request, const std::function<bool()>& is_late) {
  const std::shared_ptr<world::World> running = world ? LiveWorld::of(*world).world : nullptr;
  const auto* outer = running ? std::exchange(running->navigation.gives_up, &is_late) : nullptr;
  std::string said = protocol_.answer_script(*this, request);
  if (running) {
    running->navigation.gives_up = outer;
  }
  return said;
}

void Session::report_failure(const std::string& id, const Error& error) {
  code_has_failed_ = true;
  post("code:failed", JsonText::object({{"id", id}, {"error", error.text()}}), error.text());
}

std::vector<std::string> Session::running() const {
  return scripts_ ? scripts_->running() : std::vector<std::string>();
}

void Session::tell_scripts(const char* function, const std::string& json) {
  std::vector<std::string> ids = running();
  if (function == std::string_view("dispose")) {
    std::ranges::reverse(ids);
  }
  for (const std::string& id : ids) {
    if (const Result<std::string> done = scripts_->call(id, function, json); !done) {
      report_failure(id, done.error());
    }
  }
}

Result<std::string> Session::command(const std::string& name, const std::string& args) {
  const std::string json = JsonText::object({{"name", name}, {"args", JsonText::raw(args)}}).text();
  for (const std::string& id : running()) {
    Result<std::string> answer = scripts_->call(id, "command", json);
    if (!answer) {
      report_failure(id, answer.error());
    }
    if (answer != "null") {
      return answer;
    }
  }
  return fail("no script has the command \"{}\"", name);
}

}  // namespace diorama::engine
