#pragma once

#include <format>
#include <string>
#include <string_view>

namespace diorama {

std::string format_arguments(std::string_view pattern, std::format_args arguments);

/// `std::format`, with the formatter compiled once instead of in every file that calls it.
template <class... Arguments>
std::string text(std::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
  return format_arguments(pattern.get(), std::make_format_args(arguments...));
}

/// Lowers the letters of ASCII and Latin-1 in UTF-8 text, whatever the locale.
std::string lower_case(std::string_view text);

/// An id made from a name: its ASCII letters and digits in lower case, with dashes between words.
std::string slug_of(std::string_view name);

}  // namespace diorama
