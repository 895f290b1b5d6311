#pragma once

#include "render/cpu/surfaces.h"
#include "render/cpu/tile.h"

namespace diorama::render::cpu {

inline constexpr uint32_t tile_groups = tile_pixels / lanes;

/// Where a pixel's four samples lie, as on a GPU.
inline constexpr std::array<vec2, 4> sample_places{
    {{0.375F, 0.125F}, {0.875F, 0.375F}, {0.125F, 0.625F}, {0.625F, 0.875F}}};

/// Which face is nearest at each sample of one tile: a visibility buffer.
template <size_t Samples>
class Raster {
 public:
  using Nearness = std::array<std::array<Floats, Samples>, tile_groups>;
  static constexpr int32_t no_face = -1;

  /// Nothing is seen. Without `behind`, what is drawn next is hidden by nothing.
  void clear(glm::uvec2 tile_corner, const Nearness* behind = nullptr) {
    corner = tile_corner;
    faces.clear();
    touched = {};
    farthest_ = {};
    behind_ = behind;
  }

  /// With `limit`, only what is farther than that is drawn. `bias` pushes a face back by that many
  /// pixels' worth of its slope.
  void draw(const Triangle& triangle, bool perspective, const Nearness* limit = nullptr,
            float bias = 0) {
    const glm::ivec4 pixels =
        glm::clamp(glm::ivec4(triangle.pixels) - glm::ivec4(corner, corner), 0, int{tile_side} - 1);
    if (perspective && is_hidden(triangle, pixels)) {
      return;
    }
    const Edges edges(triangle, perspective);
    const DrawState& state = triangle.draw->state;
    const bool front =
        state.topology != assets::Topology::triangles || edges.clockwise == state.mirrored;
    if (!(edges.scale < 1e300) || (perspective && !front && !state.double_sided)) {
      return;
    }
    glm::dmat3 planes = edges.planes;
    glm::dvec3 depth(0);
    for (int at = 0; at < 3; ++at) {
      planes[at].z += planes[at].x * corner.x + planes[at].y * corner.y;
      depth += planes[at] * (perspective ? edges.scale : edges.scale * triangle.corners[at].z);
    }
    depth.z -= bias * std::max(std::abs(depth.x), std::abs(depth.y));
    const auto add_face = [&]() -> Face& {
      Face& face = faces.emplace_back();
      face.triangle = &triangle;
      face.weights = planes * edges.scale;
      face.front = front;
      return face;
    };
    const auto number = static_cast<int32_t>(faces.size());
    Face* cutting = state.cuts ? &add_face() : nullptr;
    const bool shows =
        fill({planes[0], planes[1], planes[2], depth}, pixels, number, cutting, limit);
    if (shows && cutting == nullptr) {
      add_face();
    } else if (!shows && cutting != nullptr) {
      faces.pop_back();
    }
  }

  [[nodiscard]] bool is_touched(uint32_t group) const { return touched[group]; }

  glm::uvec2 corner{0};
  std::vector<Face> faces;
  std::array<bool, tile_groups> touched{};  ///< The other groups hold nothing of use.
  Nearness nearness;                        ///< One over depth; 0 for nothing.
  std::array<std::array<Ints, Samples>, tile_groups> seen;

 private:
  using Planes = std::array<vec3, 4>;  ///< The three edges, and nearness.

  static vec2 place_of(size_t sample) { return Samples == 1 ? vec2(0.5F) : sample_places[sample]; }

  static uint64_t columns_of(glm::ivec4 pixels) {
    return (2U << pixels.z / 4) - (1U << pixels.x / 4);
  }

  /// Whether its nearest corner lies behind all that is within `pixels`.
  HWY_INLINE bool is_hidden(const Triangle& triangle, glm::ivec4 pixels) const {
    Floats least = all(infinity);
    for (int row = pixels.y / 2; row <= pixels.w / 2; ++row) {
      least = hn::Min(least, hn::LoadU(floats, farthest_[row].data()));
    }
    const float nearer = std::min(triangle.corners[0].z, triangle.corners[1].z);
    const float nearest = std::min(nearer, triangle.corners[2].z);
    return (columns_of(pixels) & ~hn::BitsFromMask(floats, least * nearest > all(1.0001F))) == 0;
  }

