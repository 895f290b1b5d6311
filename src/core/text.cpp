#include "core/text.h"

#include <utf8proc.h>

#include <algorithm>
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

/// Calls `visit` with each character and its bytes. A byte that is not UTF-8 is the character -1.
void for_each_character(std::string_view text, const auto& visit) {
  while (!text.empty()) {
    int32_t character = -1;
    const size_t length = std::max<utf8proc_ssize_t>(
        1, utf8proc_iterate(bytes_of(text).data(), std::ssize(text), &character));
    visit(character, text.substr(0, length));
    text.remove_prefix(length);
  }
}

bool is_control(int32_t character) {
  const auto within = [&](int32_t first, int32_t last) {
    return character >= first && character <= last;
  };
  // C0, DEL and C1; the line separators, embeddings and overrides; the isolates.
  return within(0, 0x1F) || within(0x7F, 0x9F) || within(0x2028, 0x202E) || within(0x2066, 0x2069);
}

bool is_mark(int32_t character) {
  const utf8proc_category_t category = utf8proc_category(character);
  return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

/// Letters, marks, digits and pictographs.
bool is_of_a_word(int32_t character) {
  constexpr int32_t first_pictograph = 0x2600;
  const utf8proc_category_t category = utf8proc_category(character);
  return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO) ||
         (category == UTF8PROC_CATEGORY_SO && character >= first_pictograph);
}

/// The runs of characters that `belongs` accepts, with dashes between them.
std::string words_of(std::string_view name, bool (*belongs)(int32_t)) {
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
  std::string slug;
  for_each_character(
      mapped(name, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT),
      [&](int32_t character, std::string_view bytes) {
        // In other scripts a mark makes another letter, or is a vowel.
        if (is_mark(character) && (slug.empty() || static_cast<uint8_t>(slug.back()) < 0x80)) {
          return;
        }
        const auto* spelt =
            std::ranges::find(spellings, bytes, [](const auto& pair) { return pair.first; });
        if (spelt != spellings.end() || belongs(character)) {
          slug += spelt != spellings.end() ? spelt->second : bytes;
        } else if (!slug.empty() && !slug.ends_with('-')) {
          slug += '-';
        }
      });
  slug.erase(slug.find_last_not_of('-') + 1);
  return slug.empty() ? "unnamed" : folded(slug);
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

std::string without_controls(std::string_view text,
                             const std::function<std::string(uint32_t)>& replacement) {
  std::string safe;
  for_each_character(text, [&](int32_t character, std::string_view bytes) {
    if (is_control(character)) {
      safe += replacement(character);
    } else {
      safe += character < 0 ? "?" : bytes;
    }
  });
  return safe;
}

std::string slug_of(std::string_view name) {
  return words_of(name, is_of_a_word);
}

std::string ascii_slug_of(std::string_view name) {
  return words_of(name,
                  [](int32_t character) { return character < 0x80 && is_of_a_word(character); });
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
