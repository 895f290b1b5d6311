#include "io/json/json.h"

#include <rapidjson/document.h>
#include <rapidjson/error/en.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace diorama::io {
namespace {

std::string_view view_of(const rapidjson::Value& value) {
  return {value.GetString(), value.GetStringLength()};
}

bool is_float(const rapidjson::Value& value) {
  return value.IsNumber() && std::abs(value.GetDouble()) <= std::numeric_limits<float>::max();
}

bool nests_too_deeply(const rapidjson::Value& root) {
  std::vector<std::pair<const rapidjson::Value*, size_t>> open{{&root, 1}};
  while (!open.empty()) {
    const auto [value, depth] = open.back();
    open.pop_back();
    if (depth > deepest_nesting) {
      return true;
    }
    if (value->IsArray()) {
      for (const auto& item : value->GetArray()) {
        open.emplace_back(&item, depth + 1);
      }
    } else if (value->IsObject()) {
      for (const auto& member : value->GetObject()) {
        open.emplace_back(&member.value, depth + 1);
      }
    }
  }
  return false;
}

/// Adds the path of each key that its object has twice.
// NOLINTNEXTLINE(misc-no-recursion): the depth has been checked
void find_repeats(const rapidjson::Value& value, std::string& path,
                  std::vector<std::string>& found) {
  const size_t length = path.size();
  for (size_t index = 0; value.IsArray() && index < value.Size(); ++index) {
    if (value[index].IsArray() || value[index].IsObject()) {
      find_repeats(value[index], path += "[" + std::to_string(index) + "]", found);
      path.resize(length);
    }
  }
  if (value.IsObject()) {
    std::set<std::string_view> keys;
    for (const auto& member : value.GetObject()) {
      path.append(length == 0 ? "" : ".").append(view_of(member.name));
      if (!keys.insert(view_of(member.name)).second) {
        found.push_back(path);
      }
      find_repeats(member.value, path, found);
      path.resize(length);
    }
  }
}

Error syntax_error(std::string file, std::string_view source, const rapidjson::Document& parsed) {
  const std::string_view before = source.substr(0, parsed.GetErrorOffset());
  const size_t column = before.size() - (before.rfind('\n') + 1) + 1;
  const char next = source.substr(before.size()).empty() ? ' ' : source[before.size()];
  const size_t last = before.find_last_not_of(" \t\r\n");
  const bool comma =
      (next == ']' || next == '}') && last != std::string_view::npos && before[last] == ',';
  const char* cause =
      next == '/' || comma ? " This format has no comments and no trailing commas." : "";
  // UTF-8 has no bytes FE and FF, and JSON has no zeros. The wider encodings start with them.
  if (next == '\0' || next == '\xFE' || next == '\xFF') {
    cause = " It looks like UTF-16 or UTF-32. Save the file as UTF-8.";
  } else if (parsed.GetParseError() == rapidjson::kParseErrorStringInvalidEncoding) {
    cause = " Save the file as UTF-8.";
  }
  return {
      std::move(file), text("line {}, column {}", std::ranges::count(before, '\n') + 1, column),
      text("is not valid JSON: {}{}", rapidjson::GetParseError_En(parsed.GetParseError()), cause)};
}

}  // namespace

struct JsonDocument::State {
  rapidjson::Document parsed;
  std::string file;
  Problems* problems = nullptr;
  Dialect dialect = Dialect::lenient;
};

Result<JsonDocument> JsonDocument::parse(ByteView bytes, std::string file, Problems& problems,
                                         Dialect dialect) {
  constexpr unsigned strict = rapidjson::kParseIterativeFlag | rapidjson::kParseFullPrecisionFlag |
                              rapidjson::kParseValidateEncodingFlag;
  constexpr unsigned lenient =
      strict | rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag;
  const std::string_view source = text_of(bytes);
  JsonDocument document;
  document.state_ = std::make_shared<State>();
  rapidjson::Document& parsed = document.state_->parsed;
  if (dialect != Dialect::strict) {
    parsed.Parse<lenient>(source.data(), source.size());
  } else {
    parsed.Parse<strict>(source.data(), source.size());
  }
  if (parsed.HasParseError()) {
    return std::unexpected(syntax_error(std::move(file), source, parsed));
  }
  if (dialect == Dialect::list ? !parsed.IsArray() : !parsed.IsObject()) {
    return fail_in(file, "needs a JSON {}",
                   dialect == Dialect::list ? "list, in [ ]" : "object, in { }");
  }
  if (nests_too_deeply(parsed)) {
    return fail_in(file, "nests deeper than the limit of {}", deepest_nesting);
  }
  std::vector<std::string> repeats;
  if (std::string path; dialect == Dialect::strict) {
    find_repeats(parsed, path, repeats);
  }
  for (std::string& path : repeats) {
    problems.add({file, std::move(path), "is given twice"});
  }
  document.state_->file = std::move(file);
  document.state_->dialect = dialect;
  document.state_->problems = &problems;
  return document;
}

