#include <algorithm>
#include <set>

#include "formats/ferret/reader.h"
#include "formats/values.h"
#include "scene/rules.h"

namespace diorama::formats::ferret {

namespace {

/// An entity's first behaviour is its kind. Returns true if this one is its body.
bool take_behaviour(Thing& thing, const std::string& name, const Json& params) {
  thing.kind = thing.kind == "entity" ? name : thing.kind;
  if (name != "RigidBody") {
    return false;
  }
  thing.body.kind = Body::Kind::dynamic;
  thing.body.mass = params["mass"].positive(10);
  thing.body.shape = params["shape"].choice(
      {{"hull", Body::Shape::hull}, {"box", Body::Shape::box}}, Body::Shape::hull);
  return true;
}

/// A matrix's position, and its turn without its scale.
Pose rigid_part(const mat4& matrix) {
  const vec3 up = unit_or(matrix[1], y_axis);
  const vec3 left = glm::cross(up, vec3(matrix[2]));
  if (!(glm::length(left) > 1e-12F)) {
    return {matrix[3]};
  }
  return {matrix[3], glm::normalize(glm::quat_cast(
                         mat3(glm::normalize(left), up, glm::cross(glm::normalize(left), up))))};
}

/// The thing is where its node is, unless its `transform` says otherwise.
void place(Thing& thing, const Json& json, const Pose& node) {
  const Json given = (json["transform"] ? json["transform"] : json).optional();
  const quat turn = given["yaw"] ? yaw_turn(read_yaw(given["yaw"])) : node.rotation;
  const Json scale = given["scale"];
  thing.placement = {to_public(given["position"].vector(node.position)),
                     to_public(given["rotation"].turn(turn))};
  thing.frame = scene::to_matrix(
      Pose().matrix(scale.is_list() ? scale.vector(vec3(1)) : vec3(scale.positive(1, 1000))) *
      node.inverse().matrix());
}

Index add_thing(Description& world, const std::string& id, const Json& json,
                std::set<std::string>& ids) {
  if (!id.empty() && !ids.insert(id).second) {
    (json["id"] ? json["id"] : json)
        .fail(text("\"{}\" is already the id of an entity or zone", id));
  }
  return add_to(world.things, {.id = id,
                               .label = json["name"].optional().string(id),
                               .kind = "entity",
                               .loose = true,
                               .tags = read_tags(json["tags"]),
                               .extent = Box(),
                               .body = {.response = std::nullopt}});
}

/// Gives the thing what hangs from its node, but for the nodes of other entities.
void wrap_node(const Reader& reader, const assets::Model& model, uint32_t node, Thing& thing,
               const std::map<uint32_t, Index>& owners) {
  for (int above = model.nodes[node].parent; above >= 0 && thing.parent == no_index;
       above = model.nodes[above].parent) {
    thing.parent = owners.contains(above) ? owners.at(above) : no_index;
  }
  const std::vector<bool> below = model.select(thing.nodes.only, {});
  for (const auto& [other, owner] : owners) {
    if (other != node && below[other]) {
      thing.nodes.without.push_back(model.nodes[other].name);
    }
  }
  const Bounds extent =
      Bounds::of(transformed(model.surface(model.select(thing.nodes.only, thing.nodes.without)),
                             scene::frame_of(thing))
                     .positions);
  if (!extent.empty()) {
    thing.extent = to_public(extent);
    thing.forms = reader.world.place.forms;
    thing.body.kind = Body::Kind::immovable;
    thing.body.shape = Body::Shape::mesh;
  }
}

void read_entity(Reader& reader, const Json& json, Index index) {
  Description& world = reader.world;
  Thing& thing = world.things[index];
  scene::measure(thing);
  read_behaviours(json, index,
                  {.read_degrees = read_yaw,
                   .strict = true,
                   .own = std::bind_front(take_behaviour, std::ref(thing))},
                  world);
  Body& body = thing.body;
  body.material = json["material"].optional().string(body.material);
  body.surface = reader.surface(body.material);
  // A collision file takes the place of what is seen, but it cannot stand for what moves.
  const bool moves = world.doors.contains(index) || body.kind == Body::Kind::dynamic;
  const auto told = reader.colliders.find(thing.nodes.only);
  const bool usual = !world.pickups.contains(index) && (moves || !reader.has_collision_file);
  if (body.kind != Body::Kind::none && (told != reader.colliders.end() ? told->second : usual)) {
    body.response = CollisionRule::Response::slide;
  } else if (body.kind == Body::Kind::immovable) {
    body.pick_shape = body.shape;
    body.kind = Body::Kind::none;
  }
  if (const Json graph = json["animGraph"].optional(); reader.graphs.contains(graph.view())) {
    thing.animation_graph = reader.graphs.find(graph.view())->second;
  } else if (graph) {
    graph.fail(text("\"{}\" is not one of animGraphs", graph.view()));
  }
}

}  // namespace

void read_entities(Reader& reader, const Json& list) {
  Description& world = reader.world;
  const std::vector<Json> entities = entities_in(list);
  std::set<std::string> ids;
  std::map<uint32_t, Index> owners;
  for (const Json& json : entities) {
    const Index index = add_thing(world, json.required("id").name(), json, ids);
    Thing& thing = world.things[index];
    const auto node = reader.node(json["node"], text("the entity \"{}\"", thing.id));
    const mat4 rest = node && reader.scene ? reader.scene->rest[*node] : mat4(1);
    place(thing, json, within_reach(rest[3]) ? rigid_part(rest) : Pose());
    if (node && !owners.emplace(*node, index).second) {
      json["node"].fail(text(R"(the entity "{}" names the node that "{}" has already)", thing.id,
                             world.things[owners[*node]].id));
    } else if (node) {
      thing.nodes.only = world.place.nodes.without.emplace_back(json["node"].view());
    }
  }
  for (const auto& [node, index] : owners) {
    if (reader.scene) {
      wrap_node(reader, *reader.scene, node, world.things[index], owners);
    }
  }
  for (Index index = 0; std::cmp_less(index, entities.size()); ++index) {
    read_entity(reader, entities[index], index);
  }
}

void read_zones(Reader& reader, const Json& json) {
  Description& world = reader.world;
  std::set<std::string> ids;
  for (const Thing& thing : world.things) {
    ids.insert(thing.id);
  }
  for (const auto& [id, entry] : named_entries(json)) {
    const Json given = entry.optional();
    Zone zone{.thing = add_thing(world, id, given, ids),
              .fade = 0,
              .trigger = Trigger{given["enteredBy"].string("player"), given["once"].boolean()}};
    Bounds box;
    if (given["radius"]) {
      zone.shape = Zone::Shape::sphere;
      zone.radius = given["radius"].positive(1);
      box = {given.required("position").vector() - zone.radius,
             given["position"].vector() + zone.radius};
    } else {
      box = to_glm(read_box(given).value_or(Box()));
    }
    // Feet on a floor that the box stands on are inside it.
    zone.size = to_public(box.size() + 0.1F * y_axis);
    Thing& thing = world.things[zone.thing];
    thing.kind = "zone";
    thing.placement = {to_public(box.centre()), yaw_to_quaternion(read_yaw(given["yaw"]))};
    thing.frame = scene::to_matrix(mat4(1));
    thing.extent = Box{to_public(-box.size() / 2.0F), to_public(box.size() / 2.0F)};
    scene::measure(thing);
    if (id.empty() || given.unreadable()) {
      world.things.pop_back();
    } else {
      world.ambience.zones.push_back(std::move(zone));
    }
  }
}

}  // namespace diorama::formats::ferret
