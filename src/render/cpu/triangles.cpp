#include "render/cpu/triangles.h"

#include <numeric>

#include "render/cpu/simd.h"

namespace diorama::render::cpu {
namespace {

constexpr size_t slices_for_each_thread = 4;
constexpr size_t fewest_indices_in_slice = 6000;
/// A pixel's four samples lie on four columns and four rows, an eighth of a pixel from its sides.
constexpr float sample_lines = 4;

size_t corners_of(assets::Topology topology) {
  return 3 - std::to_underlying(topology);
}

/// Finds the triangles of one slice.
class Binner {
 public:
  Binner(Triangles::Slice& slice, const Target& target)
      : slice_(slice), target_(target), columns_(target.tiles().x) {
    slice.triangles.clear();
    slice.pairs.clear();
  }

  void add(const Draw& draw, std::span<const uint32_t> indices) {
    // An overlay is brought forward along the rays, which changes its depth alone.
    mat4 placed = draw.instance.matrix;
    placed[3] -= vec4(target_.origin, 0);
    const mat4 matrix = target_.matrix * placed * (1 - draw.instance.nearer);
    if (draw.state.topology == assets::Topology::triangles) {
      for (size_t at = 0; at + 3 <= indices.size(); at += size_t{3} * lanes) {
        add_eight(draw, matrix, &indices[at], std::min<size_t>(lanes, (indices.size() - at) / 3));
      }
      return;
    }
    const size_t each = corners_of(draw.state.topology);
    for (size_t at = 0; at + each <= indices.size(); at += each) {
      add_line(draw, matrix, indices[at], indices[at + each - 1]);
    }
  }

  void finish() {
    std::vector<uint32_t>& starts = slice_.starts;
    starts.assign(size_t{columns_} * target_.tiles().y + 2, 0);
    for (const auto& [tile, triangle] : slice_.pairs) {
      ++starts[tile + 2];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    slice_.listed.resize(slice_.pairs.size());
    for (const auto& [tile, triangle] : slice_.pairs) {
      slice_.listed[starts[tile + 1]++] = triangle;
    }
  }

 private:
  void add_eight(const Draw& draw, const mat4& matrix, const uint32_t* indices, size_t count) {
    constexpr int32_t stride = sizeof(assets::Vertex) / sizeof(float);
    const Ints first =
        hn::Min(hn::Iota(ints, 0), every(static_cast<int32_t>(count) - 1)) * every(3);
    const float* positions = &draw.posed->position.x;
    std::array<Triple, 3> corners;
    Triple x;
    Triple y;
    for (size_t corner = 0; corner < 3; ++corner) {
      const Ints at =
          hn::GatherIndex(ints, reinterpret_cast<const int32_t*>(indices + corner), first) *
          every(stride);
      corners[corner] = transformed(matrix, {hn::GatherIndex(floats, positions, at),
                                             hn::GatherIndex(floats, positions + 1, at),
                                             hn::GatherIndex(floats, positions + 2, at)});
      const Floats inverse = target_.perspective ? all(1) / corners[corner][2] : all(1);
      x[corner] = corners[corner][0] * inverse;
      y[corner] = corners[corner][1] * inverse;
    }
    const auto least = [](const Triple& of) { return hn::Min(of[0], hn::Min(of[1], of[2])); };
    const auto most = [](const Triple& of) { return hn::Max(of[0], hn::Max(of[1], of[2])); };
    // With a hair to spare, since these are rounded and the edges are not.
    constexpr float hair = 0.02F;
    const auto first_line = [&](const Triple& of) {
      return hn::Ceil(at_least(least(of) * sample_lines - (0.5F + hair), 0));
    };
    const auto last_line = [&](const Triple& of, uint32_t side) {
      return hn::Floor(
          hn::Min(most(of) * sample_lines - (0.5F - hair), all(side * sample_lines - 1)));
    };
    const Quad lines{first_line(x), first_line(y), last_line(x, target_.size.x),
                     last_line(y, target_.size.y)};
    Mask shows = hn::And(lines[0] <= lines[2], lines[1] <= lines[3]);
    Mask crosses = hn::MaskFalse(floats);
    if (target_.perspective) {
      const Triple depths{corners[0][2], corners[1][2], corners[2][2]};
      const Mask ahead = least(depths) >= all(mesh_near);
      crosses = hn::AndNot(ahead, most(depths) >= all(mesh_near));
      const Floats area =
          ((x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0])) * draw.instance.mirrored;
      shows = hn::And(hn::And(shows, ahead), draw.state.double_sided ? ahead : area < all(hair));
    }
    const uint64_t crossing = hn::BitsFromMask(floats, crosses);
    uint64_t bits = (hn::BitsFromMask(floats, shows) | crossing) & ((1U << count) - 1);
    std::array<std::array<float, lanes>, 13> rows;
    for (size_t row = 0; bits != 0 && row < rows.size(); ++row) {
      hn::StoreU(row < 9 ? corners[row / 3][row % 3] : lines[row - 9] * (1 / sample_lines), floats,
                 rows[row].data());
    }
    for (; bits != 0; bits &= bits - 1) {
      const size_t lane = std::countr_zero(bits);
      const auto corner = [&](size_t row) {
        return vec3(rows[row][lane], rows[row + 1][lane], rows[row + 2][lane]);
      };
      Triangle triangle{{corner(0), corner(3), corner(6)},
                        {indices[3 * lane], indices[3 * lane + 1], indices[3 * lane + 2]},
                        &draw};
      if ((crossing >> lane & 1) != 0) {
        add_any(triangle);
      } else {
        triangle.pixels = {corner(9), rows[12][lane]};
        keep(triangle);
      }
    }
  }

