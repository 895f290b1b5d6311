#include "assets/splat_files/ply.h"

#include <algorithm>
#include <ranges>

#include "assets/splat_files/ply_columns.h"
#include "core/workers.h"

namespace diorama::assets {

namespace {

using namespace ply;

constexpr auto packed_names = std::to_array<std::string_view>(
    {"packed_position", "packed_scale", "packed_rotation", "packed_color"});
constexpr auto range_names = std::to_array<std::string_view>(
    {"min_x", "min_y", "min_z", "max_x", "max_y", "max_z", "min_scale_x", "min_scale_y",
     "min_scale_z", "max_scale_x", "max_scale_y", "max_scale_z"});
constexpr auto colour_range_names =
    std::to_array<std::string_view>({"min_r", "min_g", "min_b", "max_r", "max_g", "max_b"});
constexpr size_t packed_chunk = 256;

/// The file has all of red's terms, then green's, then blue's.
void read_harmonics(const PlyTable& table, bool bytes, SplatSet& set) {
  const Columns rest = Columns::numbered(table, "f_rest_");
  const size_t stored = rest.columns.size() / 3;
  set.degree = degree_for(stored);
  set.harmonics.reserve(set.splats.size() * set.terms());
  for (size_t at = 0; at < set.splats.size() * set.terms(); ++at) {
    const size_t row = at / set.terms();
    const size_t term = at % set.terms();
    const vec3 value(rest.at(row, term), rest.at(row, stored + term),
                     rest.at(row, 2 * stored + term));
    set.harmonics.push_back(bytes ? ((value + 0.5F) / 256.0F - 0.5F) * 8.0F : value);
  }
}

/// From three scales, the two of a disc, or the one of a ball.
vec3 size_at(const Columns& scales, size_t row) {
  constexpr float disc_thickness = 0.01F;
  if (scales.columns.size() == 2) {
    const vec2 across = glm::exp(vec2(scales.at(row, 0), scales.at(row, 1)));
    return {across, disc_thickness * std::min(across.x, across.y)};
  }
  return glm::exp(scales.columns.size() == 1 ? vec3(scales.at(row, 0)) : scales.vector(row, 0));
}

/// Mip-Splatting's filter widens a splat by what its cameras could resolve, and keeps its weight.
void apply_filter(Splat& splat, float filter) {
  const vec3 wider = glm::sqrt(splat.size * splat.size + filter * filter);
  const vec3 kept = splat.size / glm::max(wider, 1e-30F);
  splat.opacity *= kept.x * kept.y * kept.z;
  splat.size = wider;
}

/// A file with one scale holds balls, unless it has kept only the first of three. Then many of its
/// splats have their thickness for a size, and would leave whole walls open.
void widen_thin_balls(std::span<Splat> splats, Workers& workers) {
  std::vector<Splat> shaped(splats.begin(), splats.end());
  shape_by_neighbours(shaped, workers);
  const auto is_thin = [&](size_t at) { return 6 * splats[at].size.x < shaped[at].size.x; };
  if (std::ranges::count_if(std::views::iota(size_t{0}, splats.size()), is_thin) >
      std::ssize(splats) / 10) {
    std::ranges::copy(shaped, splats.begin());
  }
}

Result<> read_plain(const PlyTable& table, SplatSet& set, Workers& workers) {
  const Positions positions = DIORAMA_TRY(Positions::of(table));
  const Colours colours = Colours::of(table);
  const Columns scales = Columns::numbered(table, "scale_");
  const Columns turns = Columns::numbered(table, "rot_");
  const PlyTable::Column* opacity = table.column("opacity");
  const PlyTable::Column* filter = table.column("filter_3D");
  if (!turns.columns.empty() && (turns.columns.size() < 4 || scales.columns.empty())) {
    return fail(R"(has rotations, and so needs "scale_0" and all of "rot_0" to "rot_3")");
  }
  set.origin = positions.origin;
  set.splats.resize(table.count);
  for_each_of_many(workers, table.count, [&](size_t row) {
    Splat& splat = set.splats[row] = {.centre = positions.at(row), .colour = colours.at(row)};
    splat.size = scales.columns.empty() ? splat.size : size_at(scales, row);
    splat.rotation = turns.columns.empty() ? no_turn : quat(turns.at(row, 0), turns.vector(row, 1));
    if (opacity != nullptr) {
      const auto value = static_cast<float>(table.at(row, *opacity));
      splat.opacity =
          opacity->full != 0 ? value / static_cast<float>(opacity->full) : opacity_of(value);
    }
    if (filter != nullptr) {
      apply_filter(splat, static_cast<float>(table.at(row, *filter)));
    }
  });
  if (scales.columns.empty()) {
    shape_by_neighbours(set.splats, workers);
  } else if (scales.columns.size() == 1) {
    widen_thin_balls(set.splats, workers);
  }
  read_harmonics(table, false, set);
  return {};
}

quat packed_rotation(uint32_t bits) {
  const vec3 three = (vec3(glm::uvec3(bits >> 20, bits >> 10, bits) & 1023U) / 1023.0F - 0.5F) *
                     std::numbers::sqrt2_v<float>;
  return rotation_from_three(three, bits >> 30);
}

Result<> read_packed(const PlyFile& file, const PlyTable& table, const PlyTable& chunks,
                     SplatSet& set) {
  const Columns all = DIORAMA_TRY(Columns::of(table, packed_names));
  const Columns ranges = DIORAMA_TRY(Columns::of(chunks, range_names));
  const Result<Columns> colours = Columns::of(chunks, colour_range_names);
  const PlyTable* harmonics = file.table("sh");
  if (chunks.count < divide_up(table.count, packed_chunk) ||
      (harmonics != nullptr && harmonics->count < table.count)) {
    return fail("has too few chunks or harmonics for its {} points", table.count);
  }
  set.splats.reserve(table.count);
  for (size_t row = 0; row < table.count; ++row) {
    const size_t chunk = row / packed_chunk;
    const auto within = [&](size_t first, uint32_t bits) {
      return glm::mix(ranges.vector(chunk, first), ranges.vector(chunk, first + 3),
                      vec3(bits >> 21, bits >> 11 & 1023, bits & 2047) / vec3(2047, 1023, 2047));
    };
    const vec4 colour =
        vec4(glm::uvec4(all.bits(row, 3)) >> glm::uvec4(24, 16, 8, 0) & 255U) / 255.0F;
    set.splats.push_back(
        {within(0, all.bits(row, 0)), glm::exp(within(6, all.bits(row, 1))),
         packed_rotation(all.bits(row, 2)),
         colours ? glm::mix(colours->vector(chunk, 0), colours->vector(chunk, 3), vec3(colour))
                 : vec3(colour),
         colour.a});
  }
  if (harmonics != nullptr) {
    read_harmonics(*harmonics, true, set);
  }
  return {};
}

}  // namespace

Result<SplatSet> decode_ply(ByteView file, Workers& workers) {
  const PlyFile ply = DIORAMA_TRY(parse_ply(file));
  const PlyTable& table = *DIORAMA_TRY(vertices_of(ply));
  const std::string comments = lower_case(ply.comments);
  const bool mip =
      comments.contains("splatrendermode: mip") || table.column("filter_3D") != nullptr;
  SplatSet set{.antialiased = mip || comments.contains("antialiased 1") ||
                              comments.contains("postshot.anti_aliasing=1"),
               .blur = mip ? mip_blur : screen_blur};
  const PlyTable* chunks = ply.table("chunk");
  DIORAMA_TRY(chunks != nullptr ? read_packed(ply, table, *chunks, set)
                                : read_plain(table, set, workers));
  return set;
}

}  // namespace diorama::assets
