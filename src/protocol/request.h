#pragma once

#include <diorama/game.h>

#include "io/json/json.h"
#include "io/json/json_text.h"
#include "protocol/table.h"

namespace diorama::protocol {

// What a world says, as `sim` writes it.

/// Adds each value to `object`, under the name of the member at the same index.
void add_members(io::JsonText& object, const std::vector<Member>& members,
                 std::span<const io::JsonText> values);

/// The thing's id in its record, or null.
io::JsonText id_json(const World& world, std::optional<ThingId> thing);
io::JsonText ids_json(const World& world, std::span<const ThingId> things);
io::JsonText json_of(const World& world, std::optional<ThingId> thing);
io::JsonText json_of(const World& world, std::span<const ThingId> things);
io::JsonText json_of(const World& world, const std::optional<RayHit>& hit);
io::JsonText world_json(const World& world);
io::JsonText json_of(const World& world, const LoadStatus& status);
io::JsonText event_json(const World& world, const Event& event);
GameEvent game_event(const World& world, const Event& event);

inline constexpr std::string_view no_files_for_scripts = "a script has no files and no network";

/// One request being carried out. It has each member that its row requires, and no unknown one.
/// Reading a member checks its value. A handler that reads `json` itself calls `valid` before it
/// acts, so a request with a fault anywhere changes nothing.
struct Request {
  Result<> valid() const { return problems.status(); }

  /// Returns a member's value as a `T`. One that is left out is `fallback`, zero or empty.
  template <class T>
  T read(const io::Json& given, float fallback = 0) const {
    if constexpr (std::same_as<T, io::Json>) {
      return given;
    } else if constexpr (std::same_as<T, bool>) {
      return given.boolean(fallback != 0);
    } else if constexpr (std::same_as<T, float>) {
      return given.number(fallback);
    } else if constexpr (std::same_as<T, int>) {
      return given.whole(static_cast<size_t>(fallback), INT_MAX);
    } else if constexpr (std::same_as<T, Vec3>) {
      return to_public(given.vector());
    } else if constexpr (std::same_as<T, ThingId>) {
      return read_thing(given);
    } else if constexpr (std::same_as<T, Who>) {
      return given && given.view() != "player" ? Who(read_thing(given)) : Who();
    } else if constexpr (std::convertible_to<T, std::string_view>) {
      return T(given.view());
    } else if constexpr (requires { T().has_value(); }) {
      return given ? T(read<typename T::value_type>(given)) : T();
    } else {
      T items;
      for (const io::Json& item : given.items()) {
        items.push_back(read<typename T::value_type>(item));
      }
      return items;
    }
  }
  ThingId read_thing(const io::Json& given) const;

  /// Gives these values to the members of the row's answer, in order.
  Result<> reply(std::initializer_list<io::JsonText> values);
  /// Answers with what a method of `World` has returned.
  template <class T>
  Result<> reply(const T& value) {
    if constexpr (std::same_as<T, Result<>>) {
      return value;
    } else if constexpr (requires { value.error(); }) {
      return value ? reply(*value) : std::unexpected(value.error());
    } else if constexpr (std::same_as<T, Stand>) {
      return reply({value.position, value.facing});
    } else if constexpr (std::same_as<T, Placement>) {
      return reply({value.position, value.rotation});
    } else if constexpr (std::same_as<T, Path>) {
      return reply({io::JsonText::list_of(value.points), value.complete, value.short_by});
    } else if constexpr (std::same_as<T, std::optional<float>> ||
                         std::same_as<T, std::optional<Vec3>>) {
      return reply({value ? io::JsonText(*value) : io::JsonText()});
    } else if constexpr (std::convertible_to<T, io::JsonText>) {
      return reply({value});
    } else {
      return reply({json_of(world, value)});
    }
  }

  const Row& row;
  World& world;
  Problems& problems;
  io::Json json;
  engine::Session* game = nullptr;
  bool from_script = false;
  io::JsonText answer = io::JsonText::object({{"ok", true}});
  Seconds time{};  ///< To pass after the handler.
};

template <class Value, class... Parameters>
std::tuple<std::decay_t<Parameters>...> arguments_of(Value (World::*)(Parameters...));
template <class Value, class... Parameters>
std::tuple<std::decay_t<Parameters>...> arguments_of(Value (World::*)(Parameters...) const);
template <class... Parameters>
std::tuple<std::decay_t<Parameters>...> arguments_of(Result<> (*)(Request&, Parameters...));

/// The handler that passes a row's members, in order, as the arguments of `Function`. That is a
/// method of `World`, whose result is the answer, or a function that first takes the `Request`.
template <auto Function>
Result<> calls(Request& request) {
  const auto call = [&request]<class... Arguments>(Arguments... arguments) -> Result<> {
    size_t next = 0;
    [[maybe_unused]] const auto fill = [&]<class T>(T& argument) {
      const Member& member = request.row.members.at(next++);
      argument = request.read<T>(request.json[member.name], member.fallback.value_or(0));
    };
    (fill(arguments), ...);
    DIORAMA_TRY(request.valid());
    if constexpr (std::is_member_pointer_v<decltype(Function)>) {
      return request.reply((request.world.*Function)(arguments...));
    } else {
      return Function(request, arguments...);
    }
  };
  return std::apply(call, decltype(arguments_of(Function))());
}

}  // namespace diorama::protocol
