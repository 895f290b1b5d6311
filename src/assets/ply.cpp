#include "assets/ply.h"

#include <algorithm>

#include "assets/ply_table.h"

namespace diorama::assets {

namespace {

constexpr auto plain_names = std::to_array<std::string_view>(
    {"x", "y", "z", "scale_0", "scale_1", "scale_2", "rot_0", "rot_1", "rot_2", "rot_3", "f_dc_0",
     "f_dc_1", "f_dc_2", "opacity"});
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
        return fail(
            "has no \"{}\" for each {}, so it holds no Gaussian splats: it may be a plain "
            "point cloud or a mesh",
            name, table.name);
      }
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
  Columns rest{&table};
  while (const PlyTable::Column* next = table.column(text("f_rest_{}", rest.columns.size()))) {
    rest.columns.push_back(next);
  }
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

Result<> read_plain(const PlyTable& table, SplatSet& set) {
  const Columns all = DIORAMA_TRY(Columns::of(table, plain_names));
  set.splats.reserve(table.count);
  for (size_t row = 0; row < table.count; ++row) {
    set.splats.push_back({all.vector(row, 0), glm::exp(all.vector(row, 3)),
                          quat(all.at(row, 6), all.vector(row, 7)),
                          0.5F + constant_term * all.vector(row, 10), opacity_of(all.at(row, 13))});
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

Result<SplatSet> decode_ply(ByteView file) {
  const PlyFile ply = DIORAMA_TRY(parse_ply(file));
  const PlyTable* table = ply.table("vertex");
  if (table == nullptr || table->count > most_splats) {
    return fail("needs an element \"vertex\", of {} points at most", most_splats);
  }
  SplatSet set{.antialiased = ply.comments.contains("SplatRenderMode: mip") ||
                              ply.comments.contains("antialiased 1")};
  const PlyTable* chunks = ply.table("chunk");
  DIORAMA_TRY(chunks != nullptr ? read_packed(ply, *table, *chunks, set) : read_plain(*table, set));
  return set;
}

Bytes encode_ply(const SplatSet& set) {
  std::string header =
      text("ply\nformat binary_little_endian 1.0\n{}element vertex {}\n",
           set.antialiased ? "comment SplatRenderMode: mip\n" : "", set.splats.size());
  // In the order of the first trainer, on which some viewers rely.
  std::vector<std::string> names{"x", "y", "z", "f_dc_0", "f_dc_1", "f_dc_2"};
  for (size_t term = 0; term < 3 * set.terms(); ++term) {
    names.push_back(text("f_rest_{}", term));
  }
  names.emplace_back("opacity");
  names.insert(names.end(), plain_names.begin() + 3, plain_names.begin() + 10);
  for (const std::string& name : names) {
    header += text("property float {}\n", name);
  }
  Bytes file;
  file.reserve(header.size() + 16 + set.splats.size() * names.size() * sizeof(float));
  append(file, bytes_of(header + "end_header\n"));
  for (size_t index = 0; index < set.splats.size(); ++index) {
    const Splat& splat = set.splats[index];
    append(file, bytes_of(std::array{splat.centre, (splat.colour - 0.5F) / constant_term}));
    for (size_t at = 0; at < 3 * set.terms(); ++at) {
      const vec3& term = set.harmonics[index * set.terms() + at % set.terms()];
      append(file, bytes_of_value(term[static_cast<int>(at / set.terms())]));
    }
    // Kept off 0 and 1, whose logits are not finite.
    const float opacity = std::clamp(splat.opacity, 1e-6F, 1 - 1e-6F);
    const vec3 size = glm::log(splat.size);
    const quat& turn = splat.rotation;
    append(file, bytes_of(std::array{std::log(opacity / (1 - opacity)), size.x, size.y, size.z,
                                     turn.w, turn.x, turn.y, turn.z}));
  }
  return file;
}

}  // namespace diorama::assets
