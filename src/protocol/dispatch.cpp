#include <diorama/requests.h>
#include <diorama/tools.h>

#include "game/session.h"
#include "protocol/descriptions.h"
#include "protocol/request.h"

namespace diorama {

// From a line of JSON to its handler, and back.

namespace {

using engine::Request;
using io::JsonText;

engine::Handler handler_for(const io::Json& name, bool in_game) {
  const auto table = [](bool with_game) {
    std::vector<engine::NamedHandler> all = engine::world_handlers();
    all.append_range(engine::scene_handlers());
    all.append_range(engine::level_handlers());
    all.append_range(engine::loading_handlers());
    all.append_range(with_game ? engine::game_handlers() : std::vector<engine::NamedHandler>());
    return all;
  };
  static const std::array tables{table(false), table(true)};
  return name.choice<engine::Handler>(tables[in_game], nullptr);
}

/// `then` lets the request's time pass, and adds the events to its answer.
std::string answer(World* world, engine::Session* game, bool from_script, std::string_view line,
                   const std::function<Result<>(Request&)>& then) {
  const Result<std::string> said = guarded([&]() -> Result<std::string> {
    if (world == nullptr) {
      return fail("the game is in no level yet");
    }
    Problems problems;
    const auto document =
        DIORAMA_TRY(io::JsonDocument::parse(bytes_of(line), "", problems, io::Dialect::request));
    Request request{*world, problems, document.root(), game, from_script};
    const engine::Handler handler = handler_for(request.json.required("do"), game != nullptr);
    DIORAMA_TRY(request.valid());
    DIORAMA_TRY(handler(request));
    DIORAMA_TRY(then(request));
    return request.answer.text();
  });
  return said ? *said : to_json(said.error());
}

}  // namespace

std::string engine::answer_script(Session& game, std::string_view line,
                                  const std::function<bool()>& is_late) {
  const std::shared_ptr<world::World> running =
      game.world ? LiveWorld::of(*game.world).world : nullptr;
  const auto* outer = running ? std::exchange(running->navigation.gives_up, &is_late) : nullptr;
  std::string said = answer(game.world.get(), &game, true, line, [](const Request& request) {
    return request.time != Seconds() ? fail("a script cannot make time pass") : Result<>();
  });
  if (running) {
    running->navigation.gives_up = outer;
  }
  return said;
}

std::string answer_request(World& world, std::string_view request) {
  return answer(&world, nullptr, false, request, [&](Request& done) -> Result<> {
    DIORAMA_TRY(world.advance(done.time));
    const auto told = [&](const Event& event) { return engine::event_json(world, event); };
    done.answer.add("events", JsonText::list_of(world.events(), told));
    return {};
  });
}

std::string answer_request(Game& game, std::string_view request) {
  engine::Session& session = engine::Session::of(game);
  session.told.clear();
  return answer(game.world(), &session, false, request, [&](Request& done) -> Result<> {
    // What the request itself has told, by a travel, would be lost to the advance.
    session.unanswered.append_range(session.told);
    const Result<> advanced = game.advance(done.time);
    session.unanswered.append_range(session.told);
    DIORAMA_TRY(advanced);
    session.told = std::exchange(session.unanswered, {});
    const auto told = [](const GameEvent& event) { return JsonText::raw(event.json); };
    done.answer.add("events", JsonText::list_of(session.told, told));
    return {};
  });
}

}  // namespace diorama
