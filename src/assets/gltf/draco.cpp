#include <cmath>

#include "assets/gltf/reader.h"
#include "assets/models/importing.h"

namespace diorama::assets::gltf {
namespace {

Json packing_of(const Json& primitive) {
  return primitive["extensions"]["KHR_draco_mesh_compression"];
}

/// By its accessors, with three numbers for each element of an attribute.
size_t declared_numbers(const Reader& reader, const Json& primitive) {
  const auto count_of = [&](const Json& reference) {
    const auto accessor = reference.index(reader.accessors.size());
    return accessor ? reader.accessors[*accessor]["count"].whole(0, most_elements) : 0;
  };
  size_t numbers = count_of(primitive["indices"]);
  for (const auto& [name, reference] : primitive["attributes"].members()) {
    numbers += 3 * count_of(reference);
  }
  return numbers;
}

template <class T>
std::vector<T> numbers_in(ByteView frame) {
  std::vector<T> numbers(frame.size() / sizeof(T));
  for (size_t at = 0; at < numbers.size(); ++at) {
    numbers[at] = read_as<T>(&frame[at * sizeof(T)]);
  }
  return numbers;
}

/// `frames` are a mesh's attributes.
std::optional<Elements<float>> find_attribute(ByteView frames, size_t id, const Json& accessor) {
  while (const std::optional<ByteView> frame = take_frame(frames)) {
    const ByteView values = take_frame(frames).value_or(ByteView());
    const std::vector heading = numbers_in<DracoAttribute>(*frame);
    if (heading.empty() || heading[0].id != id || heading[0].width == 0) {
      continue;
    }
    // Draco scales an attribute that it knows to be normalised; some encoders do not tell it.
    const float scale = heading[0].is_unscaled != 0 && accessor["normalized"].boolean()
                            ? full_scale(accessor["componentType"].whole())
                            : 1;
    Elements<float> elements{heading[0].width, numbers_in<float>(values)};
    for (float& value : elements.values) {
      value = std::isfinite(value) ? value / scale : 0;
    }
    return elements;
  }
  return std::nullopt;
}

}  // namespace

Result<> Reader::unpack_draco() {
  Bytes packed;
  uint64_t numbers = 0;
  std::vector<size_t> order;
  for (const Json& mesh : root["meshes"].items()) {
    for (const Json& primitive : mesh["primitives"].items()) {
      const auto view = packing_of(primitive)["bufferView"].index(views.size());
      if (view && draco_meshes.try_emplace(*view).second &&
          spend(primitive, views[*view].bytes.size())) {
        append_frame(packed, views[*view].bytes);
        order.push_back(*view);
        numbers = std::min<uint64_t>(numbers + declared_numbers(*this, primitive), numbers_left);
      }
    }
  }
  if (!order.empty()) {
    packed.insert_range(packed.begin(), bytes_of_value(numbers));
    ByteView frames = storage.emplace_back(DIORAMA_TRY(run_importer(draco_kind, packed)));
    for (const size_t view : order) {
      draco_meshes[view] = take_frame(frames).value_or(ByteView());
    }
  }
  return problems.status();
}

Geometry read_draco(const Reader& reader, const Json& primitive) {
  const Json packing = packing_of(primitive);
  const auto view = packing.required("bufferView").index(reader.views.size());
  if (!view) {
    return {};
  }
  ByteView frames = reader.draco_meshes.at(*view);
  const std::optional<ByteView> indices = take_frame(frames);
  if (!indices) {
    packing.fail(
        "holds Draco data that is damaged, or takes more time or memory than its size explains");
    return {};
  }
  if (!reader.spend(packing, indices->size() / sizeof(uint32_t))) {
    return {};
  }
  Geometry geometry{.indices = numbers_in<uint32_t>(*indices)};
  for (const auto& [name, id] : packing.required("attributes").members()) {
    const auto accessor = primitive["attributes"][name].index(reader.accessors.size());
    auto elements =
        accessor ? find_attribute(frames, id.whole(), reader.accessors[*accessor]) : std::nullopt;
    if (!elements) {
      id.fail("names an attribute that the Draco data or the primitive lacks");
    } else if (reader.spend(id, elements->values.size())) {
      geometry.attributes[name] = *std::move(elements);
    } else {
      return {};
    }
  }
  return geometry;
}

}  // namespace diorama::assets::gltf
