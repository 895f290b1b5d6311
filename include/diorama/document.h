#pragma once

#include <diorama/error.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace diorama {

class Engine;

/// A `.world` file being edited. All that is not edited is kept: the order of lists and members,
/// unknown members and extensions, paths, and each number's digits.
///
/// A place in it is a JSON Pointer, such as `/entities/2/transform`. Values are JSON text.
class WorldDocument {
 public:
  /// It need only be strict JSON that says it is a `.world`, so a draft with faults opens.
  static Result<WorldDocument> open(const std::string& file);

  WorldDocument(WorldDocument&& other) noexcept;
  WorldDocument& operator=(WorldDocument&& other) noexcept;
  ~WorldDocument();

  [[nodiscard]] std::optional<std::string> get(std::string_view pointer) const;
  /// Replaces a value, or adds a member at the end of its object.
  Result<> set(std::string_view pointer, std::string_view json);
  /// Adds to a list, before that place; `-` is its end.
  Result<> insert(std::string_view pointer, std::string_view json);
  Result<> remove(std::string_view pointer);

  /// Measures each model and gives it a `summary`. `root` is as in `LoadOptions`.
  Result<> summarise(Engine& engine, const std::string& root = "");

  /// With normal white space.
  [[nodiscard]] std::string text() const;
  /// Replaces the file that it came from, whole or not at all. It is refused if something else has
  /// changed the file since it was opened.
  Result<> save() const;

 private:
  struct State;
  explicit WorldDocument(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace diorama