Json JsonDocument::root() const {
  return {state_.get(), &state_->parsed, ""};
}

Json::Json(const JsonDocument::State* document, const rapidjson::Value* value, std::string path,
           std::shared_ptr<size_t> faults)
    : document_(document),
      value_(value != nullptr && value->IsNull() ? nullptr : value),
      path_(std::move(path)),
      faults_(std::move(faults)) {}

const std::string& Json::file() const {
  return document_->file;
}

bool Json::is_list() const {
  return value_ != nullptr && value_->IsArray();
}
bool Json::is_object() const {
  return value_ != nullptr && value_->IsObject();
}
bool Json::is_string() const {
  return value_ != nullptr && value_->IsString();
}

bool Json::expect(bool fits, std::string_view message) const {
  if (value_ != nullptr && !fits) {
    fail(std::string(message));
  }
  return value_ != nullptr && fits;
}

Json Json::operator[](std::string_view key) const {
  const rapidjson::Value* found = nullptr;
  bool ambiguous = false;
  if (expect(is_object(), "needs an object, in { }")) {
    for (const auto& member : value_->GetObject()) {
      if (view_of(member.name) == key) {
        ambiguous = ambiguous || (found != nullptr && *found != member.value);
        found = &member.value;
      }
    }
  }
  std::string path;
  path.reserve(path_.size() + 1 + key.size());
  path.append(path_).append(path_.empty() ? "" : ".").append(key);
  Json inner(document_, found, std::move(path), faults_);
  if (ambiguous && document_->dialect != Dialect::strict) {
    inner.fail("is given twice, with different values");
  }
  return inner;
}

Json Json::required(std::string_view key) const {
  Json inner = (*this)[key];
  if (!inner && is_object()) {
    inner.fail("is missing");
  }
  return inner;
}

std::vector<Json> Json::items_or_nulls() const {
  std::vector<Json> list;
  if (expect(is_list(), "needs a list, in [ ]")) {
    list.reserve(value_->Size());
    for (const auto& item : value_->GetArray()) {
      list.push_back({document_, &item, text("{}[{}]", path_, list.size()), faults_});
    }
  }
  return list;
}

std::vector<Json> Json::items() const {
  std::vector<Json> list = items_or_nulls();
  for (const Json& item : list) {
    if (!item) {
      item.fail("cannot be null");
    }
  }
  return list;
}

std::vector<std::pair<std::string, Json>> Json::members() const {
  std::vector<std::pair<std::string, Json>> list;
  if (expect(is_object(), "needs an object, in { }")) {
    for (const auto& member : value_->GetObject()) {
      const std::string key(view_of(member.name));
      if (!member.value.IsNull()) {
        list.emplace_back(key, Json(document_, &member.value,
                                    path_.empty() ? key : text("{}.{}", path_, key), faults_));
      }
    }
  }
  return list;
}

std::vector<Json> Json::filled_items() const {
  std::vector<Json> list = items();
  expect(!is_list() || !list.empty(), "cannot be empty");
  return list;
}

std::optional<size_t> Json::place_among(std::span<const std::string_view> words) const {
  if (const auto found = is_string() ? std::ranges::find(words, view()) : words.end();
      found != words.end()) {
    return found - words.begin();
  }
  std::string known;
  for (const std::string_view word : value_ != nullptr ? words : words.first(0)) {
    known += text("{}\"{}\"", known.empty() ? "" : ", ", word);
  }
  expect(false, "needs one of " + known);
  return std::nullopt;
}

std::string Json::name() const {
  expect(!is_string() || !view().empty(), "cannot be empty");
  return string();
}

vec2 Json::positive_pair() const {
  const std::vector<Json> pair = is_list() ? items() : std::vector{*this, *this};
  return expect(pair.size() == 2, "needs two numbers")
             ? vec2(pair[0].positive(1), pair[1].positive(1))
             : vec2(1);
}

bool Json::boolean(bool fallback) const {
  return value_ && expect(value_->IsBool(), "needs true or false") ? value_->GetBool() : fallback;
}

