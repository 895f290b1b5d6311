#pragma once

#include <map>
#include <mutex>

#include "assets/models/simplify.h"
#include "assets/splats/splat_tree.h"
#include "render/density.h"

namespace diorama::render {

/// What is derived from assets for drawing: made when it is first asked for, and kept for as long
/// as its asset lives. Without `wait` a worker makes it, and it is null until then. Any thread may
/// use it.
class Details {
 public:
  explicit Details(Workers& workers) : workers_(workers) {}

  std::shared_ptr<const assets::SplatTree> tree(
      const std::shared_ptr<const assets::SplatCloud>& cloud, bool wait);
  std::shared_ptr<const assets::ModelLevels> levels(
      const std::shared_ptr<const assets::Model>& model, bool wait);
  /// Triangles that cast about the shadow that a cloud would.
  std::shared_ptr<const assets::Model> caster(
      const std::shared_ptr<const assets::SplatCloud>& cloud, bool wait);
  /// It is made at once, and fills itself in as it is asked.
  std::shared_ptr<const Density> density(const std::shared_ptr<const assets::SplatCloud>& cloud,
                                         float cell);
  /// Forgets what belongs to assets that have gone.
  void sweep();

 private:
  using Made = std::shared_ptr<const void>;
  /// Takes the asset, and whether it may use every thread. Null if it is to be called again.
  using Step = std::function<Made(const void*, bool)>;
  enum class Kind : uint8_t { detail, caster, density };
  struct Job;

  Made get(const Made& asset, Kind kind, bool wait, const Step& step, float variant = 0);
  static void carry_on(Workers& workers, std::weak_ptr<Job> weak);

  Workers& workers_;
  std::mutex mutex_;
  std::map<std::tuple<const void*, Kind, float>, std::shared_ptr<Job>> jobs_;
};

}  // namespace diorama::render
