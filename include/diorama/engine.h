#pragma once

#include <diorama/world.h>

namespace diorama {

namespace engine {
struct Core;
class Loading;
class Session;
}  // namespace engine

enum class SoundOutput : std::uint8_t {
  none,
  speakers,   ///< Silent, and no error, where there is no sound card.
  recording,  ///< Mixed step by step, for `Engine::write_recording`.
};

struct EngineOptions {
  /// For loading, physics and CPU splats, the caller's among them. 0 is one for each core.
  unsigned threads = 0;
  /// Leaves the graphics adapter shut until a picture needs it. Otherwise it opens at once, and
  /// loads upload in the background.
  bool headless = false;
  SplatBackEnd splats = SplatBackEnd::automatic;  ///< For pictures that do not choose.
  SoundOutput sound = SoundOutput::none;
  LoadLimits limits;
  WebOptions web;
};

enum class LoadState : std::uint8_t { loading, ready, failed, cancelled };

/// A world on its way. `Engine::update_loads` carries it on. Destroying it cancels it.
class Load {
 public:
  Load(Load&& other) noexcept;
  Load& operator=(Load&& other) noexcept;
  ~Load();

  [[nodiscard]] LoadState state() const;
  [[nodiscard]] bool done() const { return state() != LoadState::loading; }
  /// What it is waiting for: `record`, `place`, `collision`, `thing` and so on, then `playable`.
  [[nodiscard]] const std::string& stage() const;
  /// From 0 to 1. It never falls.
  [[nodiscard]] float progress() const;
  /// Why it failed, or that it was cancelled.
  [[nodiscard]] std::optional<Error> error() const;
  /// The picture that the world was made from, once it is in, for a loading screen.
  [[nodiscard]] std::shared_ptr<const Picture> picture() const;

  /// Returns at once. Work under way stops at its next chance, and its memory then comes back.
  void cancel();
  /// Carries the load on at full speed for about this long, or until it is done.
  void wait_for(Seconds time);
  /// Waits until it is done. It gives the world once.
  Result<World> take();

 private:
  friend class Engine;
  friend class engine::Session;
  explicit Load(std::shared_ptr<engine::Loading> loading);

  std::shared_ptr<engine::Loading> loading_;
};

/// What loads, worlds and asset handles hold now.
struct MemoryStatus {
  std::size_t source_bytes = 0;
  std::size_t decoded_bytes = 0;
  std::size_t staging_bytes = 0;
  std::size_t ready_bytes = 0;
  std::size_t gpu_assets = 0;  ///< Models, clouds and panoramas that have a copy on the GPU.
};

/// Threads, the renderer, the mixer and the assets that its worlds share. One thread at a time may
/// use an engine and all that comes from it. Engines are independent of each other.
class Engine {
 public:
  static Result<Engine> create(const EngineOptions& options = {});

  /// `address` is a world's folder or record, a bare splat or model file, or the URL of one.
  [[nodiscard]] Load load_async(const std::string& address, LoadOptions options = {});
  /// A world that a program describes. Its files are in the folder, or at the URL, `address`.
  [[nodiscard]] Load load_async(Description description, const std::string& address,
                                LoadOptions options = {});
  /// Starts a load and waits for it.
  Result<World> load(const std::string& address, LoadOptions options = {});

  /// Once a frame: takes in what has been loaded, for every load and world, within the budget.
  void update_loads(Seconds budget = std::chrono::milliseconds(2));
  /// Blocks until the workers have nothing left, so that what was freed has really gone.
  void wait_for_workers();
  [[nodiscard]] MemoryStatus memory() const;

  // A world that is taken while no world is selected becomes the selected one.
  /// The world that a `Window` shows and plays.
  Result<> select_for_drawing(const World& world);
  /// The world that is heard as it advances.
  Result<> select_for_sound(const World& world);
  [[nodiscard]] bool is_drawn(const World& world) const;
  [[nodiscard]] bool is_heard(const World& world) const;

  /// Starts a sound at the next advance of the world that is heard. Stereo sounds have no position.
  Result<> play_sound(const AssetHandle& sound, Vec3 position, float volume = 1);
  /// All that was heard so far, as a 48 kHz stereo WAV file.
  Result<> write_recording(const std::string& file) const;

  /// The graphics adapter's name. Opens it if it is shut.
  Result<std::string> adapter();

 private:
  friend class Window;
  friend struct engine::Core;
  explicit Engine(std::shared_ptr<engine::Core> core);

  std::shared_ptr<engine::Core> core_;
};

}  // namespace diorama
