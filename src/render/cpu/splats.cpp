#include "render/cpu/splats.h"

#include <algorithm>
#include <utility>

#include "render/cpu/blend.h"

namespace diorama::render::cpu {
namespace {

constexpr size_t slices_per_thread = 8;

void for_each_tile(TileSpan span, uint32_t columns, auto visit) {
  for (uint32_t row = span.top; row <= span.bottom; ++row) {
    for (uint32_t column = span.left; column <= span.right; ++column) {
      visit(row * columns + column);
    }
  }
}

template <class T>
void grow(std::vector<T>& list, size_t size) {
  if (list.size() < size) {
    list.clear();
    list.resize(size + size / 8);
  }
}

}  // namespace

void Splats::prepare(const VisibleSplats& visible, const View& view, Stages& stages) {
  const glm::uvec2 grid = view.padded() / tile_side;
  const size_t tiles = size_t{grid.x} * grid.y;
  grow(splats_, visible.slots);
  grow(spans_, visible.slots);
  slices_.resize(std::min(visible.chunks.size(), slices_per_thread * workers_.threads()));
  workers_.for_each(slices_.size(), [&](size_t index) {
    const size_t first = visible.chunks.size() * index / slices_.size();
    const size_t end = visible.chunks.size() * (index + 1) / slices_.size();
    Slice& slice = slices_[index];
    slice.first_slot = visible.chunks[first].slot;
    slice.next.assign(tiles, 0);
    uint32_t slot = slice.first_slot;
    for (const VisibleChunk& chunk : std::span(visible.chunks).subspan(first, end - first)) {
      const uint32_t shown =
          project_chunk(chunk, visible.objects[chunk.object], view, &splats_[slot], &spans_[slot]);
      for (const TileSpan span : std::span(spans_).subspan(slot, shown)) {
        for_each_tile(span, grid.x, [&](uint32_t tile) { ++slice.next[tile]; });
      }
      slot += shown;
    }
    slice.shown = slot - slice.first_slot;
  });
  stages.end("project");

  tile_starts_.resize(tiles + 1);
  size_t pairs = 0;
  for (size_t tile = 0; tile < tiles; ++tile) {
    tile_starts_[tile] = pairs;
    for (Slice& slice : slices_) {
      pairs += std::exchange(slice.next[tile], pairs);
    }
  }
  tile_starts_.back() = pairs;
  grow(entries_, pairs);
  workers_.for_each(slices_.size(), [&](size_t index) { bin(slices_[index], grid.x); });
  for (const Slice& slice : slices_) {
    stages.stats.splats_in_view += slice.shown;
  }
  stages.stats.splat_tile_pairs = pairs;
  stages.end("bin");
}

void Splats::bin(Slice& slice, uint32_t columns) {
  for (uint32_t slot = slice.first_slot; slot < slice.first_slot + slice.shown; ++slot) {
    const uint64_t entry = uint64_t{splats_[slot].depth} << 32 | slot;
    for_each_tile(spans_[slot], columns,
                  [&](uint32_t tile) { entries_[slice.next[tile]++] = entry; });
  }
}

void Splats::blend(const View& view, const Layers& layers, const uint32_t* planes, Stages& stages) {
  picture_.resize(view.plane_size());
  const Canvas canvas{view, layers, planes, splats_.data(), picture_.data()};
  const size_t columns = view.padded().x / tile_side;
  workers_.for_each(tile_starts_.size() - 1, [&](size_t tile) {
    const size_t start = tile_starts_[tile];
    blend_tile(canvas, glm::uvec2(tile % columns, tile / columns) * tile_side,
               std::span(entries_).subspan(start, tile_starts_[tile + 1] - start));
  });
  stages.end("sort and blend");
}

}  // namespace diorama::render::cpu
