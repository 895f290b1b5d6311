#include "game/session.h"
#include "protocol/request.h"

namespace diorama::engine {

// The requests about levels, packages and code.

namespace {

using io::JsonText;

Result<> travel(Request& request) {
  const std::string level = request.string("level");
  const std::string spawn = request.json["spawn"].string();
  DIORAMA_TRY(request.valid());
  DIORAMA_TRY(request.game->travel(level, spawn));
  // A script's world is not taken from under it.
  const bool waits = !request.from_script && request.game->options.load.patient;
  return waits ? request.game->finish_travel() : Result<>();
}

Result<> levels(Request& request) {
  const auto id_of = [](const Session::Level& level) { return JsonText(level.definition.id); };
  request.answer.add("level", request.game->level)
      .add("levels", JsonText::list_of(request.game->levels, id_of));
  return {};
}

Result<> add_package(Request& request) {
  const std::string address = DIORAMA_TRY(request.file(request.json["url"] ? "url" : "path"));
  request.answer.add("package", JsonText::raw(to_json(DIORAMA_TRY(request.game->mount(address)))));
  return {};
}

Result<> remove_package(Request& request) {
  const std::string id = request.string("id");
  DIORAMA_TRY(request.valid());
  return request.from_script ? fail("is not for scripts") : request.game->unmount(id);
}

Result<> list_packages(Request& request) {
  request.answer.add("packages", JsonText::list_of(request.game->packages, [](const auto& mounted) {
                       return JsonText::raw(to_json(mounted.package.info));
                     }));
  return {};
}

Result<> require(Request& request) {
  const std::string id = request.string("id");
  DIORAMA_TRY(request.valid());
  return request.game->require(id);
}

Result<> loaded(Request& request) {
  request.answer.add("loaded", JsonText::list_of(request.game->running()));
  return {};
}

Result<> package_text(Request& request) {
  const Bytes file = DIORAMA_TRY(request.game->read(request.string("url")));
  request.answer.add("text", text_of(file));
  return {};
}

std::string raw_or_null(const io::Json& json) {
  return json ? json.raw() : "null";
}

Result<> command(Request& request) {
  const std::string name = request.string("name");
  DIORAMA_TRY(request.valid());
  const std::string answer =
      DIORAMA_TRY(request.game->command(name, raw_or_null(request.json["args"])));
  // A script can replace JSON.stringify, so what it gives is read before it is passed on.
  Problems ignored;
  const auto document = DIORAMA_TRY(io::JsonDocument::parse(bytes_of(answer), name, ignored));
  request.answer.add("result", JsonText::raw(raw_or_null(document.root()["result"])));
  return {};
}

Result<> emit(Request& request) {
  const std::string name = request.string("name");
  DIORAMA_TRY(request.valid());
  request.game->post(
      "custom", JsonText::object(
                    {{"name", name}, {"data", JsonText::raw(raw_or_null(request.json["data"]))}}));
  return {};
}

/// The event's kind is the request's name.
Result<> tell(Request& request) {
  const std::string words = request.string("text");
  DIORAMA_TRY(request.valid());
  request.game->post(request.string("do"), JsonText::object({{"text", words}}), printable(words));
  return {};
}

Result<> claim(Request& request) {
  if (!request.from_script) {
    return fail("only a script's addBehaviour can claim a name");
  }
  std::string name = request.string("name");
  DIORAMA_TRY(request.valid());
  request.game->claimed.insert(std::move(name));
  return {};
}

}  // namespace

std::vector<NamedHandler> game_handlers() {
  return {{"travel", travel},
          {"levels", levels},
          {"pkg.add", add_package},
          {"pkg.remove", remove_package},
          {"pkg.list", list_packages},
          {"pkg.require", require},
          {"pkg.loaded", loaded},
          {"pkg.text", package_text},
          {"command", command},
          {"emit", emit},
          {"say", tell},
          {"log", tell},
          {"claim", claim}};
}

}  // namespace diorama::engine
