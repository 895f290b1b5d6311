#include <algorithm>

#include "formats/blitz/reader.h"
#include "scene/rules.h"

namespace diorama::formats::blitz {
namespace {

constexpr size_t largest_document = size_t{128} << 20;

void check_extensions(const Json& json, std::map<std::string, std::string> needed) {
  for (const auto& [name, value] : json.members()) {
    const std::string last = name.substr(name.find_last_of(".:/") + 1);
    if (!value.is_object() || !value["required"].boolean()) {
      continue;
    }
    value.expect(last == blending_extension || last == regions_extension,
                 "is required, and is not an extension that Diorama has");
    needed.erase(last);
  }
  for (const auto& [name, path] : needed) {
    json.fail(text(R"(needs "{}": {{"required": true}}, because of {})", name, path));
  }
}

void read_rules(Reader& reader) {
  using enum CollisionRule::Response;
  for (const Json& json : reader.settings["collisions"].items()) {
    const auto type = [&](const char* key) {
      return static_cast<int>(json.required(key).whole(0, last_type));
    };
    reader.description.collision_rules.push_back(
        {type("sourceType"), type("destinationType"),
         json["response"].choice(
             {{"stop", stop}, {"slide", slide}, {"slide-xz", slide_without_slipping}}, slide)});
    reader.methods.push_back(read_method(json["method"]));
  }
}

DayCycle read_cycle(Reader& reader, const Json& json) {
  const auto hours = [](const Json& time, float fallback) {
    return std::fmod(time.number(fallback, 0, 24), 24.0F);
  };
  reader.needed_extensions.emplace(blending_extension, json.path());
  DayCycle cycle{
      .by_clock = json["mode"].choice<bool>({{"clock", true}, {"looks", false}}, true),
      .day_length = json["dayLength"].number(1200, 0, 1e9F),
      .start = hours(json["start"], 12),
      .sunrise = hours(json["sunrise"], 6),
      .sunset = hours(json["sunset"], 18),
      // Blitz3D's yaw turns the same way as a heading, from the runtime's -z.
      .rises_towards = 180 + json["sunPath"]["azimuth"].number(90, -world_reach, world_reach),
      .tilt = json["sunPath"]["tilt"].number(0, -90, 90)};
  if (cycle.sunrise == cycle.sunset) {
    json["sunset"].fail("cannot be the time of sunrise");
  }
  for (const Json& key : json.required("keys").filled_items()) {
    const float time = hours(key.required("time"), 0);
    if (std::ranges::contains(cycle.keys, time, &DayKey::time)) {
      key["time"].fail("is the time of an earlier key");
    }
    cycle.keys.push_back({time,
                          reader.assets.resource(key.required("environment"), Kind::environment),
                          reader.assets.resource(key["soundscape"], Kind::soundscape),
                          key["fade"].number(1, 0, 24)});
  }
  std::ranges::sort(cycle.keys, {}, &DayKey::time);
  return cycle;
}

void read_settings(Reader& reader) {
  const Json& json = reader.settings;
  Description& world = reader.description;
  const Json gravity = json["physics"]["gravity"].optional();
  world.gravity = to_public(from_blitz(gravity.vector({0, -diorama::gravity, 0})));
  const Json shadows = json["shadows"].optional();
  const bool shadowed =
      shadows.is_object() ? shadows["enabled"].boolean(true) : shadows.boolean(true);
  const float reach = shadows.is_object() ? shadows["distance"].positive(60) : 60;
  world.look.shadow_reach = shadowed ? reach : 0;
  world.ambience.environment = reader.assets.resource(json["environment"], Kind::environment);
  world.ambience.soundscape = reader.assets.resource(json["soundscape"], Kind::soundscape);
  if (json["cycle"]) {
    world.ambience.cycle = read_cycle(reader, json["cycle"]);
  }
  if (const Json streaming = json["streaming"]) {
    world.streaming = {streaming["enabled"].boolean(true), streaming["detail"].positive(1),
                       streaming["wait"].number(0.5F, 0, 3600),
                       streaming["fade"].number(0.25F, 0, 3600),
                       static_cast<size_t>(streaming["budget"].positive(1024) * 0x1p20)};
  }
}

/// A world that names no look gets daylight, unless it brings lights of its own.
void give_look(Reader& reader) {
  Description& world = reader.description;
  Environment look = plain_environment(reader);
  if (!world.lamps.empty()) {
    look.sun.strength = 0;
    if (world.terrains.empty() &&
        !std::ranges::contains(world.lamps, Lamp::Kind::sun, &Lamp::kind)) {
      look.zenith = look.horizon = {};
    }
  }
  if (world.ambience.environment == no_index) {
    world.ambience.environment = add_to(world.ambience.environments, look);
  }
}

Stand stand_at(const Description& world, Index thing) {
  const Pose pose = scene::pose_of(world.things[thing].placement);
  const bool is_eye = std::ranges::contains(world.viewpoints, thing, &Viewpoint::thing);
  return {to_public(pose.position - y_axis * (is_eye ? world.eye_height : 0)),
          heading_of(pose.rotation * -z_axis)};
}

Stand read_start(const Json& start, const Description& world, const Scope& scope) {
  if (start.is_object()) {
    return {to_public(from_blitz(start.required("position").vector())),
            heading_of(from_blitz(start["direction"].direction(z_axis)))};
  }
  if (const Index named = scope.find(start); named != no_index) {
    return stand_at(world, named);
  }
  const auto says_spawn = [&](Index thing) {
    return lower_case(world.things[thing].id + " " + world.things[thing].label).contains("spawn");
  };
  const auto marker = std::ranges::find_if(scope.markers, says_spawn);
  if (marker != scope.markers.end()) {
    return stand_at(world, *marker);
  }
  return world.viewpoints.empty() ? Stand{{}, 180}
                                  : stand_at(world, world.viewpoints.front().thing);
}

/// A prefab's entities have ids with a slash, which one of the world's own could also have.
void check_ids(const Json& entities, const Description& world, const Scope& scope) {
  for (const Thing& thing :
       std::span(world.things).subspan(std::min(scope.things.size(), world.things.size()))) {
    if (const auto own = scope.things.find(thing.id);
        own != scope.things.end() && thing.id.contains('/')) {
      entities.items()[own->second]["id"].fail("is also the id of a part of a prefab");
    }
  }
}

}  // namespace

Result<> check_size(size_t bytes) {
  return bytes <= largest_document ? Result<>() : fail("is larger than the limit of 128 MiB");
}

Result<io::JsonDocument> parse(ByteView bytes, const std::string& file, Problems& problems) {
  DIORAMA_TRY(in_file(file, check_size(bytes.size())));
  auto document = DIORAMA_TRY(io::JsonDocument::parse(bytes, file, problems, io::Dialect::strict));
  const Json root = document.root();
  if (root.required("format").view() != format_name) {
    root["format"].fail(text("needs to be \"{}\"", format_name));
  }
  if (const size_t version = root.required("version").whole(1); version != 1) {
    root["version"].fail(text("is {}, and this reader knows version 1", version));
    DIORAMA_TRY(problems.status());
  }
  return document;
}

Result<Description> read(const io::Source& source, const std::string& path, bool read_files,
                         Problems& problems) {
  const Bytes bytes = DIORAMA_TRY(source.read(path, problems, check_size));
  Description world{
      .format = std::string(format_name), .record = source.name_of(path), .kind = "open"};
  const auto document = DIORAMA_TRY(parse(bytes, world.record, problems));
  const Json root = document.root();
  world.id = root["id"].string();
  world.name = root["name"].string(world.id.empty() ? path : world.id);
  world.extensions = root["extensions"].raw();

  Assets assets(source, path, read_files, problems, world);
  Reader reader{assets, world, problems, read_files, root["settings"]};
  assets.read(root["assets"]);
  read_rules(reader);
  read_resources(reader);
  const Scope scope = read_entities(reader, root["entities"]);
  check_ids(root["entities"], world, scope);
  read_settings(reader);
  give_look(reader);
  assets.finish();
  check_extensions(root["extensions"], reader.needed_extensions);

  std::ranges::stable_sort(world.ambience.zones, {}, &Zone::priority);
  world.spawn = read_start(reader.settings["streaming"]["start"], world, scope);
  if (!world.viewpoints.empty()) {
    world.fov = world.viewpoints.front().fov;
    world.ambience.camera_effects = world.viewpoints.front().effects;
  }
  const auto stops_player = [](const Thing& thing) {
    return thing.body.kind == Body::Kind::immovable && thing.body.response;
  };
  world.collision.kind = std::ranges::any_of(world.things, stops_player) ? Collision::Kind::things
                                                                         : Collision::Kind::none;
  DIORAMA_TRY(problems.status());
  return world;
}

}  // namespace diorama::formats::blitz
