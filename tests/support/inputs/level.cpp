#include "support/inputs/level.h"

#include "assets/gltf/gltf.h"
#include "support/must.h"

namespace diorama::test {

Level::Level() {
  model.materials.emplace_back();
  add_box("Floor", {-10, -1, -10}, {10, 0, 10});
}

void Level::add_box(const std::string& name, vec3 corner, vec3 opposite, int parent) {
  const Bounds box{corner, opposite};
  const vec3 origin = parent < 0 ? vec3(0) : model.nodes[parent].transform.translation;
  TriangleMesh mesh;
  add_block(mesh, corner - box.base(), opposite - box.base());
  assets::Primitive primitive{.indices = mesh.indices};
  for (const vec3 position : mesh.positions) {
    primitive.vertices.push_back({.position = position});
  }
  model.nodes.push_back(
      {name, parent, {box.base() - origin}, static_cast<int>(model.meshes.size())});
  model.meshes.push_back({primitive});
  model.measure();
}

void Level::add_wall(float gap) {
  add_box("West", {-10, 0, -0.1F}, {-gap / 2, 3, 0.1F});
  add_box("East", {gap / 2, 0, -0.1F}, {10, 3, 0.1F});
}

std::string Level::write(const std::string& members, const std::string& below) const {
  folder.write(below + "/scene.glb", must(assets::encode_glb(model)));
  folder.write(below + "/manifest.json",
               text(R"({{"version": 1, "name": "Test", {}{} "spawns": [{{"id": "south",
                    "position": [0, 0, 5], "yaw": 3.14159}}, {{"id": "north", "position": [0, 0, -5]}}]}})",
                    members, members.empty() ? "" : ","));
  return folder.path();
}

World Level::play(const std::string& members, LoadOptions options) const {
  options.patient = true;
  return must(headless_engine().load(write(members), std::move(options)));
}

Game start_game(const Engine& engine, const std::string& address, GameOptions options) {
  options.load.patient = true;
  Game game(engine, std::move(options));
  must(game.start(address));
  must(game.finish_travel());
  return game;
}

std::string told(const Game& game) {
  std::string all;
  for (const GameEvent& event : game.events()) {
    all += event.json + "\n";
  }
  return all;
}

bool arrives(World& world) {
  for (int round = 0; round < 2400; ++round) {
    must(world.advance(Seconds(0.25)));
    for (const Event& event : world.events()) {
      if (const auto* arrived = std::get_if<event::Arrived>(&event)) {
        return arrived->reached;
      }
    }
  }
  return false;
}

}  // namespace diorama::test
