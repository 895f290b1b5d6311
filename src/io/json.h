#pragma once

#include <rapidjson/fwd.h>

#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/bytes.h"
#include "core/error.h"
#include "core/math.h"

namespace diorama::io {

class Json;

/// Parsed JSON. Comments, trailing commas and a byte-order mark are accepted.
class JsonDocument {
 public:
  /// What its values find wrong goes to `problems`, which must outlive the document.
  static Result<JsonDocument> parse(ByteView bytes, std::string file, Problems& problems);

  [[nodiscard]] Json root() const;

 private:
  friend class Json;
  struct State;
  std::shared_ptr<State> state_;
};

/// A place in a document, which may hold nothing; null counts as nothing. Reading never fails:
/// a value of the wrong kind is reported with its path and the fallback is returned, so one pass
/// finds every problem. Valid while its document lives.
class Json {
 public:
  explicit operator bool() const { return value_ != nullptr; }
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] bool is_list() const;
  [[nodiscard]] bool is_object() const;
  [[nodiscard]] bool is_string() const;

  Json operator[](std::string_view key) const;
  /// Like `[]`, and reports a member that is absent.
  Json required(std::string_view key) const;
  [[nodiscard]] std::vector<Json> items() const;
  [[nodiscard]] std::vector<std::pair<std::string, Json>> members() const;

  bool boolean(bool fallback = false) const;
  std::string string(std::string_view fallback = "") const;
  /// The string in the document's own memory.
  std::string_view view() const;
  float number(float fallback = 0) const;
  float number(float fallback, float least, float most) const;
  /// With all the digits that were written.
  double exact_number(double fallback = 0) const;
  float positive(float fallback, float most = world_reach) const;
  /// A whole number from 0 to `most`; `1.0` counts.
  size_t whole(size_t fallback = 0, size_t most = size_t{1} << 53) const;
  /// A place in a list of `count` entries.
  std::optional<size_t> index(size_t count) const;

  /// Fills `out` from a list of exactly that many numbers, or leaves it and returns false.
  bool numbers(std::span<float> out) const;
  /// Three numbers within `world_reach`.
  vec3 vector(vec3 fallback = vec3(0)) const;
  /// Three numbers, not all zero, made of length 1.
  vec3 direction(vec3 fallback) const;
  /// Four numbers in xyzw order, made of length 1.
  quat turn(quat fallback = no_turn) const;

  template <class T>
  T choice(std::initializer_list<std::pair<std::string_view, T>> options, T fallback) const {
    std::string known;
    for (const auto& [word, meaning] : options) {
      if (is_string() && view() == word) {
        return meaning;
      }
      known += text("{}\"{}\"", known.empty() ? "" : ", ", word);
    }
    expect(false, text("needs one of {}", known));
    return fallback;
  }

  /// The value written out again as JSON; empty when there is none.
  [[nodiscard]] std::string raw() const;

  void fail(std::string message) const;
  void warn(std::string message) const;

 private:
  friend class JsonDocument;
  Json(const JsonDocument::State* document, const rapidjson::Value* value, std::string path);

  /// True if there is a value and `fits`; reports one that does not fit.
  bool expect(bool fits, std::string_view message) const;

  const JsonDocument::State* document_;
  const rapidjson::Value* value_;
  std::string path_;
};

}  // namespace diorama::io
