#pragma once

#include <diorama/engine.h>

#include "engine/sound.h"
#include "engine/uploads.h"
#include "formats/formats.h"

namespace diorama::engine {

struct Opening {
  std::string root;
  formats::ReadOptions read;
  io::CancelFlag cancelled = std::make_shared<std::atomic<bool>>();
  Keys keys;
  std::optional<io::Location> location;  ///< In a package that is open, in place of the address.
};

/// All that an engine's loads and worlds share. They keep it alive; work on the workers does not.
struct Core {
  explicit Core(const EngineOptions& given);
  static Core& of(Engine& engine) { return *engine.core_; }

  static std::shared_ptr<Core> share(const Engine& engine) { return engine.core_; }

  [[nodiscard]] Result<io::Location> locate(const std::string& address,
                                            const Opening& opening = {}) const;
  void update_loads(Seconds budget);

  /// Reads the record at an address, unless a description is given. Any thread may call it.
  /// What is wrong goes to `problems` as well.
  Result<std::shared_ptr<load::Fetcher>> open(const std::string& address,
                                              std::optional<Description> description,
                                              const Opening& opening, Problems& problems);
  /// The character in a file, or the built-in figure for an empty name.
  Result<world::Rider> rider(const std::string& character);

  EngineOptions options;
  load::AssetCache cache;
  render::Renderer renderer;
  Uploads uploads;
  Sound sound;

  std::vector<Loading*> loads;
  std::vector<LiveWorld*> worlds;
  const LiveWorld* drawn = nullptr;
  const LiveWorld* heard = nullptr;
  ThingsForm things_as = ThingsForm::record;

 private:
  std::shared_ptr<const assets::Model> figure_;
  size_t turn_ = 0;
};

}  // namespace diorama::engine
