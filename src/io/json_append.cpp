#include "io/json_append.h"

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
  bool StartObject() { return mark(++depth == 1, After::root); }
  bool StartArray() { return mark(++depth == 2 && inside, After::start); }
  bool EndObject(size_t /*count*/) { return mark(--depth == 2 && inside, After::item); }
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
};
// NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

}  // namespace

Result<std::string> with_item(std::string json, std::string_view list, const JsonText& item) {
  Finder finder{.stream = {json.data(), json.size()}, .list = list};
  finder.stream.src_ += json.starts_with("\xef\xbb\xbf") ? 3 : 0;
  if (!rapidjson::Reader()
           .Parse<rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag>(
               finder.stream, finder)) {
    return fail("is not JSON");
  }
  const std::string line = json.contains("\r\n") ? "\r\n  " : "\n  ";
  std::string entry = line + "  ";
  const std::string lines = item.indented();
  for (const char letter : std::string_view(lines).substr(0, lines.rfind('}') + 1)) {
    entry += letter == '\n' ? line + "  " : std::string(1, letter);
  }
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

}  // namespace diorama::io