  /// A line is one pixel wide, as is a point, which is a line that goes nowhere.
  void add_line(const Draw& draw, const mat4& matrix, uint32_t first, uint32_t last) {
    vec3 from = transform_point(matrix, draw.posed[first].position);
    vec3 to = transform_point(matrix, draw.posed[last].position);
    if (std::max(from.z, to.z) <= mesh_near) {
      return;
    }
    if (std::min(from.z, to.z) < mesh_near) {
      (from.z < to.z ? from : to) = glm::mix(from, to, (mesh_near - from.z) / (to.z - from.z));
    }
    const vec3 along = unit_or(to / to.z - from / from.z, x_axis) / 2.0F;
    const vec3 aside(-along.y, along.x, 0);
    if (first == last) {
      from -= along * from.z;
      to += along * to.z;
    }
    add_any({{from - aside * from.z, from + aside * from.z, to + aside * to.z},
             {first, first, last},
             &draw});
    add_any({{from - aside * from.z, to + aside * to.z, to - aside * to.z},
             {first, last, last},
             &draw});
  }

  /// One that may reach behind the eye, and whose pixels are not known.
  void add_any(Triangle triangle) {
    Bounds seen;
    for (size_t corner = 0; corner < 3; ++corner) {
      const vec3 at = triangle.corners[corner];
      const vec3 next = triangle.corners[(corner + 1) % 3];
      if (at.z >= mesh_near) {
        seen.add(at / at.z);
      }
      if ((at.z >= mesh_near) != (next.z >= mesh_near)) {
        seen.add(glm::mix(at, next, (mesh_near - at.z) / (next.z - at.z)) / mesh_near);
      }
    }
    const vec2 low = glm::max(vec2(seen.min), 0.0F);
    const vec2 high = glm::min(vec2(seen.max), vec2(target_.size) - 0.5F);
    if (low.x <= high.x && low.y <= high.y) {
      triangle.pixels = {low, high};
      keep(triangle);
    }
  }

  void keep(const Triangle& triangle) {
    const glm::uvec4 tiles = glm::uvec4(triangle.pixels) / tile_side;
    const auto number = static_cast<uint32_t>(slice_.triangles.size());
    slice_.triangles.push_back(triangle);
    const bool is_large = tiles.z - tiles.x + tiles.w - tiles.y > 2;
    const glm::dmat3 planes =
        is_large ? Edges(triangle, target_.perspective).planes : glm::dmat3(0);
    for (uint32_t row = tiles.y; row <= tiles.w; ++row) {
      for (uint32_t column = tiles.x; column <= tiles.z; ++column) {
        const auto reaches = [&](glm::dvec3 plane) {
          return plane.x * tile_side * (column + (plane.x > 0 ? 1 : 0)) +
                     plane.y * tile_side * (row + (plane.y > 0 ? 1 : 0)) + plane.z >=
                 0;
        };
        if (!is_large || (reaches(planes[0]) && reaches(planes[1]) && reaches(planes[2]))) {
          slice_.pairs.emplace_back(row * columns_ + column, number);
        }
      }
    }
  }

  Triangles::Slice& slice_;
  const Target& target_;
  uint32_t columns_;
};

}  // namespace

Target Target::of(const View& view) {
  const vec2 middle = vec2(view.width, view.height) / 2.0F;
  const mat3 rows(view.right * view.focal + view.ahead * middle.x,
                  view.down * view.focal + view.ahead * middle.y, view.ahead);
  return {mat4(glm::transpose(rows)), view.eye, {view.width, view.height}};
}

void Triangles::bin(std::span<const Draw> draws, const Target& target, Workers& workers) {
  std::vector<size_t> starts{0};
  for (const Draw& draw : draws) {
    starts.push_back(starts.back() + draw.indices.size());
  }
  used_ = std::min(slices_for_each_thread * workers.threads(),
                   divide_up(starts.back(), fewest_indices_in_slice));
  slices_.resize(std::max(slices_.size(), used_));
  workers.for_each(used_, [&](size_t slice) {
    Binner binner(slices_[slice], target);
    const size_t from = starts.back() * slice / used_;
    const size_t to = starts.back() * (slice + 1) / used_;
    for (size_t at = std::ranges::upper_bound(starts, from) - starts.begin() - 1; starts[at] < to;
         ++at) {
      const Draw& draw = draws[at];
      const size_t each = corners_of(draw.state.topology);
      const auto within = [&](size_t index) {
        return (std::clamp(index, starts[at], starts[at + 1]) - starts[at]) / each * each;
      };
      binner.add(draw, draw.indices.first(within(to)).subspan(within(from)));
    }
    binner.finish();
  });
}

}  // namespace diorama::render::cpu
