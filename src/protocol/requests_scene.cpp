// The requests about the time of day, zones, terrain and rigs.

#include "game/session.h"
#include "protocol/request.h"
#include "scene/rigs.h"

namespace diorama::protocol {
namespace {

using io::Json;
using io::JsonText;

/// In the order of `Motion`.
constexpr std::array<std::string_view, 3> motion_names{"static", "kinematic", "dynamic"};

Result<> time_of_day(Request& request, const Json& given_hours, const Json& given_speed) {
  World& world = request.world;
  const float hours = given_hours.number(0, 0, 24);
  const float speed = given_speed.number(0, 0, world_reach);
  DIORAMA_TRY(request.valid());
  DIORAMA_TRY(given_hours ? world.set_time_of_day(hours) : Result<>());
  DIORAMA_TRY(given_speed ? world.set_time_speed(speed) : Result<>());
  if (const std::optional<Environment> look = world.environment(world.camera().eye)) {
    return request.reply(
        {world.time_of_day(),
         JsonText::object({{"direction", look->sun.direction}, {"strength", look->sun.strength}})});
  }
  return request.reply({world.time_of_day()});
}

Result<> zone_weight(Request& request, ThingId zone, std::optional<Vec3> point) {
  const World& world = request.world;
  return request.reply(world.zone_weight(zone, point.value_or(world.player().position)));
}

Result<> ground(Request& request, ThingId terrain, Vec3 point) {
  const std::optional<float> height = DIORAMA_TRY(request.world.terrain_height(terrain, point));
  const std::string region = DIORAMA_TRY(request.world.region_at(terrain, point));
  return request.reply({height ? *height : JsonText(), region.empty() ? JsonText() : region});
}

Result<> deform(Request& request, const Json& thing, int column, int row, const Json& given) {
  std::vector<float> samples;
  const std::vector<Json> rows = given.filled_items();
  const size_t width = rows.empty() ? 0 : rows[0].filled_items().size();
  for (const Json& each : rows) {
    samples.resize(samples.size() + width);
    each.numbers(std::span(samples).last(width));
    DIORAMA_TRY(request.valid());
  }
  const ThingId terrain = request.read_thing(thing);
  DIORAMA_TRY(request.valid());
  return request.world.deform_terrain(terrain, column, row, static_cast<int>(width), samples);
}

Result<Rig> rig_of(const Request& request, const std::string& asset,
                   std::vector<Problem>& warnings) {
  if (request.game != nullptr && asset.starts_with("ferret:")) {
    return request.game->read_rig(asset, warnings);
  }
  return request.from_script ? fail("{}", no_files_for_scripts) : read_rig(asset, &warnings);
}

Result<> spawn(Request& request, const std::string& asset, std::optional<std::string_view> model,
               std::optional<std::string_view> prefab) {
  const Json& json = request.json;
  const SpawnOptions options{json["motion"].choice(motion_names, Motion::dynamic),
                             to_public(json["position"].vector()),
                             to_public(json["rotation"].turn()),
                             json["mass"] ? std::optional(json["mass"].positive(1)) : std::nullopt,
                             json["material"].string("wood"),
                             json["id"].string(),
                             json["surface"].string()};
  const char* file = model ? "model" : "asset";
  json.required(prefab ? "prefab" : file).name();
  for (const char* own : {"asset", "model", "motion", "material", "surface"}) {
    json[own].expect(!prefab, "cannot be given for a prefab, which has its own");
  }
  DIORAMA_TRY(request.valid());
  if (prefab) {
    return request.reply(request.world.spawn_prefab(*prefab, options));
  }
  if (model || (asset.starts_with("ferret:") && io::has_extension(asset, {".glb", ".gltf"}))) {
    return request.reply(request.world.spawn_model(model.value_or(asset), options));
  }
  std::vector<Problem> warnings;
  const Rig rig = DIORAMA_TRY(rig_of(request, asset, warnings));
  const ThingId made = DIORAMA_TRY(in_file(asset, request.world.spawn(rig, options)));
  for (const Problem& warning : warnings) {
    engine::warn(request.world, warning);
  }
  return request.reply(made);
}

Result<> use_helper(Request& request, ThingId thing, std::string_view key, const Json& list,
                    bool on, float scale) {
  using enum RigHelper::Kind;
  World& world = request.world;
  const RigHelper::Kind kind = list.choice(scene::helper_lists, socket);
  DIORAMA_TRY(request.valid());
  DIORAMA_TRY(request.reply(world.helper(thing, kind, key)));
  if (kind == raycast) {
    request.answer.add("hit", json_of(world, DIORAMA_TRY(world.cast_helper(thing, key))));
  } else if (kind == penetration_point) {
    const Penetration found = DIORAMA_TRY(world.penetration(thing, key)).value_or(Penetration());
    request.answer.add("depth", found.depth).add("inside", id_json(world, found.thing));
  } else if (kind == control || kind == surface) {
    const Description& description = world.description();
    for (const RigHelper& each :
         description.rigs[description.things[thing.index].body.rig].helpers) {
      if (each.kind == kind && each.key == key) {
        request.answer.add("data", JsonText::raw(each.data.empty() ? "null" : each.data));
      }
    }
  } else if (kind == sensor) {
    return world.set_sensor(thing, key, on);
  }
  return kind == force_point || kind == explosion_point ? world.fire_helper(thing, kind, key, scale)
                                                        : Result<>();
}

}  // namespace

Section scene_requests() {
  const Member terrain{"thing", type::thing_id, "The terrain's id."};
  const Member column{"column", type::whole, "The column of the height map, from 0."};
  const Member row{"row", type::whole, "The row of the height map, from 0."};
  static constexpr Type numbers = type::list(type::number);
  std::vector rows{
      Row("time", calls<time_of_day>, "Reads or sets the time of day.",
          {{"hours", type::number, "The new time, from 0 to 24.", optional},
           {"speed", type::number, "A multiple of the day cycle's speed. 0 stops it.", optional}},
          {{"hours", type::number, "The time of day now."},
           {"sun", type::object("Sun"), "The sun, if the world has an environment.", optional}}),
      Row("environment", calls<&World::set_environment>,
          "Switches a world that has no day cycle to one of its environments.",
          {{"id", type::string, "The environment's id."}}),
      Row("zoneLooks", calls<&World::set_zone_looks>, "Sets whether zones change a camera's look.",
          {{"thing", type::thing_id, "The camera. Without it, the player's is meant.", optional},
           {"on", type::boolean, "With false, it keeps the world's own look.", optional, true}}),
      Row("zoneWeight", calls<zone_weight>, "Says how strongly a thing's zone applies at a point.",
          {the_thing, {"point", type::vector, "The point, or else the player's feet.", optional}},
          {{"weight", type::number, "It is 1 inside the zone, and fades to 0 outside."}}),
      Row("ground", calls<ground>, "Gives a terrain's height and region at a point.",
          {terrain, {"point", type::vector, "The point. Its y is ignored."}},
          {{"height", type::number, "The y of the ground, within its edges.", nullable},
           {"region", type::string, "The id of the region there.", nullable}}),
      Row("sample", calls<&World::terrain_sample>, "Reads one pixel of a terrain's height map.",
          {terrain, column, row}, {{"sample", type::number, "Its value, from 0 to 1."}}),
      Row("deform", calls<deform>, "Overwrites a rectangle of a height map, from a first pixel.",
          {terrain, column, row, {"samples", type::list(numbers), "Rows of values from 0 to 1."}}),
      Row("paint", calls<&World::paint_region>, "Adds a circle of a terrain's ground to a region.",
          {terrain,
           {"region", type::string, "The region's id."},
           {"point", type::vector, "The circle's centre."},
           {"radius", type::number, "Its radius, in metres."},
           {"on", type::boolean, "With false, it is taken out of the region.", optional, true}}),
      Row("spawn", calls<spawn>,
          "Adds a thing, which is made from an `asset`, a `model` or a `prefab`.",
          {{"asset", type::string, "An authoring file. A script names it by `ctx.url`.", optional},
           {"model", type::string, "A model's asset id, or its file as `ctx.url` gives it.",
            optional},
           {"prefab", type::string, "The id of a prefab, or of a loose thing to copy.", optional},
           {"motion", type::choice(motion_names), "How it moves, or else `dynamic`.", optional},
           {"position", type::vector, "Where its origin goes.", optional},
           {"rotation", type::rotation, "Its rotation.", optional},
           {"mass", type::number, "Its kilograms. By default it is as dense as water.", optional},
           {"material", type::string, "Its physics material, or else `wood`.", optional},
           {"id", type::string, "Its id. By default one is generated.", optional},
           {"surface", type::string, "The id of a texture or material for a model.", optional}},
          {{"thing", type::thing, "The new thing."}}),
      Row("helper", calls<use_helper>, "Says where a rig's helper is, and has it do its job.",
          {the_thing,
           {"key", type::string, "The helper's key."},
           {"list", type::choice(scene::helper_lists), "Its list, or else `sockets`.", optional},
           {"on", type::boolean, "Whether a sensor is to be on.", optional, true},
           {"scale", type::number, "A factor on a force or an explosion.", optional, 1}},
          {{"position", type::vector, "Where it is in the world."},
           {"rotation", type::rotation, "Its rotation."},
           {"hit", {R"({"type": ["object", "null"]})", "RayHit"}, "What a ray meets.", optional},
           {"depth", type::number, "How deep a penetration point is, in metres.", optional},
           {"inside", {R"({"type": ["string", "null"]})"}, "The thing that it is in.", optional},
           {"data", type::any, "The JSON of a control or a surface.", optional}})};
  return {"Time of day, zones, terrain and spawning", std::move(rows)};
}

}  // namespace diorama::protocol
