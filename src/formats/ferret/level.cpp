#include <algorithm>

#include "assets/gltf/gltf.h"
#include "formats/ferret/reader.h"
#include "scene/rules.h"

namespace diorama::formats::ferret {

namespace {

constexpr auto known_members = std::to_array<std::string_view>(
    {"version", "id", "name", "scene", "navmesh", "collision", "collisionChunks", "navBuild",
     "entities", "spawns", "defaultSpawn", "zones", "movement", "animGraphs", "colliders",
     "environment", "physics"});

void open_scene(Reader& reader, const Json& json, bool read_files, Problems& problems) {
  reader.scene_asset = reader.add_file(json, json.string("scene.glb"), AssetKind::model);
  if (reader.scene_asset == no_index || !read_files) {
    return;
  }
  const std::string& file = reader.world.assets[reader.scene_asset].file;
  const Result<Bytes> bytes = reader.source.read(file, problems);
  if (!bytes) {
    json.fail(bytes.error().text());
    return;
  }
  Workers alone(1);
  Result<assets::Model> model = in_file(
      reader.source.name_of(file),
      assets::decode_gltf(*bytes, reader.source, file, {.textures = false}, alone, problems));
  if (model) {
    reader.scene = *std::move(model);
  } else {
    problems.add(model.error());
  }
}

void read_spawns(Description& world, const Json& list, const Json& usual) {
  for (const Json& json : list.items()) {
    const std::string id = json.required("id").name();
    json["id"].expect(id.empty() || !std::ranges::contains(world.spawns, id, &NamedSpawn::id),
                      "\"{}\" is already the id of an earlier spawn", id);
    world.spawns.push_back(
        {id,
         {to_public(json.required("position").vector()), glm::mod(read_yaw(json["yaw"]), 360.0F)}});
  }
  const auto named = std::ranges::find(world.spawns, usual.view(), &NamedSpawn::id);
  usual.expect(named != world.spawns.end(), "\"{}\" is not the id of a spawn", usual.view());
  world.spawn = world.spawns.empty() ? Stand() : world.spawns.front().stand;
  world.spawn = named != world.spawns.end() ? named->stand : world.spawn;
}

void read_movement(Description& world, const Json& json) {
  const Movement usual;
  world.movement = {json["walkSpeed"].positive(usual.walk_speed, 100),
                    json["runSpeed"].positive(usual.run_speed, 100),
                    json["jumpSpeed"].number(usual.jump_speed, 0, 50),
                    json["stepHeight"].number(usual.step_height, 0, 2),
                    json["maxSlope"].number(usual.steepest_slope, 0, 89)};
  world.eye_height = json["eyeHeight"].positive(world.eye_height, 100);
}

void read_navigation(Reader& reader, const Json& file, const Json& json) {
  NavigationRules& rules = reader.world.navigation;
  const auto optional = [&](const char* key, float least, float most) {
    const Json given = json[key].optional();
    const float value = given.number(least, least, most);
    return given && !given.unreadable() ? std::optional(value) : std::nullopt;
  };
  rules = {.agent_radius = json["agentRadius"].optional().number(rules.agent_radius, 0, 4),
           .agent_height = optional("agentHeight", 0.1F, 12),
           .climb = optional("agentClimb", 0, 10),
           .slope = optional("agentSlope", 0, 89),
           .cell = json["cellSize"].optional().number(rules.cell, 0.02F, 10),
           .at_load = true};
  const Json bounds = json["bounds"];
  for (const Json& box : bounds.is_object() ? std::vector{bounds} : bounds.items()) {
    rules.bounds.push_back(read_box(box).value_or(Box()));
  }
  for (const Json& box : json["exclude"].items()) {
    rules.excluded.push_back({read_box(box).value_or(Box()), read_yaw(box["yaw"])});
  }
  rules.baked = reader.add_file(file, file.string("navmesh.bin"), AssetKind::navmesh);
  if (rules.baked != no_index && reader.source.has(reader.world.assets.back().file)) {
    reader.world.assets.back().loading = Loading::required;
  } else if (std::exchange(rules.baked, no_index) != no_index) {
    reader.world.assets.pop_back();
  }
}

void read_chunks(Reader& reader, const Json& json) {
  Collision& collision = reader.world.collision;
  const Range radii{json.required("loadRadius").positive(1),
                    json.required("unloadRadius").positive(world_reach)};
  json["unloadRadius"].expect(radii.max >= radii.min, "cannot be less than loadRadius");
  collision.by_piece = true;
  collision.tile_radii = radii;
  for (const Json& chunk : json.required("chunks").items()) {
    // A chunk whose bounds cannot be read is always in, so that nobody falls where it should be.
    const Json bounds = chunk.optional();
    const std::optional<Box> given = read_box(bounds["min"] ? bounds : bounds.required("bounds"));
    const Box box = given && !bounds.unreadable()
                        ? *given
                        : to_public(Bounds{vec3(-world_reach), vec3(world_reach)});
    collision.tiles.push_back({reader.add_file(chunk.required("file"), AssetKind::shape),
                               {box.min.x, box.min.z},
                               {box.max.x, box.max.z}});
  }
}

/// After the entities, whose nodes are theirs and no longer the place's.
void read_collision(Reader& reader, const Json& root) {
  Collision& collision = reader.world.collision;
  const std::vector<std::string>& taken = reader.world.place.nodes.without;
  collision.kind = Collision::Kind::mesh;
  collision.asset =
      root["collision"] ? reader.add_file(root["collision"], AssetKind::shape) : reader.scene_asset;
  collision.nodes.without = taken;
  for (const auto& [node, solid] : reader.colliders) {
    collision.nodes.without.push_back(node);
  }
  for (const auto& [node, solid] : reader.colliders) {
    if (solid && !std::ranges::contains(taken, node)) {
      collision.extras.push_back({reader.scene_asset, {node, collision.nodes.without}});
    }
  }
  for (Index index = 0; root["collision"] && std::cmp_less(index, reader.world.things.size());
       ++index) {
    // The collision file stands for an entity that stays where it is, under whatever name.
    if (const Thing& thing = reader.world.things[index];
        !thing.body.response && !reader.world.pickups.contains(index) &&
        !reader.colliders.contains(thing.nodes.only)) {
      std::erase(collision.nodes.without, thing.nodes.only);
    }
  }
  if (const Json chunks = root["collisionChunks"]; chunks && !root["collision"]) {
    chunks.fail("needs a collision file beside it");
  } else if (chunks) {
    read_chunks(reader, chunks);
  } else if (const std::optional<assets::Model>& scene = reader.scene;
             scene && !root["collision"] && collision.extras.empty() &&
             scene->surface(scene->select("", collision.nodes.without)).indices.empty()) {
    const auto is_solid = [](const Thing& thing) { return thing.body.response.has_value(); };
    collision.asset = no_index;
    collision.kind = std::ranges::any_of(reader.world.things, is_solid) ? Collision::Kind::things
                                                                        : Collision::Kind::none;
  }
}

}  // namespace

Index Reader::add_file(const Json& json, AssetKind kind) {
  return json ? add_file(json, json.view(), kind) : no_index;
}

Index Reader::add_file(const Json& json, std::string_view name, AssetKind kind) {
  const Result<std::string> file = io::confined_beside(path, name);
  if (!file) {
    json.strict().fail(file.error().message);
    return no_index;
  }
  return add_to(world.assets, {kind, *file, json.path()});
}

std::optional<uint32_t> Reader::node(const Json& name, std::string_view who) const {
  if (!name || name.name().empty() || !scene) {
    return std::nullopt;
  }
  const auto count = std::ranges::count(scene->nodes, name.view(), &assets::Node::name);
  if (count != 1) {
    name.fail(text(R"({} names the node "{}", and {} has {})", who, name.view(),
                   world.assets[scene_asset].file,
                   count == 0 ? "no such node" : text("{} nodes of that name", count)));
  }
  return scene->node_named(name.view());
}

float read_yaw(const Json& json) {
  const float radians = json.number(0, -1000, 1000);
  if (std::abs(radians) > 4 * pi) {
    json.warn("is more than two turns: a level's angles are radians, not degrees");
  }
  return glm::degrees(radians);
}

std::vector<std::pair<std::string, Json>> named_entries(const Json& json) {
  if (!json.is_list()) {
    return json.members();
  }
  std::vector<std::pair<std::string, Json>> entries;
  for (const Json& item : json.items()) {
    entries.emplace_back((item["name"] && !item["id"] ? item["name"] : item.required("id")).name(),
                         item);
  }
  return entries;
}

Result<Description> read_level(const io::Source& source, const std::string& path, bool read_files,
                               Problems& problems) {
  Description world{.format = "ferret-level", .record = source.name_of(path), .kind = "open"};
  const Bytes bytes = DIORAMA_TRY(source.read(path, problems));
  const auto document = DIORAMA_TRY(io::JsonDocument::parse(bytes, world.record, problems));
  const Json root = document.root();
  if (const size_t version = root.required("version").whole(1); version != 1) {
    root["version"].fail(text("is {}, and this reader knows version 1", version));
    DIORAMA_TRY(problems.status());
  }
  world.name = root["name"].string(root["id"].optional().string("Level"));
  world.id = root["id"].optional().string(slug_of(world.name));
  Reader reader{source, path, world};
  open_scene(reader, root["scene"], read_files, problems);
  world.place.forms = {.mesh = {.full = {reader.scene_asset}}, .use = FormKind::mesh};
  read_spawns(world, root["spawns"], root["defaultSpawn"]);
  read_movement(world, root["movement"].optional());
  read_physics(reader, root["physics"]);
  read_environment(reader, root["environment"].optional());
  read_graphs(reader, root["animGraphs"].optional());
  for (const Json& json : root["colliders"].items()) {
    reader.node(json.required("node"), "an override");
    reader.colliders[json["node"].string()] = json.required("collide").boolean();
  }
  reader.has_collision_file = static_cast<bool>(root["collision"]);
  read_entities(reader, root["entities"]);
  read_zones(reader, root["zones"].optional());
  read_collision(reader, root);
  read_navigation(reader, root["navmesh"], root["navBuild"]);
  for (const auto& [key, value] : root.members()) {
    if (!std::ranges::contains(known_members, key)) {
      world.wants.push_back({"levelKeys", key, value.path()});
      world.resources.push_back({key, "level-key", value.raw()});
    }
  }
  DIORAMA_TRY(problems.status());
  return world;
}

}  // namespace diorama::formats::ferret
