#pragma once

#include <cstdint>
#include <expected>
#include <string>

namespace diorama {

/// What went wrong, for a person to act on.
struct Error {
  std::string file;     ///< Empty when no file is at fault.
  std::string path;     ///< Where in the file, such as `things[2].size`; may be empty.
  std::string message;  ///< A plain sentence.

  /// `file: path: message`, without the parts that are empty and safe to print on a terminal.
  [[nodiscard]] std::string text() const;

  friend bool operator==(const Error&, const Error&) = default;
};

template <class T = void>
using Result = std::expected<T, Error>;

enum class Severity : std::uint8_t { warning, error };

/// One finding of a validation or a load. Warnings do not stop a world from playing.
struct Problem : Error {
  Severity severity = Severity::error;
};

/// Makes `text` safe to show on a terminal. Each character that controls a terminal, ends a line or
/// reverses the direction of writing becomes a space, and each byte that is not UTF-8 becomes `?`.
[[nodiscard]] std::string printable(std::string text);

}  // namespace diorama