std::string_view Json::view() const {
  return expect(is_string(), "needs text, in quotes") ? view_of(*value_) : "";
}

std::string Json::string(std::string_view fallback) const {
  const std::string_view given = view();
  return std::string(is_string() ? given : fallback);
}

float Json::number(float fallback) const {
  const bool fits =
      value_ &&
      expect(is_float(*value_), is_string() ? "needs a number, without quotes" : "needs a number");
  return fits ? static_cast<float>(value_->GetDouble()) : fallback;
}

float Json::number(float fallback, float least, float most) const {
  const float given = number(fallback);
  const bool fits = given >= least && given <= most;
  return expect(fits, "needs a number from {} to {}", least, most) ? given : fallback;
}

double Json::exact_number(double fallback) const {
  return value_ && expect(value_->IsNumber(), "needs a number") ? value_->GetDouble() : fallback;
}

float Json::positive(float fallback, float most) const {
  const float given = number(fallback);
  const bool fits = value_ == nullptr || !is_float(*value_) || (given >= 1e-6F && given <= most);
  return expect(fits, "needs a number above 0 and at most {:.0f}", most) ? given : fallback;
}

size_t Json::whole(size_t fallback, size_t most) const {
  const double given = value_ && value_->IsNumber() ? value_->GetDouble() : -1;
  if (!expect(given >= 0 && given == std::floor(given), "needs a whole number, 0 or more")) {
    return fallback;
  }
  const bool fits = expect(given <= static_cast<double>(most), "is above the limit of {}", most);
  return fits ? static_cast<size_t>(given) : fallback;
}

std::optional<size_t> Json::index(size_t count) const {
  constexpr size_t none = std::numeric_limits<size_t>::max();
  const size_t given = whole(none);
  expect(given == none || given < count, "names entry {} of a list that has {}", given, count);
  return given < count ? std::optional(given) : std::nullopt;
}

bool Json::numbers(std::span<float> out) const {
  if (is_object() && document_->dialect == Dialect::request &&
      (out.size() == 3 || out.size() == 4)) {
    for (size_t axis = 0; axis < out.size(); ++axis) {
      out[axis] = required(std::string_view("xyzw").substr(axis, 1)).number();
    }
    return true;
  }
  const bool fits = is_list() && value_->Size() == out.size() &&
                    std::all_of(value_->Begin(), value_->End(), is_float);
  if (!expect(fits, "needs a list of {} numbers", out.size())) {
    return false;
  }
  std::transform(value_->Begin(), value_->End(), out.begin(),
                 [](const auto& item) { return static_cast<float>(item.GetDouble()); });
  return true;
}

vec3 Json::vector(vec3 fallback) const {
  std::array<float, 3> parts{};
  if (!numbers(parts)) {
    return fallback;
  }
  const vec3 given(parts[0], parts[1], parts[2]);
  return expect(within_reach(given), "needs numbers no larger than a million") ? given : fallback;
}

vec3 Json::direction(vec3 fallback) const {
  const vec3 given = unit_or(vector(fallback), vec3(0));
  return expect(given != vec3(0), "needs a direction, and all zeros is none") ? given : fallback;
}

quat Json::turn(quat fallback) const {
  std::array<float, 4> parts{};
  if (!numbers(parts)) {
    return fallback;
  }
  const quat given(parts[3], parts[0], parts[1], parts[2]);
  const float length = glm::length(given);
  const bool usable = length > 1e-6F && std::isfinite(length);
  if (!expect(usable, "needs a quaternion (x, y, z, w) that is not zero")) {
    return fallback;
  }
  // One that was normalised before it was written keeps its last bits.
  return std::abs(length - 1) < 1e-6F ? given : given / length;
}

std::string Json::raw() const {
  rapidjson::StringBuffer buffer;
  rapidjson::Writer writer(buffer);
  if (value_ != nullptr) {
    value_->Accept(writer);
  }
  return {buffer.GetString(), buffer.GetSize()};
}

Json Json::optional() const {
  return {document_, value_, path_, std::make_shared<size_t>()};
}

Json Json::strict() const {
  return {document_, value_, path_};
}

void Json::fail(std::string message) const {
  if (faults_) {
    ++*faults_;
    warn(message + ", so the world does without it");
    return;
  }
  document_->problems->add({document_->file, path_, std::move(message)});
}

void Json::warn(std::string message) const {
  document_->problems->warn({document_->file, path_, std::move(message)});
}

}  // namespace diorama::io
