#pragma once

#include <unistd.h>

#include <atomic>
#include <mutex>

#include "python/binding.h"

namespace diorama::python {

/// An engine, which the scenes of a process share.
struct Host {
  /// Throws in a process that was forked from the engine's, where its threads do not exist.
  void check_process() const;

  Engine engine;
  std::mutex loading;  ///< Only one thread at a time may load.
  pid_t process = getpid();
};

/// A world, with the game that plays it. Python's threads take turns at it.
class Played {
 public:
  Played(std::shared_ptr<Host> owner, const LoadOptions& options);
  ~Played();
  Played(const Played&) = delete;
  Played& operator=(const Played&) = delete;

  /// Returns `work(game)`. The caller must not hold the GIL.
  auto with(const auto& work) {
    host->check_process();
    const std::scoped_lock turn(mutex_);
    const auto engine = turn_at_engine();
    return work(*game_);
  }
  /// The same for several at once, of one engine. `work` gets a view of each one's world.
  static void with_all(const std::vector<Played*>& all,
                       const std::function<void(std::span<const WorldView>)>& work);
  std::string request(const std::string& json);

  std::shared_ptr<Host> host;
  /// Set once it may load a level or a package, after which it also takes turns at the engine.
  std::atomic<bool> loads = false;

 private:
  bool is_interrupted();
  [[nodiscard]] std::unique_lock<std::mutex> turn_at_engine() const {
    return loads ? std::unique_lock(host->loading) : std::unique_lock<std::mutex>();
  }

  std::mutex mutex_;
  std::optional<std::chrono::steady_clock::time_point> next_look_;  ///< Set during a request.
  std::unique_ptr<Game> game_;
};

/// The arrays that receive the pictures of `count` views. Any may be left out.
class Pictures {
 public:
  Pictures(const RenderOptions& view, size_t count, const Output<uint8_t>& rgb,
           const Output<float>& depth, const Output<int32_t>& ids);

  /// Draws each world into its place. Those of one engine are drawn together.
  void draw(const std::vector<Played*>& worlds) const;

 private:
  void write(const Images& images, size_t index) const;

  RenderOptions view_;
  size_t pixels_;
  uint8_t* rgb_;
  float* depth_;
  int32_t* ids_;
};

}  // namespace diorama::python
