#pragma once

#include "render/gpu/shot.h"

namespace diorama::render {

inline constexpr uint32_t bin_side = 64;

/// `Chunk` in splat.wgsl.
struct GpuChunk {
  vec3 origin;
  float step;
  uint32_t first;
  uint32_t count_object;
  glm::u16vec2 top_left;
  glm::u16vec2 bottom_right;
};

/// The splats from one depth up to another. A chunk that reaches into several slabs is in each.
struct Slab {
  float near = 0;
  float far = 0;
  uint32_t first_chunk = 0;
  uint32_t chunks = 0;

  [[nodiscard]] size_t slots() const { return size_t{chunks} * assets::chunk_capacity; }
};

/// What one set of dispatches draws: some whole views, or a part of one.
struct Portion {
  /// The part starts at the corner of a bin.
  [[nodiscard]] glm::uvec2 bins() const { return (part.max - part.min + bin_side - 1U) / bin_side; }
  [[nodiscard]] uint32_t bin_count() const { return views * bins().x * bins().y; }
  /// It has two bins at least.
  [[nodiscard]] std::array<Portion, 2> halves() const;

  uint32_t first_view = 0;
  uint32_t views = 0;
  Rect part;
};

/// A portion's chunks, in slabs from front to back. What lies behind the pixels that one slab has
/// finished is left out of the next.
struct Slabs {
  /// Objects are numbered through all the shots.
  Slabs(std::span<const Shot> shots, const Portion& given);

  [[nodiscard]] size_t most_slots() const;

  Portion portion;
  std::vector<Slab> slabs;
  std::vector<GpuChunk> chunks;
};

}  // namespace diorama::render
