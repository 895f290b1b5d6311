#include "io/json/json_append.h"

#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

namespace diorama::io {
namespace {

// NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)
struct Finder : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Finder> {
  enum class After : uint8_t { root, null, start, item };

  bool Key(const char* letters, size_t length, bool /*copy*/) {
    inside =
        depth == 1 ? std::string_view(letters, length) == list && after == After::root : inside;
    return true;
  }
  bool Null() { return mark(inside && depth == 1, After::null); }
  bool StartObject() {
    if (depth == 2 && inside) {
      items.emplace_back(stream.Tell() - 1, 0);
    }
    return mark(++depth == 1, After::root);
  }
  bool StartArray() { return mark(++depth == 2 && inside, After::start); }
  bool EndObject(size_t /*count*/) {
    if (--depth == 2 && inside) {
      items.back().second = stream.Tell();
    }
    return mark(depth == 2 && inside, After::item);
  }
  bool EndArray(size_t /*count*/) { return --depth >= 0; }

  bool mark(bool here, After what) {
    place = here ? stream.Tell() : place;
    after = here ? what : after;
    return true;
  }

  rapidjson::MemoryStream stream;
  std::string_view list;
  int depth = 0;
  bool inside = false;
  size_t place = 0;
  After after = After::root;
  std::vector<std::pair<size_t, size_t>> items;  ///< Where each starts and ends.
};

/// Finds where a member's key and its value end, or else where its object starts.
struct MemberFinder : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, MemberFinder> {
  bool Key(const char* letters, size_t length, bool /*copy*/) {
    const std::string_view name(letters, length);
    in_holder = depth == 1 ? holder.empty() || name == holder : in_holder;
    if (is_at_members()) {
      has_members = true;
      in_value = name == key;
      key_end = in_value ? stream.Tell() : key_end;
    }
    return true;
  }
  bool Default() {
    value_end = is_at_members() && in_value ? stream.Tell() : value_end;
    return true;
  }
  bool StartObject() {
    ++depth;
    start = is_at_members() ? stream.Tell() : start;
    return true;
  }
  bool StartArray() { return ++depth > 0; }
  bool EndObject(size_t /*count*/) { return --depth >= 0 && Default(); }
  bool EndArray(size_t count) { return EndObject(count); }

  bool is_at_members() const { return holder.empty() ? depth == 1 : depth == 2 && in_holder; }

  rapidjson::MemoryStream stream;
  std::string_view holder;
  std::string_view key;
  int depth = 0;
  bool in_holder = false;
  bool in_value = false;
  bool has_members = false;
  size_t start = 0;
  size_t key_end = 0;
  size_t value_end = 0;
};
// NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

Result<> search(std::string_view json, auto& finder) {
  finder.stream.src_ += json.size() - without_mark(json).size();
  constexpr unsigned lenient = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag;
  return rapidjson::Reader().Parse<lenient>(finder.stream, finder) ? Result<>()
                                                                   : fail("is not JSON");
}

/// A line break as the document has them, and the indent of its root's members.
std::string new_line(std::string_view json) {
  return json.contains("\r\n") ? "\r\n  " : "\n  ";
}

/// The value over several lines, with `line` for each break.
std::string laid_out(const JsonText& value, const std::string& line) {
  std::string lines = value.indented();
  lines.pop_back();
  std::string all;
  for (const char letter : lines) {
    all += letter == '\n' ? line : std::string(1, letter);
  }
  return all;
}

}  // namespace

Result<std::string> with_member(std::string json, std::string_view holder, std::string_view key,
                                const JsonText& value) {
  MemberFinder finder{.stream = {json.data(), json.size()}, .holder = holder, .key = key};
  DIORAMA_TRY(search(json, finder));
  if (finder.start == 0) {
    return fail("has no object \"{}\"", holder);
  }
  const std::string line = new_line(json) + (holder.empty() ? "" : "  ");
  const std::string given = ": " + laid_out(value, line);
  return finder.key_end != 0
             ? json.replace(finder.key_end, finder.value_end - finder.key_end, given)
             : json.insert(finder.start,
                           line + JsonText(key).text() + given + (finder.has_members ? "," : ""));
}

Result<std::string> with_item(std::string json, std::string_view list, const JsonText& item) {
  Finder finder{.stream = {json.data(), json.size()}, .list = list};
  DIORAMA_TRY(search(json, finder));
  const std::string line = new_line(json);
  const std::string entry = line + "  " + laid_out(item, line + "  ");
  switch (finder.after) {
    case Finder::After::root:
      return json.insert(finder.place, text("{}\"{}\": [{}{}],", line, list, entry, line));
    case Finder::After::null:
      return json.replace(finder.place - 4, 4, text("[{}{}]", entry, line));
    case Finder::After::start:
      return json.insert(finder.place, entry + line);
    default:
      return json.insert(finder.place, "," + entry);
  }
}

Result<std::string> with_item_replaced(std::string json, std::string_view list, size_t index,
                                       const JsonText& item) {
  Finder finder{.stream = {json.data(), json.size()}, .list = list};
  DIORAMA_TRY(search(json, finder));
  if (index >= finder.items.size()) {
    return fail("has no object {}[{}]", list, index);
  }
  const auto [start, end] = finder.items[index];
  if (item.text() != "null") {
    return json.replace(start, end - start, laid_out(item, new_line(json) + "  "));
  }
  // With the comma after it, or else the one before it.
  const size_t from =
      index + 1 == finder.items.size() && index > 0 ? finder.items[index - 1].second : start;
  const size_t comma = json.find_first_not_of(" \t\r\n", end);
  const size_t last = from == start && json[comma] == ',' ? comma + 1 : end;
  return json.erase(
      from, (index + 1 < finder.items.size() ? finder.items[index + 1].first : last) - from);
}

}  // namespace diorama::io
