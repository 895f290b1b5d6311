// The requests about entities, time, zones, terrain and rigs.

#include "formats/jolt_authoring/authoring.h"
#include "game/session.h"
#include "protocol/descriptions.h"
#include "protocol/request.h"
#include "scene/rigs.h"

namespace diorama::engine {
namespace {

using io::Json;
using io::JsonText;

Result<> tagged(Request& request) {
  request.answer.add("things",
                     things_json(request.world, request.world.tagged(request.string("tag"))));
  return request.valid();
}

template <auto Set, bool Value>
Result<> flag(Request& request) {
  return (request.world.*Set)(DIORAMA_TRY(request.thing()), Value);
}

Result<> remove(Request& request) {
  return request.world.remove(DIORAMA_TRY(request.thing()));
}

Result<> slide(Request& request) {
  const Vec3 way = request.vector("way");
  return request.world.slide(DIORAMA_TRY(request.thing()), way);
}

Result<> set_velocity(Request& request) {
  const Vec3 velocity = request.vector("velocity");
  const Vec3 spin = request.optional_vector("spin").value_or(Vec3());
  return request.world.set_velocity(DIORAMA_TRY(request.thing()), velocity, spin);
}

Result<> signal(Request& request) {
  const std::string name = request.string("signal");
  request.answer.add("taken",
                     DIORAMA_TRY(request.world.signal(DIORAMA_TRY(request.thing()), name)));
  return {};
}

Result<> time(Request& request) {
  const Json& json = request.json;
  const float hours = json["hours"].number(0, 0, 24);
  const float speed = json["speed"].number(0, 0, world_reach);
  DIORAMA_TRY(request.valid());
  DIORAMA_TRY(json["hours"] ? request.world.set_time_of_day(hours) : Result<>());
  DIORAMA_TRY(json["speed"] ? request.world.set_time_speed(speed) : Result<>());
  request.answer.add("hours", request.world.time_of_day());
  if (const std::optional<Environment> look =
          request.world.environment(request.world.camera().eye)) {
    request.answer.add("sun", JsonText::object({{"direction", look->sun.direction},
                                                {"strength", look->sun.strength}}));
  }
  return {};
}

Result<> environment(Request& request) {
  const std::string id = request.string("id");
  DIORAMA_TRY(request.valid());
  return request.world.set_environment(id);
}

Result<> zone_looks(Request& request) {
  const bool on = request.json["on"].boolean(true);
  DIORAMA_TRY(request.valid());
  return request.world.set_zone_looks(
      request.json["thing"] ? std::optional(DIORAMA_TRY(request.thing())) : std::nullopt, on);
}

Result<> zone_weight(Request& request) {
  const Vec3 point = request.optional_vector("point").value_or(request.world.player().position);
  request.answer.add("weight",
                     DIORAMA_TRY(request.world.zone_weight(DIORAMA_TRY(request.thing()), point)));
  return {};
}

Result<> ground(Request& request) {
  const Vec3 point = request.vector("point");
  const ThingId terrain = DIORAMA_TRY(request.thing());
  const std::optional<float> height = DIORAMA_TRY(request.world.terrain_height(terrain, point));
  const std::string region = DIORAMA_TRY(request.world.region_at(terrain, point));
  request.answer.add("height", height ? *height : JsonText())
      .add("region", region.empty() ? JsonText() : region);
  return {};
}

glm::ivec2 pixel_of(const Request& request) {
  return {request.json.required("column").whole(0, INT_MAX),
          request.json.required("row").whole(0, INT_MAX)};
}

Result<> sample(Request& request) {
  const glm::ivec2 pixel = pixel_of(request);
  const ThingId terrain = DIORAMA_TRY(request.thing());
  request.answer.add("sample",
                     DIORAMA_TRY(request.world.terrain_sample(terrain, pixel.x, pixel.y)));
  return {};
}

Result<> deform(Request& request) {
  const glm::ivec2 corner = pixel_of(request);
  std::vector<float> samples;
  const std::vector<Json> rows = request.json.required("samples").filled_items();
  const size_t width = rows.empty() ? 0 : rows[0].filled_items().size();
  for (const Json& row : rows) {
    samples.resize(samples.size() + width);
    row.numbers(std::span(samples).last(width));
    DIORAMA_TRY(request.valid());
  }
  const ThingId terrain = DIORAMA_TRY(request.thing());
  return request.world.deform_terrain(terrain, corner.x, corner.y, static_cast<int>(width),
                                      samples);
}

Result<> paint(Request& request) {
  const std::string region = request.string("region");
  const Vec3 point = request.vector("point");
  const float radius = request.number("radius");
  const bool on = request.json["on"].boolean(true);
  return request.world.paint_region(DIORAMA_TRY(request.thing()), region, point, radius, on);
}

Result<Rig> rig_of(const Request& request, std::vector<Problem>& warnings) {
  const std::string asset = request.string("asset");
  if (request.game == nullptr || !asset.starts_with("ferret:")) {
    return read_rig(DIORAMA_TRY(request.file("asset")), &warnings);
  }
  Problems problems;
  Result<Rig> rig =
      formats::jolt_authoring::read(DIORAMA_TRY(request.game->read(asset)), asset, problems);
  warnings = problems.list();
  return rig;
}

Result<> spawn(Request& request) {
  using enum Motion;
  const Json& json = request.json;
  const SpawnOptions options{
      json["motion"].choice<Motion>(
          {{"static", immovable}, {"kinematic", kinematic}, {"dynamic", dynamic}}, dynamic),
      to_public(json["position"].vector()),
      to_public(json["rotation"].turn()),
      json["mass"] ? std::optional(json["mass"].positive(1)) : std::nullopt,
      json["material"].string("wood"),
      json["id"].string(),
      json["surface"].string()};
  const std::string asset = request.string(json["model"] ? "model" : "asset");
  DIORAMA_TRY(request.valid());
  std::vector<Problem> warnings;
  const Result<ThingId> made =
      json["model"]
          ? request.world.spawn_model(asset, options)
          : in_file(asset, request.world.spawn(DIORAMA_TRY(rig_of(request, warnings)), options));
  request.answer.add("thing", thing_json(request.world, DIORAMA_TRY(made)));
  for (const Problem& warning : warnings) {
    LiveWorld::of(request.world).world->problems.add(warning, Severity::warning);
  }
  return {};
}

/// Says where a helper is, and has it do what its kind does.
Result<> helper(Request& request) {
  using enum RigHelper::Kind;
  World& world = request.world;
  const RigHelper::Kind kind = request.json["list"].choice(scene::helper_lists, socket);
  const std::string key = request.string("key");
  const bool on = request.json["on"].boolean(true);
  const float scale = request.json["scale"].number(1);
  const ThingId thing = DIORAMA_TRY(request.thing());
  const Placement at = DIORAMA_TRY(world.helper(thing, kind, key));
  request.answer.add("position", at.position).add("rotation", at.rotation);
  if (kind == raycast) {
    request.answer.add("hit", hit_json(world, DIORAMA_TRY(world.cast_helper(thing, key))));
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

std::vector<NamedHandler> scene_handlers() {
  return {{"tagged", tagged},
          {"show", flag<&World::set_visible, true>},
          {"hide", flag<&World::set_visible, false>},
          {"enable", flag<&World::set_enabled, true>},
          {"disable", flag<&World::set_enabled, false>},
          {"remove", remove},
          {"slide", slide},
          {"setVelocity", set_velocity},
          {"signal", signal},
          {"time", time},
          {"environment", environment},
          {"zoneLooks", zone_looks},
          {"zoneWeight", zone_weight},
          {"ground", ground},
          {"sample", sample},
          {"deform", deform},
          {"paint", paint},
          {"spawn", spawn},
          {"helper", helper}};
}

}  // namespace diorama::engine
