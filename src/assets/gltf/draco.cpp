#include <draco/compression/decode.h>

#include <cmath>

#include "assets/gltf/reader.h"

namespace diorama::assets::gltf {
namespace {

Elements<float> elements_of(const draco::PointAttribute& attribute, uint32_t points, float scale) {
  const size_t width = std::max<size_t>(1, attribute.num_components());
  Elements<float> elements{width, std::vector<float>(points * width)};
  for (uint32_t point = 0; point < points; ++point) {
    attribute.ConvertValue(attribute.mapped_index(draco::PointIndex(point)),
                           &elements.values[point * width]);
  }
  for (float& value : elements.values) {
    value = std::isfinite(value) ? value / scale : 0;
  }
  return elements;
}

}  // namespace

Geometry read_draco(const Reader& reader, const Json& primitive) {
  const Json packing = primitive["extensions"]["KHR_draco_mesh_compression"];
  const auto view = packing.required("bufferView").index(reader.views.size());
  if (!view) {
    return {};
  }
  const std::string_view bytes = text_of(reader.views[*view].bytes);
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) {
    packing.fail("holds Draco data that does not unpack: " + decoded.status().error_msg_string());
    return {};
  }
  const draco::Mesh& mesh = *decoded.value();
  Geometry geometry;
  std::vector<uint32_t>& indices = geometry.indices.emplace();
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex point : mesh.face(face)) {
      indices.push_back(point.value());
    }
  }
  for (const auto& [name, id] : packing.required("attributes").members()) {
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id.whole());
    const auto accessor = primitive["attributes"][name].index(reader.accessors.size());
    if (attribute == nullptr || !accessor) {
      id.fail("names an attribute that the Draco data or the primitive lacks");
      continue;
    }
    // Draco scales an attribute that it knows to be normalised; some encoders do not tell it.
    const Json& declared = reader.accessors[*accessor];
    const bool unscaled = declared["normalized"].boolean() && !attribute->normalized() &&
                          attribute->data_type() != draco::DT_FLOAT32;
    geometry.attributes[name] =
        elements_of(*attribute, mesh.num_points(),
                    unscaled ? full_scale(declared["componentType"].whole()) : 1);
  }
  return geometry;
}

}  // namespace diorama::assets::gltf
