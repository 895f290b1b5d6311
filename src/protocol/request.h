#pragma once

#include <diorama/world.h>

#include "io/json/json.h"
#include "io/json/json_text.h"

namespace diorama::engine {

class Session;

/// One request being carried out. Each handler reads all its members and only then calls `valid`,
/// so a request with a fault anywhere changes nothing.
struct Request {
  Vec3 vector(std::string_view key) const { return to_public(json.required(key).vector()); }
  std::optional<Vec3> optional_vector(std::string_view key) const {
    return json[key] ? std::optional(vector(key)) : std::nullopt;
  }
  float number(std::string_view key) const { return json.required(key).number(); }
  std::string string(std::string_view key) const { return json.required(key).string(); }
  Result<> valid() const { return problems.status(); }
  /// Also checks what has been read so far.
  Result<ThingId> thing() const {
    const std::string id = string("thing");
    DIORAMA_TRY(valid());
    return world.thing(id);
  }

  /// A path or URL, which a script may not give. Also checks what has been read so far.
  Result<std::string> file(std::string_view key) const {
    std::string name = json.required(key).name();
    DIORAMA_TRY(valid());
    return from_script ? fail("a script has no files and no network") : Result<std::string>(name);
  }

  World& world;
  const Problems& problems;
  io::Json json;
  Session* game = nullptr;
  bool from_script = false;
  io::JsonText answer = io::JsonText::object({{"ok", true}});
  Seconds time{};  ///< To pass after the handler.
};

using Handler = Result<> (*)(Request&);
using NamedHandler = std::pair<std::string_view, Handler>;

std::vector<NamedHandler> world_handlers();
std::vector<NamedHandler> scene_handlers();
std::vector<NamedHandler> level_handlers();
std::vector<NamedHandler> loading_handlers();
/// These need a `game`.
std::vector<NamedHandler> game_handlers();

/// No time passes, and the answer has no events. A path is given up once `is_late` returns true.
std::string answer_script(Session& game, std::string_view line,
                          const std::function<bool()>& is_late);

}  // namespace diorama::engine
