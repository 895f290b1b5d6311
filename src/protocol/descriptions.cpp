#include <array>
#include <utility>

#include "protocol/request.h"

namespace diorama::protocol {
namespace {

using io::JsonText;

JsonText layer_json(const LayerStatus& layer) {
  constexpr std::array states{"waiting", "loading", "in"};
  const auto time = [](std::optional<double> value) {
    return value ? JsonText(*value) : JsonText();
  };
  return JsonText::object({{"id", layer.id},
                           {"name", layer.name},
                           {"state", states[std::to_underlying(layer.state)]},
                           {"points", layer.points},
                           {"bytes", layer.bytes},
                           {"askedMs", time(layer.asked_milliseconds)},
                           {"inMs", time(layer.in_milliseconds)}});
}

JsonText collision_json(const CollisionStatus& status) {
  return JsonText::object({{"pieces", status.pieces},
                           {"in", status.in},
                           {"waiting", status.waiting},
                           {"longestBuildMs", status.longest_build_milliseconds}});
}

JsonText streaming_json(const StreamingStatus& status) {
  return JsonText::object({{"loaded", status.loaded},
                           {"parked", status.parked},
                           {"unloaded", status.unloaded},
                           {"waiting", status.waiting},
                           {"bytes", status.bytes},
                           {"budget", status.budget},
                           {"detail", status.detail},
                           {"wait", status.wait},
                           {"fade", status.fade}});
}

JsonText stand_json(const std::optional<Stand>& stand) {
  return stand ? JsonText::object({{"position", stand->position}, {"facing", stand->facing}})
               : JsonText();
}

JsonText joint_json(const Joint& joint, float value) {
  constexpr std::array kinds{"hinge", "slide", "break"};
  return JsonText::object({{"id", joint.id},
                           {"kind", kinds[std::to_underlying(joint.kind)]},
                           {"min", joint.limits ? joint.limits->min : JsonText()},
                           {"max", joint.limits ? joint.limits->max : JsonText()},
                           {"free", !joint.limits && joint.kind != Joint::Kind::breaking},
                           {"rest", joint.rest},
                           {"value", value},
                           {"at", joint.at},
                           {"axis", joint.axis}});
}

JsonText spot_json(const Thing& thing, const RiderSpot& spot) {
  return JsonText::object({{"name", spot.name},
                           {"part", spot.part != no_index ? thing.parts[spot.part].id : JsonText()},
                           {"position", spot.position},
                           {"up", spot.up},
                           {"forward", spot.forward ? *spot.forward : JsonText()},
                           {"along", spot.along ? *spot.along : JsonText()},
                           {"joints", JsonText::list_of(joints_over(thing, spot.part))}});
}

JsonText route_json(const Route& route) {
  const auto point_json = [](const RoutePoint& point) {
    return JsonText::list({point.position.x, point.position.y, point.position.z, point.width});
  };
  return JsonText::object({{"id", route.id},
                           {"name", route.name},
                           {"surface", route.surface},
                           {"points", JsonText::list_of(route.points, point_json)}});
}

}  // namespace

void add_members(JsonText& object, const std::vector<Member>& members,
                 std::span<const JsonText> values) {
  for (size_t index = 0; index < values.size(); ++index) {
    object.add(members.at(index).name, values[index]);
  }
}

JsonText world_json(const World& world) {
  const Description& record = world.description();
  const std::string& lines = record.collision.lines;
  return JsonText::object({{"id", record.id},
                           {"name", record.name},
                           {"format", record.format},
                           {"spawn", stand_json(world.start())},
                           {"eyeHeight", record.eye_height},
                           {"kind", record.kind},
                           {"about", record.about},
                           {"routes", JsonText::list_of(record.routes, route_json)},
                           {"lines", lines.empty() ? JsonText() : JsonText::raw(lines)}});
}

JsonText id_json(const World& world, std::optional<ThingId> thing) {
  return thing ? JsonText(world.description().things[thing->index].id) : JsonText();
}

JsonText ids_json(const World& world, std::span<const ThingId> things) {
  return JsonText::list_of(things, [&](ThingId thing) { return id_json(world, thing); });
}

JsonText json_of(const World& world, std::optional<ThingId> thing) {
  if (!thing) {
    return {};
  }
  const Thing& record = world.description().things[thing->index];
  const ThingStatus status = world.status(*thing).value_or(ThingStatus());
  const std::vector<Thing>& records = world.description().things;
  JsonText pieces = JsonText::list();
  for (size_t part = 0; record.first_piece != no_index && part < record.parts.size(); ++part) {
    pieces.add(records[record.first_piece + part].id);
  }
  JsonText joints = JsonText::object();
  JsonText joint_list = JsonText::list();
  for (size_t joint = 0; joint < status.joints.size(); ++joint) {
    joints.add(record.joints[joint].id, status.joints[joint]);
    joint_list.add(joint_json(record.joints[joint], status.joints[joint]));
  }
  JsonText behaviours = JsonText::list();
  const auto& components = world.description().components;
  if (const auto own = components.find(static_cast<Index>(thing->index)); own != components.end()) {
    behaviours = JsonText::list_of(own->second, [](const Component& each) {
      return JsonText::object({{"name", each.name}, {"params", JsonText::raw(each.params)}});
    });
  }
  JsonText metadata = JsonText::object();
  for (const auto& [key, value] : record.metadata) {
    metadata.add(key, value);
  }
  return JsonText::object(
      {{"id", record.id},
       {"label", record.label},
       {"kind", record.kind},
       {"about", record.about},
       {"state", record.loose ? "loose" : "fixed"},
       {"position", status.position},
       {"rotation", status.rotation},
       {"yaw", status.yaw},
       {"size", record.frame || record.character ? to_glm(status.box).size()
                                                 : to_glm(record.size) * to_glm(status.scale)},
       {"box", status.box},
       {"visible", status.visible},
       {"speed", status.speed},
       {"velocity", status.velocity},
       {"joints", joints},
       {"drives", status.drives},
       {"asleep", status.asleep},
       {"broken", status.broken},
       {"held", status.held},
       {"origin", status.origin},
       {"enabled", status.enabled},
       {"removed", status.removed},
       {"parent", record.parent != no_index ? records[record.parent].id : JsonText()},
       {"tags", JsonText::list_of(record.tags)},
       {"metadata", metadata},
       {"open", status.open ? *status.open : JsonText()},
       {"behaviours", behaviours},
       {"scale", status.scale},
       {"rests", record.rests},
       {"stand", stand_json(status.stand)},
       {"jointList", joint_list},
       {"rider", JsonText::list_of(record.rider, std::bind_front(spot_json, std::cref(record)))},
       {"pieces", pieces},
       {"character", record.character.has_value()},
       {"whole", record.whole != no_index ? records[record.whole].id : JsonText()}});
}

JsonText json_of(const World& world, std::span<const ThingId> things) {
  return JsonText::list_of(things, [&](ThingId thing) { return json_of(world, thing); });
}

JsonText json_of(const World& world, const std::optional<RayHit>& hit) {
  return hit ? JsonText::object({{"point", hit->point},
                                 {"normal", hit->normal},
                                 {"distance", hit->distance},
                                 {"thing", id_json(world, hit->thing)}})
             : JsonText();
}

JsonText json_of(const World& /*world*/, const LoadStatus& status) {
  JsonText timings = JsonText::object();
  for (const LoadProgress& stage : status.timings) {
    timings.add(stage.stage, stage.milliseconds);
  }
  return JsonText::object(
      {{"timings", timings},
       {"backdrop", status.backdrop.transform(layer_json).value_or(JsonText())},
       {"places", JsonText::list_of(status.places, layer_json)},
       {"placesBudget", status.places_budget},
       {"pointsIn", status.points_in},
       {"collision", status.collision.transform(collision_json).value_or(JsonText())},
       {"streaming", status.streaming.transform(streaming_json).value_or(JsonText())},
       {"impactsPlayed", status.impacts_played}});
}

}  // namespace diorama::protocol