  /// A bit for each group within `pixels` that the face may show in, eight to a row.
  HWY_INLINE std::array<uint64_t, 2> groups_reached(const Planes& planes, glm::ivec4 pixels) const {
    // Each lane is one of a row's groups, at its corner where the plane is greatest.
    Quad best;
    for (size_t plane = 0; plane < planes.size(); ++plane) {
      const vec3 of = planes[plane];
      best[plane] = to_floats(hn::Iota(ints, 0)) * (4 * of.x) +
                    (of.z + 4 * std::max(of.x, 0.0F) + 2 * std::max(of.y, 0.0F));
    }
    const uint64_t columns = columns_of(pixels);
    std::array<uint64_t, 2> reached{};
    for (int row = pixels.y / 2; row <= pixels.w / 2; ++row) {
      const auto at = [&](size_t plane) { return best[plane] + 2 * row * planes[plane].y; };
      const Floats hidden = at(3) - hn::LoadU(floats, farthest_[row].data());
      reached[row / 8] |=
          (columns &
           ~hn::BitsFromMask(floats, hn::IsNegative(hn::Or(hn::Or3(at(0), at(1), at(2)), hidden))))
          << row % 8 * 8;
    }
    return reached;
  }

  HWY_INLINE bool fill(const Planes& planes, glm::ivec4 pixels, int32_t number, Face* cutting,
                       const Nearness* limit) {
    const std::array<uint64_t, 2> reached = groups_reached(planes, pixels);
    if ((reached[0] | reached[1]) == 0) {
      return false;
    }
    std::array<Quad, Samples> offsets;
    for (size_t sample = 0; sample < Samples; ++sample) {
      const Floats x = to_floats(hn::Iota(ints, 0) & every(3)) + place_of(sample).x;
      const Floats y = to_floats(hn::ShiftRight<2>(hn::Iota(ints, 0))) + place_of(sample).y;
      for (size_t plane = 0; plane < planes.size(); ++plane) {
        offsets[sample][plane] = hn::MulAdd(x, all(planes[plane].x), y * planes[plane].y);
      }
    }
    bool shows = false;
    for (uint32_t half = 0; half < reached.size(); ++half) {
      for (uint64_t bits = reached[half]; bits != 0; bits &= bits - 1) {
        const uint32_t row = 8 * half + std::countr_zero(bits) / 8;
        const uint32_t column = std::countr_zero(bits) % 8;
        const Floats x = all(4.0F * column);
        const Floats y = all(2.0F * row);
        const auto value_of = [&](size_t plane) {
          return hn::MulAdd(x, all(planes[plane].x),
                            hn::MulAdd(y, all(planes[plane].y), all(planes[plane].z)));
        };
        const auto left_by_cut = [&] {
          return uncut(*cutting, x + to_floats(hn::Iota(ints, 0) & every(3)) + 0.5F,
                       y + to_floats(hn::ShiftRight<2>(hn::Iota(ints, 0))) + 0.5F, corner);
        };
        shows |= fill_group(row, column, {value_of(0), value_of(1), value_of(2), value_of(3)},
                            offsets, number, limit, left_by_cut, cutting != nullptr);
      }
    }
    return shows;
  }

  HWY_INLINE bool fill_group(uint32_t row, uint32_t column, const Quad& at,
                             const std::array<Quad, Samples>& offsets, int32_t number,
                             const Nearness* limit, const auto& left_by_cut, bool cuts) {
    const uint32_t group = row / 2 * 16 + column * 2 + row % 2;
    if (!std::exchange(touched[group], true)) {
      nearness[group].fill(all(0));
      nearness[group] = behind_ != nullptr ? (*behind_)[group] : nearness[group];
      seen[group].fill(every(no_face));
    }
    std::array<Mask, Samples> passes;
    Mask any = hn::MaskFalse(floats);
    for (size_t sample = 0; sample < Samples; ++sample) {
      const Quad& off = offsets[sample];
      const Floats near = at[3] + off[3];
      passes[sample] =
          hn::AndNot(hn::IsNegative(hn::Or3(at[0] + off[0], at[1] + off[1], at[2] + off[2])),
                     near >= nearness[group][sample]);
      passes[sample] = limit != nullptr ? hn::And(passes[sample], near < (*limit)[group][sample])
                                        : passes[sample];
      any = hn::Or(any, passes[sample]);
    }
    if (hn::AllFalse(floats, any)) {
      return false;
    }
    any = cuts ? left_by_cut() : any;
    Floats least = all(infinity);
    for (size_t sample = 0; sample < Samples; ++sample) {
      const Mask kept = hn::And(passes[sample], any);
      nearness[group][sample] =
          hn::IfThenElse(kept, at[3] + offsets[sample][3], nearness[group][sample]);
      seen[group][sample] =
          hn::IfThenElse(hn::RebindMask(ints, kept), every(number), seen[group][sample]);
      least = hn::Min(least, nearness[group][sample]);
    }
    farthest_[row][column] = hn::ReduceMin(floats, least);
    return true;
  }

  const Nearness* behind_ = nullptr;
  /// The least nearness in each group, by row and column, to pass over what is hidden.
  std::array<std::array<float, lanes>, tile_groups / lanes> farthest_{};
};

}  // namespace diorama::render::cpu
