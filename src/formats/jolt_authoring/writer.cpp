#include <algorithm>

#include "formats/jolt_authoring/authoring.h"
#include "io/json/json_text.h"
#include "scene/rigs.h"

namespace diorama::formats::jolt_authoring {
namespace {

using io::JsonText;

vec3 size_in_file(Vec3 size) {
  return {size.x, size.z, size.y};
}

JsonText shape_json(const RigShape& shape) {
  using enum RigShape::Kind;
  JsonText json = JsonText::object({{"id", shape.id},
                                    {"type", shape_names[std::to_underlying(shape.kind)]},
                                    {"position", to_file(shape.position)},
                                    {"rotation", to_file(shape.rotation)}});
  if (shape.kind == box) {
    return json.add("size", size_in_file(shape.size));
  }
  if (shape.kind == convex_hull) {
    return json.add("points",
                    JsonText::list_of(shape.points, [](Vec3 point) { return to_file(point); }));
  }
  if (shape.kind == tapered_capsule || shape.kind == tapered_cylinder) {
    json.add("top_radius", shape.radius).add("bottom_radius", shape.bottom_radius);
  } else {
    json.add("radius", shape.radius);
  }
  return shape.kind == sphere ? json : json.add("height", shape.height);
}

JsonText helper_json(const RigHelper& helper) {
  using enum RigHelper::Kind;
  JsonText json = JsonText::object({{"id", helper.id}, {"name", helper.name}});
  if (!helper.key.empty()) {
    json.add("key", helper.key);
  }
  if (helper.kind == control || helper.kind == surface) {
    Problems ignored;
    const auto data = io::JsonDocument::parse(bytes_of(helper.data), "", ignored);
    for (const auto& [key, value] :
         data ? data->root().members() : std::vector<std::pair<std::string, io::Json>>()) {
      if (key != "id" && key != "key" && key != "name") {
        json.add(key, JsonText::raw(value.raw()));
      }
    }
    return json;
  }
  json.add("position", to_file(helper.position)).add("rotation", to_file(helper.rotation));
  if (helper.kind == sensor && helper.size) {
    json.add("size", size_in_file(*helper.size));
  } else if (helper.kind == sensor || helper.kind == explosion_point) {
    json.add("radius", helper.radius);
  } else if (helper.kind == raycast) {
    json.add("length", helper.length);
  }
  return helper.kind == force_point || helper.kind == explosion_point
             ? json.add("strength", helper.strength)
             : json;
}

JsonText ragdoll_json(const std::vector<RigBone>& bones) {
  const auto bone_json = [&](const RigBone& bone) {
    return JsonText::object(
        {{"name", bone.name},
         {"parent", bone.parent != no_index ? bones[bone.parent].name : JsonText()},
         {"position", to_file(bone.joint)}});
  };
  const auto part_json = [](const RigBone& bone) {
    JsonText json = shape_json(bone.shape)
                        .add("bone", bone.name)
                        .add("swing", bone.swing)
                        .add("twist", bone.twist);
    return bone.mass ? json.add("mass", *bone.mass) : json;
  };
  return JsonText::object({{"skeleton", JsonText::list_of(bones, bone_json)},
                           {"parts", JsonText::list_of(bones, part_json)}});
}

size_t lowest_version(const Rig& rig) {
  const auto is_box = [](const RigShape& shape) { return shape.kind == RigShape::Kind::box; };
  size_t version = std::ranges::all_of(rig.shapes, is_box) ? 1 : 2;
  for (const RigHelper& helper : rig.helpers) {
    version = std::max(version, helper_versions[std::to_underlying(helper.kind)]);
  }
  return rig.ragdoll.empty() ? version : std::max(version, ragdoll_version);
}

}  // namespace

std::string write(const Rig& rig) {
  const size_t version = lowest_version(rig);
  JsonText json = JsonText::object(
      {{"format", format_name},
       {"version", version},
       {"configuration_id", rig.id},
       {version == 1 ? "boxes" : "shapes", JsonText::list_of(rig.shapes, shape_json)}});
  for (size_t kind = 0; kind < helper_versions.size(); ++kind) {
    std::vector<RigHelper> helpers = rig.helpers;
    std::erase_if(helpers,
                  [&](const RigHelper& helper) { return std::to_underlying(helper.kind) != kind; });
    if (!helpers.empty()) {
      json.add(scene::helper_lists[kind], JsonText::list_of(helpers, helper_json));
    }
  }
  return (rig.ragdoll.empty() ? json : json.add("ragdoll", ragdoll_json(rig.ragdoll))).indented();
}

}  // namespace diorama::formats::jolt_authoring
