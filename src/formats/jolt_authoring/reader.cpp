#include <algorithm>

#include "formats/jolt_authoring/authoring.h"
#include "scene/rigs.h"

namespace diorama::formats::jolt_authoring {
namespace {

using io::Json;

constexpr size_t newest_version = 6;

/// A list, or an object with `x`, `y`, `z` and `w`.
vec4 read_numbers(const Json& json, int count, vec4 numbers) {
  if (!json.is_object()) {
    json.numbers({&numbers.x, static_cast<size_t>(count)});
    return numbers;
  }
  for (int axis = 0; axis < count; ++axis) {
    numbers[axis] = json.required(std::string_view("xyzw").substr(axis, 1)).number(numbers[axis]);
  }
  return numbers;
}

Vec3 read_point(const Json& json) {
  return from_file(vec3(read_numbers(json, 3, vec4(0))));
}

Vec3 read_size(const Json& json) {
  const vec4 size = read_numbers(json, 3, vec4(1));
  return {size.x, size.z, size.y};
}

/// An element has a position and a rotation. Its scale is baked into its sizes.
void refuse_distortion(const Json& json) {
  if (const vec3 scale = json["scale"].is_list() || json["scale"].is_object()
                             ? vec3(read_numbers(json["scale"], 3, vec4(1)))
                             : vec3(json["scale"].number(1));
      glm::distance(scale, vec3(1)) > 1e-4F) {
    json["scale"].fail(
        scale.x * scale.y * scale.z < 0
            ? "is a reflection, which a body cannot have"
            : "needs to be 1: apply the scale, and give size, radius or length instead");
  }
  for (const char* key : {"shear", "matrix", "transform"}) {
    if (json[key]) {
      json[key].fail(
          "could hold shear or a reflection, which a body cannot have: give position and rotation");
    }
  }
}

void read_pose(const Json& json, Vec3& position, Quat& rotation) {
  refuse_distortion(json);
  position = read_point(json["position"]);
  const vec4 parts = read_numbers(json["rotation"], 4, {0, 0, 0, 1});
  const quat turn(parts.w, parts.x, parts.y, parts.z);
  // One that was typed with few digits is meant as a turn. Any other is left for the check.
  const float error = std::abs(glm::length(turn) - 1);
  rotation = from_file(error > 1e-6F && error < 0.02F ? glm::normalize(turn) : turn);
}

RigShape read_shape(const Json& json, bool boxes) {
  using enum RigShape::Kind;
  RigShape shape{.id = json.required("id").string()};
  read_pose(json, shape.position, shape.rotation);
  if (!boxes) {
    shape.kind = json.required("type").choice(shape_names, box);
  }
  const bool tapered = shape.kind == tapered_capsule || shape.kind == tapered_cylinder;
  if (shape.kind == box) {
    shape.size = read_size(json.required("size"));
  } else if (shape.kind == convex_hull) {
    for (const Json& point : json.required("points").items()) {
      shape.points.push_back(read_point(point));
    }
  } else {
    shape.radius = json.required(tapered ? "top_radius" : "radius").number(0.1F);
    shape.bottom_radius = tapered ? json.required("bottom_radius").number(0.1F) : 0;
    shape.height = shape.kind != sphere ? json.required("height").number(world_reach) : 0;
  }
  return shape;
}

RigHelper read_helper(const Json& json, RigHelper::Kind kind) {
  using enum RigHelper::Kind;
  RigHelper helper{.id = json.required("id").string(),
                   .kind = kind,
                   .key = json["key"].string(),
                   .name = json["name"].string()};
  if (kind == control || kind == surface) {
    helper.data = json.raw();
    return helper;
  }
  read_pose(json, helper.position, helper.rotation);
  if (const Json size = json["size"].optional(); kind == sensor && size) {
    const Vec3 given = read_size(size);
    helper.size = size.unreadable() ? std::nullopt : std::optional(given);
  }
  helper.radius = json["radius"].number(1);
  helper.length = json["length"].number(1);
  helper.strength = json["strength"].optional().number(1);
  return helper;
}

/// Each bone of the skeleton that has a part, after its parent.
std::vector<RigBone> read_ragdoll(const Json& json) {
  const std::vector<Json> skeleton = json.required("skeleton").items();
  const std::vector<Json> parts = json.required("parts").items();
  if (json.unreadable()) {
    return {};
  }
  if (constexpr size_t most = 1024; std::max(skeleton.size(), parts.size()) > most) {
    json.strict().fail(text("has more than the limit of {} bones or parts", most));
    return {};
  }
  const auto name_of = [](const Json& bone) { return bone.required("name").view(); };
  std::vector<RigBone> bones;
  std::vector<Index> nearest_part;
  for (const Json& bone : skeleton) {
    const auto earlier = std::span(skeleton).first(nearest_part.size());
    if (std::ranges::contains(earlier, name_of(bone), name_of)) {
      bone["name"].fail("is already the name of an earlier bone");
      return {};
    }
    const auto parent =
        bone["parent"] ? std::ranges::find(earlier, bone["parent"].view(), name_of) : earlier.end();
    bone["parent"].expect(parent != earlier.end(), "needs the name of an earlier bone");
    nearest_part.push_back(parent != earlier.end() ? nearest_part[parent - earlier.begin()]
                                                   : no_index);
    for (const Json& part : parts) {
      if (part.required("bone").view() == name_of(bone)) {
        bones.push_back({std::string(name_of(bone)), nearest_part.back(),
                         read_point(bone["position"]), read_shape(part, false),
                         part["mass"] ? std::optional(part["mass"].number()) : std::nullopt,
                         part["swing"].number(45), part["twist"].number(20)});
        nearest_part.back() = static_cast<Index>(bones.size() - 1);
      }
    }
  }
  for (const Json& part : parts) {
    if (!std::ranges::contains(bones, part["bone"].view(), &RigBone::name)) {
      part["bone"].fail("names no bone of the skeleton");
    }
  }
  return bones;
}

}  // namespace

Rig read(const Json& root, const std::string& file, Problems& problems) {
  if (root.required("format").view() != format_name) {
    root["format"].fail(text("needs to be \"{}\"", format_name));
  }
  const size_t version = root.required("version").whole(newest_version);
  if (version == 0 || version > newest_version) {
    root["version"].fail(
        text("is {}, and this reader knows versions 1 to {}", version, newest_version));
    return {};
  }
  const auto since = [&](std::string_view key, size_t first) {
    const Json json = root[key];
    json.expect(version >= first || (json.is_list() && json.items().empty()),
                "needs version {} or later, and the file says {}", first, version);
    return json;
  };

  Rig rig{.id = root.required("configuration_id").string()};
  for (const Json& shape : since("shapes", 2).items()) {
    rig.shapes.push_back(read_shape(shape, false));
  }
  const bool boxes_alone = rig.shapes.empty();
  for (const Json& box : root["boxes"].items()) {
    rig.shapes.push_back(read_shape(box, true));
  }
  for (size_t kind = 0; kind < helper_versions.size(); ++kind) {
    for (const Json& helper : since(scene::helper_lists[kind], helper_versions[kind]).items()) {
      rig.helpers.push_back(read_helper(helper, static_cast<RigHelper::Kind>(kind)));
    }
  }
  const Json ragdoll = since("ragdoll", ragdoll_version).optional();
  if (std::vector<RigBone> bones = read_ragdoll(ragdoll); !ragdoll.unreadable()) {
    rig.ragdoll = std::move(bones);
  }
  scene::check_rig(rig, file, root.path().empty() ? "" : root.path() + ".",
                   boxes_alone ? "boxes" : "shapes", problems);
  return rig;
}

Result<> check_size(size_t bytes) {
  constexpr size_t largest_file = 1'048'576;
  if (bytes == 0 || bytes > largest_file) {
    return fail("has {} bytes, and an authoring file has 1 to 1,048,576", bytes);
  }
  return {};
}

Result<Rig> read(ByteView bytes, const std::string& file, Problems& problems) {
  DIORAMA_TRY(in_file(file, check_size(bytes.size())));
  const auto document = DIORAMA_TRY(io::JsonDocument::parse(bytes, file, problems));
  Rig rig = read(document.root(), file, problems);
  DIORAMA_TRY(problems.status());
  return rig;
}

Description showcase(Rig rig, const std::string& file) {
  Description description{.format = "jolt-authoring",
                          .record = file,
                          .id = rig.id,
                          .name = file.substr(file.rfind('/') + 1),
                          .kind = "file"};
  description.rigs.push_back(std::move(rig));
  description.things.push_back({.id = "asset",
                                .label = description.name,
                                .kind = "body",
                                .loose = true,
                                .shows_shapes = true,
                                .body = {.kind = Body::Kind::immovable}});
  scene::attach_rig(description, 0, 0, {});
  return description;
}

}  // namespace diorama::formats::jolt_authoring
