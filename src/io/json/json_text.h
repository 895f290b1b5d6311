#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <utility>

#include "core/error.h"
#include "core/math.h"

namespace diorama::io {

/// A JSON value on its way out. Plain values convert to it, so documents read as literals:
/// `JsonText::object({{"id", "duck"}, {"size", size}})`.
class JsonText {
 public:
  using Member = std::pair<std::string_view, JsonText>;

  JsonText() = default;
  JsonText(std::same_as<bool> auto value) : text_(value ? "true" : "false") {}
  template <std::integral Whole>
    requires(!std::same_as<Whole, bool>)
  JsonText(Whole value) : text_(std::to_string(value)) {}
  /// The shortest digits that read back as the same number; null if it is not finite.
  JsonText(float value);
  JsonText(double value);
  JsonText(std::string_view value);
  JsonText(const char* value) : JsonText(std::string_view(value)) {}
  JsonText(const std::string& value) : JsonText(std::string_view(value)) {}
  JsonText(vec3 value);
  JsonText(quat value);
  JsonText(Vec3 value) : JsonText(to_glm(value)) {}
  JsonText(Quat value) : JsonText(to_glm(value)) {}
  JsonText(const Box& value);

  /// `json` is valid, and on one line.
  static JsonText raw(std::string_view json);
  static JsonText object(std::initializer_list<Member> members = {});
  static JsonText list(std::initializer_list<JsonText> items = {});

  template <class Range, class Convert>
  static JsonText list_of(const Range& items, Convert convert) {
    JsonText all = list();
    for (const auto& item : items) {
      all.add(convert(item));
    }
    return all;
  }
  template <class Range>
  static JsonText list_of(const Range& items) {
    return list_of(items, [](const auto& item) { return JsonText(item); });
  }

  /// Appends a member to an object.
  JsonText& add(std::string_view key, const JsonText& value);
  /// Appends an item to a list.
  JsonText& add(const JsonText& item);

  /// On one line.
  [[nodiscard]] const std::string& text() const { return text_; }
  /// Indented, for files that people edit.
  [[nodiscard]] std::string indented() const { return laid_out("\n") + "\n"; }
  /// Over several lines, with `line` for each break. A list of plain values stays on one line.
  [[nodiscard]] std::string laid_out(std::string line) const;

  /// Returns lenient JSON with this value under `key` in the root's member `holder`, or in the root
  /// if `holder` is empty. All else stays as it was typed. In a list of objects the key is an
  /// index, whose item a null removes, or "-" for a new last item.
  [[nodiscard]] Result<std::string> put_into(std::string json, std::string_view holder,
                                             std::string_view key) const;
  /// The same at any depth. The last of `path` is the key. Objects on the way are made as needed.
  [[nodiscard]] Result<std::string> put_at(std::string json,
                                           std::vector<std::string_view> path) const;

 private:
  JsonText& append(const std::string& entry);

  std::string text_ = "null";
};

}  // namespace diorama::io
