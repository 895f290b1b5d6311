#include "world/things/words.h"

#include <algorithm>

#include "core/text.h"

namespace diorama::world {
namespace {

using Words = std::vector<std::string>;

/// Not a word, but the same for its singular and its plural: shelf and shelves give "shelf".
std::string stem_of(std::string word) {
  constexpr auto irregular =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"men", "man"},
                                                                    {"women", "woman"},
                                                                    {"children", "child"},
                                                                    {"people", "person"},
                                                                    {"feet", "foot"},
                                                                    {"teeth", "tooth"},
                                                                    {"mice", "mouse"},
                                                                    {"geese", "goose"},
                                                                    {"cacti", "cactus"}});
  for (const auto& [plural, singular] : irregular) {
    word = word == plural ? singular : word;
  }
  if (word.size() > 3 && word.ends_with('s') && !word.ends_with("ss") && !word.ends_with("us")) {
    word.pop_back();
  }
  if (word.size() > 3 && word.ends_with('e')) {
    word.pop_back();
  }
  if (word.ends_with('i') || word.ends_with('v')) {
    word.back() = word.back() == 'i' ? 'y' : 'f';
  }
  return word;
}

Words words_of(std::string_view said) {
  constexpr auto articles = std::to_array<std::string_view>(
      {"the", "a", "an", "this", "that", "these", "those", "some", "my", "your", "our", "s"});
  Words all(1);
  for (const char letter : folded(said) + " ") {
    const bool in_word = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ||
                         static_cast<unsigned char>(letter) >= 0x80;
    if (in_word) {
      all.back() += letter;
    } else if (!all.back().empty()) {
      all.emplace_back();
    }
  }
  // An "a" after a name is part of it, as in "gate a".
  const bool lettered = all.size() > 2 && all[all.size() - 2] == "a";
  std::erase_if(all, [&](const std::string& word) {
    return word.empty() || std::ranges::contains(articles, word);
  });
  if (lettered) {
    all.emplace_back("a");
  }
  return all;
}

Words stems_of(Words words) {
  std::ranges::transform(words, words.begin(), stem_of);
  return words;
}

bool all_in(const Words& some, const Words& others) {
  return !some.empty() && std::ranges::all_of(some, [&](const std::string& word) {
    return std::ranges::contains(others, word);
  });
}

/// 0 for no match.
int match(const Thing& thing, const Words& exact, const Words& said) {
  const Words label = stems_of(words_of(thing.label));
  const Words kind = stems_of(words_of(thing.kind));
  const Words id = stems_of(words_of(thing.id));
  Words any = label;
  any.insert(any.end(), kind.begin(), kind.end());
  any.insert(any.end(), id.begin(), id.end());
  // The last word of a label says what the thing is: a "table lamp" is no table.
  const bool same_noun = !label.empty() && label.back() == said.back();
  const std::array from_best{exact == words_of(thing.label),
                             said == label,
                             said == id,
                             same_noun && all_in(said, label),
                             said == kind,
                             all_in(said, label),
                             all_in(said, any),
                             same_noun && all_in(label, said),
                             all_in(label, said),
                             same_noun || (!kind.empty() && kind.back() == said.back())};
  return static_cast<int>(from_best.end() - std::ranges::find(from_best, true));
}

}  // namespace

std::optional<Index> find_thing(std::span<const Thing> things, std::string_view words,
                                const std::function<bool(Index)>& gone) {
  const Words exact = words_of(words);
  const Words said = stems_of(exact);
  std::optional<Index> best;
  int best_score = 0;
  for (size_t index = 0; index < things.size(); ++index) {
    if (!words.empty() && things[index].id == words) {
      return static_cast<Index>(index);
    }
    if (const int score = said.empty() ? 0 : match(things[index], exact, said);
        score > best_score && !gone(static_cast<Index>(index))) {
      best = static_cast<Index>(index);
      best_score = score;
    }
  }
  return best;
}

}  // namespace diorama::world
