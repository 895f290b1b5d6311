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

inline constexpr size_t deepest_nesting = 200;

enum class Dialect : uint8_t {
  lenient,  ///< Comments and trailing commas are accepted.
  strict,   ///< UTF-8 with neither, in which no object has a key twice.
  request,  ///< Lenient, and a vector may also be an object of `x`, `y`, `z` and `w`.
  list,     ///< Lenient, and the whole is a list, where in the others it is an object.
};

/// Parsed JSON. A byte-order mark is accepted.
class JsonDocument {
 public:
  /// What its values find wrong goes to `problems`, which must outlive the document.
  static Result<JsonDocument> parse(ByteView bytes, std::string file, Problems& problems,
                                    Dialect dialect = Dialect::lenient);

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
  Json() = default;

  explicit operator bool() const { return value_ != nullptr; }
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const std::string& file() const;
  [[nodiscard]] bool is_list() const;
  [[nodiscard]] bool is_object() const;
  [[nodiscard]] bool is_string() const;

  Json operator[](std::string_view key) const;
  /// Like `[]`, and reports a member that is absent.
  Json required(std::string_view key) const;
  [[nodiscard]] std::vector<Json> items() const;
  /// Where a null is no fault.
  [[nodiscard]] std::vector<Json> items_or_nulls() const;
  /// Also reports a list that is empty.
  [[nodiscard]] std::vector<Json> filled_items() const;
  [[nodiscard]] std::vector<std::pair<std::string, Json>> members() const;

  bool boolean(bool fallback = false) const;
  std::string string(std::string_view fallback = "") const;
  /// A string that is not empty.
  std::string name() const;
  /// The string in the document's own memory.
  std::string_view view() const;
  float number(float fallback = 0) const;
  float number(float fallback, float least, float most) const;
  /// With all the digits that were written.
  double exact_number(double fallback = 0) const;
  float positive(float fallback, float most = world_reach) const;
  /// Two such numbers, or one for both; or else 1 and 1.
  vec2 positive_pair() const;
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
  struct Option {
    std::string_view word;
    T value;
  };
  /// The value of the option whose word is here.
  template <class T>
  T choice(std::initializer_list<Option<T>> options, T fallback) const {
    std::vector<std::string_view> words;
    for (const Option<T>& option : options) {
      words.push_back(option.word);
    }
    const std::optional<size_t> place = place_among(words);
    return place ? options.begin()[*place].value : fallback;
  }
  /// For an enumeration whose values have these words, in order.
  template <class T, size_t Count>
  T choice(const std::array<std::string_view, Count>& words, T fallback) const {
    return static_cast<T>(place_among(words).value_or(std::to_underlying(fallback)));
  }

  /// The value written out again as JSON; empty when there is none.
  [[nodiscard]] std::string raw() const;

  /// The same place, as a part that a world can do without, and whose spelling is Diorama's guess.
  /// Each fault within it is a warning, and makes it `unreadable`.
  [[nodiscard]] Json optional() const;
  /// The same place, where a fault is an error even within an optional part.
  [[nodiscard]] Json strict() const;
  /// Whether a fault has been found in the optional part that this place lies in.
  [[nodiscard]] bool unreadable() const { return faults_ && *faults_ != 0; }

  void fail(std::string message) const;
  void warn(std::string message) const;
  /// True if there is a value and `fits`; reports one that does not fit.
  bool expect(bool fits, std::string_view message) const;

  /// The same, with a message that is formatted only if it is reported.
  template <class First, class... Rest>
  bool expect(bool fits, std::format_string<const First&, const Rest&...> pattern,
              const First& first, const Rest&... rest) const {
    return expect(fits, fits || !*this ? "" : text(pattern, first, rest...));
  }

 private:
  friend class JsonDocument;
  Json(const JsonDocument::State* document, const rapidjson::Value* value, std::string path,
       std::shared_ptr<size_t> faults = nullptr);

  std::optional<size_t> place_among(std::span<const std::string_view> words) const;

  const JsonDocument::State* document_ = nullptr;
  const rapidjson::Value* value_ = nullptr;
  std::string path_;
  std::shared_ptr<size_t> faults_;  ///< Null outside an optional part.
};

}  // namespace diorama::io
