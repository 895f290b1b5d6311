#include "assets/splats/splat_cloud.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <ranges>

namespace diorama::assets {
namespace {

/// One pass sorts into at most 2^12 cells, whose counters stay in the first-level cache.
constexpr int most_cell_bits = 12;

/// A run of the splat order.
struct Run {
  uint32_t first = 0;
  uint32_t count = 0;
};

/// Numbers the cells of a box so that each bit of the number, from the top, halves its longest
/// side.
class CellGrid {
 public:
  CellGrid(const Bounds& box, int bits) : origin_(box.min) {
    vec3 side = box.size();
    std::array<std::vector<int>, 3> places;
    for (int bit = bits - 1; bit >= 0; --bit) {
      const int axis = longest_axis(side);
      places[axis].insert(places[axis].begin(), bit);
      side[axis] /= 2;
    }
    for (int axis = 0; axis < 3; ++axis) {
      spread_[axis].resize(size_t{1} << places[axis].size());
      for (size_t cell = 1; cell < spread_[axis].size(); ++cell) {
        spread_[axis][cell] =
            spread_[axis][cell & (cell - 1)] | 1 << places[axis][std::countr_zero(cell)];
      }
      per_unit_[axis] = 0.9999F / std::max(side[axis], 1e-20F);
    }
  }

  uint16_t cell_of(vec3 point) const {
    const glm::ivec3 cell((point - origin_) * per_unit_);
    return spread_[0][cell.x] | spread_[1][cell.y] | spread_[2][cell.z];
  }

