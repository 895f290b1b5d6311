#pragma once

#include <diorama/status.h>

#include <set>

#include "load/streaming/store.h"

namespace diorama::load {

/// Where a world is seen from.
struct Vantage {
  vec3 eye{0};
  float focal = 0;  ///< Pixels that a thing one metre wide covers at one metre.
  vec3 velocity{0};
};

/// Loads a streaming world's models and sounds by how much they matter from a viewpoint, and frees
/// the least needed when memory runs short. Each frame: `begin`, a `want` for each use, `settle`.
class Streamer {
 public:
  Streamer(const StreamingOptions& given, Store& store);

  void begin(std::span<const Vantage> viewpoints);
  /// Returns whether something of this size, there, is large enough to be drawn.
  bool want_drawn(Index asset, vec3 centre, float radius, bool keep);
  void want_heard(Index asset, vec3 position, float reach = 60);
  /// Starts the loads that are missing, the largest on screen first, and makes room.
  void settle();
  /// Frees the least needed until the budget is kept, or only what is needed is left.
  void make_room();
  /// Starts all the models that are wanted at `least` detail or more, and returns them.
  std::vector<Index> request_all(Detail least);
  /// Also waits for them.
  Result<> wait(Detail least, Deadline deadline);
  /// For the stress switch: frees all that can be freed.
  void drop_all();

  [[nodiscard]] bool busy() const;
  [[nodiscard]] StreamingStatus status() const;
  /// From 0 to 1 while an asset that has just come fades in.
  [[nodiscard]] float opacity(Index asset) const;

  StreamingOptions options;
  std::set<Index> scenery;  ///< Kept, however small the things that share them.

 private:
  struct Need {
    bool managed = false;
    bool keep = false;
    bool sound = false;
    float pixels = 0;
    Clock::time_point last_wanted;
  };

  Need& need_of(Index asset);
  Detail wanted(Index asset) const;
  bool missing(Index asset) const;
  size_t bytes_of(Index asset) const;

  Store& store_;
  std::vector<Vantage> viewpoints_;
  Clock::time_point now_;
  std::vector<Need> needs_;
  std::vector<Index> managed_;
};

}  // namespace diorama::load
