#pragma once

#include <diorama/game.h>

#include <list>
#include <set>

#include "engine/live_world.h"
#include "game/play/menu.h"
#include "game/play/sounds.h"
#include "game/watcher.h"
#include "io/json/json_text.h"
#include "io/source.h"
#include "script/runtime.h"

namespace diorama::formats::ferret {
struct Package;
}

namespace diorama::engine {

/// Adds a warning to those that `World::problems` returns.
void warn(World& world, const Error& warning);

/// The name under which a script's state is saved: a package's id, or a file's name without its
/// folder.
std::string state_key(const std::string& script);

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
  struct SavedGame {
    Bytes text;
    std::string file;
    bool may_be_older = false;  ///< The game may have been updated since.

    Result<> restore_world(World& into) const;
  };
  struct Travel {
    std::string level;
    Load load;
    std::optional<SavedGame> saved;  ///< It is restored on arrival.
    bool reloads = false;            ///< It is the same level, whose files have changed.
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
  /// Mounts a game and all that it depends on, and gives the address of each by its id.
  Result<std::map<std::string, std::string>> mount_with_dependencies(const std::string& address);

  // session_play.cpp

  void draw_hud(const RenderOptions& view, Picture& picture);
  /// Does something once no script is in the middle of a call. A failure becomes `save:failed`.
  void defer(std::function<Result<>()> work);
  void set_paused(bool on);
  void quit();

  // session_saves.cpp

  /// The world's state, with the game's own in its member `game`.
  Result<std::string> save();
  Result<> restore(SavedGame saved);
  Result<> save_slot(std::string_view slot);
  Result<> load_slot(std::string_view slot);
  Result<> autosave();
  /// Opens the game that `GameOptions::resume` asks for now, if that is still to be done.
  void resume();

  GameOptions options;
  std::vector<Level> levels;
  std::string level;
  std::unique_ptr<World> world;
  std::optional<Travel> travelling;
  std::map<std::string, BehaviourMaker> makers;
  std::set<std::string> claimed;  ///< The behaviours that scripts have registered.
  std::vector<GameEvent> told;
  std::vector<GameEvent> unanswered;  ///< Told in a request that then failed, for the next answer.
  Interface interface;
  Media media{std::bind_front(&Session::locate, this)};
  GameSounds sounds;
  UserData data;
  Menu menu{interface, data};
  hud::Sprites sprites;
  bool keeps_levels = false;
  bool has_quit = false;

 private:
  struct Mounted;
  /// A script that is in no package.
  struct LooseScript {
    std::string id;
    io::Location location;
    script::Module module;  ///< As it was last read.
    bool has_started = false;
  };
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
  /// Lets code answer what has happened, does what was deferred, and enters a level that has
  /// loaded.
  void settle(bool stepped);
  Result<> step();

  // session_play.cpp

  /// Gives the game its name, its data folder and its menu, once it has a first world.
  void begin_play();
  /// Lets a world read the models of the game's packages.
  void equip(World& next);
  /// By a `ferret:` address, an asset's id, or a path in the level's package or folder.
  Result<io::Location> locate(const std::string& name);
  void tell_of_pause(bool was_paused);
  void press_menu(const std::string& button);
  /// Shows the player what an event has to say to them.
  void show(const GameEvent& event);
  void step_sounds();
  void idle(Seconds time);

  // session_saves.cpp

  Result<> restore_here(const SavedGame& saved);
  /// Asks each script for its state, which then outlasts the script.
  Result<> remember_scripts();
  /// Opens the newest saved game that can be opened.
  Result<> load_newest();
  /// Whether a script that was running has failed, and taken its state with it.
  [[nodiscard]] bool has_lost_script() const;
  Result<> keep_level();
  Result<> revisit(World& next, const std::string& id);
  void consider_autosave();

  // session_watch.cpp

  void watch_files();
  [[nodiscard]] Watcher::Made all_made() const;
  Result<> reload_package(Mounted& mounted);
  void restart_code();

  Result<> open_first(const std::string& address);
  Result<io::Location> locate_in_package(std::string_view url);
  Mounted* find_package(std::string_view id);
  Result<> add_levels(const formats::ferret::Package& package);
  Result<PackageInfo> add_package(formats::ferret::Package package, bool from_origin);
  [[nodiscard]] bool is_in_origin(const std::string& address) const;
  Result<Mounted*> open_dependency(const std::string& id);
  Result<> run_code(Mounted& mounted, std::vector<std::string> askers);
  Result<> require_within(Mounted& mounted, std::vector<std::string> askers);
  /// The level's own package, those that provide what it names, and scripts that were waiting.
  void start_code(std::span<const std::string> more_packages = {});
  Result<> start_script(LooseScript& script);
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
  std::vector<LooseScript> loose_scripts_;
  std::map<std::string, std::string> script_states_;  ///< JSON, by `state_key`.
  std::map<std::string, std::string> kept_levels_;    ///< Saved states, by the levels' ids.
  std::vector<std::function<Result<>()>> deferred_;
  Watcher watcher_;
  double idle_seconds_ = 0;          ///< Of a pause, that are less than a step.
  double unsaved_seconds_ = 0;       ///< Of play since the last autosave.
  double played_seconds_ = 0;        ///< Since the game was new.
  double autosave_cost_ = 0;         ///< The seconds that it took.
  std::set<std::string> installed_;  ///< The scripts that have started, and ought to be running.
  bool code_has_failed_ = false;
  std::unique_ptr<script::Runtime> scripts_;
  std::optional<std::string> first_package_;
};

}  // namespace diorama::engine
