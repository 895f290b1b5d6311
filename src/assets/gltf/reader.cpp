#include "assets/gltf/reader.h"

#include <algorithm>

namespace diorama::assets {
namespace {

/// Nodes and instances multiply a mesh, so a small file can stand for any number of triangles.
Result<> check_size(const Model& model) {
  constexpr double most_triangles = 50'000'000;
  std::vector<double> sizes;
  sizes.reserve(model.meshes.size());
  for (const std::vector<Primitive>& mesh : model.meshes) {
    sizes.push_back(0);
    for (const Primitive& primitive : mesh) {
      sizes.back() += std::max(primitive.indices.size(), primitive.vertices.size()) / 3.0;
    }
  }
  double triangles = 0;
  for (const Node& node : model.nodes) {
    triangles += node.mesh >= 0 ? sizes[node.mesh] * std::max<size_t>(node.instances.size(), 1) : 0;
  }
  return triangles <= most_triangles
             ? Result<>()
             : fail("draws {:.0f} triangles, and the limit is {:.0f}", triangles, most_triangles);
}

using namespace gltf;

Result<Model> read_model(Reader& reader, ByteView binary, const ModelOptions& options,
                         Workers& workers) {
  const Json version = reader.root.required("asset").required("version");
  version.expect(version.view().starts_with('2'), "is glTF {}, and this reader knows glTF 2",
                 version.view());
  check_required_extensions(reader.root);
  DIORAMA_TRY(reader.problems.status());
  reader.accessors = reader.root["accessors"].items();
  reader.read_views(binary);
  DIORAMA_TRY(reader.problems.status());
  DIORAMA_TRY(reader.unpack_draco());
  Model model;
  read_meshes(reader, read_materials(reader, options, workers, model), model);
  DIORAMA_TRY(reader.problems.status());
  read_animations(reader, read_nodes(reader, model), model);
  DIORAMA_TRY(reader.problems.status());
  DIORAMA_TRY(check_size(model));
  model.measure();
  // Models come in any unit, so this is far wider than the reach of a world.
  constexpr float widest = 1e6F;
  if (!model.bounds.empty() &&
      !(within_reach(model.bounds.min / widest) && within_reach(model.bounds.max / widest))) {
    return fail("has nodes that put its vertices impossibly far away");
  }
  return model;
}

void pass_on_warnings(const Problems& own, Problems& to) {
  for (const Problem& problem : own.list()) {
    if (problem.severity == Severity::warning) {
      to.warn(static_cast<const Error&>(problem));
    }
  }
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
  if (options.textures) {
    warn_of_extensions(reader.root);
  }
  pass_on_warnings(own, problems);
  return model;
}

Result<SplatSet> decode_gltf_splats(ByteView file, const io::Source& source,
                                    const std::string& path, Workers& workers, Problems& problems) {
  const Container container = DIORAMA_TRY(open_container(file));
  Problems own;
  const auto document =
      DIORAMA_TRY(io::JsonDocument::parse(container.json, source.name_of(path), own));
  Reader reader{.source = source, .path = path, .problems = own, .root = document.root()};
  const Model model =
      DIORAMA_TRY(read_model(reader, container.binary, {.textures = false}, workers));
  warn_of_extensions(reader.root);
  pass_on_warnings(own, problems);
  return read_splats(reader, model, workers);
}

}  // namespace diorama::assets
