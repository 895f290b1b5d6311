#include <set>

#include "assets/gltf/reader.h"
#include "io/json/json_text.h"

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
  const JsonText top = JsonText::object({{"translation", placement.position},
                                         {"rotation", placement.rotation},
                                         {"scale", vec3(placement.scale)},
                                         {"children", JsonText::list_of(roots)}});
  const JsonText scene = JsonText::object({{"nodes", JsonText::list({nodes.size()})}});
  std::string json = DIORAMA_TRY(top.put_into(root.raw(), "nodes", "-"));
  json = DIORAMA_TRY(JsonText::list({scene}).put_into(std::move(json), "", "scenes"));
  return make_glb(DIORAMA_TRY(JsonText(0).put_into(std::move(json), "", "scene")),
                  container.binary);
}

}  // namespace diorama::assets