 private:
  vec3 origin_;
  vec3 per_unit_{0};
  std::array<std::vector<uint16_t>, 3> spread_;
};

Bounds bounds_of(std::span<const vec3> centres, std::span<const uint32_t> members) {
  // Not in the result itself, which might overlap the centres and so would stay in memory.
  vec3 low(infinity);
  vec3 high(-infinity);
  for (const uint32_t member : members) {
    low = glm::min(low, centres[member]);
    high = glm::max(high, centres[member]);
  }
  return {low, high};
}

/// Reorders a run into parts that each fit a chunk or lie in one cell of a grid over it.
std::vector<Run> split(std::span<const vec3> centres, std::span<uint32_t> order, Run run) {
  const std::span<uint32_t> members = order.subspan(run.first, run.count);
  const int bits = std::min(most_cell_bits, 2 + std::bit_width(run.count / chunk_capacity));
  const CellGrid grid(bounds_of(centres, members), bits);
  const uint32_t cells = 1U << bits;
  std::vector<uint16_t> cell_of(run.count);
  std::vector<uint32_t> before(cells + 1);
  for (uint32_t index = 0; index < run.count; ++index) {
    cell_of[index] = grid.cell_of(centres[members[index]]);
    ++before[cell_of[index] + 1];
  }
  if (before[cell_of[0] + 1] == run.count) {
    // All at one spot: no grid can part them.
    return {{run.first, run.count / 2}, {run.first + run.count / 2, run.count - run.count / 2}};
  }
  std::partial_sum(before.begin(), before.end(), before.begin());

  std::vector<Run> parts;
  std::vector<uint16_t> leader(cells);
  for (uint32_t cell = 0, span = 0; cell < cells; cell += span) {
    span = cell == 0 ? cells : 1U << std::countr_zero(cell);
    while (span > 1 && before[cell + span] - before[cell] > chunk_capacity) {
      span /= 2;
    }
    std::fill_n(leader.begin() + cell, span, cell);
    if (before[cell + span] > before[cell]) {
      parts.push_back({run.first + before[cell], before[cell + span] - before[cell]});
    }
  }
  // The whole list is still in the file's order, and a copy of it would be a load's peak of memory.
  const bool is_whole = run.count == order.size();
  const std::vector<uint32_t> unsorted(members.begin(), is_whole ? members.begin() : members.end());
  for (uint32_t index = 0; index < run.count; ++index) {
    members[before[leader[cell_of[index]]]++] = is_whole ? index : unsorted[index];
  }
  return parts;
}

std::vector<Run> split_to_chunks(std::span<const vec3> centres, std::span<uint32_t> order,
                                 Run run) {
  std::vector<Run> chunks;
  for (std::vector<Run> open{run}; !open.empty();) {
    const Run next = open.back();
    open.pop_back();
    if (next.count <= chunk_capacity) {
      chunks.push_back(next);
    } else {
      open.append_range(split(centres, order, next) | std::views::reverse);
    }
  }
  return chunks;
}

SplatChunk pack_chunk(SplatCloud& cloud, std::span<const vec3> centres,
                      std::span<const uint32_t> from, uint32_t first) {
  SplatChunk chunk{.centres = bounds_of(centres, from),
                   .first = first,
                   .count = static_cast<uint32_t>(from.size())};
  // A power of two, so that centres on a file's fixed-point grid stay exactly where they are.
  const vec3 side = chunk.centres.size();
  int exponent = 0;
  std::frexp(std::max({side.x, side.y, side.z, 1e-20F}) / 65535, &exponent);
  chunk.step = std::ldexp(1.0F, exponent);
  const float per_unit = 1 / chunk.step;
  uint32_t largest = 0;
  for (uint32_t index = 0; index < chunk.count; ++index) {
    const glm::ivec3 offset((centres[from[index]] - chunk.centres.min) * per_unit + 0.5F);
    cloud.offsets[0][first + index] = offset.x;
    cloud.offsets[1][first + index] = offset.y;
    cloud.offsets[2][first + index] = offset.z;
    const uint32_t size = cloud.sizes[first + index];
    largest = std::max({largest, size & 1023, size >> 10 & 1023, size >> 20 & 1023});
  }
  chunk.largest_size = std::exp(size_floor + largest * size_step);
  return chunk;
}

void make_room(SplatCloud& cloud) {
  const size_t padded = size_t{cloud.count} + splat_padding;
  for (auto& axis : cloud.offsets) {
    axis.resize(padded);
  }
  cloud.colours.resize(padded);
  cloud.sizes.resize(padded);
  cloud.rotations.resize(padded);
  cloud.harmonics.resize(size_t{cloud.count} * cloud.harmonic_terms * 3 + splat_padding);
}

}  // namespace

size_t SplatCloud::bytes() const {
  return size_t{count} * 18 + harmonics.size() + chunks.size() * sizeof(SplatChunk);
}

vec3 SplatCloud::centre(const SplatChunk& chunk, uint32_t index) const {
  return chunk.centres.min +
         chunk.step * vec3(offsets[0][index], offsets[1][index], offsets[2][index]);
}

void arrange_splats(SplatCloud& cloud, std::span<const vec3> centres, const FillSplats& fill,
                    Workers& workers) {
  cloud.count = centres.size();
  std::vector<uint32_t> order;
  std::vector<Run> regions{{0, cloud.count}};
  // Touching new memory takes about as long as the first split, and neither can be shared out.
  workers.for_each(2, [&](size_t job) {
    if (job == 1) {
      make_room(cloud);
      return;
    }
    order.resize(centres.size());
    std::ranges::iota(order, 0);
    if (centres.size() > chunk_capacity) {
      regions = split(centres, order, regions[0]);
    }
  });

  std::vector<std::vector<SplatChunk>> chunks(regions.size());
  workers.for_each(regions.size(), [&](size_t region) {
    for (const Run run : split_to_chunks(centres, order, regions[region])) {
      const auto from = std::span(order).subspan(run.first, run.count);
      fill(run.first, from);
      chunks[region].push_back(pack_chunk(cloud, centres, from, run.first));
    }
  });
  for (const SplatChunk& chunk : chunks | std::views::join) {
    cloud.chunks.push_back(chunk);
    cloud.bounds.add(chunk.centres);
  }
}

SplatCloud joined(std::vector<SplatCloud> parts) {
  SplatCloud all{.antialiased = parts.front().antialiased, .blur = parts.front().blur};
  for (const SplatCloud& part : parts) {
    all.count += part.count;
    all.harmonic_terms = std::max(all.harmonic_terms, part.harmonic_terms);
  }
  make_room(all);
  std::ranges::fill(all.harmonics, 128);
  uint32_t first = 0;
  for (SplatCloud& given : parts) {
    const SplatCloud part = std::move(given);
    const auto copy = [&](const auto& from, auto& to, size_t plane) {
      std::copy_n(&from[plane * part.count], part.count, &to[plane * all.count + first]);
    };
    copy(part.colours, all.colours, 0);
    copy(part.sizes, all.sizes, 0);
    copy(part.rotations, all.rotations, 0);
    for (size_t axis = 0; axis < 3; ++axis) {
      copy(part.offsets[axis], all.offsets[axis], 0);
    }
    for (size_t plane = 0; plane < size_t{3} * part.harmonic_terms; ++plane) {
      copy(part.harmonics, all.harmonics, plane);
    }
    for (SplatChunk chunk : part.chunks) {
      chunk.first += first;
      all.chunks.push_back(chunk);
      all.bounds.add(chunk.centres);
    }
    first += part.count;
  }
  return all;
}

}  // namespace diorama::assets
