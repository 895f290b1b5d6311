#include "assets/gltf/reader.h"

#include <algorithm>

namespace diorama::assets {
namespace {

using namespace gltf;

struct Container {
  ByteView json;
  ByteView binary;
};

Result<Container> open_container(ByteView file) {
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

void check_version(const Json& root) {
  const Json version = root.required("asset").required("version");
  if (version && !version.view().starts_with('2')) {
    version.fail(text("is glTF {}, and this reader knows glTF 2", version.view()));
  }
  constexpr auto known = std::to_array<std::string_view>(
      {"EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "EXT_texture_webp",
       "KHR_draco_mesh_compression", "KHR_lights_punctual", "KHR_mesh_quantization",
       "KHR_meshopt_compression", "KHR_texture_basisu", "KHR_texture_transform"});
  for (const Json& extension : root["extensionsRequired"].items()) {
    // A material extension that is not drawn leaves a plainer look, never a wrong shape.
    if (!std::ranges::contains(known, extension.view()) &&
        !extension.view().starts_with("KHR_materials_")) {
      extension.fail(text("requires {}, which this reader does not have", extension.view()));
    }
  }
}

Result<Model> read_model(Reader& reader, ByteView binary, const ModelOptions& options,
                         Workers& workers) {
  check_version(reader.root);
  DIORAMA_TRY(reader.problems.status());
  reader.accessors = reader.root["accessors"].items();
  reader.read_views(binary);
  DIORAMA_TRY(reader.problems.status());
  Model model;
  read_materials(reader, options, workers, model);
  read_meshes(reader, model);
  DIORAMA_TRY(reader.problems.status());
  read_animations(reader, read_nodes(reader, model), model);
  DIORAMA_TRY(reader.problems.status());
  model.measure();
  // Models come in any unit, so this is far wider than the reach of a world.
  constexpr float widest = 1e6F;
  if (!model.bounds.empty() &&
      !(within_reach(model.bounds.min / widest) && within_reach(model.bounds.max / widest))) {
    return fail("has nodes that put its vertices impossibly far away");
  }
  return model;
}

}  // namespace

Result<Model> decode_gltf(ByteView file, const io::Source& source, const std::string& path,
                          const ModelOptions& options, Workers& workers, Problems& problems) {
  const std::string name = source.name_of(path);
  const Container container = DIORAMA_TRY(in_file(name, open_container(file)));
  Problems own;
  const auto document = DIORAMA_TRY(io::JsonDocument::parse(container.json, name, own));
  Reader reader{.source = source, .path = path, .problems = own, .root = document.root()};
  Result<Model> model = in_file(name, read_model(reader, container.binary, options, workers));
  for (const Problem& problem : own.list()) {
    if (problem.severity == Severity::warning) {
      problems.add(static_cast<const Error&>(problem), Severity::warning);
    }
  }
  return model;
}

}  // namespace diorama::assets
