#include "render/cpu/splats.h"

#include <algorithm>
#include <numeric>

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

uint32_t depth_bits(float depth) {
  return std::bit_cast<uint32_t>(std::max(0.0F, depth));
}

}  // namespace

void Splats::plan_slabs() {
  const auto nearest = [&](uint32_t chunk) {
    return depth_bits(visible_->reaches[chunk].box.min.z);
  };
  by_depth_.resize(visible_->chunks.size());
  std::ranges::iota(by_depth_, 0);
  slabs_ = {{}};
  size_t size = first_slab_per_tile * grid_.x * grid_.y;
  if (visible_->slots > 2 * size) {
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
  return !open_blocks().any_in(BlockSpan(low.x, low.y, high.x, high.y));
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
  slices_.resize(slices_per_thread * workers_.threads());
  const size_t slices = std::min(active_.size(), slices_.size());
  const auto chunks_of = [&](size_t slice) {
    return std::span(active_)
        .first(active_.size() * (slice + 1) / slices)
        .subspan(active_.size() * slice / slices);
  };
  workers_.for_each(slices, [&](size_t slice) {
    slices_[slice].clear(open_.size());
    for (const uint32_t index : chunks_of(slice)) {
      const VisibleChunk& chunk = visible_->chunks[index];
      if (shown_[index] == not_projected) {
        shown_[index] = number != 0 && is_hidden(visible_->reaches[index])
                            ? 0
                            : project_chunk(chunk, visible_->objects[chunk.object], *view_,
                                            *shading_, &splats_[chunk.slot], &spans_[chunk.slot],
                                            wants_slopes_ ? &slopes_[chunk.slot] : nullptr);
      }
      slices_[slice].add(splats_.data(), spans_.data(), chunk.slot, chunk.slot + shown_[index],
                         {slab.near, slab.far}, open_blocks());
    }
  });
  project_milliseconds_ += watch.lap();

  size_t pairs = 0;
  for (size_t tile = 0; tile < open_.size(); ++tile) {
    tile_starts_[tile] = pairs;
    for (Pairs& slice : std::span(slices_).first(slices)) {
      pairs = slice.place(tile, pairs);
    }
  }
  tile_starts_.back() = pairs;
  grow(entries_, pairs);
  workers_.for_each(slices, [&](size_t slice) { slices_[slice].write(entries_.data()); });
  bin_milliseconds_ += watch.lap();
}

void Splats::prepare(const Canvas& canvas) {
  const VisibleSplats& visible = *(visible_ = &canvas.visible);
  view_ = &canvas.view;
  shading_ = &canvas.shading;
  grid_ = view_->padded() / tile_side;
  grow(splats_, visible.slots);
  grow(spans_, visible.slots);
  wants_slopes_ = !canvas.survey.depth.empty();
  grow(slopes_, wants_slopes_ ? visible.slots : 0);
  shown_.assign(visible.chunks.size(), not_projected);
  open_.assign(size_t{grid_.x} * grid_.y, ~uint64_t{0});
  tile_starts_.resize(open_.size() + 1);
  active_.clear();
  project_milliseconds_ = bin_milliseconds_ = 0;
  plan_slabs();
}

std::span<uint64_t> Splats::list_of(size_t tile) {
  return std::span(entries_).first(tile_starts_[tile + 1]).subspan(tile_starts_[tile]);
}

glm::uvec2 Splats::corner_of(size_t tile) const {
  return glm::uvec2(tile % grid_.x, tile / grid_.x) * tile_side;
}

void Splats::draw(Canvas canvas, Stages& stages) {
  prepare(canvas);
  canvas.splats = splats_.data();
  canvas.slopes = slopes_.data();
  std::vector<std::unique_ptr<OpenTile>> unfinished(open_.size());
  std::vector<size_t> lengths(open_.size());
  double blending = 0;
  for (size_t slab = 0; slab < slabs_.size(); ++slab) {
    bin(slab);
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

}  // namespace diorama::render::cpu
