#pragma once

#include <diorama/engine.h>
#include <diorama/packages.h>

namespace diorama {

/// What one thing does, beside what is built in. It lives as long as its level.
/// An error stops it, and becomes a `code:failed` event.
class Behaviour {
 public:
  virtual ~Behaviour() = default;

  virtual Result<> use(World& /*world*/) { return {}; }
  /// After each step of 1/60 s.
  virtual Result<> step(World& /*world*/) { return {}; }
  /// For each event of the world, whichever thing it is about.
  virtual Result<> on(World& /*world*/, const Event& /*event*/) { return {}; }
};

/// `params` is JSON.
using BehaviourMaker = std::function<Result<std::unique_ptr<Behaviour>>(World& world, ThingId thing,
                                                                        std::string_view params)>;

struct LevelDefinition {
  std::string id;
  std::string address;                     ///< Of a world of any format,
  std::optional<Description> description;  ///< or of the files of this one.
  /// Runs before the player is in. What it adds goes with the level, and an error ends the travel.
  std::function<Result<>(World&)> build;
};

struct ScriptLimits {
  std::size_t memory = std::size_t{64} << 20;  ///< Bytes, for each script.
  Seconds step{0.1};                           ///< Of CPU time, at each call.
  Seconds install{2};
  /// The CPU time that the engine may spend on a call's slow requests, such as a first path, which
  /// builds the navmesh. One that starts within this time may take ten times as long. Later ones
  /// count against the script's own time.
  Seconds waiting{1};
};

struct GameOptions {
  LoadOptions load;  ///< For every level. When it is `patient`, a travel takes no steps' time.
  /// The folder or URL that the game comes from. Packages from elsewhere need a signature to run
  /// their code. Empty: the folder that holds what `start` is given.
  std::string origin;
  /// Gives the address of a dependency that is not mounted. If it is unset, that is the address in
  /// the origin's `catalog.json`, or else `ID.ferret` or `ID` in the origin.
  std::function<std::string(std::string_view id)> catalog;
  ScriptLimits scripts;
  /// Is asked before each step. If it returns true, the advance ends there with an error.
  std::function<bool()> interrupted;
};

/// Something that happened, in a world or between worlds.
struct GameEvent {
  std::string kind;            ///< As `sim` names it, such as `hit` or `level:loaded`.
  std::string json;            ///< The whole event, as `sim` writes it.
  std::string text;            ///< What to tell a person, for `say`, `log` and the failures.
  std::optional<Event> event;  ///< For an event of the world.
};

/// Levels, the travel between them, packages and game code. It has one world at a time.
/// The player's inventory goes along from level to level.
class Game {
 public:
  explicit Game(const Engine& engine, GameOptions options = {});
  Game(Game&& other) noexcept;
  Game& operator=(Game&& other) noexcept;
  ~Game();

  /// Mounts a package, or registers any other world, and travels to it. Once the player is in, the
  /// package's code runs.
  Result<> start(const std::string& address);

  // Levels

  Result<> add_level(LevelDefinition level);
  [[nodiscard]] std::vector<std::string> levels() const;
  /// Empty until the first travel has ended.
  [[nodiscard]] const std::string& level() const;
  /// Null until the first travel has ended. After that, it is the same object in every level.
  [[nodiscard]] World* world() const;
  /// Starts loading a level. Time stands still until it is in, and if it fails the old one goes on.
  Result<> travel(std::string_view level, std::string_view spawn = "");
  /// Null unless a travel is under way.
  [[nodiscard]] Load* loading() const;
  /// Waits for the travel that is under way, if one is.
  Result<> finish_travel();

  // Time

  /// As the world's own, with behaviours and scripts run after each step.
  Result<> advance(Seconds time);
  Result<> advance_frame(Seconds time);
  /// Of the last advance, and of the commands before it. Valid until the next.
  [[nodiscard]] std::span<const GameEvent> events() const;

  // Packages and code

  /// A folder, a `.ferret` or the URL of one. The first package's levels are registered as
  /// `LEVEL`, and later ones' as `PACKAGE/LEVEL`.
  Result<PackageInfo> mount(const std::string& address);
  /// `name` is for messages.
  Result<PackageInfo> mount(std::span<const std::uint8_t> bytes, const std::string& name);
  /// Disposes of its code and forgets its levels. It refuses while the player is in one of them, or
  /// while running code depends on it.
  Result<> unmount(std::string_view id);
  [[nodiscard]] std::vector<PackageInfo> packages() const;
  /// Runs a package's code once, after that of its dependencies.
  Result<> require(std::string_view id);
  /// Runs an ES module that exports `install`, once there is a world. Only a file that cannot be
  /// read is an error: a script that fails is a `code:failed` event.
  Result<> run_script(const std::string& file);
  /// For the levels that are loaded from now on.
  void add_behaviour(std::string name, BehaviourMaker make);

 private:
  friend class engine::Session;
  std::unique_ptr<engine::Session> session_;
};

}  // namespace diorama
