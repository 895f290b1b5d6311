#include <algorithm>
#include <numeric>
#include <ranges>

#include "core/memory.h"
#include "core/random.h"
#include "make/cells.h"
#include "make/check/check.h"
#include "make/sampling.h"

namespace diorama::make {
namespace {

constexpr vec3 cell(0.3F, 0.1F, 0.3F);

/// As `Splat::cover`, without unpacking the rest.
float cover_of(const assets::SplatCloud& cloud, uint32_t index) {
  const glm::uvec3 sizes = glm::uvec3(cloud.sizes[index]) >> glm::uvec3(0, 10, 20) & 1023U;
  const uint32_t widest = sizes.x + sizes.y + sizes.z - std::min({sizes.x, sizes.y, sizes.z});
  return 2 * pi / 255 * (cloud.colours[index] >> 24) *
         std::exp(2 * assets::size_floor + widest * assets::size_step);
}

/// A frame's splats in the world's frame, thinned, and a fair sample of them.
scan::Surfaces splats_in(const scene::Frame& frame, Workers& workers) {
  constexpr size_t in_sample = 150'000;
  std::vector<std::pair<const scene::SplatObject*, const assets::SplatChunk*>> chunks;
  scan::Surfaces all;
  for (const scene::SplatObject& object : frame.splats) {
    all.count += object.cloud->count;
    for (const assets::SplatChunk& chunk : object.cloud->chunks) {
      chunks.emplace_back(&object, &chunk);
    }
  }
  const auto placed = [](const scene::SplatObject& object, const assets::SplatChunk& chunk,
                         uint32_t index) {
    const assets::Splat own = assets::unpack_splat(*object.cloud, chunk, index);
    return assets::Splat{object.pose * (own.centre * object.scale), own.size * object.scale,
                         object.pose.rotation * own.rotation, own.colour, own.opacity};
  };
  size_t number = 0;
  for (const auto [object, chunk] : chunks) {
    for (uint32_t index = chunk->first; index < chunk->first + chunk->count; ++index) {
      if (Random{++number}.next() * all.count < in_sample) {
        all.some.push_back(placed(*object, *chunk, index));
      }
    }
  }
  const scan::Thinning thinning(all.some, all.count);
  const auto for_each_kept = [&](const auto& visit) {
    workers.for_each(chunks.size(), [&](size_t at) {
      const auto [object, chunk] = chunks[at];
      for (uint32_t index = chunk->first; index < chunk->first + chunk->count; ++index) {
        const float cover = cover_of(*object->cloud, index) * object->scale * object->scale;
        if (const float weight = thinning.weight(cover, all.count + index); weight > 0) {
          visit(at, index, weight);
        }
      }
    });
  };
  // They are counted first, so that each chunk can write its own straight to their places.
  std::vector<size_t> places(chunks.size() + 1);
  for_each_kept([&](size_t at, uint32_t, float) { ++places[at + 1]; });
  std::partial_sum(places.begin(), places.end(), places.begin());
  reserve_large(all.solid, places.back());
  all.solid.resize(places.back());
  for_each_kept([&](size_t at, uint32_t index, float weight) {
    assets::Splat& splat = all.solid[places[at]++];
    splat = placed(*chunks[at].first, *chunks[at].second, index);
    splat.opacity *= weight;
  });
  return all;
}

}  // namespace

Drawn::Drawn(const scene::Frame& frame, vec3 spawn, bool is_room, Workers& workers)
    : origin(spawn) {
  for (const scene::ModelObject& object : frame.models) {
    const TriangleMesh mesh = transformed(object.model->surface(object.chosen), object.matrix);
    for (const SurfacePoint& point :
         spread_over(mesh, std::min(3 * area_of(mesh) / (cell.x * cell.z), 2e6F) + 1)) {
      cells_.insert(cell_key(point.position, cell));
    }
  }
  scan::Surfaces splats = splats_in(frame, workers);
  if (splats.some.empty()) {
    return;
  }
  // Neighbours in the list are mostly in one cell.
  std::optional<uint64_t> last;
  for (const assets::Splat& splat : splats.solid) {
    if (const uint64_t key = cell_key(splat.centre, cell); std::exchange(last, key) != key) {
      cells_.insert(key);
    }
    for (int axis = 0; axis < 3; ++axis) {
      if (splat.size[axis] > cell.x) {
        const vec3 out = glm::mat3_cast(splat.rotation)[axis] * splat.size[axis];
        cells_.insert({cell_key(splat.centre + out, cell), cell_key(splat.centre - out, cell)});
      }
    }
  }
  splats = scan::without_floaters(std::move(splats), workers);
  // The search for floor starts from y = 0.
  for (assets::Splat& splat : splats.solid) {
    splat.centre -= origin;
  }
  std::vector<vec3> dense = scan::some_centres(splats.some, SIZE_MAX);
  for (vec3& point : dense) {
    point -= origin;
  }
  ground = scan::find_ground(volume.emplace(splats.solid, dense, is_room), true);
}

bool Drawn::is_near(vec3 point) const {
  return std::ranges::any_of(std::views::iota(0, 45), [&](int next) {
    return cells_.contains(cell_key(
        point + vec3(glm::ivec3(next % 3 - 1, next / 9 - 2, next / 3 % 3 - 1)) * cell, cell));
  });
}

}  // namespace diorama::make
