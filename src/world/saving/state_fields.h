#pragma once

#include <charconv>
#include <glm/gtc/type_ptr.hpp>

#include "io/json/json.h"
#include "io/json/json_text.h"

// Writes and reads the members of a state as JSON. One that came `later` than the first release is
// written only when it is not at its default, and may be absent. A state's seal covers this
// text, so the first release's members also have to keep their order.
namespace diorama::world {

struct Writer {
  void operator()(std::string_view key, const auto& value) { object.add(key, value); }
  void operator()(std::string_view key, const std::vector<float>& values) {
    object.add(key, io::JsonText::list_of(values));
  }
  void operator()(std::string_view key, const std::vector<vec3>& points) {
    object.add(key, io::JsonText::list_of(points));
  }
  template <class Value>
  void operator()(std::string_view key, const std::optional<Value>& value) {
    object.add(key, value ? io::JsonText(*value) : io::JsonText());
  }
  template <class Value>
    requires std::is_enum_v<Value>
  void operator()(std::string_view key, const Value& value) {
    object.add(key, std::to_underlying(value));
  }
  /// As text, since JSON's numbers hold only 53 bits.
  void operator()(std::string_view key, uint64_t value) { object.add(key, std::to_string(value)); }
  void later(std::string_view key, const auto& value, const auto& usual) {
    if (value != usual) {
      (*this)(key, value);
    }
  }

  io::JsonText object = io::JsonText::object();
};

struct Reader {
  void operator()(std::string_view key, bool& value) const {
    value = object.required(key).boolean();
  }
  void operator()(std::string_view key, float& value) const {
    value = object.required(key).number(0, -1e9F, 1e9F);
  }
  void operator()(std::string_view key, uint8_t& value) const {
    value = object.required(key).whole(0, 255);
  }
  void operator()(std::string_view key, Index& value) const {
    value = static_cast<Index>(object.required(key).number(no_index, no_index, 1e6F));
  }
  void operator()(std::string_view key, std::string& value) const {
    value = object.required(key).string();
  }
  void operator()(std::string_view key, vec3& value) const {
    // What has fallen off the world may be far past its reach.
    if (object.required(key).numbers({glm::value_ptr(value), 3}) && !within_reach(value / 1e3F)) {
      object[key].fail("is impossibly large");
    }
  }
  void operator()(std::string_view key, quat& value) const {
    // Not normalised, which would change its last bits.
    std::array<float, 4> parts{0, 0, 0, 1};
    object.required(key).numbers(parts);
    value = {parts[3], parts[0], parts[1], parts[2]};
    if (!(std::abs(glm::length(value) - 1) < 1e-3F)) {
      object[key].fail("needs a quaternion of length 1");
    }
  }
  void operator()(std::string_view key, uint64_t& value) const {
    const std::string_view digits = object.required(key).view();
    if (std::from_chars(digits.begin(), digits.end(), value).ec != std::errc()) {
      object[key].fail("needs a whole number, in quotes");
    }
  }
  void operator()(std::string_view key, std::vector<float>& values) const {
    for (const io::Json& item : object.required(key).items()) {
      values.push_back(item.number(0, -world_reach, world_reach));
    }
  }
  void operator()(std::string_view key, std::vector<vec3>& points) const {
    for (const io::Json& item : object.required(key).items()) {
      points.push_back(item.vector());
    }
  }
  void operator()(std::string_view key, Vec3& value) const {
    value = to_public(object.required(key).vector());
  }
  template <class Value>
  void operator()(std::string_view key, std::optional<Value>& value) const {
    value = std::nullopt;
    if (object[key]) {
      (*this)(key, value.emplace());
    }
  }
  template <class Value>
    requires std::is_enum_v<Value>
  void operator()(std::string_view key, Value& value) const {
    value = static_cast<Value>(object.required(key).whole(0, UINT8_MAX));
  }
  void later(std::string_view key, auto& value, const auto& usual) const {
    value = usual;
    if (object[key]) {
      (*this)(key, value);
    }
  }

  io::Json object;
};

}  // namespace diorama::world
