#include "formats/values.h"

#include "scene/rules.h"

namespace diorama::formats {
namespace {

void add_behaviour(const io::Json& name, const io::Json& given, Index index,
                   const BehaviourSpelling& spelling, Description& world) {
  const Thing& thing = world.things[index];
  const std::string kind = name.name();
  given.expect(given.is_object(), "needs an object");
  const io::Json params = given.optional();
  if (kind.empty() || (spelling.own && spelling.own(kind, params))) {
    return;
  }
  const auto defined = [&](std::string_view key) {
    return spelling.strict ? params[key].strict() : params[key];
  };
  if (kind == "Door") {
    Door& door = world.doors[index];
    door = {to_public(defined("slide").vector()), spelling.read_degrees(params["turn"]),
            params["seconds"].positive(door.seconds, 1000), params["requires"].string()};
    if (!params["slide"] && !params["turn"]) {
      door.slide.y = thing.size.y;
    }
  } else if (kind == "Pickup") {
    world.pickups[index] = {defined("item").string(thing.id), params["onTouch"].boolean()};
  } else if (kind != "LevelDoor") {
    world.components[index].push_back({kind, params.is_object() ? params.raw() : "{}"});
    world.wants.push_back({"kinds", kind, name.path()});
  } else if (const std::string level = params["level"].string(); !level.empty()) {
    world.level_doors[index] = {level, params["spawn"].string(), params["requires"].string()};
  } else {
    name.optional().fail("needs a level among its params");
  }
}

}  // namespace

std::vector<io::Json> entities_in(const io::Json& list) {
  std::vector<io::Json> entries = list.items();
  return fits_entities(list, entries.size()) ? std::move(entries) : std::vector<io::Json>();
}

bool fits_entities(const io::Json& cause, size_t count) {
  constexpr size_t most_entities = 1'000'000;
  if (count > most_entities) {
    cause.strict().fail(
        text("brings the world to more than the limit of {} entities", most_entities));
  }
  return count <= most_entities;
}

std::optional<Box> read_box(const io::Json& json) {
  if (!json) {
    return std::nullopt;
  }
  const Bounds box{json.required("min").vector(), json.required("max").vector()};
  json["max"].expect(!json["min"] || glm::all(glm::lessThanEqual(box.min, box.max)),
                     "cannot be less than min along any axis");
  return to_public(box);
}

Effects read_effects(const io::Json& json, Vec3 tint) {
  return {tint, json["exposure"].number(1, 0, 100), json["saturation"].number(1, 0, 10),
          json["contrast"].number(1, 0, 10), json["vignette"].number(0, 0, 1)};
}

Lamp read_lamp(const io::Json& json, Index thing, Vec3 colour, float strength) {
  using enum Lamp::Kind;
  const float outer = json["outerAngle"].number(45, 1, 179);
  return {.thing = thing,
          .kind = json["kind"].choice({{"sun", sun}, {"point", point}, {"spot", spot}}, point),
          .colour = colour,
          .strength = strength,
          .range = json["range"].positive(10),
          .inner = std::min(outer, json["innerAngle"].number(30, 0, 179)),
          .outer = outer};
}

SoundDefinition read_sound_settings(const io::Json& json) {
  return {.volume = json["volume"].number(1, 0, 1),
          .pitch = json["pitch"].number(1, 0.1F, 10),
          .spatial = json["spatial"].boolean(true),
          .full_within = json["minDistance"].positive(2),
          .reach = json["maxDistance"].positive(60),
          .bus = json["bus"].choice(
              {{"effects", Bus::effects}, {"ambience", Bus::ambience}, {"music", Bus::music}},
              Bus::effects)};
}

std::vector<std::string> read_tags(const io::Json& list) {
  std::vector<std::string> tags;
  for (const io::Json& tag : list.optional().items()) {
    tags.push_back(tag.name());
  }
  std::erase(tags, "");
  return tags;
}

void read_behaviours(const io::Json& holder, Index thing, const BehaviourSpelling& spelling,
                     Description& world) {
  if (holder["behaviour"]) {
    add_behaviour(holder["behaviour"], holder["params"], thing, spelling, world);
  }
  for (const io::Json& part : holder["components"].optional().items()) {
    add_behaviour(part.is_string() ? part : part.required("type"),
                  part.is_string() ? io::Json() : part["params"], thing, spelling, world);
  }
}

CharacterBody read_character_body(const io::Json& json) {
  CharacterBody body;
  for (const auto& [name, member, least, most] : scene::body_numbers) {
    if (const io::Json given = json[name]) {
      body.*member = given.number(least, least, most);
    }
  }
  if (json["model"]) {
    body.model = json["model"].string();
  }
  if (const io::Json clips = json["clips"]) {
    body.clips = {clips["idle"].string(), clips["walk"].string(), clips["run"].string(),
                  clips["jump"].string(), clips["fall"].string()};
  }
  return body;
}

}  // namespace diorama::formats
