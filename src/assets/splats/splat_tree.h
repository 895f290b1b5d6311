#pragma once

#include "assets/splats/splat_set.h"

namespace diorama::assets {

/// Ever fewer splats that stand for a cloud from ever farther off. Each node is one chunk, merged
/// from its children, so a cut through the tree is a list of chunks like any other.
struct SplatTree {
  struct Node {
    Bounds centres;  ///< Of all that is under it, as is the next.
    float largest_size = 0;
    float error = 0;  ///< It looks right where a pixel is this wide. Never less than a child's.
    /// The cloud's own chunks, and after those the nodes.
    std::vector<uint32_t> children;
  };

  std::vector<Node> nodes;  ///< The root is last.
  SplatCloud merged;        ///< One chunk for each node.
};

/// Builds a tree a little at a time, so that it holds up no other work.
class TreeBuilder {
 public:
  /// Takes some milliseconds, and returns the tree after the last step. Without `in_parallel` it
  /// keeps to the calling thread.
  std::optional<SplatTree> step(const SplatCloud& cloud, Workers& workers, bool in_parallel);

 private:
  void plan_level(const SplatCloud& cloud);
  void merge(const SplatCloud& cloud, size_t index, Workers& workers);

  [[nodiscard]] const SplatChunk& chunk_of(const SplatCloud& cloud, uint32_t item) const;

  std::vector<SplatTree::Node> nodes_;
  std::vector<SplatCloud> parts_;
  size_t level_start_ = 0;
  size_t merged_ = 0;
};

}  // namespace diorama::assets
