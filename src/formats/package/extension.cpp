// The `diorama` member of a thing, which gives it what the things of other formats can have.

#include "formats/package/reader.h"
#include "formats/values.h"

namespace diorama::formats::package {
namespace {

constexpr size_t extension_version = 1;

bool is_known_version(const Json& json) {
  const Json version = json["version"];
  const size_t number = version.whole(extension_version);
  if (number == 0) {
    version.warn("is 0, and the first version is 1, so the world does without this member");
  } else if (number > extension_version) {
    version.warn(
        text("is {}: this member was written for a newer Diorama, and this one reads "
             "version {}, so the world does without it",
             number, extension_version));
  }
  return number == extension_version && !json.unreadable();
}

void read_motion(const Json& json, Index index, Description& description) {
  Thing& thing = description.things[index];
  if (!thing.loose) {
    for (const char* key : {"behaviour", "components", "kinematic", "character"}) {
      if (json[key]) {
        json[key].fail(R"(needs a thing whose state is "loose")");
      }
    }
    return;
  }
  const auto degrees = [](const Json& angle) { return angle.number(0, -36'000, 36'000); };
  read_behaviours(json, index, {degrees}, description);
  if (json["kinematic"].boolean()) {
    thing.body.kind = Body::Kind::kinematic;
  } else if (description.doors.contains(index) && thing.body.kind == Body::Kind::dynamic) {
    // Nothing holds a dynamic door up once it has slid open.
    thing.body.kind = Body::Kind::immovable;
  }
}

void read_character(const Json& json, Thing& thing) {
  CharacterRecord character{
      read_character_body(json), json["follow"].string(),
      json["followDistance"].number(CharacterRecord().follow_distance, 0, 1000),
      json["wander"].number(0, 0, 1000)};
  json["model"].expect(false, "is not read here: the thing's own mesh is drawn");
  if (!json || json.unreadable() ||
      !json.expect(thing.parts.empty(), "needs a thing that has no parts")) {
    return;
  }
  // A model's width may be that of its arms.
  CharacterBody& body = character.body;
  body.height = body.height.value_or(std::clamp(thing.size.y, 0.04F, 100.0F));
  body.radius =
      body.radius.value_or(std::clamp(std::min(thing.size.x, thing.size.z) / 2, 0.02F, 10.0F));
  thing.character = std::move(character);
  thing.body = {};
}

Lamp read_thing_light(const Json& json, Index thing) {
  Lamp lamp = read_lamp(json, thing, read_light_colour(json["colour"]),
                        json["strength"].number(pi, 0, brightest));
  lamp.direction = to_public(json["direction"].direction(-y_axis));
  lamp.offset = read_point(json["position"]);
  return lamp;
}

SoundDefinition read_emitted_sound(const Json& json, Files& files, const Owner& owner,
                                   std::string_view part) {
  SoundDefinition sound = read_sound_settings(json);
  const Json list = json.required("sounds");
  if (!list.filled_items().empty()) {
    sound.assets =
        files.add_sounds(list, sound.spatial ? AssetKind::effect : AssetKind::sound, owner, part);
  }
  return sound;
}

}  // namespace

void read_extension(const Json& member, Files& files, Index index, Description& description) {
  const Json json = member.optional();
  if (!json || !is_known_version(json)) {
    return;
  }
  Thing& thing = description.things[index];
  thing.tags = read_tags(json["tags"]);
  read_motion(json, index, description);
  if (thing.loose) {
    read_character(json["character"].optional(), thing);
  }
  for (const Json& entry : json["lights"].items()) {
    const Json light = entry.optional();
    if (const Lamp lamp = read_thing_light(light, index); light && !light.unreadable()) {
      description.lamps.push_back(lamp);
    }
  }
  size_t number = 0;
  for (const Json& entry : json["emitters"].items()) {
    const std::string part = text("emitter-{}", ++number);
    const auto read =
        std::bind_back(read_emitted_sound, Owner{thing.id, static_cast<size_t>(index)}, part);
    if (entry && files.can_read(entry, read)) {
      const bool loop = entry["loop"].boolean(true);
      const Index sound = add_to(description.ambience.sounds, read(entry, files));
      description.emitters.push_back({.thing = index, .sound = sound, .loop = loop});
    }
  }
}

}  // namespace diorama::formats::package
