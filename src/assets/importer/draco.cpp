#include <draco/compression/decode.h>

#include <algorithm>

#include "assets/importer/importer.h"

namespace diorama::assets::importer {
namespace {

void append_attribute(Bytes& frames, const draco::PointAttribute& attribute, uint32_t points) {
  const DracoAttribute heading{
      attribute.unique_id(), std::max<uint32_t>(1, attribute.num_components()),
      !attribute.normalized() && attribute.data_type() != draco::DT_FLOAT32};
  std::vector<float> values(size_t{points} * heading.width);
  for (uint32_t point = 0; point < points; ++point) {
    attribute.ConvertValue(attribute.mapped_index(draco::PointIndex(point)),
                           &values[size_t{point} * heading.width]);
  }
  append_frame(frames, bytes_of_value(heading));
  append_frame(frames, bytes_of(values));
}

}  // namespace

Bytes import_draco(ByteView packed) {
  draco::DecoderBuffer buffer;
  const std::string_view bytes = text_of(packed);
  buffer.Init(bytes.data(), bytes.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) {
    return {};
  }
  const draco::Mesh& mesh = *decoded.value();
  std::vector<uint32_t> indices;
  indices.reserve(size_t{3} * mesh.num_faces());
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex point : mesh.face(face)) {
      indices.push_back(point.value());
    }
  }
  Bytes frames;
  append_frame(frames, bytes_of(indices));
  for (int attribute = 0; attribute < mesh.num_attributes(); ++attribute) {
    append_attribute(frames, *mesh.attribute(attribute), mesh.num_points());
  }
  return frames;
}

}  // namespace diorama::assets::importer
