#include <algorithm>

#include "formats/blitz/reader.h"

namespace diorama::formats::blitz {
namespace {

TriggerAction read_action(Reader& reader, const Json& json, const Scope& scope) {
  using enum TriggerAction::Kind;
  const Json verb = json.required("do");
  if (lower_case(verb.view()).contains("behavio") || verb.view() == "start" ||
      verb.view() == "stop") {
    verb.fail("starts or stops a behaviour, and version 1 worlds have none");
    return {};
  }
  TriggerAction action{verb.choice({{"show", show},
                                    {"hide", hide},
                                    {"enable", enable},
                                    {"disable", disable},
                                    {"remove", remove},
                                    {"playSound", play_sound}},
                                   show)};
  action.target =
      scope.thing_in(action.kind == play_sound ? json["target"] : json.required("target"));
  if (action.kind == play_sound) {
    action.sound = reader.assets.resource(json.required("sound"), Kind::sound_definition);
  }
  return action;
}

Trigger read_trigger(Reader& reader, const Json& json, const Scope& scope) {
  Trigger trigger{json["enteredBy"].string("player"), json["once"].boolean()};
  json["enteredBy"].expect(is_tag(trigger.entered_by),
                           "needs one tag, of letters, digits, _ and -");
  for (const Json& action : json["actions"].items()) {
    trigger.actions.push_back(read_action(reader, action, scope));
  }
  std::erase_if(trigger.actions, [](const TriggerAction& action) {
    return action.kind == TriggerAction::Kind::play_sound && action.sound == no_index;
  });
  return trigger;
}

void read_region(Reader& reader, const Json& json, const Scope& scope, Zone& zone) {
  reader.needed_extensions.emplace(regions_extension, json.path());
  zone.terrain = scope.thing_in(json.required("terrain"));
  zone.region = json.required("region").name();
  if (zone.terrain == no_index || reader.incomplete.contains(zone.terrain)) {
    return;
  }
  const Index terrain = reader.description.things[zone.terrain].terrain;
  const auto has_it = [&](const RegionMap& map) {
    return std::ranges::contains(map.regions, zone.region, &RegionMap::Region::id);
  };
  if (terrain == no_index) {
    json["terrain"]["entity"].fail("names an entity that is no terrain");
  } else if (reader.read_files && !zone.region.empty() &&
             std::ranges::none_of(reader.description.terrains[terrain].region_maps, has_it)) {
    json["region"].fail(text("\"{}\" is not a region of that terrain's regionMaps", zone.region));
  }
}

}  // namespace

void read_zone(Reader& reader, const Json& json, Index thing, const Scope& scope) {
  using enum Zone::Shape;
  Assets& assets = reader.assets;
  reader.needed_extensions.emplace(blending_extension, json.path());
  Zone zone{
      .thing = thing,
      .shape = json["shape"].choice({{"box", box}, {"sphere", sphere}, {"region", region}}, box),
      .size = to_public(json["size"].vector({10, 4, 10})),
      .radius = json["radius"].positive(5),
      .height = json["height"].number(30, -world_reach, world_reach),
      .fade = json["fade"].number(2, 0, world_reach),
      .priority = json["priority"].number(),
      .environment = assets.resource(json["environment"], Kind::environment),
      .effects = assets.resource(json["postfx"], Kind::postfx),
      .mix = assets.resource(json["audioMix"], Kind::audiomix),
      .soundscape = assets.resource(json["soundscape"], Kind::soundscape)};
  if (std::min({zone.size.x, zone.size.y, zone.size.z}) <= 0) {
    json["size"].fail("needs three numbers above 0");
  }
  if (zone.shape == region) {
    read_region(reader, json, scope, zone);
  }
  if (reader.incomplete.contains(zone.terrain)) {
    json.optional().fail("needs a region that could not be read");
    return;
  }
  if (json["trigger"]) {
    zone.trigger = read_trigger(reader, json["trigger"], scope);
  }
  reader.description.ambience.zones.push_back(std::move(zone));
}

}  // namespace diorama::formats::blitz
