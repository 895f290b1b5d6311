// Brings a saved state up to date with a world whose things have changed since.

#include <algorithm>
#include <map>

#include "world/saving/saved_state.h"
#include "world/saving/state_parts.h"

namespace diorama::world {
namespace {

using io::Json;
using io::JsonText;
using Replacements = std::map<std::string_view, JsonText>;

JsonText with_members(const Json& object, const Replacements& replacements) {
  JsonText all = JsonText::object();
  for (const auto& [key, value] : object.members()) {
    const auto other = replacements.find(key);
    all.add(key, other != replacements.end() ? other->second : JsonText::raw(value.raw()));
  }
  return all;
}

/// Takes a state's indices of things to the world's.
struct Renumbering {
  /// `no_index` for a thing that the world no longer has.
  [[nodiscard]] Index of(const Json& json) const {
    const auto old = static_cast<Index>(json.number(no_index, no_index, 1e7F));
    if (old == no_index) {
      return old;
    }
    return std::cmp_less(old, loaded.size()) ? loaded[old] : old + shift;
  }

  [[nodiscard]] bool is_gone(const Json& json) const {
    return of(json) == no_index && json.number() != no_index;
  }

  [[nodiscard]] JsonText list(const Json& indices) const {
    std::vector<Json> kept = indices.items();
    std::erase_if(kept, [&](const Json& index) { return is_gone(index); });
    return JsonText::list_of(kept, [&](const Json& index) { return of(index); });
  }

  /// The bits of `columns` say which cells of a row are things.
  [[nodiscard]] JsonText rows(const Json& table, unsigned columns) const {
    JsonText all = JsonText::list();
    for (const Json& row : table.items()) {
      JsonText cells = JsonText::list();
      bool stays = true;
      for (const auto [column, cell] : std::views::enumerate(row.items())) {
        const bool is_thing = column < 3 && (columns >> column & 1U) != 0;
        stays = stays && !(is_thing && is_gone(cell));
        cells.add(is_thing ? of(cell) : JsonText::raw(cell.raw()));
      }
      if (stays) {
        all.add(cells);
      }
    }
    return all;
  }

  [[nodiscard]] Replacements character(const Json& who) const {
    Replacements motion;
    for (const char* key : {"blocker", "target", "holds", "letGo"}) {
      motion[key] = of(who["motion"][key]);
    }
    return {{"motion", with_members(who["motion"], motion)}};
  }

  std::vector<Index> loaded;
  Index shift = 0;  ///< Of those that were spawned.
};

}  // namespace

Bytes updated_state(World& world, ByteView saved) {
  Problems problems;
  const auto document = io::JsonDocument::parse(saved, "", problems);
  const auto present = io::JsonDocument::parse(bytes_of(save_state(world)), "", problems);
  if (!document || !present) {
    return {std::from_range, saved};
  }
  const Json root = document->root();
  const std::vector<Json> things = root["things"].items();
  const std::vector<Json> spawned = root["spawned"].items();
  const auto id_of = [](const Json& json) { return json["id"].view(); };
  const auto first_spawned = std::ranges::find_if(things, [&](const Json& thing) {
    return id_of(thing).empty() || std::ranges::contains(spawned, id_of(thing), id_of);
  });
  std::vector<Json> entries = present->root()["things"].items();
  entries.resize(world.things.loaded(), root);
  if (std::ranges::equal(std::span(things.begin(), first_spawned), entries, {}, id_of, id_of)) {
    return {std::from_range, saved};
  }

  std::map<std::string_view, Index> indices;
  for (const auto [index, entry] : std::views::enumerate(entries)) {
    indices[id_of(entry)] = static_cast<Index>(index);
  }
  Renumbering numbers{
      .shift = static_cast<Index>(std::ssize(entries) - (first_spawned - things.begin()))};
  for (const Json& thing : std::span(things.begin(), first_spawned)) {
    const auto found = indices.find(id_of(thing));
    numbers.loaded.push_back(found != indices.end() ? found->second : no_index);
    if (found != indices.end() &&
        thing["joints"].items().size() == entries[found->second]["joints"].items().size()) {
      entries[found->second] = thing;
    }
  }
  entries.insert(entries.end(), first_spawned, things.end());
  Replacements changed = numbers.character(root);
  changed.insert(
      {{"things",
        JsonText::list_of(entries, [](const Json& entry) { return JsonText::raw(entry.raw()); })},
       {"spawned", JsonText::list_of(spawned,
                                     [&](const Json& one) {
                                       return with_members(one,
                                                           {{"index", numbers.of(one["index"])}});
                                     })},
       {"characters", JsonText::list_of(root["characters"].items(),
                                        [&](const Json& who) {
                                          return with_members(who, numbers.character(who));
                                        })},
       {"inZones", numbers.rows(root["inZones"], 0b11)},
       {"sensors", numbers.rows(root["sensors"], 0b1)},
       {"inSensors", numbers.rows(root["inSensors"], 0b101)},
       {"spentZones", numbers.list(root["spentZones"])},
       {"plainCameras", numbers.list(root["plainCameras"])},
       {"exact", JsonText::object()}});
  return {std::from_range, bytes_of(with_members(root, changed).text())};
}

}  // namespace diorama::world
