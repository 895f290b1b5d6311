// Putting a value into JSON that somebody typed, without touching the rest of it.

#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <algorithm>

#include "io/json/json_text.h"

namespace diorama::io {
namespace {

/// A member or an item. Its numbers are offsets in the text.
struct Entry {
  std::string key;  ///< An item's key is its index.
  size_t key_end = 0;
  size_t start = 0;  ///< It is known only for an object, a list or null.
  size_t end = 0;
};

// NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)
/// Lists the entries of one object or list.
struct Outline : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Outline> {
  bool Key(const char* letters, size_t length, bool /*copy*/) {
    if (depth == 1) {
      next = {{letters, length}, memory.Tell()};
    }
    return true;
  }
  bool Default() {
    if (depth == 1) {
      next.end = memory.Tell();
      entries.push_back(std::exchange(next, {std::to_string(entries.size() + 1)}));
    }
    return true;
  }
  bool Null() {
    next.start = depth == 1 ? memory.Tell() - 4 : next.start;
    return Default();
  }
  bool StartObject() {
    inside = depth == 0 ? memory.Tell() : inside;
    next.start = depth == 1 ? memory.Tell() - 1 : next.start;
    return ++depth > 0;
  }
  bool StartArray() { return StartObject(); }
  bool EndObject(size_t /*count*/) { return --depth >= 0 && Default(); }
  bool EndArray(size_t count) { return EndObject(count); }

  /// Null if there is no such entry.
  [[nodiscard]] const Entry* find(std::string_view key) const {
    const auto found = std::ranges::find_last(entries, key, &Entry::key);
    return found.empty() ? nullptr : &found.front();
  }

  rapidjson::MemoryStream memory;
  int depth = 0;
  size_t inside = 0;  ///< Just after the opening bracket.
  Entry next{"0"};
  std::vector<Entry> entries;
};
// NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

Result<Outline> outline_at(std::string_view json, size_t start) {
  constexpr unsigned flags = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                             rapidjson::kParseStopWhenDoneFlag;
  Outline outline{.memory = {json.data(), json.size()}};
  outline.memory.src_ += start;
  rapidjson::EncodedInputStream<rapidjson::UTF8<>, rapidjson::MemoryStream> stream(outline.memory);
  if (!rapidjson::Reader().Parse<flags>(stream, outline)) {
    return fail("is not JSON");
  }
  return outline;
}

/// Removes an item with the comma after it, or else the one before it.
std::string without_item(std::string json, std::span<const Entry> items, size_t index) {
  const bool last = index + 1 == items.size();
  const size_t from = last && index > 0 ? items[index - 1].end : items[index].start;
  const size_t comma = json.find_first_not_of(" \t\r\n", items[index].end);
  const size_t end = index == 0 && json[comma] == ',' ? comma + 1 : items[index].end;
  return json.erase(from, (last ? end : items[index + 1].start) - from);
}

/// Replaces the value of an entry, or adds a first member.
std::string with_entry(std::string json, const Outline& outline, std::string_view key,
                       const std::string& value, const std::string& line) {
  const Entry* entry = outline.find(key);
  if (entry == nullptr) {
    const char* comma = outline.entries.empty() ? "" : ",";
    return json.insert(outline.inside, line + JsonText(key).text() + ": " + value + comma);
  }
  return entry->start != 0
             ? json.replace(entry->start, entry->end - entry->start, value)
             : json.replace(entry->key_end, entry->end - entry->key_end, ": " + value);
}

}  // namespace

Result<std::string> JsonText::put_into(std::string json, std::string_view holder,
                                       std::string_view key) const {
  return holder.empty() ? put_at(std::move(json), {key}) : put_at(std::move(json), {holder, key});
}

// NOLINTNEXTLINE(misc-no-recursion): each call has a shorter path
Result<std::string> JsonText::put_at(std::string json, std::vector<std::string_view> path) const {
  const std::string_view key = path.back();
  path.pop_back();
  const std::string_view holder = path.empty() ? "" : path.back();
  const bool appends = key == "-" && !path.empty();
  Outline outline = DIORAMA_TRY(outline_at(json, 0));
  std::string line = json.contains("\r\n") ? "\r\n  " : "\n  ";
  std::string outer_line;
  for (const std::string_view& step : path) {
    const Entry* outer = outline.find(step);
    if (outer == nullptr || json[outer->start] == 'n') {
      return (appends ? list({*this}) : object({{key, *this}})).put_at(json, path);
    }
    if (outer->start == 0 || (appends && &step == &path.back() && json[outer->start] != '[')) {
      return fail("has no {} \"{}\"", appends ? "list" : "object", step);
    }
    outline = DIORAMA_TRY(outline_at(json, outer->start));
    outer_line = std::exchange(line, line + "  ");
  }
  const std::vector<Entry>& entries = outline.entries;
  const std::string value = laid_out(line);
  if (appends) {
    return entries.empty() ? json.insert(outline.inside, line + value + outer_line)
                           : json.insert(entries.back().end, "," + line + value);
  }
  const Entry* entry = outline.find(key);
  const bool in_list = json[outline.inside - 1] == '[';
  if (in_list && (entry == nullptr || std::ranges::contains(entries, 0U, &Entry::start))) {
    return fail("has no object {}[{}]", holder, key);
  }
  return in_list && text_ == "null" ? without_item(std::move(json), entries, entry - entries.data())
                                    : with_entry(std::move(json), outline, key, value, line);
}

}  // namespace diorama::io
