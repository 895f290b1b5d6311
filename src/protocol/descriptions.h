#pragma once

#include <diorama/world.h>

#include "io/json/json_text.h"

// What a world says, as `sim` writes it.
namespace diorama::engine {

/// The thing's id in its record, or null.
io::JsonText id_json(const World& world, std::optional<ThingId> thing);
io::JsonText thing_json(const World& world, std::optional<ThingId> thing);
io::JsonText world_json(const World& world);
io::JsonText things_json(const World& world, std::span<const ThingId> things);
io::JsonText hit_json(const World& world, const std::optional<RayHit>& hit);
const char* event_name(const Event& event);
io::JsonText event_json(const World& world, const Event& event);
io::JsonText loading_json(const LoadStatus& status);

}  // namespace diorama::engine
