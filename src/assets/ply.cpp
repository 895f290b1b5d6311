#include "assets/ply.h"

#include <algorithm>

#include "assets/ply_table.h"
#include "core/batches.h"

namespace diorama::assets {

namespace {

constexpr auto position_names = std::to_array<std::string_view>({"x", "y", "z"});
constexpr auto packed_names = std::to_array<std::string_view>(
    {"packed_position", "packed_scale", "packed_rotation", "packed_color"});
constexpr auto range_names = std::to_array<std::string_view>(
    {"min_x", "min_y", "min_z", "max_x", "max_y", "max_z", "min_scale_x", "min_scale_y",
     "min_scale_z", "max_scale_x", "max_scale_y", "max_scale_z"});
constexpr auto colour_range_names =
    std::to_array<std::string_view>({"min_r", "min_g", "min_b", "max_r", "max_g", "max_b"});
constexpr size_t packed_chunk = 256;

/// Some columns of a table.
struct Columns {
  static Result<Columns> of(const PlyTable& table, std::span<const std::string_view> names) {
    Columns found{&table};
    for (const std::string_view name : names) {
      if (found.columns.emplace_back(table.column(name)) == nullptr) {
        return fail("has no \"{}\" for each {}", name, table.name);
      }
    }
    return found;
  }

  /// PREFIX0, PREFIX1 and so on, as far as the table has them.
  static Columns numbered(const PlyTable& table, std::string_view prefix) {
    Columns found{&table};
    while (const PlyTable::Column* next =
               table.column(text("{}{}", prefix, found.columns.size()))) {
      found.columns.push_back(next);
    }
    return found;
  }

  float at(size_t row, size_t column) const {
    return static_cast<float>(table->at(row, *columns[column]));
  }
  vec3 vector(size_t row, size_t first) const {
    return {at(row, first), at(row, first + 1), at(row, first + 2)};
  }
  uint32_t bits(size_t row, size_t column) const {
    const double value = table->at(row, *columns[column]);
    return value >= 0 && value <= UINT32_MAX ? static_cast<uint32_t>(value) : 0;
  }

  const PlyTable* table;
  std::vector<const PlyTable::Column*> columns;
};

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

/// Where the points are, less an origin if they are surveyed coordinates that a float would
/// coarsen.
struct Positions {
  static Result<Positions> of(const PlyTable& table) {
    Positions found{DIORAMA_TRY(Columns::of(table, position_names))};
    glm::dvec3 middle(0);
    for (int axis = 0; axis < 3; ++axis) {
      std::vector<double> some;
      for (size_t row = 0; row < table.count; row += 1 + table.count / 1000) {
        some.push_back(table.at(row, *found.xyz.columns[axis]));
      }
      std::erase_if(some, [](double value) { return !std::isfinite(value); });
      std::ranges::sort(some);
      middle[axis] = some.empty() ? 0 : std::round(some[some.size() / 2]);
    }
    // A float has steps of 4 mm there.
    constexpr double far = 32'000;
    found.origin =
        glm::any(glm::greaterThan(glm::abs(middle), glm::dvec3(far))) ? middle : glm::dvec3(0);
    return found;
  }

  vec3 at(size_t row) const {
    const auto along = [&](size_t axis) { return xyz.table->at(row, *xyz.columns[axis]); };
    return glm::dvec3(along(0), along(1), along(2)) - origin;
  }

  Columns xyz;
  glm::dvec3 origin{0};
};

/// Display values, from the constant term of the harmonics or from red, green and blue.
struct Colours {
  static Colours of(const PlyTable& table) {
    if (const Columns terms = Columns::numbered(table, "f_dc_"); terms.columns.size() >= 3) {
      return {terms, 0.5F, constant_term};
    }
    using Names = std::array<std::string_view, 3>;
    for (const Names names : {Names{"red", "green", "blue"}, Names{"r", "g", "b"},
                              Names{"diffuse_red", "diffuse_green", "diffuse_blue"}}) {
      if (const Result<Columns> found = Columns::of(table, names)) {
        return {*found, 0, 1 / white_of(*found)};
      }
    }
    return {};
  }

  /// Wider types than a byte often hold a byte's values.
  static float white_of(const Columns& rgb) {
    float most = 0;
    for (size_t at = 0; at < 3 * rgb.table->count; ++at) {
      most = std::max(most, rgb.at(at / 3, at % 3));
    }
    if (rgb.columns[0]->full == 0 && most < 16) {
      return 1;
    }
    return most > 255 ? 65535 : 255;
  }

  vec3 at(size_t row) const {
    return rgb.columns.empty() ? vec3(0.7F) : zero + unit * rgb.vector(row, 0);
  }

  Columns rgb{};
  float zero = 0;
  float unit = 1;
};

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

Result<> read_plain(const PlyTable& table, SplatSet& set, Workers& workers) {
  const Positions positions = DIORAMA_TRY(Positions::of(table));
  const Colours colours = Colours::of(table);
  const Columns scales = Columns::numbered(table, "scale_");
  const Columns turns = Columns::numbered(table, "rot_");
  const PlyTable::Column* opacity = table.column("opacity");
  const PlyTable::Column* filter = table.column("filter_3D");
  if (!turns.columns.empty() && (turns.columns.size() < 4 || scales.columns.empty())) {
    return fail("has rotations, and so needs \"scale_0\" and all of \"rot_0\" to \"rot_3\"");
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

Result<const PlyTable*> vertices_of(const PlyFile& ply) {
  const PlyTable* table = ply.table("vertex");
  if (table == nullptr || table->count > most_splats) {
    return fail("needs an element \"vertex\", of {} points at most", most_splats);
  }
  return table;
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

bool is_ply_mesh(ByteView file) {
  const std::string_view start = without_mark(text_of(file));
  const std::string_view header =
      start.starts_with("ply") ? start.substr(0, start.find("end_header")) : "";
  return header.contains("element face ") && !header.contains("element face 0") &&
         !header.contains("scale_0");
}

Result<Model> decode_ply_mesh(ByteView file) {
  const PlyFile ply = DIORAMA_TRY(parse_ply(file));
  const PlyTable& table = *DIORAMA_TRY(vertices_of(ply));
  const Positions positions = DIORAMA_TRY(Positions::of(table));
  const Colours colours = Colours::of(table);
  Primitive mesh{.indices = DIORAMA_TRY(triangles_in(ply, table.count))};
  for (size_t row = 0; row < table.count; ++row) {
    if (!within_reach(positions.at(row)) || !within_reach(colours.at(row))) {
      return fail("has a value in vertex {} that is not a number or is out of reach", row + 1);
    }
    const vec3 light = srgb_to_linear(glm::clamp(colours.at(row), 0.0F, 1.0F));
    mesh.vertices.push_back({.position = positions.at(row), .colour = vec4(light, 1) * 65535.0F});
    mesh.bounds.add(positions.at(row));
  }
  if (mesh.indices.empty()) {
    return fail("has no triangles");
  }
  return model_of({std::move(mesh)},
                  {{.metallic = 0, .double_sided = true, .unlit = !colours.rgb.columns.empty()}});
}

}  // namespace diorama::assets
