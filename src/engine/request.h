#pragma once

#include <diorama/world.h>

#include "io/json.h"
#include "io/json_text.h"

namespace diorama::engine {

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

  World& world;
  const Problems& problems;
  io::Json json;
  io::JsonText answer = io::JsonText::object({{"ok", true}});
  Seconds time{};  ///< To pass after the handler.
};

using Handler = Result<> (*)(Request&);
using NamedHandler = std::pair<std::string_view, Handler>;

std::vector<NamedHandler> scene_handlers();

}  // namespace diorama::engine
