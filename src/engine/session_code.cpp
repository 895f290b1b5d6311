#include <algorithm>
#include <filesystem>

#include "engine/request.h"
#include "engine/session.h"
#include "formats/ferret/versions.h"
#include "io/files.h"

namespace diorama::engine {

// A game's packages, and their code.

namespace {

namespace ferret = formats::ferret;
namespace fs = std::filesystem;
using io::JsonText;

/// With a slash at its end, so that it is a prefix of what lies in it and of nothing else.
std::string plain_form(const std::string& address) {
  std::error_code error;
  if (!io::is_url(address)) {
    return (fs::weakly_canonical(fs::absolute(address, error), error) / "").string();
  }
  const std::string whole = address.substr(0, address.find_first_of("?#"));
  const size_t host = whole.find("//") + 2;
  // A server may take an escaped dot or a backslash for a way up.
  const bool doubtful = lower_case(whole).contains("%2e") || whole.contains('\\');
  return doubtful ? "?"
                  : whole.substr(0, host) +
                        (fs::path(whole.substr(host)) / "").lexically_normal().string();
}

std::string folder_of(const std::string& address) {
  fs::path path = fs::path(plain_form(address)).parent_path();
  path = path.filename() == ferret::record_name ? path.parent_path() : path;
  // The site itself has nothing above it.
  return path.parent_path().string().ends_with(':') ? path.string() : path.parent_path().string();
}

}  // namespace

Session::Mounted* Session::find_package(std::string_view id) {
  const auto found = std::ranges::find(
      packages, id, [](const Mounted& each) -> auto& { return each.package.info.id; });
  return found != packages.end() ? &*found : nullptr;
}

bool Session::is_in_origin(const std::string& address) const {
  const std::string origin = options.origin.empty() ? "?" : plain_form(options.origin);
  return origin != "?" && plain_form(address).starts_with(origin);
}

Result<PackageInfo> Session::add_package(ferret::Package package, bool from_origin) {
  PackageInfo info = package.info;
  if (const Mounted* other = find_package(info.id)) {
    return in_file<PackageInfo>(package.name, fail("has the id \"{}\" of {}, which is mounted",
                                                   info.id, other->package.name));
  }
  const bool is_first = first_package_.value_or(info.id) == info.id;
  const size_t before = levels.size();
  for (const PackageLevel& each : info.levels) {
    const Result<> added =
        add_level({{is_first ? each.id : text("{}/{}", info.id, each.id), package.name},
                   info.id,
                   io::Location{package.source, each.path}});
    if (!added) {
      levels.resize(before);
      return in_file<PackageInfo>(package.name, std::unexpected(added.error()));
    }
  }
  if (is_first && !info.levels.empty()) {
    first_package_ = info.id;
  }
  packages.push_back({std::move(package), from_origin});
  return info;
}

Result<> Session::start(const std::string& address) {
  options.origin = options.origin.empty() ? folder_of(address) : options.origin;
  const io::Location location = DIORAMA_TRY(Core::of(engine_).locate(address, {options.load.root}));
  Problems problems;
  if (!ferret::is_package(location)) {
    DIORAMA_TRY(formats::level_at(location, options.load.keys, problems));
    const std::string id = levels.empty() ? "main" : address;
    DIORAMA_TRY(add_level({{id, address}}));
    // Later packages' levels have their prefixes, as they would after a first package.
    first_package_ = first_package_.value_or("");
    return travel(id, "");
  }
  const PackageInfo info = DIORAMA_TRY(
      add_package(DIORAMA_TRY(ferret::open_package(location, options.load.keys, problems)),
                  is_in_origin(address)));
  if (info.levels.empty()) {
    return in_file<void>(address, fail("has no level to play"));
  }
  return travel(text("{}/{}", info.id, info.levels.front().id), "");
}

Result<PackageInfo> Session::mount(const std::string& address) {
  const io::Location location = DIORAMA_TRY(Core::of(engine_).locate(address));
  const bool from_origin = is_in_origin(address);
  // What comes with the game needs no signature, but a single file could have come from anywhere.
  const bool is_own = from_origin && io::extension_of(location.file) != ".ferret";
  const Keys keys = is_own ? Keys{.secret = options.load.keys.secret} : options.load.keys;
  Problems problems;
  return add_package(DIORAMA_TRY(ferret::open_package(location, keys, problems)), from_origin);
}

Result<PackageInfo> Session::mount(ByteView bytes, const std::string& name) {
  Problems problems;
  return add_package(DIORAMA_TRY(ferret::open_package(bytes, name, options.load.keys, problems)),
                     false);
}

Result<> Session::unmount(std::string_view id) {
  const Mounted* mounted = find_package(id);
  if (mounted == nullptr) {
    return fail("no package \"{}\" is mounted", id);
  }
  for (const std::string& needed : {level, travelling ? travelling->level : ""}) {
    if (const Level* found = find_level(needed); found != nullptr && found->package == id) {
      return fail(R"("{}" has the level "{}", which the player is in or going to)", id, needed);
    }
  }
  const std::string name(id);
  for (const std::string& other : running()) {
    if (const Mounted* user = find_package(other);
        user != nullptr && user->package.info.dependencies.contains(name)) {
      return fail(R"(the code of "{}" depends on "{}")", other, id);
    }
  }
  if (scripts_) {
    if (const Result<std::string> done = scripts_->call(name, "dispose", ""); !done) {
      report_failure(name, done.error());
    }
    scripts_->remove(name);
  }
  std::erase_if(levels, [&](const Level& each) { return each.package == name; });
  packages.remove_if([&](const Mounted& each) { return &each == mounted; });
  return {};
}

Result<Session::Mounted*> Session::open_dependency(const std::string& id) {
  if (find_package(id) == nullptr) {
    std::string address = options.catalog ? options.catalog(id) : "";
    for (const std::string& name : {id + "/ferret.json", id + ".ferret"}) {
      const Result<io::Location> origin = Core::of(engine_).locate(options.origin + "/");
      if (!options.catalog && !options.origin.empty() && origin && origin->source->has(name)) {
        address = origin->source->name_of(name);
      }
    }
    DIORAMA_TRY(address.empty() ? Result<PackageInfo>() : mount(address));
  }
  if (Mounted* found = find_package(id)) {
    return found;
  }
  return fail("needs the package \"{}\", which is not mounted and not in the catalog", id);
}

// NOLINTNEXTLINE(misc-no-recursion): `askers` holds each package once
Result<> Session::run_code(Mounted& mounted, std::vector<std::string> askers) {
  const ferret::Package& package = mounted.package;
  const PackageInfo& info = package.info;
  askers.push_back(info.id);
  script::Module module{info.id, package.source->name_of(info.code), "", to_json(info)};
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
    module.dependencies.push_back(id);
  }
  if (info.code.empty()) {
    return {};
  }
  if (!mounted.from_origin && info.signature == Signature::none) {
    return fail(
        "may not run its code: it is not signed, and does not come from where the game does");
  }
  Problems warnings;
  module.source = text_of(DIORAMA_TRY(package.source->read(info.code, warnings)));
  return install(module);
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
  for (Mounted& each : packages) {
    each.required &= each.outcome.has_value();
    each.outcome = {};
  }
  return require_within(mounted, {});
}

