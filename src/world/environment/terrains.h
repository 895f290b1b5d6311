#pragma once

#include <map>

#include "assets/images/relief.h"
#include "world/things/bodies.h"

namespace diorama::world {

/// One terrain of a running world: its heights and regions, as they have been changed.
class LiveTerrain {
 public:
  LiveTerrain(const Terrain& record, const load::Store& store, Bodies& bodies);

  [[nodiscard]] const Terrain& record() const { return record_; }
  [[nodiscard]] const assets::Relief& relief() const { return own_ ? *own_ : *shared_; }
  /// From the terrain's own frame to the world's.
  [[nodiscard]] mat4 matrix() const;
  /// A point of the world in the terrain's frame; nothing if a scale of zero has flattened it.
  [[nodiscard]] std::optional<vec3> local(vec3 point) const;
  /// The ground under or over a point. Nothing beyond the edges.
  [[nodiscard]] std::optional<vec3> ground_at(vec3 point) const;
  /// Empty for none.
  [[nodiscard]] std::string_view region_at(vec3 point) const;
  /// Metres to the nearest of a region's ground, level; infinity if that is more than `within`.
  [[nodiscard]] float distance_to(std::string_view region, vec3 point, float within) const;

  /// Pixel, then height from 0 to 1. The collision follows.
  void set_heights(const std::map<size_t, float>& heights);
  /// Gives the ground within `radius` of a point to a region, or takes it from it.
  Result<> paint(std::string_view region, vec3 point, float radius, bool on);

  /// What has been changed, by pixel.
  struct Changes {
    std::map<size_t, float> heights;
    std::map<size_t, float> regions;  ///< The pixels of each map follow those of the last.
  };
  [[nodiscard]] const Changes& changes() const { return changes_; }
  [[nodiscard]] bool fit(const Changes& changes) const;
  void restore(const Changes& changes);

  uint64_t edits = 0;  ///< How often its heights have been changed.
  /// The last of those in each square of `load::terrain_square` cells, by its first x and z.
  std::map<std::pair<int, int>, uint64_t> edited_at;

 private:
  struct Labels {
    glm::ivec2 size;
    size_t first;
    std::vector<uint8_t> pixels;  ///< 0 for no region, and otherwise one more than its index.
  };

  void read_labels();
  [[nodiscard]] std::pair<size_t, uint8_t> find(std::string_view region) const;
  /// Calls `visit` with each pixel of a map within `reach` of a point, and its distance.
  void for_each_near(const Labels& map, vec3 point, float reach, bool coarse,
                     const std::function<void(size_t, float)>& visit) const;

  const Terrain& record_;
  const load::Store& store_;
  Bodies& bodies_;
  Things& things_;
  std::shared_ptr<const assets::Relief> shared_;
  std::unique_ptr<assets::Relief> own_;
  std::vector<Labels> labels_;
  Changes changes_;
};

}  // namespace diorama::world
