#pragma once

#include <diorama/scene.h>
#include <diorama/world.h>

namespace diorama {

namespace editing {
class Workspace;
}
namespace engine {
struct Core;
class Loading;
class Session;
}  // namespace engine

/// Says where an engine's sound goes.
enum class SoundOutput : std::uint8_t {
  none,
  speakers,   ///< The sound card. If there is none, the engine is silent, with no error.
  recording,  ///< Memory, mixed step by step, for `Engine::write_recording`.
};

/// Holds the options of `Engine::create`.
struct EngineOptions {
  /// The number of threads for loading, physics and CPU splats, counting the caller's. 0 means one
  /// for each core.
  unsigned threads = 0;
  /// If true, the graphics adapter is not opened until a picture needs it. If false, it opens at
  /// once, and loads upload to it in the background.
  bool headless = false;
  /// The back end for pictures whose `RenderOptions::splats` is `automatic`.
  SplatBackEnd splats = SplatBackEnd::automatic;
  SoundOutput sound = SoundOutput::none;
  LoadLimits limits;
  WebOptions web;
};

/// Says whether a `Load` is still running, or how it ended.
enum class LoadState : std::uint8_t { loading, ready, failed, cancelled };

/// A world that is loading in the background. Call `Engine::update_loads` each frame to make
/// progress, then `take` the world. Destroying a load cancels it.
class Load {
 public:
  Load(Load&& other) noexcept;
  Load& operator=(Load&& other) noexcept;
  ~Load();

  /// Returns whether the load is running, ready, failed or cancelled.
  [[nodiscard]] LoadState state() const;
  /// Returns true once the load is ready, has failed or was cancelled.
  [[nodiscard]] bool done() const { return state() != LoadState::loading; }
  /// Names what the load is waiting for: `record`, `place`, `collision`, `thing` and so on, and
  /// finally `playable`.
  [[nodiscard]] const std::string& stage() const;
  /// Returns the progress, from 0 to 1. It never decreases.
  [[nodiscard]] float progress() const;
  /// Returns the error of a load that failed or was cancelled, and otherwise nothing.
  [[nodiscard]] std::optional<Error> error() const;
  /// Returns the picture that the world was made from, for a loading screen. It is null until that
  /// picture has loaded, and if the world has none.
  [[nodiscard]] std::shared_ptr<const Picture> picture() const;

  /// Cancels the load and returns at once. Workers stop at their next chance and then free its
  /// memory.
  void cancel();
  /// Blocks and runs the load at full speed, for about `time` or until it is done.
  void wait_for(Seconds time);
  /// Blocks until the load is done, and returns the world or the load's error. A second call fails.
  Result<World> take();

 private:
  friend class Engine;
  friend class editing::Workspace;
  friend class engine::Session;
  explicit Load(std::shared_ptr<engine::Loading> loading);

  std::shared_ptr<engine::Loading> loading_;
};

/// Reports the memory that an engine's loads, worlds and asset handles hold. See `LoadLimits`.
struct MemoryStatus {
  std::size_t source_bytes = 0;   ///< Files that are read and not yet decoded.
  std::size_t decoded_bytes = 0;  ///< Data that is decoded and not yet handed to a world.
  std::size_t staging_bytes = 0;  ///< Data on its way to the GPU.
  std::size_t ready_bytes = 0;    ///< Data that worlds and asset handles hold.
  std::size_t gpu_assets = 0;     ///< How many models, clouds and panoramas have a GPU copy.
};

/// Names one of the pictures of `Engine::render_views`.
struct WorldView {
  World* world = nullptr;
  std::optional<Camera> camera;  ///< If it is set, it takes the place of `RenderOptions::camera`.
  std::string who;  ///< If it is not empty, it takes the place of `RenderOptions::who`.
};

/// Owns the worker threads, the renderer, the sound mixer and the assets that its worlds share.
/// Only one thread at a time may use an engine and the objects that come from it, apart from scenes
/// and the worlds that they make. Separate engines are independent of each other.
class Engine {
 public:
  /// Creates an engine. Without a GPU, it draws on the CPU.
  static Result<Engine> create(const EngineOptions& options = {});

  /// Starts loading a world in the background. `address` is the path or URL of a world's folder or
  /// record, or of a bare splat or model file. Errors are reported by the `Load`.
  [[nodiscard]] Load load_async(const std::string& address, LoadOptions options = {});
  /// Starts loading a world from a description that the program has built. `address` is the folder
  /// or URL that holds the files that it names.
  [[nodiscard]] Load load_async(Description description, const std::string& address,
                                LoadOptions options = {});
  /// Loads a world, and blocks until it is playable or the load fails.
  Result<World> load(const std::string& address, LoadOptions options = {});
  /// Loads a scene, from which any number of worlds can be made, and blocks until all of it is in.
  Result<Scene> load_scene(const std::string& address, LoadOptions options = {});

  /// Takes in the workers' finished results for every load and world, within the time `budget`.
  /// Call it once a frame, and keep calling it after a world is playable.
  void update_loads(Seconds budget = std::chrono::milliseconds(2));
  /// Blocks until the workers are idle, so that memory freed in the background has been released.
  void wait_for_workers();
  /// Calls `work` with each index below `count` on the engine's threads, the caller's among them,
  /// and returns when all the calls have. Use it to step and draw many worlds of a scene at once.
  /// If calls fail, it returns the error of the lowest index. Any thread may call it.
  Result<> for_each(std::size_t count, const std::function<Result<>(std::size_t)>& work) const;
  /// Draws many views of one size, and returns for each what `World::render_images` would. They
  /// may be of one world or of several. A GPU draws them together and reads them back once, and the
  /// CPU shares them among its threads. No other thread may use those worlds meanwhile.
  Result<std::vector<Images>> render_views(std::span<const WorldView> views,
                                           const RenderOptions& options = {}) const;
  /// Reports how much memory the engine's loads, worlds and asset handles hold now.
  [[nodiscard]] MemoryStatus memory() const;

  // While no world is selected, the next one to be taken from a load is selected automatically.
  /// Selects the world that a `Window` shows and plays. Fails unless it is playing in this engine.
  Result<> select_for_drawing(const World& world);
  /// Selects the world that is heard as it advances. Fails unless it is playing in this engine.
  Result<> select_for_sound(const World& world);
  /// Returns whether this world is the one selected for drawing.
  [[nodiscard]] bool is_drawn(const World& world) const;
  /// Returns whether this world is the one selected for sound.
  [[nodiscard]] bool is_heard(const World& world) const;

  /// Plays a sound once, from the next step of the world that is heard. `volume` is from 0 to 1. A
  /// stereo sound ignores `position`.
  Result<> play_sound(const AssetHandle& sound, Vec3 position, float volume = 1);
  /// Writes all that has been heard so far as a 48 kHz stereo WAV file. Fails unless the engine's
  /// sound output is `SoundOutput::recording`.
  Result<> write_recording(const std::string& file) const;

  /// Returns the name of the graphics adapter that draws, and opens it first if necessary. With the
  /// CPU back end, the name is `CPU`.
  Result<std::string> adapter();

 private:
  friend class Window;
  friend struct engine::Core;
  explicit Engine(std::shared_ptr<engine::Core> core);

  std::shared_ptr<engine::Core> core_;
};

}  // namespace diorama
