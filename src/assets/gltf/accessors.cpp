#include <algorithm>
#include <cmath>

#include "assets/gltf/reader.h"

namespace diorama::assets::gltf {
namespace {

/// An accessor with no buffer view costs the file nothing, so its size has a limit of its own.
constexpr size_t most_implied_elements = 10'000'000;

template <class Stored, class T>
Elements<T> copy_as(const Json& owner, View view, size_t count, size_t width) {
  const size_t offset = owner["byteOffset"].whole();
  const size_t size = width * sizeof(Stored);
  const size_t stride = std::max(view.stride, size);
  if (count != 0 && offset + (count - 1) * stride + size > view.bytes.size()) {
    owner.fail(text("needs {} elements, and its buffer view ends before them", count));
    return {};
  }
  Elements<T> elements{width, std::vector<T>(count * width)};
  for (size_t index = 0; index < count; ++index) {
    const uint8_t* at = &view.bytes[offset + index * stride];
    for (size_t part = 0; part < width; ++part) {
      elements.values[index * width + part] =
          static_cast<T>(read_as<Stored>(at + part * sizeof(Stored)));
    }
  }
  return elements;
}

/// Reads from the `bufferView` and `byteOffset` of an accessor, or of a half of a sparse one.
template <class T>
Elements<T> copy(const Reader& reader, const Json& owner, const Json& type, size_t count,
                 size_t width) {
  const auto index = owner.required("bufferView").index(reader.views.size());
  if (!index) {
    return {};
  }
  const View view = reader.views[*index];
  const size_t code = type.whole();
  if (code == unsigned_byte) {
    return copy_as<uint8_t, T>(owner, view, count, width);
  }
  if (code == unsigned_short) {
    return copy_as<uint16_t, T>(owner, view, count, width);
  }
  if (code == unsigned_int) {
    return copy_as<uint32_t, T>(owner, view, count, width);
  }
  if constexpr (std::is_floating_point_v<T>) {
    if (code == signed_byte) {
      return copy_as<int8_t, T>(owner, view, count, width);
    }
    if (code == signed_short) {
      return copy_as<int16_t, T>(owner, view, count, width);
    }
    if (code == single_float) {
      return copy_as<float, T>(owner, view, count, width);
    }
  }
  type.fail("is not a component type that fits here");
  return {};
}

template <class T>
void apply_sparse(const Reader& reader, const Json& accessor, Elements<T>& elements) {
  const Json sparse = accessor["sparse"];
  const size_t count = sparse.required("count").whole(0, elements.count());
  const Json where = sparse.required("indices");
  const auto places = copy<uint32_t>(reader, where, where.required("componentType"), count, 1);
  const auto values =
      copy<T>(reader, sparse.required("values"), accessor["componentType"], count, elements.width);
  for (size_t index = 0; index < std::min(places.count(), values.count()); ++index) {
    if (places.values[index] >= elements.count()) {
      where.fail("names an element that the accessor does not have");
      return;
    }
    std::copy_n(&values.values[index * elements.width], elements.width,
                &elements.values[places.values[index] * elements.width]);
  }
}

template <class T>
Elements<T> read(const Reader& reader, const Json& accessor) {
  const auto width = accessor.required("type").choice<size_t>(
      {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}}, 1);
  const bool stored = static_cast<bool>(accessor["bufferView"]);
  const size_t count =
      accessor.required("count").whole(0, stored ? most_elements : most_implied_elements);
  if (!reader.spend(accessor, count * width)) {
    return {};
  }
  Elements<T> elements =
      stored ? copy<T>(reader, accessor, accessor.required("componentType"), count, width)
             : Elements<T>{width, std::vector<T>(count * width)};
  if (accessor["sparse"]) {
    apply_sparse(reader, accessor, elements);
  }
  return elements;
}

}  // namespace

float full_scale(size_t component_type) {
  switch (component_type) {
    case signed_byte:
      return 127;
    case unsigned_byte:
      return 255;
    case signed_short:
      return 32767;
    case unsigned_short:
      return 65535;
    default:
      return 1;
  }
}

bool Reader::spend(const Json& cause, size_t numbers) const {
  if (numbers > numbers_left) {
    cause.fail("takes the model past the limit on numbers for a file of its size");
    return false;
  }
  numbers_left -= numbers;
  return true;
}

Elements<float> Reader::floats(const Json& reference, size_t least_width, bool may_be_nan) const {
  const auto index = reference.index(accessors.size());
  if (!index) {
    return {};
  }
  const Json& accessor = accessors[*index];
  Elements<float> elements = read<float>(*this, accessor);
  if (elements.count() != 0 && elements.width < least_width) {
    reference.fail(text("needs an accessor of {} components", least_width));
    return {};
  }
  if (accessor["normalized"].boolean()) {
    const float scale = full_scale(accessor["componentType"].whole());
    for (float& value : elements.values) {
      value = std::max(value / scale, -1.0F);
    }
  }
  const auto not_finite = [](float value) { return !std::isfinite(value); };
  if (may_be_nan) {
    std::ranges::replace_if(elements.values, not_finite, 0.0F);
  } else if (std::ranges::any_of(elements.values, not_finite)) {
    accessor.fail("holds a value that is not a finite number");
    return {};
  }
  return elements;
}

std::vector<uint32_t> Reader::integers(const Json& reference) const {
  const auto index = reference.index(accessors.size());
  return index ? read<uint32_t>(*this, accessors[*index]).values : std::vector<uint32_t>();
}

}  // namespace diorama::assets::gltf
