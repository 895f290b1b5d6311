#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>
#include <string>
#include <variant>
#include <vector>

#include "formats/ferret/package.h"

namespace diorama::formats::ferret {

namespace {

/// In the order of Semantic Versioning.
struct Rank {
  std::array<int, 3> numbers{};
  bool released = false;
  std::vector<std::variant<int, std::string>> tag;

  friend auto operator<=>(const Rank&, const Rank&) = default;
};

struct Version {
  Rank rank;
  size_t given = 0;  ///< How many of the three were written as numbers.

  /// The least version that differs within the first `count` parts.
  [[nodiscard]] Rank after(size_t count) const {
    Rank next;
    std::copy_n(rank.numbers.begin(), count, next.numbers.begin());
    next.numbers[count == 0 ? 0 : count - 1] += count == 0 ? 1 << 30 : 1;
    return next;
  }
};

bool read_number(std::string_view digits, int& number) {
  return !digits.empty() && digits.size() <= 9 &&
         std::from_chars(digits.begin(), digits.end(), number).ptr == digits.end();
}

std::optional<Version> parse(std::string_view text) {
  Version version;
  text = text.substr(0, text.find('+'));
  version.rank.released = !text.contains('-');
  for (const auto piece :
       std::views::split(version.rank.released ? "" : text.substr(text.find('-') + 1), '.')) {
    if (int number = 0; read_number(std::string_view(piece), number)) {
      version.rank.tag.emplace_back(number);
    } else {
      version.rank.tag.emplace_back(std::string(std::string_view(piece)));
    }
  }
  text = text.substr(0, text.find('-'));
  text.remove_prefix(text.starts_with('v') ? 1 : 0);
  for (const auto piece : std::views::split(text, '.')) {
    const std::string_view digits(piece);
    if (digits == "*" || digits == "x" || digits == "X") {
      return version;
    }
    if (version.given == 3 || !read_number(digits, version.rank.numbers[version.given])) {
      return std::nullopt;
    }
    ++version.given;
  }
  return version.given != 0 ? std::optional(version) : std::nullopt;
}

/// `admitted` is set by a bound that is a pre-release of the same three numbers.
std::optional<bool> meets(const Rank& own, std::string_view term, bool& admitted) {
  const std::string_view sign = term.substr(0, term.find_first_not_of("<>=^~"));
  const std::optional<Version> bound = parse(term.substr(sign.size()));
  if (!bound) {
    return std::nullopt;
  }
  const Rank& rank = bound->rank;
  admitted |= !rank.released && rank.numbers == own.numbers;
  const bool from = own >= rank;
  const bool up_to = bound->given == 3 ? own <= rank : own < bound->after(bound->given);
  const size_t zeros = rank.numbers[0] != 0 ? 0 : 1 + size_t{rank.numbers[1] == 0};
  const std::array<std::pair<std::string_view, bool>, 8> outcomes{
      {{"", from && up_to},
       {"=", from && up_to},
       {">=", from},
       {"<", !from},
       {"<=", up_to},
       {">", !up_to},
       {"~", from && own < bound->after(std::min<size_t>(bound->given, 2))},
       {"^", from && own < bound->after(std::min(bound->given, zeros + 1))}}};
  const auto* found =
      std::ranges::find(outcomes, sign, [](const auto& each) { return each.first; });
  return found != outcomes.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<std::string> terms_of(std::string_view all) {
  std::vector<std::string> terms;
  for (const auto piece : std::views::split(all, ' ')) {
    const std::string_view word(piece);
    if (word == "-" && !terms.empty()) {
      terms.back().insert(0, ">=");
      terms.emplace_back("<=");
    } else if (!terms.empty() && terms.back().find_first_not_of("<>=^~") == std::string::npos) {
      terms.back() += word;
    } else if (!word.empty()) {
      terms.emplace_back(word);
    }
  }
  return terms;
}

}  // namespace

bool is_version(std::string_view version) {
  return parse(version).value_or(Version()).given == 3;
}

std::optional<bool> fits(std::string_view version, std::string_view range) {
  const std::optional<Version> own = parse(version);
  bool any = range.empty();
  for (const auto choice : std::views::split(range, std::string_view("||"))) {
    bool all = true;
    bool admitted = own && own->rank.released;
    for (const std::string& term : terms_of(std::string_view(choice))) {
      const std::optional<bool> met = own ? meets(own->rank, term, admitted) : std::nullopt;
      if (!met) {
        return std::nullopt;
      }
      all &= *met;
    }
    any |= all && admitted;
  }
  return any;
}

}  // namespace diorama::formats::ferret
