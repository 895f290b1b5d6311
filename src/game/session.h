#pragma once

#include <diorama/game.h>

#include <list>
#include <set>

#include "engine/live_world.h"
#include "io/json/json_text.h"
#include "io/source.h"
#include "script/runtime.h"

namespace diorama::formats::ferret {
struct Package;
}

namespace diorama::engine {

/// Adds a warning to those that `World::problems` returns.
void warn(World& world, const Error& warning);

/// What a `Game` holds.
class Session {
 public:
  /// What a game needs from the table of requests and events.
  struct Protocol {
    /// Carries out a script's request. No time passes, and the answer has no events.
    std::string (*answer_script)(Session& game, std::string_view request);
    std::string (*requests_for_scripts)();  ///< See `script::Module::requests`.
    GameEvent (*describe)(const World& world, const Event& event);
  };

  Session(Engine engine, GameOptions options, Protocol protocol);
  ~Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  static Session& of(const Game& game) { return *game.session_; }

  struct Level {
    LevelDefinition definition;
    std::string package;
    std::optional<io::Location> location;  ///< In that package.
  };
  struct Travel {
    std::string level;
    Load load;
  };

  Result<> start(const std::string& address);
  Result<> add_level(Level added);
  Result<> travel(std::string_view id, std::string_view spawn);
  Result<> finish_travel();
  /// Makes it the level that is played, and starts its code.
  void enter(World next, const std::string& id);
  Result<> advance(Seconds time, bool as_frame);
  /// `members` is an object.
  void post(std::string_view kind, const io::JsonText& members, std::string words = "");

  Result<PackageInfo> mount(const std::string& address);
  Result<PackageInfo> mount(ByteView bytes, const std::string& name);
  Result<> unmount(std::string_view id);
  Result<> require(std::string_view id);
  Result<> run_script(const std::string& file);
  /// The JSON of what the script that has this command returns.
  Result<std::string> command(const std::string& name, const std::string& args);
  /// By a `ferret:` address.
  [[nodiscard]] Result<Bytes> read(std::string_view url);
  Result<Rig> read_rig(const std::string& url, std::vector<Problem>& warnings);
  [[nodiscard]] std::vector<PackageInfo> mounted() const;
  [[nodiscard]] std::vector<std::string> running() const;

  GameOptions options;
  std::vector<Level> levels;
  std::string level;
  std::unique_ptr<World> world;
  std::optional<Travel> travelling;
  std::map<std::string, BehaviourMaker> makers;
  std::set<std::string> claimed;  ///< The behaviours that scripts have registered.
  std::vector<GameEvent> told;
  std::vector<GameEvent> unanswered;  ///< Told in a request that then failed, for the next answer.

 private:
  struct Mounted;
  struct Attached {
    ThingId thing;
    std::unique_ptr<Behaviour> behaviour;
  };

  [[nodiscard]] const Level* find_level(std::string_view id) const;
  Result<World> take(Travel& ended);
  void replace_world(World next, const std::string& id);
  void attach_behaviours();
  /// Takes the world's events, and has code answer them until nothing more happens.
  void dispatch(bool stepped);
  void collect();
  void react(const GameEvent& happened);
  void for_each_behaviour(const std::function<Result<>(Attached&)>& call);
  [[nodiscard]] bool may_arrive() const;

  Result<> open_first(const std::string& address);
  Mounted* find_package(std::string_view id);
  Result<PackageInfo> add_package(formats::ferret::Package package, bool from_origin);
  [[nodiscard]] bool is_in_origin(const std::string& address) const;
  Result<Mounted*> open_dependency(const std::string& id);
  Result<> run_code(Mounted& mounted, std::vector<std::string> askers);
  Result<> require_within(Mounted& mounted, std::vector<std::string> askers);
  /// The level's own package, those that provide what it names, and scripts that were waiting.
  void start_code();
  Result<> install(script::Module module);
  /// A path that the script asks for is given up once `is_late` returns true.
  std::string answer_script(std::string_view request, const std::function<bool()>& is_late);
  void tell_scripts(const char* function, const std::string& json);
  void report_failure(const std::string& id, const Error& error);

  Engine engine_;
  Protocol protocol_;
  std::list<Mounted> packages_;
  std::vector<GameEvent> pending_;
  std::vector<Attached> attached_;
  std::vector<script::Module> waiting_;
  std::unique_ptr<script::Runtime> scripts_;
  std::optional<std::string> first_package_;
};

}  // namespace diorama::engine
