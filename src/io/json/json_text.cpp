#include "io/json/json_text.h"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <cmath>

namespace diorama::io {
namespace {

/// File names need not be UTF-8, but JSON must. It is also often read on a terminal.
std::string escaped(std::string_view json) {
  return without_controls(json, [](uint32_t control) { return text("\\u{:04X}", control); });
}

std::string as_json(std::string_view value) {
  rapidjson::StringBuffer buffer;
  rapidjson::Writer writer(buffer);
  writer.String(value.empty() ? "" : value.data(), value.size());
  return escaped({buffer.GetString(), buffer.GetSize()});
}

std::string number_text(auto value) {
  // As a whole number, a negative zero would be read back without its sign.
  if (value == 0 && std::signbit(value)) {
    return "-0.0";
  }
  return std::isfinite(value) ? text("{}", value) : "null";
}

/// Where the string that starts at `at` ends. Any other character ends after itself.
size_t token_end(std::string_view json, size_t at) {
  size_t last = at + size_t{json[at] == '"'};
  while (last > at && last < json.size() && json[last] != '"') {
    last += json[last] == '\\' ? 2 : 1;
  }
  return last + 1;
}

/// Whether the bracket at `at` opens an empty object, or a list of plain values.
bool fits_one_line(std::string_view json, size_t at) {
  ++at;
  while (at < json.size() && !std::string_view("[]{}:").contains(json[at])) {
    at = token_end(json, at);
  }
  return at >= json.size() || json[at] == ']' || json[at] == '}';
}

}  // namespace

JsonText::JsonText(float value) : text_(number_text(value)) {}

JsonText::JsonText(double value) : text_(number_text(value)) {}

JsonText::JsonText(std::string_view value) : text_(as_json(value)) {}

JsonText::JsonText(vec3 value) : JsonText(list({value.x, value.y, value.z})) {}

JsonText::JsonText(quat value) : JsonText(list({value.x, value.y, value.z, value.w})) {}

JsonText::JsonText(const Box& value) : JsonText(object({{"min", value.min}, {"max", value.max}})) {}

JsonText JsonText::raw(std::string_view json) {
  JsonText value;
  value.text_ = escaped(json);
  return value;
}

JsonText JsonText::object(std::initializer_list<Member> members) {
  JsonText all;
  all.text_ = "{}";
  for (const auto& [key, value] : members) {
    all.add(key, value);
  }
  return all;
}

JsonText JsonText::list(std::initializer_list<JsonText> items) {
  JsonText all;
  all.text_ = "[]";
  for (const JsonText& item : items) {
    all.add(item);
  }
  return all;
}

JsonText& JsonText::add(std::string_view key, const JsonText& value) {
  return append(as_json(key) + ": " + value.text_);
}

JsonText& JsonText::add(const JsonText& item) {
  return append(item.text_);
}

JsonText& JsonText::append(const std::string& entry) {
  text_.insert(text_.size() - 1, text_.size() > 2 ? ", " + entry : entry);
  return *this;
}

std::string JsonText::laid_out(std::string line) const {
  std::string lines;
  bool one_line = false;
  for (size_t at = 0, end = 0; at < text_.size(); at = end) {
    end = token_end(text_, at);
    const char first = text_[at];
    if ((first == ']' || first == '}') && !std::exchange(one_line, false)) {
      line.resize(line.size() - 2);
      lines += line;
    }
    lines.append(text_, at, first == ' ' ? 0 : end - at);
    if (first == '[' || first == '{') {
      one_line = fits_one_line(text_, at);
      line += one_line ? "" : "  ";
      lines += one_line ? "" : line;
    } else if (first == ',' || first == ':') {
      lines += one_line || first == ':' ? " " : line;
    }
  }
  return lines;
}

}  // namespace diorama::io
