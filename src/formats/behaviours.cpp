#include "formats/behaviours.h"

namespace diorama::formats {
namespace {

void add_behaviour(const io::Json& name, const io::Json& given, Index index,
                   const BehaviourSpelling& spelling, Description& world) {
  const Thing& thing = world.things[index];
  const std::string kind = name.name();
  if (given && !given.is_object()) {
    given.fail("needs an object");
  }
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

}  // namespace diorama::formats
