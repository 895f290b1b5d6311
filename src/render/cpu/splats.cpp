#include "render/cpu/splats.h"

#include <algorithm>
#include <numeric>

#include "render/cpu/survey.h"

namespace diorama::render::cpu {
namespace {

constexpr size_t slices_per_thread = 8;
/// A slab costs a visit to every open tile, so it holds this many splats for each.
constexpr size_t first_slab_per_tile = 250;
constexpr uint32_t not_projected = UINT32_MAX;

template <class T>
void grow(std::vector<T>& list, size_t size) {
  if (list.size() < size) {
    list.clear();
    list.resize(size + size / 8);
  }
}

/// Of a tile's eight rows or columns of blocks, `each` bits for those from `from` to `to`.
uint64_t bits_within(uint32_t tile, uint32_t from, uint32_t to, uint32_t each) {
  const uint32_t first = std::max(from, 8 * tile) - 8 * tile;
  const uint32_t end = std::min(to + 1 - 8 * tile, 8U);
  return ~uint64_t{0} >> (64 - each * (end - first)) << (each * first);
}

/// Calls `visit` with each tile in which the span has a block that is open.
inline void for_each_open(BlockSpan span, const uint64_t* open, uint32_t columns, auto visit) {
  constexpr uint64_t every_row = 0x0101010101010101;
  for (uint32_t row = span.top / 8U; row <= span.bottom / 8U; ++row) {
    for (uint32_t column = span.left / 8U; column <= span.right / 8U; ++column) {
      const uint64_t blocks = open[row * columns + column];
      if (blocks == ~uint64_t{0} ||
          (blocks & bits_within(row, span.top, span.bottom, 8) &
           bits_within(column, span.left, span.right, 1) * every_row) != 0) {
        visit(row * columns + column);
      }
    }
  }
}

uint32_t depth_bits(float depth) {
  return std::bit_cast<uint32_t>(std::max(0.0F, depth));
}

}  // namespace

void Splats::plan_slabs(bool in_slabs) {
  const auto nearest = [&](uint32_t chunk) {
    return depth_bits(visible_->reaches[chunk].box.min.z);
  };
  by_depth_.resize(visible_->chunks.size());
  std::ranges::iota(by_depth_, 0);
  slabs_ = {{}};
  size_t size = first_slab_per_tile * grid_.x * grid_.y;
  if (in_slabs && visible_->slots > 2 * size) {
    std::ranges::sort(by_depth_, {}, nearest);
    size_t left = visible_->slots;
    for (size_t at = 0, held = 0; left > size / 2; ++at) {
      if (held >= size) {
        slabs_.back() = {at, slabs_.back().near, nearest(by_depth_[at])};
        slabs_.push_back({0, nearest(by_depth_[at])});
        held = 0;
        size += size / 4;
      }
      held += visible_->chunks[by_depth_[at]].count;
      left -= visible_->chunks[by_depth_[at]].count;
    }
  }
  slabs_.back().end = by_depth_.size();
}

bool Splats::is_hidden(const ChunkReach& reach) const {
  const Rect pixels = reach.pixels(*view_);
  const glm::uvec2 low = pixels.min / block_side;
  const glm::uvec2 high = (pixels.max - 1U) / block_side;
  bool hidden = true;
  for_each_open(BlockSpan(low.x, low.y, high.x, high.y), open_.data(), grid_.x,
                [&](uint32_t) { hidden = false; });
  return hidden;
}

void Splats::for_each_pair(uint32_t chunk, const Slab& slab, auto visit) const {
  const uint32_t first = visible_->chunks[chunk].slot;
  const uint32_t end = first + shown_[chunk];
  const uint32_t columns = grid_.x;
  const uint64_t* open = open_.data();
  for (uint32_t slot = first; slot < end; ++slot) {
    const uint32_t depth = splats_[slot].depth;
    if (depth >= slab.near && depth < slab.far) {
      for_each_open(spans_[slot], open, columns,
                    [&](uint32_t tile) { visit(tile, uint64_t{depth} << 32 | slot); });
    }
  }
}

void Splats::bin(size_t number) {
  Stopwatch watch;
  const Slab slab = slabs_[number];
  std::erase_if(active_, [&](uint32_t chunk) {
    return depth_bits(visible_->reaches[chunk].box.max.z) < slab.near;
  });
  active_.append_range(
      std::span(by_depth_).first(slab.end).subspan(number == 0 ? 0 : slabs_[number - 1].end));
  // Neighbours in memory are neighbours on screen.
  std::ranges::sort(active_);
  slices_.resize(std::min(active_.size(), slices_per_thread * workers_.threads()));
  const auto chunks_of = [&](size_t slice) {
    return std::span(active_)
        .first(active_.size() * (slice + 1) / slices_.size())
        .subspan(active_.size() * slice / slices_.size());
  };
  workers_.for_each(slices_.size(), [&](size_t slice) {
    slices_[slice].assign(open_.size(), 0);
    for (const uint32_t index : chunks_of(slice)) {
      const VisibleChunk& chunk = visible_->chunks[index];
      if (shown_[index] == not_projected) {
        shown_[index] = number != 0 && is_hidden(visible_->reaches[index])
                            ? 0
                            : project_chunk(chunk, visible_->objects[chunk.object], *view_,
                                            *shading_, &splats_[chunk.slot], &spans_[chunk.slot]);
      }
      for_each_pair(index, slab,
                    [counts = slices_[slice].data()](uint32_t tile, uint64_t) { ++counts[tile]; });
    }
  });
  project_milliseconds_ += watch.lap();

  size_t pairs = 0;
  for (size_t tile = 0; tile < open_.size(); ++tile) {
    tile_starts_[tile] = pairs;
    for (std::vector<size_t>& next : slices_) {
      pairs += std::exchange(next[tile], pairs);
    }
  }
  tile_starts_.back() = pairs;
  grow(entries_, pairs);
  workers_.for_each(slices_.size(), [&](size_t slice) {
    for (const uint32_t index : chunks_of(slice)) {
      for_each_pair(index, slab,
                    [next = slices_[slice].data(), entries = entries_.data()](
                        uint32_t tile, uint64_t entry) { entries[next[tile]++] = entry; });
    }
  });
  bin_milliseconds_ += watch.lap();
}

void Splats::prepare(const VisibleSplats& visible, const View& view, const Shading& shading,
                     bool in_slabs) {
  visible_ = &visible;
  view_ = &view;
  shading_ = &shading;
  grid_ = view.padded() / tile_side;
  grow(splats_, visible.slots);
  grow(spans_, visible.slots);
  shown_.assign(visible.chunks.size(), not_projected);
  open_.assign(size_t{grid_.x} * grid_.y, ~uint64_t{0});
  tile_starts_.resize(open_.size() + 1);
  active_.clear();
  project_milliseconds_ = bin_milliseconds_ = 0;
  plan_slabs(in_slabs);
  bin(0);
}

std::span<uint64_t> Splats::list_of(size_t tile) {
  return std::span(entries_).first(tile_starts_[tile + 1]).subspan(tile_starts_[tile]);
}

glm::uvec2 Splats::corner_of(size_t tile) const {
  return glm::uvec2(tile % grid_.x, tile / grid_.x) * tile_side;
}

void Splats::blend(const Layers& layers, const uint32_t* planes, Stages& stages) {
  picture_.resize(view_->plane_size());
  const Canvas canvas{*view_, layers, *shading_, planes, splats_.data(), picture_.data()};
  std::vector<std::unique_ptr<OpenTile>> unfinished(open_.size());
  std::vector<size_t> lengths(open_.size());
  double blending = 0;
  for (size_t slab = 0; slab < slabs_.size(); ++slab) {
    if (slab != 0) {
      bin(slab);
    }
    Stopwatch watch;
    const bool last = slab + 1 == slabs_.size();
    workers_.for_each(open_.size(), [&](size_t tile) {
      if (open_[tile] != 0 && (last || !list_of(tile).empty())) {
        lengths[tile] += list_of(tile).size();
        open_[tile] = blend_tile(canvas, corner_of(tile), list_of(tile), last, unfinished[tile]);
      }
    });
    stages.stats.splat_tile_pairs += tile_starts_.back();
    blending += watch.lap();
  }
  stages.stats.splats_in_view = std::reduce(shown_.begin(), shown_.end(), size_t{0});
  stages.stats.longest_tile_list = std::ranges::max(lengths);
  stages.stats.stages.insert(stages.stats.stages.end(), {{"project", project_milliseconds_},
                                                         {"bin", bin_milliseconds_},
                                                         {"sort and blend", blending}});
}

void Splats::survey(Images& images) {
  workers_.for_each(open_.size(), [&](size_t tile) {
    survey_tile(*visible_, *view_, splats_.data(), corner_of(tile), list_of(tile), images);
  });
}

}  // namespace diorama::render::cpu
