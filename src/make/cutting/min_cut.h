#pragma once

#include <cstdint>
#include <vector>

namespace diorama::make::cutting {

/// Parts a graph's nodes in two at the least cost, by Dinic's algorithm for the greatest flow.
class MinCut {
 public:
  explicit MinCut(size_t nodes);

  /// What it costs to part two nodes.
  void join(uint32_t one, uint32_t other, float cost);
  /// What it costs to leave a node out. Below 0, it is what it costs to take it.
  void favour(uint32_t node, float cost);
  /// Whether each node is taken.
  std::vector<bool> solve();

 private:
  struct Edge {
    uint32_t to;
    int next;  ///< The next edge from the same node. An edge's reverse is its neighbour in the
               ///< list.
    float room;
  };

  bool mark_levels();
  void saturate();

  uint32_t source_;
  uint32_t sink_;
  std::vector<Edge> edges_;
  std::vector<int> first_;
  std::vector<int> levels_;
};

}  // namespace diorama::make::cutting
