#pragma once

#include <deque>
#include <set>

#include "world/environment/terrains.h"
#include "world/sounds.h"

namespace diorama::world {

/// What a saved state holds of the clock and the triggers.
struct ZonesState {
  double hours = 0;
  float speed = 1;                           ///< Times the cycle's own.
  std::set<std::pair<Index, Index>> inside;  ///< A zone, and a thing or `no_index` for the player.
  std::set<Index> spent;                     ///< Zones whose trigger was for once.
  std::string environment;                   ///< The id of one in place of the world's own.
  std::set<Index> plain_cameras;  ///< Those that zones leave alone; `no_index` is the player's.
};

/// The time of day and the zones: how the world looks and sounds at a point, and who has come in.
class Zones {
 public:
  Zones(const Description& description, Bodies& bodies, const std::deque<LiveTerrain>& terrains,
        Sounds& sounds);

  /// 1 inside the zone, falling to 0 across its fade.
  [[nodiscard]] float weight(const Zone& zone, vec3 point) const;

  /// The same for the strongest of a thing's zones.
  [[nodiscard]] Result<float> weight(Index thing, vec3 point) const;
  Result<> set_environment(const std::string& id);
  /// Whether zones change what a camera sees. `no_index` is the player's.
  Result<> set_looks(Index camera, bool on);

  struct Look {
    Environment environment;
    std::optional<SkyBody> body;  ///< Under a clock.
    Index second_panorama = no_index;
    float second_share = 0;
    Effects effects;
  };
  /// Nothing for a world that has no environment. `camera` may be null, for the player's.
  [[nodiscard]] std::optional<Look> look_at(vec3 eye, const Viewpoint* camera) const;
  /// How much of each soundscape is heard, into `weights`. Returns the mix.
  AudioMix sound_at(vec3 ear, std::vector<float>& weights) const;

  /// Moves the clock on, and runs the triggers.
  void step(vec3 player, std::span<const Index> characters);

  ZonesState state;

 private:
  /// Metres outside the shape; infinity if that is beyond `within`.
  [[nodiscard]] float distance(const Zone& zone, vec3 point, float within) const;
  /// Of the zones that a point is at least half inside, the last that has one.
  [[nodiscard]] Index strongest(Index Zone::* member, vec3 point, Index otherwise) const;
  void test(Index zone, Index visitor, std::optional<vec3> point, bool acts = true);
  void act(const Zone& zone, const TriggerAction& action);

  const Ambience& ambience_;
  Bodies& bodies_;
  Things& things_;
  const std::deque<LiveTerrain>& terrains_;
  Sounds& sounds_;
  std::map<std::string, std::vector<Index>, std::less<>> tagged_;
};

}  // namespace diorama::world
