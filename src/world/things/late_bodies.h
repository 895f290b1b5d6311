#pragma once

#include "load/streaming/streaming.h"
#include "world/things/things.h"

namespace diorama::world {

class Bodies;

/// In a streaming world a thing gets its body just before anything could touch it.
class LateBodies {
 public:
  LateBodies(load::TaskQueue& tasks, Bodies& bodies);

  /// Whether its shape comes from the scene's cache.
  [[nodiscard]] bool is_late(Index thing) const {
    return std::cmp_less(thing, things_.loaded()) &&
           things_.scene.has_late_body(things_.record(thing));
  }
  /// Whether it has no body because nothing has come near it.
  [[nodiscard]] bool is_waiting(Index thing) const {
    return unreached_ != 0 && !entries_[thing].reached && is_late(thing);
  }
  void make_solid(Index first);
  void make_solid_near(vec3 point, float reach);
  /// Gives its body to the first thing that a ray could hit and that has none. False if none is.
  bool make_first_solid(vec3 from, vec3 direction, float length);
  /// Before each step: makes solid what a character could touch in it. The player is `no_index`.
  void clear_way_of(Index character, const Bounds& box, vec3 velocity);
  /// The same for the moving things.
  void clear_ways();

 private:
  struct Entry {
    bool reached = true;
    bool asked = false;  ///< A worker is making its shape.
    Sphere cleared;      ///< All in here has been reached.
  };

  void clear_way(Sphere& cleared, const Bounds& mover, vec3 velocity);

  load::TaskQueue& tasks_;
  Bodies& bodies_;
  Things& things_;
  size_t unreached_;
  std::vector<Entry> entries_;
  Sphere cleared_for_walker_;
};

}  // namespace diorama::world
