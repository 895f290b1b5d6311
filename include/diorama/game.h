#pragma once

#include <diorama/engine.h>
#include <diorama/packages.h>

namespace diorama {

/// Custom logic for one thing, which runs in addition to the built-in behaviours. It lives as long
/// as its level. If a method returns an error, the behaviour is stopped and a `code:failed` event
/// is raised.
class Behaviour {
 public:
  virtual ~Behaviour() = default;

  /// Is called when the thing is used.
  virtual Result<> use(World& /*world*/) { return {}; }
  /// Is called after each step of 1/60 s.
  virtual Result<> step(World& /*world*/) { return {}; }
  /// Is called for each event of the world, whichever thing the event is about.
  virtual Result<> on(World& /*world*/, const Event& /*event*/) { return {}; }
};

/// Creates the behaviour of one thing when its level starts. `params` is the component's JSON.
using BehaviourMaker = std::function<Result<std::unique_ptr<Behaviour>>(World& world, ThingId thing,
                                                                        std::string_view params)>;

/// Describes a level that a game can travel to.
struct LevelDefinition {
  std::string id;  ///< The name to give to `Game::travel`.
  /// The path or URL of a world of any format. With a `description`, it is where the files are.
  std::string address;
  std::optional<Description> description;  ///< A world that the program has built.
  /// Runs after the level has loaded and before the player enters. Whatever it adds is unloaded
  /// with the level. If it returns an error, the travel fails.
  std::function<Result<>(World&)> build;
};

/// Limits the memory and time of scripts. A script that exceeds a limit is stopped.
struct ScriptLimits {
  std::size_t memory = std::size_t{64} << 20;  ///< Bytes, for each script.
  Seconds step{0.1};                           ///< CPU time for each call of a script.
  Seconds install{2};                          ///< CPU time for its `install`.
  /// Extra CPU time, in each call, that the engine may spend on the script's slow requests, such as
  /// a first path, which builds the navmesh. A request that starts within this allowance may run
  /// for ten times the allowance. Later requests count against the script's own time.
  Seconds waiting{1};
};

/// Holds the options of a `Game`.
struct GameOptions {
  /// The options for loading every level. With `patient`, a travel finishes inside the advance, so
  /// no steps are lost to it.
  LoadOptions load;
  /// The folder or URL that the game comes from. A package from anywhere else needs a signature to
  /// run its code. If this is empty, it is the folder that holds the address given to `start`.
  std::string origin;
  /// Returns the address of a dependency that is not mounted. If it is unset, the game looks in the
  /// origin's `catalog.json`, and then for `ID.ferret` or `ID` in the origin.
  std::function<std::string(std::string_view id)> catalog;
  ScriptLimits scripts;
  /// Is called before each step. If it returns true, the advance stops there with an error.
  std::function<bool()> interrupted;

  /// The folder for this game's saves, settings and stored values. If it is empty, that is
  /// `diorama/games/ID` in the user's data folder.
  std::string data_folder;
  /// Saves to the slot `autosave` after this much play, and after each travel. 0 turns that off.
  Seconds autosave{0};
  /// Opens the newest saved game, if there is one, as soon as the game has started.
  bool resume = false;
  /// Reloads scripts and records when their files change. The player stays where they are.
  bool watch = false;
  /// Shows the frame counter, and gives a packed game its keys and messages for debugging.
  bool debug = false;
};

/// An event of a game: one of its world's events, or one about levels or code.
struct GameEvent {
  std::string kind;            ///< The name that `sim` uses, such as `hit` or `level:loaded`.
  std::string json;            ///< The whole event, as `sim` writes it.
  std::string text;            ///< The message of a `say`, a `log` or a failure.
  std::optional<Event> event;  ///< Set if this is an event of the world.
};

/// Manages levels, travel between them, packages and game code. A game plays one world at a time,
/// and the player keeps their inventory from level to level.
class Game {
 public:
  /// Creates a game with no levels. Call `start`, or `add_level` and then `travel`.
  explicit Game(const Engine& engine, GameOptions options = {});
  Game(Game&& other) noexcept;
  Game& operator=(Game&& other) noexcept;
  ~Game();