Result<> Session::run_script(const std::string& file) {
  waiting_.push_back({file, file, std::string(text_of(DIORAMA_TRY(io::read_file(file))))});
  if (world) {
    start_code();
  }
  return {};
}

void Session::start_code() {
  const Level* here = find_level(level);
  const auto is_wanted = [&](const PackageInfo& info) {
    return std::ranges::any_of(world->description().wants, [&](const Want& want) {
      return info.provides.contains(want.list) &&
             std::ranges::contains(info.provides.at(want.list), want.name);
    });
  };
  const std::string own = here != nullptr ? here->package : "";
  // Each failure has become an event.
  for (Mounted& each : packages) {
    if (each.package.info.id == own || is_wanted(each.package.info)) {
      std::ignore = require_within(each, {});
    }
  }
  for (const script::Module& module : std::exchange(waiting_, {})) {
    if (const Result<> started = install(module); !started) {
      report_failure(module.id, started.error());
    }
  }
}

Result<> Session::install(const script::Module& module) {
  if (std::ranges::contains(running(), module.id)) {
    return fail("\"{}\" is running already", module.id);
  }
  if (!scripts_) {
    const ScriptLimits& limits = options.scripts;
    scripts_ = std::make_unique<script::Runtime>(
        script::Limits{limits.memory, limits.step.count(), limits.install.count()},
        [this](std::string_view line) { return answer_script(*this, line); });
  }
  DIORAMA_TRY(scripts_->install(module));
  post("code:loaded", JsonText::object({{"id", module.id}}));
  return {};
}

void Session::report_failure(const std::string& id, const Error& error) {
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

Result<Bytes> Session::read(std::string_view url) {
  constexpr std::string_view scheme = "ferret:";
  const size_t slash = url.find('/');
  const Mounted* mounted = url.starts_with(scheme) && slash != std::string_view::npos
                               ? find_package(url.substr(scheme.size(), slash - scheme.size()))
                               : nullptr;
  if (mounted == nullptr) {
    return fail("\"{}\" is not a file of a mounted package, as ctx.url gives them", url);
  }
  Problems warnings;
  return mounted->package.source->read(std::string(url.substr(slash + 1)), warnings);
}

}  // namespace diorama::engine
