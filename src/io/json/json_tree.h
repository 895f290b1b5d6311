#pragma once

#include <string>
#include <vector>

#include "core/bytes.h"
#include "core/error.h"

namespace diorama::io {

/// JSON that is edited and written back, with its order and its numbers' digits as they were.
struct JsonTree {
  enum class Kind : uint8_t { plain, object, list };

  /// Any value, in strict JSON.
  static Result<JsonTree> parse(std::string_view json);

  /// By a JSON Pointer. Null if there is no such place.
  JsonTree* find(std::string_view pointer);
  Result<> set(std::string_view pointer, JsonTree value);
  Result<> insert(std::string_view pointer, JsonTree value);
  Result<> remove(std::string_view pointer);

  /// Indented, with each list of plain values on one line.
  [[nodiscard]] std::string text() const;

  Kind kind = Kind::plain;
  std::string key;    ///< In its object.
  std::string plain;  ///< As JSON.
  std::vector<JsonTree> inner;
};

}  // namespace diorama::io
