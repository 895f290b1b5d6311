#include "world/saving/state_extras.h"

#include <algorithm>

#include "load/opening.h"
#include "world/saving/state_characters.h"

namespace diorama::world {
namespace {

using io::Json;
using io::JsonText;

constexpr std::array<std::string_view, 3> motion_names{"static", "kinematic", "dynamic"};

JsonText rows_json(const auto& rows) {
  return JsonText::list_of(rows, [](const auto& row) {
    return std::apply([](auto... cells) { return JsonText::list({cells...}); }, row);
  });
}

template <size_t Width>
std::vector<std::array<Index, Width>> read_rows(const Json& json) {
  std::vector<std::array<Index, Width>> rows;
  for (const Json& row : json.items()) {
    std::array<float, Width> numbers{};
    row.numbers(numbers);
    std::ranges::transform(numbers, rows.emplace_back().begin(), [](float number) {
      return static_cast<Index>(std::clamp(number, -1.0F, 1e7F));
    });
  }
  return rows;
}

std::map<size_t, float> read_pixels(const Json& json) {
  std::map<size_t, float> pixels;
  for (const Json& row : json.items()) {
    if (const std::vector<Json> cells = row.items(); cells.size() == 2) {
      pixels[cells[0].whole()] = cells[1].number();
    } else {
      row.fail("needs a pixel and its value");
    }
  }
  return pixels;
}

JsonText spawned_json(const Spawned& spawned) {
  const SpawnOptions& options = spawned.options;
  JsonText json = JsonText::object({{"id", options.id},
                                    {"motion", motion_names.at(std::to_underlying(options.motion))},
                                    {"position", options.position},
                                    {"rotation", options.rotation},
                                    {"mass", options.mass ? *options.mass : JsonText()},
                                    {"material", options.material},
                                    {"surface", options.surface}});
  if (const Rig* rig = std::get_if<Rig>(&spawned.what)) {
    return json.add("rig", load::rig_text(*rig));
  }
  if (const auto* body = std::get_if<CharacterBody>(&spawned.what)) {
    return json.add("character", body_json(*body));
  }
  if (const auto* original = std::get_if<Original>(&spawned.what)) {
    return json.add("prefab", original->id);
  }
  return json.add("model", std::get<std::string>(spawned.what));
}

}  // namespace

void write_extras(const World& world, JsonText& state) {
  const ZonesState& zones = world.zones.state;
  const auto terrain_json = [](const LiveTerrain& terrain) {
    return JsonText::object({{"heights", rows_json(terrain.changes().heights)},
                             {"regions", rows_json(terrain.changes().regions)}});
  };
  state.add("riding", riding_json(world, world.player));
  state.add("hours", zones.hours).add("timeSpeed", zones.speed);
  state.add("inZones", rows_json(zones.inside)).add("spentZones", JsonText::list_of(zones.spent));
  state.add("environment", zones.environment)
      .add("plainCameras", JsonText::list_of(zones.plain_cameras));
  state.add("sensors", rows_json(world.rigs.sensors.active))
      .add("inSensors", rows_json(world.rigs.sensors.inside));
  write_characters(world, state);
  state.add("terrains", JsonText::list_of(world.terrains, terrain_json));
  JsonText list = JsonText::list();
  size_t next = world.things.loaded();
  for (const auto& [before, spawned] : std::views::enumerate(world.spawner.spawned())) {
    // Until a spawn has taken another's room, both of these follow from the order.
    JsonText json = spawned_json(spawned);
    if (std::cmp_not_equal(spawned.first, next) || std::cmp_not_equal(spawned.number, before + 1)) {
      json.add("index", spawned.first).add("number", spawned.number);
    }
    next = spawned.first + spawned.things();
    list.add(json);
  }
  state.add("spawned", list);
}

Result<> respawn(World& world, const Json& state, Problems& problems) {
  world.spawner.clear();
  for (const Json& json : state["spawned"].items()) {
    Spawned spawned{
        json["model"].string(),
        {json["motion"].choice(motion_names, Motion::dynamic), to_public(json["position"].vector()),
         to_public(json["rotation"].turn()),
         json["mass"] ? std::optional(json["mass"].positive(1)) : std::nullopt,
         json["material"].string(), json.required("id").name(), json["surface"].string()},
        static_cast<Index>(json["index"].whole(world.things.size(), INT_MAX)),
        json["number"].whole(world.spawner.spawned().size() + 1)};
    if (json["character"]) {
      spawned.what = load::body_from_json(json["character"]);
    } else if (json["prefab"]) {
      spawned.what =
          DIORAMA_TRY(in_file(json.file(), world.spawner.original(json["prefab"].view())));
    } else if (json["rig"]) {
      spawned.what = DIORAMA_TRY(load::rig_from_text(json["rig"].view(), json.file(), problems));
    }
    DIORAMA_TRY(problems.status());
    DIORAMA_TRY(in_file(json.file(), world.spawner.respawn(std::move(spawned))));
  }
  if (const std::vector<Json> things = state["things"].items();
      !things.empty() && things.back()["id"].view().empty()) {
    world.spawner.pad_to(things.size());
  }
  return {};
}

Extras read_extras(const World& world, const Json& state) {
  Extras extras{{state["hours"].exact_number(), state["timeSpeed"].number(1, 0, world_reach)}};
  if (extras.zones.hours < 0 || extras.zones.hours > 24) {
    state["hours"].fail("needs a number from 0 to 24");
  }
  for (const auto [zone, thing] : read_rows<2>(state["inZones"])) {
    extras.zones.inside.emplace(zone, thing);
  }
  for (const Json& zone : state["spentZones"].items()) {
    extras.zones.spent.insert(static_cast<Index>(zone.whole(0, INT_MAX)));
  }
  extras.zones.environment = state["environment"].string();
  if (!extras.zones.environment.empty() &&
      !world.scene.description.ambience.environment_ids.contains(extras.zones.environment)) {
    state["environment"].fail("is none of this world's");
  }
  for (const Json& camera : state["plainCameras"].items()) {
    extras.zones.plain_cameras.insert(static_cast<Index>(camera.number(0, no_index, 1e7F)));
  }
  for (const auto [thing, helper] : read_rows<2>(state["sensors"])) {
    extras.sensors.active.emplace(thing, helper);
  }
  extras.sensors.inside.insert_range(read_rows<3>(state["inSensors"]));
  extras.terrains.resize(world.terrains.size());
  const std::vector<Json> terrains = state["terrains"].items();
  for (size_t index = 0; index < std::min(terrains.size(), extras.terrains.size()); ++index) {
    extras.terrains[index] = {read_pixels(terrains[index]["heights"]),
                              read_pixels(terrains[index]["regions"])};
    if (!world.terrains[index].fit(extras.terrains[index])) {
      terrains[index].fail("does not fit this world's terrain");
    }
  }
  return extras;
}

void restore_extras(World& world, Extras extras) {
  world.zones.state = std::move(extras.zones);
  world.rigs.sensors = std::move(extras.sensors);
  for (size_t index = 0; index < extras.terrains.size(); ++index) {
    world.terrains[index].restore(extras.terrains[index]);
  }
}

}  // namespace diorama::world
