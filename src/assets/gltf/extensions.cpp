#include <algorithm>
#include <set>

#include "assets/gltf/reader.h"

namespace diorama::assets::gltf {
namespace {

constexpr auto known = std::to_array<std::string_view>(
    {"EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "EXT_texture_webp",
     "KHR_draco_mesh_compression", "KHR_lights_punctual", "KHR_materials_emissive_strength",
     "KHR_materials_pbrSpecularGlossiness", "KHR_materials_transmission", "KHR_materials_unlit",
     "KHR_mesh_quantization", "KHR_meshopt_compression", "KHR_node_visibility",
     "KHR_texture_basisu", "KHR_texture_transform", splat_extension, packed_splat_extension});

}  // namespace

void check_required_extensions(const Json& root) {
  for (const Json& extension : root["extensionsRequired"].items()) {
    // A material extension that is not drawn leaves a plainer look, never a wrong shape.
    if (!std::ranges::contains(known, extension.view()) &&
        !extension.view().starts_with("KHR_materials_")) {
      extension.fail(text("requires {}, which this reader does not have", extension.view()));
    }
  }
}

void warn_of_extensions(const Json& root) {
  std::set<std::string> told;
  const auto tell = [&](const std::string& name, const Json& where) {
    if (!name.empty() && !std::ranges::contains(known, name) && told.insert(name).second) {
      where.warn(text("{} is not supported, so the model is drawn without it", name));
    }
  };
  for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
    for (const Json& name : root[list].optional().items()) {
      tell(name.string(), name);
    }
  }
  // Some exporters do not declare them.
  for (const char* list : {"materials", "nodes"}) {
    for (const Json& json : root[list].items()) {
      for (const auto& [name, extension] : json["extensions"].members()) {
        tell(name, extension);
      }
    }
  }
}

}  // namespace diorama::assets::gltf
