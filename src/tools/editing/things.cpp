// The edits of things, of the spawn and of the scale, which leave the splats as they are.

#include <algorithm>

#include "formats/package/writer.h"
#include "make/resting.h"
#include "scene/rules.h"
#include "tools/editing/workspace.h"

namespace diorama::editing {
namespace {

using io::JsonText;

std::string text_at(vec3 point) {
  point = glm::round(point * 100.0F) / 100.0F + 0.0F;
  return text("{:g},{:g},{:g}", point.x, point.y, point.z);
}

Result<size_t> loose_entry(const Description& world, const std::string& id) {
  const size_t entry = DIORAMA_TRY(entry_of(world, id));
  if (!world.things[entry].loose) {
    return fail("\"{}\" is fixed, which is a name for a part of the place: cut it loose first", id);
  }
  return entry;
}

physics::Shape shape_of(const world::World& world, size_t entry, float scale) {
  const load::Solid& solid = world.things.own_solid(static_cast<Index>(entry));
  const bool is_solid = solid.shape && world.things.record(static_cast<Index>(entry)).body.kind ==
                                           Body::Kind::dynamic;
  const physics::Shape shape = is_solid ? solid.shape : physics::box_shape(solid.extent);
  return scale == 1 ? shape : physics::scaled_shape(shape, vec3(scale));
}

/// Writes where a thing is, and the members that follow from that if it has them.
Result<> put_pose(Workspace& space, size_t entry, const Thing& thing, const make::Rest& rest,
                  float scale, world::World& world) {
  const std::string at = std::to_string(entry);
  const io::Json json = DIORAMA_TRY(space.json())["things"].items()[entry];
  const vec3 size = rounded(to_glm(thing.size) * scale);
  const Bounds box = scene::box_at(rest.pose, size);
  if (to_glm(thing.placement.position) != rest.pose.position) {
    DIORAMA_TRY(space.put({"things", at, "placement", "position"}, rounded(rest.pose.position)));
  }
  if (to_glm(thing.placement.rotation) != rest.pose.rotation) {
    DIORAMA_TRY(json["placement"]["rotation"]
                    ? space.put({"things", at, "placement", "rotation"}, JsonText())
                    : Result<>());
    DIORAMA_TRY(space.put({"things", at, "placement", "yaw"},
                          std::fmod(std::round(10 * yaw_of(rest.pose.rotation)), 3600.0F) / 10));
  }
  if (scale != 1) {
    DIORAMA_TRY(space.put({"things", at, "placement", "scale"}, thing.placement.scale * scale));
    const float mass =
        std::max(0.001F, std::round(thing.body.mass * std::pow(scale, 3.0F) * 1000) / 1000);
    DIORAMA_TRY(json["body"]["mass"] ? space.put({"things", at, "body", "mass"}, mass)
                                     : Result<>());
  }
  DIORAMA_TRY(scale != 1 || !json["size"] ? space.put({"things", at, "size"}, size) : Result<>());
  DIORAMA_TRY(rest.on != thing.rests ? space.put({"things", at, "rests"}, rest.on) : Result<>());
  DIORAMA_TRY(json["box"] ? space.put({"things", at, "box"},
                                      to_public(Bounds{rounded(box.min), rounded(box.max)}))
                          : Result<>());
  if (json["stand"]) {
    DIORAMA_TRY(
        space.put({"things", at, "stand"}, formats::package::json_of(DIORAMA_TRY(make::stand_at(
                                               box, rest.pose.rotation * z_axis, world)))));
  }
  return {};
}

/// Takes a thing out of a loaded world, with all that stands on it.
// NOLINTNEXTLINE(misc-no-recursion): a thing that has been taken out is passed over
Result<> take_out(World& world, const std::string& id) {
  const ThingId thing = DIORAMA_TRY(world.thing(id));
  DIORAMA_TRY(world.remove(thing));
  for (const Thing& other : world.description().things) {
    if (other.loose && other.whole == no_index && other.rests == "on:" + id &&
        !DIORAMA_TRY(world.status(DIORAMA_TRY(world.thing(other.id)))).removed) {
      DIORAMA_TRY(take_out(world, other.id));
    }
  }
  return {};
}

/// Returns whether it has moved.
Result<bool> set_down(Workspace& space, const std::string& id, const PlaceOptions& options) {
  World loaded = DIORAMA_TRY(space.load_solids());
  const size_t entry = DIORAMA_TRY(loose_entry(loaded.description(), id));
  const Thing thing = loaded.description().things[entry];
  world::World& world = *engine::LiveWorld::of(loaded).world;
  const float scale = options.height ? *options.height / std::max(thing.size.y, 1e-3F) : 1;
  const physics::Shape shape = shape_of(world, entry, scale);
  DIORAMA_TRY(take_out(loaded, id));
  make::Rest rest{{to_glm(options.at.value_or(thing.placement.position)),
                   options.yaw ? yaw_turn(*options.yaw) : to_glm(thing.placement.rotation)},
                  thing.rests};
  const bool hangs = (thing.rests == "wall" || thing.rests == "ceiling") && !options.at &&
                     (options.yaw || options.height);
  if (options.rests && !hangs) {
    const Result<make::Rest> found = make::rest_of(shape, rest.pose, world);
    rest = DIORAMA_TRY(found ? found : fail("\"{}\": {}", id, found.error().message));
  }
  const std::string before = space.draft;
  const bool stays = glm::distance(rest.pose.position, to_glm(thing.placement.position)) < 0.002F &&
                     scale == 1 && rest.pose.rotation == to_glm(thing.placement.rotation) &&
                     rest.on == thing.rests;
  DIORAMA_TRY(stays ? Result<>() : put_pose(space, entry, thing, rest, scale, world));
  return space.draft != before;
}

Result<> scale_at(Workspace& space, const io::Json& json, const std::vector<std::string_view>& path,
                  float factor) {
  if (!json) {
    return {};
  }
  return json.is_list() ? space.put(path, rounded(json.vector() * factor))
                        : space.put(path, json.number() * factor + 0.0F);
}

Result<> rescale_heights(Workspace& space, const Description& world, float factor) {
  const std::string& path = world.assets[world.collision.asset].file;
  Problems warnings;
  Bytes file = DIORAMA_TRY(space.location().source->read(path, warnings));
  for (size_t at = 0; at + sizeof(float) <= file.size(); at += sizeof(float)) {
    const float height = read_as<float>(&file[at]) * factor;
    std::memcpy(&file[at], &height, sizeof height);
  }
  return space.put({"place", "collision", "file"}, space.keep(path, std::move(file)));
}

/// Has the things that stood on one drop to the surface below them, from `rise` higher up.
// NOLINTNEXTLINE(misc-no-recursion): it goes on only from a thing that has moved
Result<> drop_things_on(Workspace& space, const std::string& id, EditReport& report,
                        float rise = 0) {
  const Description world = DIORAMA_TRY(space.describe());
  for (const auto [entry, thing] : std::views::enumerate(world.things)) {
    if (thing.rests != "on:" + id || thing.whole != no_index || thing.id == id) {
      continue;
    }
    const Result<bool> moved =
        thing.loose ? set_down(space, thing.id,
                               {.at = to_public(to_glm(thing.placement.position) + y_axis * rise)})
                    : false;
    if (!moved) {
      report.warnings.push_back(
          text("what stood on \"{}\" is left where it was: {}", id, moved.error().message));
    }
    if (moved.value_or(false)) {
      DIORAMA_TRY(drop_things_on(space, thing.id, report, rise));
    } else if (!entry_of(world, id)) {
      DIORAMA_TRY(space.put({"things", std::to_string(entry), "rests"}, "floor"));
    }
  }
  return {};
}

}  // namespace

Result<> place(Workspace& space, const std::string& id, const PlaceOptions& options,
               EditReport& report) {
  DIORAMA_TRY(engine::checked_place(options.at.value_or(Vec3()), "the point"));
  DIORAMA_TRY(engine::checked(options.yaw.value_or(0), "the yaw"));
  DIORAMA_TRY(engine::checked(options.height.value_or(1), "the height", 0.001F, 1000));
  const Description before = DIORAMA_TRY(space.describe());
  const float height = before.things[DIORAMA_TRY(entry_of(before, id))].size.y;
  const bool moved = DIORAMA_TRY(set_down(space, id, options));
  const Description world = DIORAMA_TRY(space.describe());
  const Thing& thing = world.things[DIORAMA_TRY(entry_of(world, id))];
  report.thing = id;
  report.summary =
      text("placed \"{}\" at {} ({})", id, text_at(to_glm(thing.placement.position)), thing.rests);
  return moved ? drop_things_on(space, id, report, std::max(0.0F, thing.size.y - height))
               : Result<>();
}

Result<> remove(Workspace& space, const std::string& id, EditReport& report) {
  const size_t entry = DIORAMA_TRY(entry_of(DIORAMA_TRY(space.describe()), id));
  DIORAMA_TRY(space.put({"things", std::to_string(entry)}, JsonText()));
  report.summary = text("removed \"{}\"", id);
  return drop_things_on(space, id, report);
}

Result<> duplicate(Workspace& space, const std::string& id, EditReport& report) {
  const Description world = DIORAMA_TRY(space.describe());
  const size_t entry = DIORAMA_TRY(loose_entry(world, id));
  const Thing& thing = world.things[entry];
  report.thing = DIORAMA_TRY(space.new_id("", id));
  report.summary = text(R"(copied "{}" as "{}")", id, report.thing);
  const io::Json things = DIORAMA_TRY(space.json())["things"];
  const std::string last = std::to_string(things.items().size());
  DIORAMA_TRY(space.put({"things", "-"}, JsonText::raw(things.items()[entry].raw())));
  DIORAMA_TRY(space.put({"things", last, "id"}, report.thing));
  // Of the spots round it, one on the same level is best.
  const std::string copied = space.draft;
  const vec3 from = to_glm(thing.placement.position);
  std::string best;
  for (const vec3 way : {x_axis, -x_axis, z_axis, -z_axis}) {
    space.draft = copied;
    const vec3 at = from + to_glm(thing.placement.rotation) * (way * (to_glm(thing.size) + 0.05F));
    if (set_down(space, report.thing, {.at = to_public(at)})) {
      best = best.empty() ? space.draft : best;
      if (std::abs(DIORAMA_TRY(space.json())["things"]
                       .items()
                       .back()["placement"]["position"]
                       .vector()
                       .y -
                   from.y) < 0.05F) {
        return {};
      }
    }
  }
  space.draft = best;
  return best.empty() ? fail("there is no room for a copy beside \"{}\"", id) : Result<>();
}

Result<> change(Workspace& space, const std::string& id, const ThingChanges& changes,
                EditReport& report) {
  const Description world = DIORAMA_TRY(space.describe());
  const std::string at = std::to_string(
      DIORAMA_TRY(changes.mass || changes.material ? loose_entry(world, id) : entry_of(world, id)));
  if (changes.label == "" || changes.material == "") {
    return fail("a label or a material cannot be empty");
  }
  if (changes.label) {
    DIORAMA_TRY(space.put({"things", at, "label"}, *changes.label));
  }
  if (changes.mass) {
    DIORAMA_TRY(space.put({"things", at, "body", "mass"},
                          DIORAMA_TRY(engine::checked(*changes.mass, "the mass", 0.001F))));
  }
  if (changes.material) {
    DIORAMA_TRY(space.put({"things", at, "body", "material"}, *changes.material));
  }
  report.thing = id;
  report.summary = text("changed \"{}\"", id);
  return {};
}

Result<> set_spawn(Workspace& space, const Stand& spawn, EditReport& report) {
  const vec3 given = DIORAMA_TRY(engine::checked_place(spawn.position, "the spawn"));
  World world = DIORAMA_TRY(space.load_solids());
  const std::optional<RayHit> floor =
      DIORAMA_TRY(world.ray(to_public(given + y_axis * 0.3F), {0, -1, 0}, 100));
  if (!floor) {
    return fail("there is no floor under {}", text_at(given));
  }
  // That goes to the nearest spot with room for the player.
  DIORAMA_TRY(world.teleport(floor->point));
  const vec3 feet = rounded(to_glm(world.player().position));
  DIORAMA_TRY(space.put({"place", "spawn", "position"}, feet));
  report.summary = text("set the spawn at {}", text_at(feet));
  return space.put({"place", "spawn", "facing"},
                   std::round(DIORAMA_TRY(engine::checked(spawn.facing, "the facing"))));
}

Result<> rescale(Workspace& space, float factor, EditReport& report) {
  DIORAMA_TRY(engine::checked(factor, "the factor", 0.001F, 1000));
  const Description world = DIORAMA_TRY(space.describe());
  if (!world.places.empty() || !world.routes.empty() || !world.collision.tiles.empty()) {
    return fail_in(
        world.record,
        "has several places, routes or tiles, and only a world of one place can be scaled");
  }
  report.summary = text("scaled the world by {:.4g}", factor);
  const io::Json root = DIORAMA_TRY(space.json());
  const auto scale_each = [&](const io::Json& holder, const std::vector<std::string_view>& above,
                              std::string_view paths) -> Result<> {
    for (const auto dotted : std::views::split(paths, ' ')) {
      std::vector<std::string_view> path = above;
      io::Json json = holder;
      for (const auto key : std::views::split(dotted, '.')) {
        json = json[path.emplace_back(key)];
      }
      DIORAMA_TRY(scale_at(space, json, path, factor));
    }
    return {};
  };
  for (const std::string_view layer : {"place", "backdrop"}) {
    if (root[layer]) {
      DIORAMA_TRY(space.put({layer, "fileTransform", "scale"},
                            root[layer]["fileTransform"]["scale"].number(1) * factor));
      DIORAMA_TRY(
          scale_each(root[layer], {layer},
                     "fileTransform.floorOffset fileTransform.position spawn.position bounds.min "
                     "bounds.max walk.centre "
                     "walk.radius walk.fadeFrom collision.height collision.cell collision.origin"));
    }
  }
  DIORAMA_TRY(world.collision.kind == Collision::Kind::heights
                  ? rescale_heights(space, world, factor)
                  : Result<>());
  for (const auto [entry, json] : std::views::enumerate(root["things"].items())) {
    const Thing& thing = world.things[entry];
    const std::string at = std::to_string(entry);
    DIORAMA_TRY(
        scale_each(json, {"things", at}, "placement.position stand.position box.min box.max"));
    // A person or a vehicle has its true size already.
    if (!thing.character && !thing.vehicle) {
      DIORAMA_TRY(scale_each(json, {"things", at}, "size"));
      DIORAMA_TRY(thing.loose ? space.put({"things", at, "placement", "scale"},
                                          thing.placement.scale * factor)
                              : Result<>());
    }
  }
  return {};
}

}  // namespace diorama::editing
