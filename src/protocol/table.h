#pragma once

#include <span>
#include <vector>

#include "core/error.h"

// The table of requests and events. The checks of a request, `diorama requests`, the wrappers for
// scripts, their types and the manual's tables all come from it.
namespace diorama::protocol {

/// The kind of value that a member holds.
struct Type {
  std::string_view schema;     ///< JSON Schema, to which the fields below are added.
  std::string_view title;      ///< The name by which wrappers and the manual know it, if any.
  const Type* item = nullptr;  ///< For a list.
  std::span<const std::string_view> words;  ///< For a choice.
};

namespace type {

constexpr Type list(const Type& item) {
  return {.schema = R"({"type": "array"})", .item = &item};
}
constexpr Type choice(std::span<const std::string_view> words) {
  return {.schema = R"({"type": "string"})", .words = words};
}
/// `types/diorama.d.ts` declares its members under this title.
constexpr Type object(std::string_view title) {
  return {R"({"type": "object"})", title};
}

inline constexpr Type any{"{}"};
inline constexpr Type boolean{R"({"type": "boolean"})"};
inline constexpr Type number{R"({"type": "number"})"};
inline constexpr Type whole{R"({"type": "integer", "minimum": 0})"};
inline constexpr Type string{R"({"type": "string"})"};
/// A path or URL. A script may give only a `ferret:` address.
inline constexpr Type file{R"({"type": "string", "minLength": 1})", "File"};
inline constexpr Type thing_id{string.schema, "ThingId"};
inline constexpr Type thing = object("Thing");
inline constexpr Type vector{
    R"({"type": ["array", "object"], "minItems": 3, "maxItems": 3, "required": ["x", "y", "z"]})",
    "Vector", &number};
inline constexpr Type rotation{R"({"type": ["array", "object"], "minItems": 4, "maxItems": 4, )"
                               R"("required": ["x", "y", "z", "w"]})",
                               "Rotation", &number};

}  // namespace type

/// A member that is `nullable` is always in its answer, and may be null.
enum class Presence : uint8_t { required, optional, nullable };
using enum Presence;

/// One member of a request, an answer or an event.
struct Member {
  std::string_view name;
  Type type;
  std::string_view help;
  Presence presence = required;
  std::optional<float> fallback;  ///< The value of a number or boolean that is left out.
};

inline constexpr Member the_thing{"thing", type::thing_id, "The thing's id."};

/// Who may make a request. The host is the program that plays the world, such as `sim`.
enum class Callers : uint8_t { all, host, scripts };

struct Request;

struct Row {
  std::string_view name;
  Result<> (*handler)(Request&) = nullptr;
  std::string_view help;
  std::vector<Member> members;
  std::vector<Member> answer;
  Callers callers = Callers::all;
};

/// The rows about one subject. Each section is defined beside its handlers.
struct Section {
  std::string_view title;
  std::vector<Row> rows;
  bool needs_game = false;
};

Section thing_requests();
Section character_requests();
Section path_requests();
Section scene_requests();
Section world_requests();
Section player_requests();
Section saved_game_requests();
Section game_requests();
std::span<const Section> request_table();

struct EventRow {
  std::string_view name;
  std::string_view help;
  std::vector<Member> members;
};

/// The events of a world, in the order of `Event`, and then those of a game.
std::span<const EventRow> event_table();

/// The JSON from which `context.js` makes its wrappers. It holds each request that scripts may
/// make, with the title of each member's type.
std::string requests_for_scripts();

}  // namespace diorama::protocol
