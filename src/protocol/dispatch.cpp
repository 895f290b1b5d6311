// From a line of JSON to its handler, and back.

#include <diorama/requests.h>
#include <diorama/tools.h>

#include <algorithm>
#include <numeric>
#include <ranges>

#include "game/session.h"
#include "protocol/request.h"

namespace diorama {
namespace protocol {
namespace {

using io::JsonText;

/// The fewest letters to insert, delete or replace to turn one word into the other, in any case.
size_t edit_distance(std::string_view given, std::string_view known) {
  // No name is this long, and a script could send megabytes.
  const std::string from = lower_case(given.substr(0, 64));
  const std::string to = lower_case(known);
  std::vector<size_t> costs(to.size() + 1);
  std::ranges::iota(costs, 0);
  for (const char letter : from) {
    size_t diagonal = costs[0]++;
    for (size_t at = 1; at < costs.size(); ++at) {
      const size_t replaced = diagonal + (letter == to[at - 1] ? 0 : 1);
      diagonal = std::exchange(costs[at], std::min({replaced, costs[at] + 1, costs[at - 1] + 1}));
    }
  }
  return costs.back();
}

/// `known` is not empty.
std::string_view nearest_name(std::string_view given, auto&& known) {
  return std::ranges::min(known | std::views::transform([](auto& each) { return each.name; }), {},
                          std::bind_front(edit_distance, given));
}

Result<const Row*> row_named(std::string_view name, bool in_game) {
  for (const Section& section : request_table()) {
    const auto row = std::ranges::find(section.rows, name, &Row::name);
    if (row != section.rows.end()) {
      if (section.needs_game && !in_game) {
        return fail("\"{}\" needs a game, and this is a world alone", name);
      }
      return &*row;
    }
  }
  auto rows = request_table() | std::views::transform(&Section::rows) | std::views::join;
  return fail(R"(do: needs one of the names that `diorama requests` lists; the nearest is "{}")",
              nearest_name(name, rows));
}

/// Checks all that the row says of a request, apart from the values of its members.
Result<> check_against_row(const Request& request) {
  const Row& row = request.row;
  for (const auto& [name, given] : request.json.members()) {
    if (name != "do" && !std::ranges::contains(row.members, name, &Member::name)) {
      given.fail(row.members.empty() ? text("is not a member of \"{}\", which has none", row.name)
                                     : text(R"(is not a member of "{}"; the nearest is "{}")",
                                            row.name, nearest_name(name, row.members)));
      return request.valid();
    }
  }
  for (const Member& member : row.members) {
    const io::Json given = member.presence == required ? request.json.required(member.name)
                                                       : request.json[member.name];
    if (member.type.title == type::file.title && !given.name().empty() && request.from_script &&
        !given.view().starts_with("ferret:")) {
      given.fail(std::string(no_files_for_scripts));
    }
  }
  DIORAMA_TRY(request.valid());
  if (row.callers == (request.from_script ? Callers::host : Callers::scripts)) {
    return fail("\"{}\" is {} for scripts", row.name, request.from_script ? "not" : "only");
  }
  return {};
}

/// `then` lets the request's time pass, and adds the events to its answer. A script has neither.
std::string answer(World* world, engine::Session* game, std::string_view line,
                   const std::function<Result<>(Request&)>& then) {
  const Result<std::string> said = guarded([&]() -> Result<std::string> {
    if (world == nullptr) {
      return fail("the game is in no level yet");
    }
    Problems problems;
    const auto document =
        DIORAMA_TRY(io::JsonDocument::parse(bytes_of(line), "", problems, io::Dialect::request));
    const std::string_view name = document.root().required("do").view();
    DIORAMA_TRY(problems.status());
    const Row& row = *DIORAMA_TRY(row_named(name, game != nullptr));
    Request request{row, *world, problems, document.root(), game, !then};
    DIORAMA_TRY(check_against_row(request));
    DIORAMA_TRY(row.handler(request));
    DIORAMA_TRY(then ? then(request) : Result<>());
    return request.answer.text();
  });
  return said ? *said : to_json(said.error());
}

std::string answer_script(engine::Session& game, std::string_view line) {
  return answer(game.world.get(), &game, line, nullptr);
}

}  // namespace

ThingId Request::read_thing(const io::Json& given) const {
  const Result<ThingId> thing = world.thing(given.view());
  if (!thing) {
    problems.add(thing.error());
  }
  return thing.value_or(ThingId());
}

Result<> Request::reply(std::initializer_list<JsonText> values) {
  add_members(answer, row.answer, values);
  return {};
}

}  // namespace protocol

// This is where a game is given the protocol, which lies on a higher layer than the game does.
Game::Game(const Engine& engine, GameOptions options)
    : session_(std::make_unique<engine::Session>(
          engine, std::move(options),
          engine::Session::Protocol{protocol::answer_script, protocol::requests_for_scripts,
                                    protocol::game_event})) {}

std::string answer_request(World& world, std::string_view request) {
  return protocol::answer(&world, nullptr, request, [&](protocol::Request& done) -> Result<> {
    DIORAMA_TRY(world.advance(done.time));
    const auto told = [&](const Event& event) { return protocol::event_json(world, event); };
    done.answer.add("events", io::JsonText::list_of(world.events(), told));
    return {};
  });
}

std::string answer_request(Game& game, std::string_view request) {
  engine::Session& session = engine::Session::of(game);
  session.told.clear();
  const auto advance = [&](protocol::Request& done) -> Result<> {
    // What the request itself has told, by a travel, would be lost to the advance.
    session.unanswered.append_range(session.told);
    const Result<> advanced = game.advance(done.time);
    session.unanswered.append_range(session.told);
    DIORAMA_TRY(advanced);
    session.told = std::exchange(session.unanswered, {});
    const auto told = [](const GameEvent& event) { return io::JsonText::raw(event.json); };
    done.answer.add("events", io::JsonText::list_of(session.told, told));
    return {};
  };
  return protocol::answer(game.world(), &session, request, advance);
}

}  // namespace diorama
