#pragma once

#include <diorama/error.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace diorama {

class Engine;

/// A `.world` file that is being edited. Everything that you do not edit is preserved: the order of
/// lists and members, unknown members and extensions, paths, and the digits of each number.
///
/// A location in the document is a JSON Pointer, such as `/entities/2/transform`. Values are passed
/// as JSON text.
class WorldDocument {
 public:
  /// Opens a file for editing. It only has to be strict JSON that declares the `.world` format, so
  /// a draft with other faults can be opened.
  static Result<WorldDocument> open(const std::string& file);

  WorldDocument(WorldDocument&& other) noexcept;
  WorldDocument& operator=(WorldDocument&& other) noexcept;
  ~WorldDocument();

  /// Returns the value at `pointer`, or nothing if there is none.
  [[nodiscard]] std::optional<std::string> get(std::string_view pointer) const;
  /// Replaces the value at `pointer`. A new member is added at the end of its object.
  Result<> set(std::string_view pointer, std::string_view json);
  /// Inserts a value into a list, before the item at `pointer`. The index `-` appends it.
  Result<> insert(std::string_view pointer, std::string_view json);
  /// Removes the member or list item at `pointer`.
  Result<> remove(std::string_view pointer);

  /// Measures each model asset, and writes its bounds and counts into the asset's `summary`. `root`
  /// means the same as `LoadOptions::root`.
  Result<> summarise(Engine& engine, const std::string& root = "");

  /// Returns the whole document as JSON, with its white space normalised.
  [[nodiscard]] std::string text() const;
  /// Replaces the original file atomically. Fails if something else has changed that file since it
  /// was opened.
  Result<> save() const;

 private:
  struct State;
  explicit WorldDocument(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace diorama
