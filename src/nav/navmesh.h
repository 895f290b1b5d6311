#pragma once

#include <set>

#include "core/workers.h"
#include "nav/tile_cache.h"

namespace diorama::nav {

/// Asked by any thread, before each tile is built.
using GivesUp = std::function<bool()>;

/// How far off the mesh, level, a point still counts as reached.
inline float slack_of(const NavigationRules& rules) {
  return rules.agent_radius + 0.25F;
}

/// The tiles for one size of body in one world, each built when it is first wanted, so that a world
/// may be of any size. An answer depends on the question alone, and never on which tiles happen to
/// be built. One thread at a time may use it.
class Navmesh {
 public:
  /// The rules are all set.
  Navmesh(NavigationRules rules, std::optional<TileSet> baked, TileCache& cache, Workers& workers);

  /// `changed` holds what differs from the last geometry, and `unbaked` what differs from the one
  /// that was baked. Nothing is walkable outside `extent`.
  void set_geometry(Geometry geometry, Bounds extent, std::span<const Bounds> changed,
                    std::span<const Bounds> unbaked = {});
  /// Has workers build the tiles within `reach` of a point.
  void prepare(vec3 point, float reach);
  Result<Way> find(vec3 from, vec3 to, const Hindrances& hindrances, const GivesUp& gives_up);
  /// The tiles within 12 m of the line between two points.
  Result<Pathfinder> between(vec3 from, vec3 to, const GivesUp& gives_up);
  /// The tiles that can be walked to from a point. Of a very wide floor, those within 36 m.
  Result<Pathfinder> round(vec3 point, const GivesUp& gives_up);
  /// The polygons' edges within `reach`. Without `wait`, of the tiles that are built so far.
  Result<std::vector<vec3>> edges(vec3 point, float reach, bool wait);
  Result<Bytes> bake();

 private:
  [[nodiscard]] bool exists(TileKey key) const;
  /// Those within `reach` of a line, in order; more than `most_tiles` if there are too many.
  [[nodiscard]] std::vector<TileKey> along(vec3 from, vec3 to, float reach) const;
  /// Null for one that is baked.
  std::shared_ptr<SharedTile> tile(TileKey key);
  [[nodiscard]] std::function<Result<Bytes>()> builder_of(TileKey key) const;
  Result<TileSet> gather(std::span<const TileKey> keys, const GivesUp& gives_up = {});
  Result<std::shared_ptr<const JoinedTiles>> join(std::vector<TileKey> keys,
                                                  const GivesUp& gives_up = {});
  /// Whether all that can be walked to from a point lies well inside the tiles that are joined.
  [[nodiscard]] bool is_enclosed(const JoinedTiles& joined, vec3 point) const;

  std::shared_ptr<const NavigationRules> rules_;
  std::shared_ptr<const Geometry> geometry_;
  Bounds extent_;
  std::optional<TileSet> baked_;
  Grid grid_;
  TileCache& cache_;
  Workers& workers_;
  uint64_t rules_hash_;
  std::set<TileKey> outdated_;  ///< Of the baked ones.
  std::map<TileKey, std::shared_ptr<SharedTile>> tiles_;
};

}  // namespace diorama::nav
