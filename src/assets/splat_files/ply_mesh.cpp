#include "assets/splat_files/ply.h"
#include "assets/splat_files/ply_columns.h"

namespace diorama::assets {
namespace {

using namespace ply;

/// Empty for a file of another kind.
std::string_view header_of(ByteView file) {
  const std::string_view start = without_mark(text_of(file));
  return start.starts_with("ply") ? start.substr(0, start.find("end_header")) : "";
}

}  // namespace

bool is_ply_of_points(ByteView file) {
  const std::string_view header = header_of(file);
  return !header.empty() && !header.contains("scale_0") && !header.contains("packed_scale");
}

bool is_ply_mesh(ByteView file) {
  return is_ply_of_points(file) && header_of(file).contains("element face ") &&
         !header_of(file).contains("element face 0");
}

Result<Model> decode_ply_mesh(ByteView file) {
  const PlyFile parsed = DIORAMA_TRY(parse_ply(file));
  const PlyTable& table = *DIORAMA_TRY(vertices_of(parsed));
  const Positions positions = DIORAMA_TRY(Positions::of(table));
  const Colours colours = Colours::of(table);
  Primitive mesh{.indices = DIORAMA_TRY(triangles_in(parsed, table.count))};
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
