#include "core/text.h"

#include <utf8proc.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <utility>

#include "core/bytes.h"

namespace diorama {
namespace {

std::string mapped(std::string_view name, int how) {
  uint8_t* made = nullptr;
  const utf8proc_ssize_t length =
      utf8proc_map(bytes_of(name).data(), std::ssize(name), &made,
                   // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): they are flags
                   static_cast<utf8proc_option_t>(how | UTF8PROC_CASEFOLD));
  const std::unique_ptr<void, void (*)(void*)> held(made, std::free);
  return length < 0 ? lower_case(name) : std::string(made, made + length);
}

}  // namespace

std::string format_arguments(std::string_view pattern, std::format_args arguments) {
  return std::vformat(pattern, arguments);
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return lowered;
}

std::string folded(std::string_view name) {
  return mapped(name, UTF8PROC_COMPOSE);
}

std::string_view without_mark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::string slug_of(std::string_view name) {
  // Latin letters that are not another letter with a mark.
  constexpr auto spellings =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"æ", "ae"},
                                                                    {"œ", "oe"},
                                                                    {"ø", "o"},
                                                                    {"ł", "l"},
                                                                    {"đ", "d"},
                                                                    {"ð", "d"},
                                                                    {"þ", "th"},
                                                                    {"ı", "i"}});
  std::string plain = mapped(name, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK);
  for (const auto& [letter, spelling] : spellings) {
    for (size_t at = 0; (at = plain.find(letter, at)) != std::string::npos;) {
      plain.replace(at, letter.size(), spelling);
    }
  }
  std::string slug;
  for (const char letter : plain) {
    if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
      slug += letter;
    } else if (!slug.empty() && !slug.ends_with('-')) {
      slug += '-';
    }
  }
  slug.erase(slug.find_last_not_of('-') + 1);
  return slug.empty() ? "unnamed" : slug;
}

std::string unused_slug_of(std::string_view name,
                           const std::function<bool(const std::string&)>& is_taken) {
  const std::string stem = slug_of(name);
  std::string slug = stem;
  for (int number = 2; is_taken(slug); ++number) {
    slug = text("{}-{}", stem, number);
  }
  return slug;
}

}  // namespace diorama
