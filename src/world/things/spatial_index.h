#pragma once

#include <diorama/description.h>

#include <functional>
#include <unordered_map>

#include "core/math.h"

namespace diorama::world {

/// Finds the things near a point. Moving a thing only marks it, so a step pays nothing for this.
class SpatialIndex {
 public:
  explicit SpatialIndex(std::function<Bounds(Index)> box_of) : box_of_(std::move(box_of)) {}

  void resize(size_t count);

  /// Allocates nothing.
  void moved(Index thing);
  /// Those whose box is within `radius` of `point`, the nearest first.
  std::vector<Index> near(vec3 point, float radius);

 private:
  struct Entry {
    Bounds box;
    uint64_t cell = 0;
    bool filed = false;
    bool marked = false;
  };

  void refile();

  std::function<Bounds(Index)> box_of_;
  std::vector<Entry> entries_;
  std::vector<Index> marked_;
  std::unordered_map<uint64_t, std::vector<Index>> cells_;
};

}  // namespace diorama::world
