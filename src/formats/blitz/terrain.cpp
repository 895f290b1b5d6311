#include <algorithm>

#include "formats/blitz/reader.h"

namespace diorama::formats::blitz {
namespace {

constexpr size_t most_layers = 4;

Material read_material(Reader& reader, const Json& json) {
  const bool layered = json["mode"].choice<bool>(
      {{"legacy", false}, {"layers", true}, {"layered", true}}, static_cast<bool>(json["layers"]));
  for (const char* key :
       layered ? std::array{"texture", "textureScale"} : std::array{"layers", "splatMap"}) {
    if (json[key]) {
      json[key].fail(
          "cannot be given here: a material has the legacy members or layers, and not both");
    }
  }
  Material material{.roughness = 1};
  if (!layered) {
    const vec2 scale = json["textureScale"].positive_pair();
    material.layers = {{reader.assets.texture(json["texture"]), {1 / scale.x, 1 / scale.y}}};
    material.colour = json["texture"] ? Vec3{1, 1, 1} : Vec3{0.5F, 0.5F, 0.5F};
    return material;
  }
  for (const Json& layer : json.required("layers").filled_items()) {
    const vec2 scale = layer["uvScale"].positive_pair();
    layer["uvScale"].expect(scale.x == scale.y, "needs the same number twice");
    material.layers.push_back(
        {reader.assets.texture(layer.required("texture")), {1 / scale.x, 1 / scale.y}});
  }
  json["layers"].expect(material.layers.size() <= most_layers,
                        "has {} layers, and a terrain has {} at most", material.layers.size(),
                        most_layers);
  material.splat_map = reader.assets.texture(material.layers.size() > 1 ? json.required("splatMap")
                                                                        : json["splatMap"]);
  return material;
}

RegionMap read_region_map(Reader& reader, const Json& json, std::vector<std::string>& ids) {
  RegionMap map{reader.assets.texture(json.required("texture"), false)};
  // A map of one region needs no list.
  for (const Json& region :
       json["id"] ? std::vector{json} : json.required("regions").filled_items()) {
    const glm::u8vec3 colour(read_bytes(region["color"], vec3(255)));
    map.regions.push_back({region.required("id").name(), {colour.r, colour.g, colour.b}});
    if (std::ranges::contains(ids, map.regions.back().id)) {
      region["id"].fail("is already the id of a region of this terrain");
    }
    ids.push_back(map.regions.back().id);
  }
  json["regions"].expect(map.regions.size() <= UINT8_MAX, "has more than the limit of 255 regions");
  return map;
}

/// Classic Blitz3D counts triangles. A range of 64 cells suits its usual 2,000.
std::vector<float> ranges_for(const Json& detail, const Json& given) {
  const float by_detail = std::sqrt(2 * detail.positive(2000, 1e7F));
  std::vector<float> ranges;
  for (const Json& each : given.items()) {
    ranges.push_back(each.positive(1));
  }
  return ranges.empty() || given.unreadable() ? std::vector{by_detail} : ranges;
}

}  // namespace

void read_terrain(Reader& reader, const Json& json, Index thing) {
  const bool is_definition =
      reader.assets.consumer && reader.assets.consumer->kind == Kind::terrain_definition;
  const Json definition = is_definition ? Json() : json["definition"];
  const Entry* shared = reader.assets.use(definition, Kind::terrain_definition);
  const auto member = [&](const char* key) {
    return json[key] || shared == nullptr ? json[key] : shared->definition[key];
  };
  if (shared != nullptr && shared->dropped && !json["heightmap"]) {
    reader.incomplete.insert(thing);
    return;
  }
  Description& world = reader.description;
  const Json heightmap = definition ? member("heightmap") : json.required("heightmap");
  Terrain terrain{.thing = thing,
                  .relief = reader.assets.file(reader.assets.use(heightmap, Kind::heightmap),
                                               AssetKind::relief, false),
                  .level_ranges = ranges_for(member("detail"), member("lodRanges").optional()),
                  .morph = member("morph").boolean(true),
                  .shading = member("shading").boolean(true)};
  std::vector<std::string> ids;
  const Json maps = member("regionMaps").optional();
  for (const Json& map : maps.items()) {
    terrain.region_maps.push_back(read_region_map(reader, map, ids));
  }
  if (maps.unreadable()) {
    terrain.region_maps.clear();
    reader.incomplete.insert(thing);
  }
  const Index material = add_to(world.materials, read_material(reader, member("material")));
  world.things[thing].material =
      add_to(world.assets,
             {.kind = AssetKind::material, .loading = Loading::required, .material = material});
  world.things[thing].terrain = add_to(world.terrains, std::move(terrain));
}

}  // namespace diorama::formats::blitz
