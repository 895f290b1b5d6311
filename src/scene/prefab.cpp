#include "scene/prefab.h"

#include <algorithm>

#include "scene/rules.h"

namespace diorama::scene {
namespace {

void carry_along(Thing& thing, const Pose& by) {
  const Pose pose = by * pose_of(thing.placement);
  thing.placement.position = to_public(pose.position);
  thing.placement.rotation = to_public(glm::normalize(pose.rotation));
  thing.box = to_public(to_glm(thing.box).transformed(by.matrix()));
}

/// What a world keeps of a thing in lists that cannot grow while it runs.
std::string_view fixed_part_of(const Description& world, Index thing) {
  const std::array<std::pair<bool, std::string_view>, 7> parts{
      {{world.things[thing].terrain != no_index, "terrain"},
       {world.things[thing].vehicle.has_value(), "engine"},
       {world.doors.contains(thing) || world.level_doors.contains(thing), "door"},
       {world.pickups.contains(thing), "pickup"},
       {world.components.contains(thing), "behaviours"},
       {std::ranges::contains(world.viewpoints, thing, &Viewpoint::thing), "camera"},
       {std::ranges::contains(world.ambience.zones, thing, &Zone::thing), "zone"}}};
  const auto* found = std::ranges::find_if(parts, [](const auto& part) { return part.first; });
  return found != parts.end() ? found->second : "";
}

}  // namespace

Prefab prefab_of(const Description& description, std::span<const Index> members) {
  std::map<Index, Index> places;
  for (const Index member : members) {
    places.emplace(member, places.size());
  }
  const auto place_of = [&](Index thing) {
    return places.contains(thing) ? places[thing] : no_index;
  };
  const Thing& root = description.things[members[0]];
  Prefab prefab;
  for (const Index member : members) {
    Thing& thing = prefab.things.emplace_back(description.things[member]);
    const bool is_prefixed = !root.id.empty() && thing.id.starts_with(root.id);
    thing.id =
        is_prefixed || member == members[0] ? thing.id.substr(root.id.size()) : "/" + thing.id;
    for (Index* index : {&thing.parent, &thing.whole, &thing.first_piece, &thing.body.next_bones}) {
      *index = place_of(*index);
    }
    carry_along(thing, pose_of(root.placement).inverse());
    if (std::exchange(thing.terrain, no_index) != no_index) {
      thing.body = {};
    }
    thing.vehicle = std::nullopt;
    thing.stand = std::nullopt;
    thing.rests = "";
    prefab.lacks = prefab.lacks.empty() ? fixed_part_of(description, member) : prefab.lacks;
  }
  const auto take = [&](const auto& all, auto& own) {
    for (const auto& part : all) {
      if (places.contains(part.thing)) {
        own.emplace_back(part).thing = places[part.thing];
      }
    }
  };
  take(description.lamps, prefab.lamps);
  take(description.emitters, prefab.emitters);
  take(description.particles, prefab.particles);
  return prefab;
}

std::vector<Thing> things_of(const Prefab& prefab, const std::string& id, const Pose& pose) {
  std::vector<Thing> things = prefab.things;
  for (Thing& thing : things) {
    thing.id = id + thing.id;
    carry_along(thing, pose);
  }
  return things;
}

}  // namespace diorama::scene
