#pragma once

#include <cstdint>
#include <expected>
#include <string>

namespace diorama {

/// Describes what went wrong, in words that a person can act on.
struct Error {
  std::string file;     ///< The file at fault, or empty if there is none.
  std::string path;     ///< Where in the file, such as `things[2].size`. It may be empty.
  std::string message;  ///< A plain sentence.

  /// Returns `file: path: message` without the empty parts. It is safe to print on a terminal.
  [[nodiscard]] std::string text() const;

  friend bool operator==(const Error&, const Error&) = default;
};

/// Holds a value or an `Error`. A function that returns one never throws.
template <class T = void>
using Result = std::expected<T, Error>;

/// Says how serious a problem is.
enum class Severity : std::uint8_t { warning, error };

/// One finding of a validation or a load. Warnings do not stop a world from playing.
struct Problem : Error {
  Severity severity = Severity::error;
};

/// Makes `text` safe to show on a terminal. Each character that controls a terminal, ends a line or
/// reverses the direction of writing becomes a space, and each byte that is not UTF-8 becomes `?`.
[[nodiscard]] std::string printable(std::string text);

}  // namespace diorama
