

#include <set>

#include "assets/gltf/reader.h"
#include "io/files.h"
#include "io/json/json_text.h"

namespace diorama::assets {

using namespace gltf;

Result<Container> gltf::open_container(ByteView file) {
  if (file.size() < 4 || read_as<uint32_t>(file.data()) != glb_magic) {
    return Container{.json = file};
  }
  if (file.size() < 20 || read_as<uint32_t>(&file[8]) > file.size()) {
    return fail("is a GLB that is cut short");
  }
  if (const auto version = read_as<uint32_t>(&file[4]); version != 2) {
    return fail("is GLB version {}, and this reader knows version 2", version);
  }
  Container container;
  const size_t end = read_as<uint32_t>(&file[8]);
  for (size_t at = 12; at + 8 <= end;) {
    const auto [length, kind] = read_as<std::array<uint32_t, 2>>(&file[at]);
    at += 8;
    if (length > file.size() - at) {
      return fail("is a GLB that is cut short");
    }
    if (kind == json_chunk || kind == binary_chunk) {
      (kind == json_chunk ? container.json : container.binary) = file.subspan(at, length);
    }
    at += length;
  }
  return container;
}

GltfContent content_of(ByteView file) {
  const Container container = open_container(file).value_or(Container());
  Problems ignored;
  const auto document = io::JsonDocument::parse(container.json, "", ignored);
  if (!document) {
    return {};
  }
  const Json root = document->root();
  GltfContent content{.self_contained = !container.binary.empty()};
  for (const Json& mesh : root["meshes"].items()) {
    for (const Json& primitive : mesh["primitives"].items()) {
      (primitive["extensions"][splat_extension] ? content.splats : content.meshes) = true;
    }
  }
  for (const char* list : {"buffers", "images"}) {
    for (const Json& item : root[list].items()) {
      content.self_contained &= !item["uri"] || item["uri"].view().starts_with("data:");
    }
  }
  return content;
}

Bytes gltf::make_glb(std::string json, ByteView binary) {
  json.resize(divide_up<size_t>(json.size(), 4) * 4, ' ');
  const size_t padded = divide_up<size_t>(binary.size(), 4) * 4;
  const size_t whole = 28 + json.size() + padded;
  Bytes file;
  append(file, bytes_of(std::array<uint32_t, 5>{glb_magic, 2, static_cast<uint32_t>(whole),
                                                static_cast<uint32_t>(json.size()), json_chunk}));
  append(file, bytes_of(json));
  append(file, bytes_of(std::array<uint32_t, 2>{static_cast<uint32_t>(padded), binary_chunk}));
  append(file, binary);
  file.resize(whole);
  return file;
}

bool is_gltf(std::string_view path) {
  return io::has_extension(path, {".glb", ".gltf"});
}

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
