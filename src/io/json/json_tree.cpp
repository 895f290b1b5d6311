#include "io/json/json_tree.h"

#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/pointer.h>
#include <rapidjson/reader.h>

#include <algorithm>

#include "io/json/json.h"
#include "io/json/json_text.h"

namespace diorama::io {
namespace {

using Kind = JsonTree::Kind;

// NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)
struct Builder : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Builder> {
  bool Null() { return add("null"); }
  bool Bool(bool value) { return add(JsonText(value).text()); }
  bool RawNumber(const char* digits, size_t length, bool /*copy*/) { return add({digits, length}); }
  bool String(const char* letters, size_t length, bool /*copy*/) {
    return add(JsonText(std::string_view(letters, length)).text());
  }
  bool Key(const char* letters, size_t length, bool /*copy*/) {
    key.assign(letters, length);
    return true;
  }
  bool StartObject() { return start(Kind::object); }
  bool StartArray() { return start(Kind::list); }
  bool EndObject(size_t /*count*/) { return end(); }
  bool EndArray(size_t /*count*/) { return end(); }

  bool add(std::string plain) {
    open.back().inner.push_back({.key = std::exchange(key, {}), .plain = std::move(plain)});
    return true;
  }
  bool start(Kind kind) {
    open.push_back({.kind = kind, .key = std::exchange(key, {})});
    return open.size() <= deepest_nesting + 1;
  }
  bool end() {
    open[open.size() - 2].inner.push_back(std::move(open.back()));
    open.pop_back();
    return true;
  }

  std::string key;
  std::vector<JsonTree> open{1};
};
// NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

/// Where a pointer leads: a place in an object or a list, which may be just past its end.
struct Place {
  JsonTree* holder = nullptr;
  size_t index = 0;
  std::string key;

  [[nodiscard]] JsonTree* value() const {
    return index < holder->inner.size() ? &holder->inner[index] : nullptr;
  }
};

Result<Place> place_of(JsonTree& root, std::string_view pointer) {
  const rapidjson::Pointer steps(pointer.data(), pointer.size());
  Place place;
  JsonTree* at = steps.IsValid() ? &root : nullptr;
  for (const auto& step : std::span(steps.GetTokens(), steps.GetTokenCount())) {
    if (at == nullptr || at->kind == Kind::plain) {
      return fail("there is no such place as \"{}\"", pointer);
    }
    place = {at, step.index, {step.name, step.length}};
    if (at->kind == Kind::object || place.key == "-") {
      place.index = std::ranges::find(at->inner, place.key, &JsonTree::key) - at->inner.begin();
    }
    at = place.value();
  }
  if (place.holder == nullptr || place.index > place.holder->inner.size()) {
    return fail("there is no such place as \"{}\"", pointer);
  }
  return place;
}

// NOLINTNEXTLINE(misc-no-recursion): parsing limits the depth
void write(const JsonTree& tree, const std::string& margin, std::string& out) {
  if (tree.kind == Kind::plain) {
    out += tree.plain;
    return;
  }
  const bool list = tree.kind == Kind::list;
  const bool one_line =
      tree.inner.empty() || (list && std::ranges::all_of(tree.inner, [](const JsonTree& item) {
                               return item.kind == Kind::plain;
                             }));
  const std::string indented = one_line ? "" : margin + "  ";
  out += list ? '[' : '{';
  for (const JsonTree& item : tree.inner) {
    if (&item != tree.inner.data()) {
      out += one_line ? ", " : ",";
    }
    out += indented;
    out += list ? "" : JsonText(item.key).text() + ": ";
    write(item, indented, out);
  }
  out += one_line ? "" : margin;
  out += list ? ']' : '}';
}

}  // namespace

Result<JsonTree> JsonTree::parse(std::string_view json) {
  constexpr unsigned flags = rapidjson::kParseIterativeFlag |
                             rapidjson::kParseNumbersAsStringsFlag |
                             rapidjson::kParseValidateEncodingFlag;
  rapidjson::MemoryStream memory(json.data(), json.size());
  rapidjson::EncodedInputStream<rapidjson::UTF8<>, rapidjson::MemoryStream> stream(memory);
  Builder builder;
  if (const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream, builder);
      result.IsError()) {
    return fail("is not valid JSON: {}", rapidjson::GetParseError_En(result.Code()));
  }
  return std::move(builder.open[0].inner[0]);
}

JsonTree* JsonTree::find(std::string_view pointer) {
  return pointer.empty() ? this
                         : place_of(*this, pointer).transform(&Place::value).value_or(nullptr);
}

Result<> JsonTree::set(std::string_view pointer, JsonTree value) {
  const Place place = DIORAMA_TRY(place_of(*this, pointer));
  value.key = place.holder->kind == Kind::object ? place.key : "";
  (place.value() != nullptr ? *place.value() : place.holder->inner.emplace_back()) =
      std::move(value);
  return {};
}

Result<> JsonTree::insert(std::string_view pointer, JsonTree value) {
  const Place place = DIORAMA_TRY(place_of(*this, pointer));
  if (place.holder->kind != Kind::list) {
    return fail("\"{}\" is not a place in a list", pointer);
  }
  place.holder->inner.insert(place.holder->inner.begin() + place.index, std::move(value));
  return {};
}

Result<> JsonTree::remove(std::string_view pointer) {
  const Place place = DIORAMA_TRY(place_of(*this, pointer));
  if (place.value() == nullptr) {
    return fail("there is nothing at \"{}\"", pointer);
  }
  place.holder->inner.erase(place.holder->inner.begin() + place.index);
  return {};
}

std::string JsonTree::text() const {
  std::string out;
  write(*this, "\n", out);
  return out;
}

}  // namespace diorama::io
