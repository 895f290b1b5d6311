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
    behind_ = behind;
  }

  /// With `limit`, only what is farther than that is drawn. `bias` pushes a face back by that many
  /// pixels' worth of its slope.
  void draw(const Triangle& triangle, bool perspective, const Nearness* limit = nullptr,
            float bias = 0) {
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
        fill({planes[0], planes[1], planes[2], depth},
             glm::ivec4(triangle.pixels) - glm::ivec4(corner, corner), number, cutting, limit);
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

  HWY_INLINE bool fill(const Planes& planes, glm::ivec4 pixels, int32_t number, Face* cutting,
                       const Nearness* limit) {
    std::array<Quad, Samples> offsets;
    Triple reach;
    for (size_t plane = 0; plane < planes.size(); ++plane) {
      for (size_t sample = 0; sample < Samples; ++sample) {
        offsets[sample][plane] =
            all(planes[plane].x) * place_of(sample).x + all(planes[plane].y) * place_of(sample).y;
      }
    }
    for (size_t edge = 0; edge < 3; ++edge) {
      reach[edge] = offsets[0][edge];
      for (size_t sample = 1; sample < Samples; ++sample) {
        reach[edge] = hn::Max(reach[edge], offsets[sample][edge]);
      }
    }
    pixels = glm::clamp(pixels, 0, int{tile_side} - 1);
    bool shows = false;
    for (int row = pixels.y / 2; row <= pixels.w / 2; ++row) {
      const Floats y = to_floats(hn::ShiftRight<2>(hn::Iota(ints, 0)) + every(2 * row));
      const auto start_of = [&](size_t plane) {
        return hn::MulAdd(y, all(planes[plane].y), all(planes[plane].z));
      };
      const Quad starts{start_of(0), start_of(1), start_of(2), start_of(3)};
      for (int column = pixels.x / 4; column <= pixels.z / 4; ++column) {
        const Floats x = to_floats((hn::Iota(ints, 0) & every(3)) + every(4 * column));
        const auto value_of = [&](size_t plane) {
          return hn::MulAdd(x, all(planes[plane].x), starts[plane]);
        };
        const Quad at{value_of(0), value_of(1), value_of(2), value_of(3)};
        if (hn::AllTrue(floats, hn::IsNegative(hn::Or3(at[0] + reach[0], at[1] + reach[1],
                                                       at[2] + reach[2])))) {
          continue;
        }
        shows |= fill_group(
            row / 2 * 16 + column * 2 + row % 2, at, offsets, number, limit,
            [&] { return uncut(*cutting, x + 0.5F, y + 0.5F, corner); }, cutting != nullptr);
      }
    }
    return shows;
  }

  HWY_INLINE bool fill_group(uint32_t group, const Quad& at,
                             const std::array<Quad, Samples>& offsets, int32_t number,
                             const Nearness* limit, const auto& left_by_cut, bool cuts) {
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
    for (size_t sample = 0; sample < Samples; ++sample) {
      const Mask kept = hn::And(passes[sample], any);
      nearness[group][sample] =
          hn::IfThenElse(kept, at[3] + offsets[sample][3], nearness[group][sample]);
      seen[group][sample] =
          hn::IfThenElse(hn::RebindMask(ints, kept), every(number), seen[group][sample]);
    }
    return true;
  }

  const Nearness* behind_ = nullptr;
};

}  // namespace diorama::render::cpu
