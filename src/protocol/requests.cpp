#include <diorama/outputs.h>
#include <diorama/requests.h>

#include <algorithm>

#include "core/error.h"
#include "io/json/json.h"
#include "protocol/descriptions.h"
#include "protocol/request.h"

namespace diorama {
namespace {

using engine::id_json;
using engine::thing_json;
using io::Json;
using io::JsonText;

using engine::Request;

// Questions

Result<> things(Request& request) {
  request.answer.add("things", engine::things_json(request.world, request.world.things()));
  return {};
}

Result<> thing(Request& request) {
  request.answer.add("thing", thing_json(request.world, DIORAMA_TRY(request.thing())));
  return {};
}

Result<> find(Request& request) {
  request.answer.add("thing",
                     thing_json(request.world, request.world.find(request.string("words"))));
  return request.valid();
}

Result<> near(Request& request) {
  const Vec3 point = request.vector("point");
  const float radius = request.number("radius");
  DIORAMA_TRY(request.valid());
  request.answer.add(
      "things", engine::things_json(request.world, DIORAMA_TRY(request.world.near(point, radius))));
  return {};
}

Result<> stand_for(Request& request) {
  const std::optional<Vec3> from = request.optional_vector("from");
  const Stand stand = DIORAMA_TRY(
      request.thing().and_then([&](ThingId id) { return request.world.stand_for(id, from); }));
  request.answer.add("position", stand.position).add("facing", stand.facing);
  return {};
}

Result<> limit(Request& request) {
  const Vec3 point = request.vector("point");
  const Vec3 velocity = request.vector("velocity");
  request.answer.add("velocity", DIORAMA_TRY(request.world.limit(point, velocity)));
  return request.valid();
}

Result<> spot(Request& request) {
  const std::string name = request.string("spot");
  const ThingId id = DIORAMA_TRY(request.thing());
  const Placement found = DIORAMA_TRY(request.world.spot(id, name));
  request.answer.add("position", found.position).add("rotation", found.rotation);
  return {};
}

Result<> ray(Request& request) {
  const Vec3 from = request.vector("from");
  const Vec3 direction = request.vector("direction");
  const float length = request.number("length");
  DIORAMA_TRY(request.valid());
  const std::optional<RayHit> hit = DIORAMA_TRY(request.world.ray(from, direction, length));
  request.answer.add("hit", engine::hit_json(request.world, hit));
  return {};
}

Result<> player(Request& request) {
  const PlayerStatus status = request.world.player();
  request.answer.add("position", status.position).add("facing", status.facing);
  request.answer.add("velocity", status.velocity).add("onGround", status.on_ground);
  request.answer.add("riding", id_json(request.world, status.riding));
  request.answer.add("inventory", JsonText::list_of(request.world.inventory()));
  request.answer.add("going", status.going);
  return {};
}

Result<> loading(Request& request) {
  request.answer.add("loading", engine::loading_json(request.world.loading()));
  return {};
}

Result<> hash(Request& request) {
  request.answer.add("hash", text("{:016x}", DIORAMA_TRY(request.world.hash())));
  return {};
}

// Commands

Result<> step(Request& request) {
  request.time = Seconds(request.json.required("seconds").exact_number());
  return request.valid();
}

Result<> push(Request& request) {
  const Vec3 impulse = request.vector("impulse");
  return request.world.push(DIORAMA_TRY(request.thing()), impulse);
}

Result<> move(Request& request) {
  const Json& json = request.json;
  MoveOptions options;
  if (json["yaw"]) {
    options.yaw = request.number("yaw");
  }
  if (json["rotation"]) {
    options.rotation = to_public(json["rotation"].turn());
  }
  if (const Json scale = json["scale"]) {
    options.scale =
        to_public(scale.is_list() || scale.is_object() ? scale.vector() : vec3(scale.number()));
  }
  const bool stays = !json["point"] && (options.yaw || options.rotation || options.scale);
  const Vec3 point = stays ? Vec3() : request.vector("point");
  const ThingId id = DIORAMA_TRY(request.thing());
  return request.world.move(id, stays ? DIORAMA_TRY(request.world.status(id)).position : point,
                            options);
}

Result<> reset(Request& request) {
  return request.json["thing"] ? request.world.reset(DIORAMA_TRY(request.thing()))
                               : request.world.reset();
}

Result<> joint(Request& request) {
  const Json which = request.json.required("joint");
  const float value = request.json["value"].number();
  const ThingId id = DIORAMA_TRY(request.thing());
  const std::vector<Joint>& joints = request.world.description().things[id.index].joints;
  const std::optional<size_t> place = which.is_string() ? std::nullopt : which.index(joints.size());
  DIORAMA_TRY(request.valid());
  const std::string name = place ? joints[*place].id : which.string();
  request.answer.add("value",
                     DIORAMA_TRY(request.json["value"] ? request.world.set_joint(id, name, value)
                                                       : request.world.joint(id, name)));
  return {};
}

Result<> drive(Request& request) {
  const Json& json = request.json;
  const Drive wish{json["throttle"].number(), json["right"].number(), json["brake"].number()};
  return request.world.drive(DIORAMA_TRY(request.thing()), wish);
}

Result<> balance(Request& request) {
  const bool on = request.json.required("on").boolean();
  return request.world.balance(DIORAMA_TRY(request.thing()), on);
}

Result<> get_on(Request& request) {
  const std::string character =
      request.json["character"] ? DIORAMA_TRY(request.file("character")) : "";
  return request.world.get_on(DIORAMA_TRY(request.thing()), character);
}

Result<> get_off(Request& request) {
  return request.world.get_off(DIORAMA_TRY(request.thing()));
}
Result<> use(Request& request) {
  return request.world.use(DIORAMA_TRY(request.thing()));
}

Result<> break_apart(Request& request) {
  const Vec3 kick = request.optional_vector("kick").value_or(Vec3());
  std::vector<std::string> parts;
  for (const Json& part : request.json["parts"].items()) {
    parts.push_back(part.string());
  }
  const ThingId id = DIORAMA_TRY(request.thing());
  // An empty list names no piece, where no list names them all.
  const std::vector<ThingId> pieces = request.json["parts"] && parts.empty()
                                          ? std::vector<ThingId>()
                                          : DIORAMA_TRY(request.world.break_apart(id, kick, parts));
  request.answer.add("pieces", JsonText::list_of(pieces, [&](ThingId piece) {
                       return id_json(request.world, piece);
                     }));
  return {};
}

Result<> animate(Request& request) {
  const std::string name = request.json["animation"].string();
  return request.world.play_animation(DIORAMA_TRY(request.thing()), name);
}

Result<> walk(Request& request) {
  const Vec3 velocity = request.vector("velocity");
  DIORAMA_TRY(request.valid());
  return request.world.walk(velocity);
}

Result<> teleport(Request& request) {
  const Vec3 point = request.vector("point");
  DIORAMA_TRY(request.valid());
  return request.world.teleport(point);
}

Result<> jump(Request& request) {
  return request.world.jump();
}

Result<> look(Request& request) {
  const float facing = request.number("facing");
  const float pitch = request.json["pitch"].number();
  DIORAMA_TRY(request.valid());
  return request.world.look(facing, pitch);
}

/// Sets a number of the world if a `value` is given, and answers with what it is.
template <auto Set, auto Get>
Result<> setting(Request& request) {
  const float value = request.json["value"].number((request.world.*Get)());
  DIORAMA_TRY(request.valid());
  DIORAMA_TRY((request.world.*Set)(value));
  request.answer.add("value", value);
  return {};
}

Result<> draw_things_as(Request& request) {
  using enum ThingsForm;
  const ThingsForm form = request.json.required("form").choice(
      {{"record", record}, {"mesh", mesh}, {"splat", splat}}, record);
  DIORAMA_TRY(request.valid());
  return request.world.draw_things_as(form);
}

template <auto Command>
Result<> with_file(Request& request) {
  return (request.world.*Command)(DIORAMA_TRY(request.file("file")));
}

/// `"640x360"`, as the flag has it, or `[640, 360]`.
void read_size(const Json& size, RenderOptions& options) {
  if (size.is_string()) {
    if (const Result<> read = read_picture_size(size.view(), options); !read) {
      size.fail(read.error().message);
    }
  } else if (const std::vector<Json> sides = size.items(); sides.size() == 2) {
    options.width = sides[0].whole(0, UINT32_MAX);
    options.height = sides[1].whole(0, UINT32_MAX);
  } else if (size) {
    size.fail("needs a width and a height");
  }
}

Result<> take_picture(Request& request) {
  const Json& json = request.json;
  const std::string file = DIORAMA_TRY(request.file("file"));
  RenderOptions options{
      .through = json["camera"].string(),
      .splats = json["splats"].choice({{"gpu", SplatBackEnd::gpu}, {"cpu", SplatBackEnd::cpu}},
                                      SplatBackEnd::automatic),
      .place_only = json["placeOnly"].boolean(json["place-only"].boolean()),
      .exact = json["exact"].boolean(),
      .boxes = json["boxes"].boolean(),
      .collision = json["collision"].boolean(),
      .navmesh = json["navmesh"].boolean(),
      .splat_budget = json["budget"].whole()};
  read_size(json["size"], options);
  if (json["eye"] || json["look"]) {
    options.camera = {request.vector("eye"), request.vector("look")};
    options.camera->up = to_public(json["up"].direction(y_axis));
  }
  if (json["fov"]) {
    options.fov = request.number("fov");
  }
  DIORAMA_TRY(request.valid());
  const std::string depth = json["depth"] ? DIORAMA_TRY(request.file("depth")) : "";
  const std::string ids = json["ids"] ? DIORAMA_TRY(request.file("ids")) : "";
  return render_to_files(request.world, options, {file, depth, ids});
}

}  // namespace

std::vector<engine::NamedHandler> engine::world_handlers() {
  return {{"step", step},
          {"things", things},
          {"thing", thing},
          {"find", find},
          {"near", near},
          {"standFor", stand_for},
          {"limit", limit},
          {"spot", spot},
          {"ray", ray},
          {"push", push},
          {"move", move},
          {"reset", reset},
          {"joint", joint},
          {"drive", drive},
          {"balance", balance},
          {"getOn", get_on},
          {"getOff", get_off},
          {"use", use},
          {"breakApart", break_apart},
          {"animate", animate},
          {"player", player},
          {"walk", walk},
          {"teleport", teleport},
          {"jump", jump},
          {"look", look},
          {"rideSpeed", setting<&World::set_ride_speed, &World::ride_speed>},
          {"lightGain", setting<&World::set_light_gain, &World::light_gain>},
          {"drawThingsAs", draw_things_as},
          {"render", take_picture},
          {"loading", loading},
          {"hash", hash},
          {"save", with_file<&World::save>},
          {"restore", with_file<&World::restore>},
          {"bakeNavmesh", with_file<&World::bake_navmesh>}};
}

}  // namespace diorama
