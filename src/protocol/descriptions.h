#pragma once

#include <diorama/game.h>

#include "io/json/json_text.h"
#include "protocol/table.h"

// What a world says, as `sim` writes it.
namespace diorama::protocol {

/// Adds each value to `object`, under the name of the member at the same index.
void add_members(io::JsonText& object, const std::vector<Member>& members,
                 std::span<const io::JsonText> values);

/// The thing's id in its record, or null.
io::JsonText id_json(const World& world, std::optional<ThingId> thing);
io::JsonText ids_json(const World& world, std::span<const ThingId> things);
io::JsonText json_of(const World& world, std::optional<ThingId> thing);
io::JsonText json_of(const World& world, std::span<const ThingId> things);
io::JsonText json_of(const World& world, const std::optional<RayHit>& hit);
io::JsonText world_json(const World& world);
io::JsonText loading_json(const LoadStatus& status);
io::JsonText event_json(const World& world, const Event& event);
GameEvent game_event(const World& world, const Event& event);

}  // namespace diorama::protocol
