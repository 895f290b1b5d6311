#include "protocol/table.h"

#include <diorama/requests.h>

#include "io/json/json_text.h"

namespace diorama {
namespace protocol {
namespace {

using io::JsonText;

// NOLINTNEXTLINE(misc-no-recursion): no type is an item of itself
JsonText schema_of(const Type& type) {
  JsonText schema = JsonText::raw(type.schema);
  if (!type.title.empty()) {
    schema.add("title", type.title);
  }
  if (type.item != nullptr) {
    schema.add("items", schema_of(*type.item));
  }
  return type.words.empty() ? schema : schema.add("enum", JsonText::list_of(type.words));
}

JsonText schema_of(std::span<const Member> members) {
  JsonText properties = JsonText::object();
  JsonText needed = JsonText::list();
  for (const Member& member : members) {
    JsonText schema = schema_of(member.type);
    if (member.presence == nullable) {
      const JsonText null = JsonText::object({{"type", "null"}});
      schema = JsonText::object({{"anyOf", JsonText::list({schema, null})}});
    }
    if (const std::optional<float> value = member.fallback) {
      const bool is_boolean = member.type.schema == type::boolean.schema;
      schema.add("default", is_boolean ? JsonText(*value != 0) : JsonText(*value));
    }
    properties.add(member.name, schema.add("description", member.help));
    if (member.presence != optional) {
      needed.add(member.name);
    }
  }
  return JsonText::object({{"type", "object"}, {"properties", properties}, {"required", needed}});
}

/// A request or an event, as `diorama requests` lists it.
std::string entry_of(const auto& row) {
  std::string members;
  for (const Member& member : row.members) {
    members += text("{}{}{}", members.empty() ? "" : ", ", member.name,
                    member.presence == optional ? "?" : "");
  }
  return text("  {}({})\n      {}\n", row.name, members, row.help);
}

}  // namespace

std::span<const Section> request_table() {
  static const std::array sections{world_requests(),      thing_requests(), character_requests(),
                                   path_requests(),       scene_requests(), player_requests(),
                                   saved_game_requests(), game_requests()};
  return sections;
}

std::string requests_for_scripts() {
  JsonText requests = JsonText::object();
  for (const Section& section : request_table()) {
    for (const Row& row : section.rows) {
      JsonText titles = JsonText::object();
      for (const Member& member : row.members) {
        titles.add(member.name, member.type.title);
      }
      if (row.callers != Callers::host) {
        requests.add(row.name, titles);
      }
    }
  }
  return requests.text();
}

}  // namespace protocol

std::string requests_as_json() {
  using namespace protocol;
  constexpr std::array callers{"all", "host", "scripts"};
  JsonText requests = JsonText::list();
  for (const Section& section : request_table()) {
    for (const Row& row : section.rows) {
      requests.add(
          JsonText::object({{"name", row.name},
                            {"help", row.help},
                            {"members", schema_of(row.members).add("additionalProperties", false)},
                            {"answer", schema_of(row.answer)},
                            {"section", section.title},
                            {"callers", callers[std::to_underlying(row.callers)]},
                            {"needsGame", section.needs_game}}));
    }
  }
  const JsonText events = JsonText::list_of(event_table(), [](const EventRow& row) {
    return JsonText::object(
        {{"name", row.name}, {"help", row.help}, {"members", schema_of(row.members)}});
  });
  return JsonText::object({{"requests", requests}, {"events", events}}).text();
}

std::string requests_as_text() {
  std::string list;
  for (const protocol::Section& section : protocol::request_table()) {
    list += text("{}\n", section.title);
    for (const protocol::Row& row : section.rows) {
      list += protocol::entry_of(row);
    }
  }
  list += "Events\n";
  for (const protocol::EventRow& row : protocol::event_table()) {
    list += protocol::entry_of(row);
  }
  return list;
}

}  // namespace diorama