  /// Starts travelling to the first level of a package, which it mounts, or to any other world,
  /// which it registers as a level. The package's code runs once the player has arrived.
  Result<> start(const std::string& address);
  /// Enters a new world of a scene at once, as a level that is named by the scene's id. No package
  /// is mounted. Such games can run on different threads, as the worlds of a scene can.
  Result<> start(const Scene& scene);

  // Levels

  /// Registers a level. Fails if its id is empty or already taken.
  Result<> add_level(LevelDefinition level);
  /// Lists the ids of the registered levels.
  [[nodiscard]] std::vector<std::string> levels() const;
  /// Returns the id of the current level. It is empty until the first travel has finished.
  [[nodiscard]] const std::string& level() const;
  /// Returns the current world, or null until the first travel has finished. The pointer stays the
  /// same from level to level.
  [[nodiscard]] World* world() const;
  /// Starts loading a level, in which the player will start at the named `spawn` or else the
  /// default one. No steps run while it loads. If the load fails, the old level carries on.
  Result<> travel(std::string_view level, std::string_view spawn = "");
  /// Returns the load of the travel that is under way, or null if there is none.
  [[nodiscard]] Load* loading() const;
  /// Blocks until the travel that is under way has finished, and returns its error if it failed.
  /// Does nothing if there is no travel.
  Result<> finish_travel();

  // Time

  /// Advances like `World::advance`, and runs behaviours and scripts after each step. It also
  /// enters a level that has finished loading.
  Result<> advance(Seconds time);
  /// Does the same for a frame loop, like `World::advance_frame`.
  Result<> advance_frame(Seconds time);
  /// Returns the events of the last advance and of the commands that came before it. The span is
  /// valid until the next advance.
  [[nodiscard]] std::span<const GameEvent> events() const;

  // The player's side. `answer_request` reaches the HUD, input and sounds.

  /// Draws a frame as the player sees it, with the HUD or the menu over it.
  Result<Picture> render(const RenderOptions& options = {});
  /// Saves the level, the HUD and each script's `ctx.state` to a slot in the data folder.
  Result<> save(std::string_view slot);
  /// Opens the game that a slot holds, or the newest one if `slot` is empty. If that is in another
  /// level, it starts the travel there.
  Result<> load(std::string_view slot = "");
  /// Saves to the slot `autosave`, if the options turn that on and there has been play since the
  /// last time. A window calls it as it closes.
  Result<> autosave();
  /// Returns whether the player, or the game's code, has asked to quit.
  [[nodiscard]] bool has_quit() const;
  /// Returns whether developers' messages are to be shown. For a packed game, they are not, unless
  /// the options ask for `debug`.
  [[nodiscard]] bool is_debugging() const;

  // Packages and code

  /// Mounts a package from a folder, a `.ferret` or the URL of one, and registers its levels. The
  /// first package's levels get the ids `LEVEL`, and those of later ones `PACKAGE/LEVEL`.
  Result<PackageInfo> mount(const std::string& address);
  /// Mounts a `.ferret` that is in memory. `name` stands for it in messages.
  Result<PackageInfo> mount(std::span<const std::uint8_t> bytes, const std::string& name);
  /// Disposes of a package's code and unregisters its levels. Fails while the player is in one of
  /// those levels or travelling to one, and while running code depends on the package.
  Result<> unmount(std::string_view id);
  /// Lists the mounted packages.
  [[nodiscard]] std::vector<PackageInfo> packages() const;
  /// Runs the code of a package's dependencies and then its own, each only once. Fails until the
  /// first travel has finished.
  Result<> require(std::string_view id);
  /// Runs an ES module that exports `install`, as soon as there is a world. It returns an error
  /// only if the file cannot be read. A script that fails raises a `code:failed` event.
  Result<> run_script(const std::string& file);
  /// Registers a behaviour for the components of this name, in levels that are entered from now on.
  void add_behaviour(std::string name, BehaviourMaker make);

 private:
  friend class engine::Session;
  std::unique_ptr<engine::Session> session_;
};

}  // namespace diorama
