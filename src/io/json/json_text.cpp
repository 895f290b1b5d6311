#include "io/json/json_text.h"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <cmath>

#include "core/text.h"
#include "io/json/json_tree.h"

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
  return append(JsonText(key).text_ + ": " + value.text_);
}

JsonText& JsonText::add(const JsonText& item) {
  return append(item.text_);
}

JsonText& JsonText::append(const std::string& entry) {
  text_.insert(text_.size() - 1, text_.size() > 2 ? ", " + entry : entry);
  return *this;
}

std::string JsonText::indented() const {
  return JsonTree::parse(text_).transform(&JsonTree::text).value_or(text_) + "\n";
}

}  // namespace diorama::io
