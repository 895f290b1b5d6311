#pragma once

#include <string>

#include "core/error.h"

namespace diorama::io {

/// A URL in its parts, each escaped as it is sent.
struct Url {
  /// Spaces and other letters that cannot be sent are escaped. Escapes stay as they are.
  static Result<Url> parse(const std::string& text);
  /// What a reference means in the document at this URL (RFC 3986, section 5.2).
  [[nodiscard]] Result<Url> resolve(const std::string& reference) const;

  [[nodiscard]] std::string text() const;
  /// Without the parts that may be secret.
  [[nodiscard]] std::string shown() const { return scheme + "://" + host + path; }
  /// The last part of its path, unescaped.
  [[nodiscard]] std::string file_name() const;

  friend bool operator==(const Url&, const Url&) = default;

  std::string scheme;
  std::string login;  ///< With its `@`, or empty.
  std::string host;   ///< With its port.
  std::string path;
  std::string query;  ///< Without its `?`.
};

/// A path with each of its names escaped, and `separator` between them.
std::string escaped_path(std::string_view path, std::string_view separator = "/");
/// With each `%20` and the like as the byte that it stands for.
std::string unescaped(std::string_view uri);

}  // namespace diorama::io
