#include "assets/splats/splat_tree.h"

#include <algorithm>
#include <ranges>

#include "assets/splat_files/spz.h"

namespace diorama::assets {
namespace {

/// The first level has a third of the points, and each after it half: near steps show less.
constexpr uint32_t first_ratio = 3;
constexpr uint32_t later_ratio = 2;
constexpr size_t nodes_per_step = 32;

}  // namespace

const SplatChunk& TreeBuilder::chunk_of(const SplatCloud& cloud, uint32_t item) const {
  return item < cloud.chunks.size() ? cloud.chunks[item]
                                    : parts_[item - cloud.chunks.size()].chunks.front();
}

/// Halves the last level across its longest side until each part merges to one chunk.
void TreeBuilder::plan_level(const SplatCloud& cloud) {
  const size_t leaves = cloud.chunks.size();
  const size_t most = size_t{chunk_capacity} * (nodes_.empty() ? first_ratio : later_ratio);
  std::vector<uint32_t> items(
      std::from_range,
      std::views::iota(nodes_.empty() ? 0 : leaves + level_start_, leaves + nodes_.size()));
  level_start_ = nodes_.size();
  for (std::vector<std::span<uint32_t>> open{items}; !open.empty();) {
    const std::span<uint32_t> part = open.back();
    open.pop_back();
    Bounds box;
    size_t points = 0;
    for (const uint32_t item : part) {
      box.add(chunk_of(cloud, item).centres.centre());
      points += chunk_of(cloud, item).count;
    }
    if (points <= most) {
      nodes_.push_back({.children = {part.begin(), part.end()}});
      continue;
    }
    const vec3 side = box.size();
    const int axis = longest_axis(side);
    const size_t half = part.size() / 2;
    std::ranges::nth_element(part, part.begin() + half, {}, [&](uint32_t item) {
      return chunk_of(cloud, item).centres.centre()[axis];
    });
    open.insert(open.end(), {part.subspan(half), part.first(half)});
  }
  parts_.resize(nodes_.size());
}

void TreeBuilder::merge(const SplatCloud& cloud, size_t index, Workers& workers) {
  SplatTree::Node& node = nodes_[index];
  SplatSet set;
  for (const uint32_t child : node.children) {
    const SplatChunk& chunk = chunk_of(cloud, child);
    const SplatTree::Node own{chunk.centres, chunk.largest_size};
    const SplatTree::Node& below =
        child < cloud.chunks.size() ? own : nodes_[child - cloud.chunks.size()];
    unpack_chunk(child < cloud.chunks.size() ? cloud : parts_[child - cloud.chunks.size()], chunk,
                 set);
    node.centres.add(below.centres);
    node.largest_size = std::max(node.largest_size, below.largest_size);
    node.error = std::max(node.error, below.error);
  }
  const size_t ratio = level_start_ == 0 ? first_ratio : later_ratio;
  set = merged_for_screen(set, divide_up(set.splats.size(), ratio), node.error);
  parts_[index] = make_cloud(set.splats, options_for(set), workers);
  node.largest_size = std::max(node.largest_size, parts_[index].chunks.front().largest_size);
}

std::optional<SplatTree> TreeBuilder::step(const SplatCloud& cloud, Workers& workers,
                                           bool in_parallel) {
  if (merged_ == nodes_.size()) {
    plan_level(cloud);
  }
  const size_t count = std::min(nodes_.size() - merged_, in_parallel ? SIZE_MAX : nodes_per_step);
  const size_t shares = in_parallel ? count : 1;
  workers.for_each(shares, [&](size_t share) {
    for (size_t node = share; node < count; node += shares) {
      merge(cloud, merged_ + node, workers);
    }
  });
  merged_ += count;
  if (merged_ != level_start_ + 1 || merged_ != nodes_.size()) {
    return std::nullopt;
  }
  return SplatTree{std::move(nodes_), joined(std::exchange(parts_, {}))};
}

}  // namespace diorama::assets
