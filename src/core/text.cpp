#include "core/text.h"

#include <utility>

namespace diorama {

std::string format_arguments(std::string_view pattern, std::format_args arguments) {
  return std::vformat(pattern, arguments);
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  unsigned char before = 0;
  for (char& letter : lowered) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool accented_capital = before == 0xC3 && byte >= 0x80 && byte <= 0x9E && byte != 0x97;
    if ((byte >= 'A' && byte <= 'Z') || accented_capital) {
      letter = static_cast<char>(byte + 0x20);
    }
    before = byte;
  }
  return lowered;
}

std::string slug_of(std::string_view name) {
  std::string slug;
  char before = 0;
  for (char letter : lower_case(name)) {
    // The lower-case letters of Latin-1 lose their accents, also where those follow as marks.
    constexpr std::string_view plain = "saaaaaaaceeeeiiiidnooooo-ouuuuyty";
    const size_t place = static_cast<unsigned char>(letter) - size_t{0x9f};
    const char lead = std::exchange(before, letter);
    letter = lead == '\xc3' && place < plain.size() ? plain[place] : letter;
    if (letter == '\xc3' || letter == '\xcc' || lead == '\xcc') {
      continue;
    }
    if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
      slug += letter;
    } else if (!slug.empty() && !slug.ends_with('-')) {
      slug += '-';
    }
  }
  slug.erase(slug.find_last_not_of('-') + 1);
  return slug.empty() ? "unnamed" : slug;
}

}  // namespace diorama
