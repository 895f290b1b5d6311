#pragma once

#include "core/workers.h"
#include "render/draw_list.h"

namespace diorama::render::cpu {

/// Applies morphs, skins and terrain's blending of levels to the vertices of draws.
class Poser {
 public:
  /// Before each frame.
  void clear() { posed_.clear(); }
  /// Sets each draw's `posed`, which lasts until `clear`.
  void pose(const DrawList& list, std::span<Draw> draws, Workers& workers);

 private:
  std::map<std::tuple<const void*, const void*, uint32_t>, std::vector<assets::Vertex>> posed_;
};

/// What triangles are drawn onto.
struct Target {
  /// From the world, less `origin`, to pixels times depth, and depth. Without perspective, to
  /// pixels and nearness.
  mat4 matrix{1};
  vec3 origin{0};
  glm::uvec2 size{0};
  bool perspective = true;  ///< Without it, both sides of everything are drawn.

  static Target of(const View& view);
  [[nodiscard]] glm::uvec2 tiles() const { return (size + tile_side - 1U) / tile_side; }
};

/// A line is two of these, as is a point.
struct Triangle {
  std::array<vec3, 3> corners;  ///< As the target's matrix gives them.
  std::array<uint32_t, 3> vertices;
  const Draw* draw;
  glm::u16vec4 pixels;  ///< The first column and row that it may touch, and the last.
};

/// The triangles of some draws, culled and listed by tile, in the order of the draws.
class Triangles {
 public:
  void bin(std::span<const Draw> draws, const Target& target, Workers& workers);

  [[nodiscard]] bool any_in(size_t tile) const {
    return std::ranges::any_of(
        used(), [&](const Slice& slice) { return slice.starts[tile] != slice.starts[tile + 1]; });
  }
  void for_each_in(size_t tile, const auto& visit) const {
    for (const Slice& slice : used()) {
      for (uint32_t at = slice.starts[tile]; at < slice.starts[tile + 1]; ++at) {
        visit(slice.triangles[slice.listed[at]]);
      }
    }
  }

  /// What one thread has found, on cache lines of its own.
  struct alignas(64) Slice {
    std::vector<Triangle> triangles;
    std::vector<std::pair<uint32_t, uint32_t>> pairs;  ///< A tile and a triangle.
    std::vector<uint32_t> starts;                      ///< Of each tile in `listed`.
    std::vector<uint32_t> listed;
  };

 private:
  [[nodiscard]] std::span<const Slice> used() const { return std::span(slices_).first(used_); }

  std::vector<Slice> slices_;
  size_t used_ = 0;
};

/// For each corner, a plane over the pixels that is positive on its side of the opposite edge, and
/// 1 / `scale` at the corner, over its depth. After Olano and Greer's "Triangle Scan Conversion
/// using 2D Homogeneous Coordinates", which needs no clipping.
struct Edges {
  /// A product of two floats is exact in a double, so the triangles on both sides of an edge get
  /// the same plane, and no sample falls between them.
  Edges(const Triangle& triangle, bool perspective) {
    std::array<glm::dvec3, 3> at;
    for (size_t corner = 0; corner < 3; ++corner) {
      at[corner] = {vec2(triangle.corners[corner]), perspective ? triangle.corners[corner].z : 1};
    }
    planes = {glm::cross(at[1], at[2]), glm::cross(at[2], at[0]), glm::cross(at[0], at[1])};
    const double volume = glm::dot(planes[0], at[0]);
    clockwise = volume > 0;
    planes *= clockwise ? 1 : -1;
    scale = 1 / std::abs(volume);
  }

  glm::dmat3 planes{};
  double scale = 0;
  bool clockwise = false;
};

}  // namespace diorama::render::cpu
