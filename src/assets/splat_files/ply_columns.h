#pragma once

// What the points and the meshes of PLY files share.

#include <algorithm>

#include "assets/splat_files/ply_table.h"
#include "assets/splats/splat_set.h"

namespace diorama::assets::ply {

inline constexpr auto position_names = std::to_array<std::string_view>({"x", "y", "z"});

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

inline Result<const PlyTable*> vertices_of(const PlyFile& ply) {
  const PlyTable* table = ply.table("vertex");
  if (table == nullptr || table->count > most_splats) {
    return fail("needs an element \"vertex\", of {} points at most", most_splats);
  }
  return table;
}

}  // namespace diorama::assets::ply
