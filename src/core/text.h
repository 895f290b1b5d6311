#pragma once

#include <cstdint>
#include <format>
#include <functional>
#include <string>
#include <string_view>

namespace diorama {

std::string format_arguments(std::string_view pattern, std::format_args arguments);

/// `std::format`, with the formatter compiled once instead of in every file that calls it.
template <class... Arguments>
std::string text(std::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
  return format_arguments(pattern.get(), std::make_format_args(arguments...));
}

/// Lowers the letters of ASCII, whatever the locale.
std::string lower_case(std::string_view text);

/// The same for all ways to write a name, in any script: its case is folded and its accents are
/// composed. What is not UTF-8 is only lowered.
std::string folded(std::string_view name);

/// Without the byte-order mark that some editors start UTF-8 with.
std::string_view without_mark(std::string_view text);

/// Copies UTF-8, with `replacement` of each character that could steer a terminal in its place.
/// A byte that is not UTF-8 becomes `?`.
std::string without_controls(std::string_view text,
                             const std::function<std::string(uint32_t)>& replacement);

/// An id made from a name: its letters and digits in any script, in lower case, with dashes between
/// words. Latin letters lose their accents.
std::string slug_of(std::string_view name);

/// The same of its ASCII alone, which is the id that the first release's saved states hold.
std::string ascii_slug_of(std::string_view name);

/// `slug_of`, with "-2" or a later number after it if that id is taken.
std::string unused_slug_of(std::string_view name,
                           const std::function<bool(const std::string&)>& is_taken);

}  // namespace diorama
