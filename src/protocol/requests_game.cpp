// The requests about levels, packages and code.

#include "game/session.h"
#include "protocol/request.h"

namespace diorama::protocol {
namespace {

using io::JsonText;

Result<> travel(Request& request, std::string_view level, std::string_view spawn) {
  DIORAMA_TRY(request.game->travel(level, spawn));
  // A script's world is not taken from under it.
  const bool waits = !request.from_script && request.game->options.load.patient;
  return waits ? request.game->finish_travel() : Result<>();
}

Result<> list_levels(Request& request) {
  const auto id_of = [](const auto& level) { return JsonText(level.definition.id); };
  return request.reply({request.game->level, JsonText::list_of(request.game->levels, id_of)});
}

JsonText package_json(const PackageInfo& package) {
  return JsonText::raw(to_json(package));
}

Result<> add_package(Request& request) {
  const std::string address = request.json.required(request.json["url"] ? "url" : "path").name();
  DIORAMA_TRY(request.valid());
  return request.reply({package_json(DIORAMA_TRY(request.game->mount(address)))});
}

Result<> remove_package(Request& request, std::string_view id) {
  return request.game->unmount(id);
}

Result<> list_packages(Request& request) {
  return request.reply({JsonText::list_of(request.game->mounted(), package_json)});
}

Result<> require(Request& request, std::string_view id) {
  return request.game->require(id);
}

Result<> list_running(Request& request) {
  return request.reply({JsonText::list_of(request.game->running())});
}

Result<> package_text(Request& request, std::string_view url) {
  const Bytes file = DIORAMA_TRY(request.game->read(url));
  return request.reply({text_of(file)});
}

std::string raw_or_null(const io::Json& json) {
  return json ? json.raw() : "null";
}

Result<> command(Request& request, const std::string& name, const io::Json& args) {
  const std::string answer = DIORAMA_TRY(request.game->command(name, raw_or_null(args)));
  // A script can replace JSON.stringify, so what it gives is read before it is passed on.
  Problems ignored;
  const auto document = DIORAMA_TRY(io::JsonDocument::parse(bytes_of(answer), name, ignored));
  return request.reply({JsonText::raw(raw_or_null(document.root()["result"]))});
}

Result<> emit(Request& request, std::string_view name, const io::Json& data) {
  request.game->post(
      "custom", JsonText::object({{"name", name}, {"data", JsonText::raw(raw_or_null(data))}}));
  return {};
}

/// The event's kind is the request's name.
Result<> tell(Request& request, const std::string& words) {
  request.game->post(request.row.name, JsonText::object({{"text", words}}), printable(words));
  return {};
}

Result<> claim(Request& request, const std::string& name) {
  request.game->claimed.insert(name);
  return {};
}

}  // namespace

Section game_requests() {
  static constexpr Type package = type::object("Package");
  const Member id{"id", type::string, "The package's id."};
  const Member words{"text", type::string, "The text."};
  std::vector rows{
      Row("levels", list_levels, "Lists the game's levels.", {},
          {{"level", type::string, "The id of the current level."},
           {"levels", type::list(type::string), "The ids of them all."}}),
      Row("travel", calls<travel>,
          "Takes the player to a level. For a script, that happens after its call has returned.",
          {{"level", type::string, "The level's id."},
           {"spawn", type::string, "The name of the spawn to start at.", optional}}),
      Row("pkg.add", add_package, "Mounts a package, and registers its levels.",
          {{"path", type::file, "A folder or a `.ferret`.", optional},
           {"url", type::file, "Its URL, instead of `path`.", optional}},
          {{"package", package, "The package that was mounted."}}, Callers::host),
      Row("pkg.remove", calls<remove_package>, "Unmounts a package, and disposes of its code.",
          {id}, {}, Callers::host),
      Row("pkg.require", calls<require>, "Runs a package's code, after its dependencies'.", {id}),
      Row("pkg.list", list_packages, "Lists the mounted packages.", {},
          {{"packages", type::list(package), "Those packages."}}),
      Row("pkg.loaded", list_running, "Lists the packages and scripts whose code runs.", {},
          {{"loaded", type::list(type::string), "Their ids, in the order of their starting."}}),
      Row("pkg.text", calls<package_text>, "Reads a file of a mounted package.",
          {{"url", type::string, "Its `ferret:` address, as `ctx.url` gives it."}},
          {{"text", type::string, "What the file holds."}}),
      Row("command", calls<command>, "Runs a command that a script has added with `addCommand`.",
          {{"name", type::string, "The command's name."},
           {"args", type::any, "The value to pass to it.", optional}},
          {{"result", type::any, "What it returned."}}),
      Row("emit", calls<emit>, "Raises a `custom` event, for the host and for scripts.",
          {{"name", type::string, "A name for the event."},
           {"data", type::any, "A value to send with it.", optional}}),
      Row("say", calls<tell>, "Shows a line in the window, and raises a `say` event.", {words}),
      Row("log", calls<tell>, "Raises a `log` event.", {words}),
      Row("claim", calls<claim>, "Says that a script provides a behaviour, as `addBehaviour` does.",
          {{"name", type::string, "The behaviour's name."}}, {}, Callers::scripts)};
  return {"Levels, packages and code", std::move(rows), true};
}

}  // namespace diorama::protocol
