#include <set>

#include "assets/gltf/reader.h"
#include "io/json/json_text.h"
#include "io/json/json_tree.h"

namespace diorama::assets {

using namespace gltf;

Result<Bytes> placed_glb(ByteView file, const Placement& placement) {
  using io::JsonText;
  const Container container = DIORAMA_TRY(open_container(file));
  Problems problems;
  const auto document = DIORAMA_TRY(io::JsonDocument::parse(container.json, "", problems));
  const Json root = document.root();
  const std::vector<Json> nodes = root["nodes"].items();
  const std::vector<Json> scenes = root["scenes"].items();
  std::set<size_t> roots;
  for (size_t node = 0; node < nodes.size() && scenes.empty(); ++node) {
    roots.insert(node);
  }
  for (const Json& node :
       scenes.empty() ? scenes
                      : scenes[root["scene"].index(scenes.size()).value_or(0)]["nodes"].items()) {
    roots.insert(node.whole());
  }
  for (const Json& node : nodes) {
    for (const Json& child : node["children"].items()) {
      roots.erase(child.whole());
    }
  }
  io::JsonTree tree = DIORAMA_TRY(io::JsonTree::parse(root.raw()));
  const JsonText top = JsonText::object({{"translation", placement.position},
                                         {"rotation", placement.rotation},
                                         {"scale", vec3(placement.scale)},
                                         {"children", JsonText::list_of(roots)}});
  DIORAMA_TRY(tree.insert("/nodes/-", DIORAMA_TRY(io::JsonTree::parse(top.text()))));
  DIORAMA_TRY(tree.set(
      "/scenes", DIORAMA_TRY(io::JsonTree::parse(text(R"([{{"nodes": [{}]}}])", nodes.size())))));
  DIORAMA_TRY(tree.set("/scene", {.plain = "0"}));
  return make_glb(tree.text(), container.binary);
}

}  // namespace diorama::assets
