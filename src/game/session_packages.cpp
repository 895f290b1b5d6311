#include <algorithm>
#include <filesystem>

#include "formats/formats.h"
#include "formats/jolt_authoring/authoring.h"
#include "game/mounted.h"
#include "io/files.h"
#include "io/web/url.h"

namespace diorama::engine {

// A game's packages, and where they come from.
namespace {

namespace ferret = formats::ferret;
namespace fs = std::filesystem;

/// With a slash at its end, so that it is a prefix of what lies in it and of nothing else.
std::string plain_form(const std::string& address) {
  if (!io::is_url(address)) {
    return (fs::path(io::real_path(address)) / "").string();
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

/// What a reference means in the file at an address. Empty if that is a path where nothing is.
Result<std::string> resolved_in(const std::string& file, const std::string& reference) {
  if (io::is_url(file)) {
    return DIORAMA_TRY(DIORAMA_TRY(io::Url::parse(file)).resolve(reference)).text();
  }
  if (io::is_url(reference)) {
    return reference;
  }
  // A published game that was copied to a disk keeps the references that it had on its site.
  const std::string path = io::unescaped(reference.substr(0, reference.find_first_of("?#")));
  const fs::path beside = fs::path(file).parent_path() / fs::path(path).relative_path();
  std::error_code absent;
  return fs::exists(beside, absent) ? beside.string() : "";
}

/// Where the origin's catalog has a package, or else the origin itself. Empty if neither has.
Result<std::string> address_in_origin(const Core& core, const std::string& origin,
                                      const std::string& id) {
  const Result<io::Location> location =
      origin.empty() ? fail("is none") : core.locate(origin + "/");
  if (!location) {
    return "";
  }
  const io::Source& source = *location->source;
  Problems problems;
  if (const std::string name = "catalog.json"; source.has(name)) {
    const auto catalog = source.read(name, problems).and_then([&](const Bytes& bytes) {
      return io::JsonDocument::parse(bytes, source.name_of(name), problems);
    });
    if (!catalog) {
      problems.add(catalog.error());
    } else if (const io::Json url = catalog->root()["packages"][id].required("url");
               !url.view().empty()) {
      std::string address = DIORAMA_TRY(
          in_file(source.name_of(name), resolved_in(source.address_of(name), url.string())));
      if (!address.empty()) {
        return address;
      }
      url.fail("leads to no file or folder");
    }
  }
  for (const std::string& name : {id + ".ferret", id + "/ferret.json"}) {
    if (source.has(name)) {
      return source.name_of(name);
    }
  }
  // A catalog that cannot be read matters only if the package is nowhere else.
  return problems.status().transform([] { return std::string(); });
}

}  // namespace

Session::Mounted* Session::find_package(std::string_view id) {
  const auto found = std::ranges::find(
      packages_, id, [](const Mounted& each) -> auto& { return each.package.info.id; });
  return found != packages_.end() ? &*found : nullptr;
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
  DIORAMA_TRY(add_levels(package));
  packages_.push_back({std::move(package), from_origin});
  return info;
}

Result<> Session::add_levels(const ferret::Package& package) {
  const PackageInfo& info = package.info;
  const bool is_first = first_package_.value_or(info.id) == info.id;
  const size_t before = levels.size();
  for (const PackageLevel& each : info.levels) {
    const Result<> added =
        add_level({{is_first ? each.id : text("{}/{}", info.id, each.id), package.name},
                   info.id,
                   io::Location{package.source, each.path}});
    if (!added) {
      levels.resize(before);
      return in_file(package.name, added);
    }
  }
  if (is_first && !info.levels.empty()) {
    first_package_ = info.id;
    interface.developer = options.debug || info.files == 0;
  }
  return {};
}

Result<std::map<std::string, std::string>> Session::mount_with_dependencies(
    const std::string& address) {
  options.origin = folder_of(address);
  DIORAMA_TRY(mount(address));
  std::map<std::string, std::string> addresses;
  // The list grows as it is gone through.
  for (const Mounted& each : packages_) {
    addresses[each.package.info.id] = each.package.name;
    for (const std::string& id : std::views::keys(each.package.info.dependencies)) {
      DIORAMA_TRY(in_file(each.package.name, open_dependency(id)));
    }
  }
  return addresses;
}

Result<> Session::start(const std::string& address) {
  const std::string given = options.origin;
  options.origin = given.empty() ? folder_of(address) : given;
  Result<> started = guarded([&] { return open_first(address); });
  options.origin = started ? options.origin : given;
  return started;
}

Result<> Session::open_first(const std::string& address) {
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
  ferret::Package package =
      DIORAMA_TRY(ferret::open_package(location, options.load.keys, problems));
  if (package.info.levels.empty()) {
    return in_file<void>(address, fail("has no level to play"));
  }
  const PackageInfo info = DIORAMA_TRY(add_package(std::move(package), is_in_origin(address)));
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
    installed_.erase(name);
  }
  std::erase_if(levels, [&](const Level& each) { return each.package == name; });
  packages_.remove_if([&](const Mounted& each) { return &each == mounted; });
  return {};
}

Result<Session::Mounted*> Session::open_dependency(const std::string& id) {
  if (find_package(id) == nullptr) {
    const std::string address =
        options.catalog ? options.catalog(id)
                        : DIORAMA_TRY(address_in_origin(Core::of(engine_), options.origin, id));
    DIORAMA_TRY(address.empty() ? Result<PackageInfo>() : mount(address));
  }
  if (Mounted* found = find_package(id)) {
    return found;
  }
  return fail("needs the package \"{}\", which is not mounted and not in the catalog", id);
}

Result<io::Location> Session::locate_in_package(std::string_view url) {
  constexpr std::string_view scheme = "ferret:";
  const size_t slash = url.find('/');
  const Mounted* mounted = url.starts_with(scheme) && slash != std::string_view::npos
                               ? find_package(url.substr(scheme.size(), slash - scheme.size()))
                               : nullptr;
  if (mounted == nullptr) {
    return fail("\"{}\" is not a file of a mounted package, as ctx.url gives them", url);
  }
  return io::Location{mounted->package.source, std::string(url.substr(slash + 1))};
}

Result<Bytes> Session::read(std::string_view url) {
  const auto [source, file] = DIORAMA_TRY(locate_in_package(url));
  Problems warnings;
  return source->read(file, warnings);
}

Result<Rig> Session::read_rig(const std::string& url, std::vector<Problem>& warnings) {
  Problems problems;
  Result<Rig> rig = formats::jolt_authoring::read(DIORAMA_TRY(read(url)), url, problems);
  warnings = problems.list();
  return rig;
}

std::vector<PackageInfo> Session::mounted() const {
  const auto info_of = [](const Mounted& each) { return each.package.info; };
  return {std::from_range, packages_ | std::views::transform(info_of)};
}

}  // namespace diorama::engine
