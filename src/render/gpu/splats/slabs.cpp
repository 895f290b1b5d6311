#include "render/gpu/splats/slabs.h"

#include <algorithm>

namespace diorama::render {
namespace {

/// Each slab costs as many dispatches as a whole small frame, so a view of fewer splats has one.
constexpr size_t fewest_for_slabs = 600'000;
/// The shares of the chunks that start in front of the end of each slab but the last.
constexpr std::array slab_ends{0.125, 0.375};

/// The depths at which the slabs end.
std::vector<float> ends_for(const VisibleSplats& visible) {
  std::vector<float> ends;
  if (visible.slots >= fewest_for_slabs) {
    std::vector<float> starts(visible.reaches.size());
    std::ranges::transform(visible.reaches, starts.begin(),
                           [](const ChunkReach& reach) { return reach.box.min.z; });
    for (const double share : slab_ends) {
      const auto end = starts.begin() + static_cast<ptrdiff_t>(share * starts.size());
      std::ranges::nth_element(starts, end);
      if (*end > (ends.empty() ? 0 : ends.back())) {
        ends.push_back(*end);
      }
    }
  }
  ends.push_back(std::numeric_limits<float>::max());
  return ends;
}

void add_chunks(const Shot& shot, uint32_t first_object, const Rect& part, const Slab& slab,
                std::vector<GpuChunk>& chunks) {
  const bool is_whole = part.max - part.min == glm::uvec2(shot.view.width, shot.view.height);
  for (const auto& [chunk, reach] : std::views::zip(shot.visible.chunks, shot.visible.reaches)) {
    if (reach.box.min.z >= slab.far || reach.box.max.z < slab.near) {
      continue;
    }
    // Nothing is hidden in the first slab.
    const Rect pixels = is_whole && slab.near == 0 ? part : reach.pixels(shot.view);
    if (pixels.overlaps(part)) {
      chunks.push_back({chunk.origin, chunk.step, chunk.first,
                        chunk.count | (first_object + chunk.object) << 9, pixels.min,
                        pixels.max - 1U});
    }
  }
}

}  // namespace

std::array<Portion, 2> Portion::halves() const {
  std::array both{*this, *this};
  if (views > 1) {
    both[0].views = views / 2;
    both[1].views -= views / 2;
    both[1].first_view += views / 2;
  } else {
    const int axis = int{bins().y >= bins().x};
    both[0].part.max[axis] = both[1].part.min[axis] = part.min[axis] + bins()[axis] / 2 * bin_side;
  }
  return both;
}

Slabs::Slabs(std::span<const Shot> shots, const Portion& given) : portion(given) {
  const auto fullest =
      std::ranges::max_element(shots.subspan(given.first_view, given.views), {},
                               [](const Shot& shot) { return shot.visible.slots; });
  for (const float far : ends_for(fullest->visible)) {
    Slab slab{slabs.empty() ? 0 : slabs.back().far, far, static_cast<uint32_t>(chunks.size())};
    uint32_t first_object = 0;
    for (size_t view = 0; view < given.first_view + given.views; ++view) {
      if (view >= given.first_view) {
        add_chunks(shots[view], first_object, given.part, slab, chunks);
      }
      first_object += shots[view].visible.objects.size();
    }
    slab.chunks = chunks.size() - slab.first_chunk;
    slabs.push_back(slab);
  }
}

size_t Slabs::most_slots() const {
  return std::ranges::max(slabs | std::views::transform(&Slab::slots));
}

}  // namespace diorama::render
