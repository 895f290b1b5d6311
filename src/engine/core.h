#pragma once

#include <diorama/engine.h>

#include "engine/sound.h"
#include "engine/uploads.h"
#include "load/opening.h"

namespace diorama::engine {

/// All that an engine's loads and worlds share. They keep it alive; work on the workers does not.
struct Core {
  explicit Core(const EngineOptions& given);
  static Core& of(Engine& engine) { return *engine.core_; }

  static std::shared_ptr<Core> share(const Engine& engine) { return engine.core_; }

  [[nodiscard]] Result<io::Location> locate(const std::string& address,
                                            const load::Opening& opening = {}) const;
  void update_loads(Seconds budget);
  /// As `Engine::for_each`.
  Result<> for_each(size_t count, const std::function<Result<>(size_t)>& work);

  /// Reads the record at an address, unless a description is given. Any thread may call it.
  /// What is wrong goes to `problems` as well. The description is fitted to the options of a load,
  /// if there are any.
  Result<std::shared_ptr<load::Fetcher>> open(const std::string& address,
                                              std::optional<Description> description,
                                              const load::Opening& opening, Problems& problems,
                                              LoadOptions* options_of_load = nullptr);
  /// The model in a file, or the built-in figure for an empty name.
  Result<std::shared_ptr<const assets::Model>> character_model(const std::string& file);
  Result<load::AssetRef> read_model(const std::string& address, const load::Opening& opening = {});

  EngineOptions options;
  load::AssetCache cache;
  render::Renderer renderer;
  Uploads uploads;
  Sound sound;

  std::vector<Loading*> loads;
  std::vector<LiveWorld*> worlds;  ///< Those that came from loads.
  std::atomic<const LiveWorld*> drawn = nullptr;
  std::atomic<const LiveWorld*> heard = nullptr;
  std::atomic<ThingsForm> things_as = ThingsForm::record;

 private:
  std::mutex figure_mutex_;
  std::shared_ptr<const assets::Model> figure_;

  size_t turn_ = 0;
};

}  // namespace diorama::engine
