#include <algorithm>
#include <set>

#include "scene/check.h"
#include "scene/rigs.h"

namespace diorama::scene {
namespace {

constexpr size_t most_children = 64;
constexpr size_t longest_key = 64;
/// Smaller shapes have no volume once their sizes have been multiplied as float32.
constexpr float least_size = 1e-4F;

bool is_uuid(std::string_view id) {
  constexpr std::string_view pattern = "00000000-0000-0000-0000-000000000000";
  return std::ranges::equal(id, pattern, [](unsigned char given, char wanted) {
    return wanted == '-' ? given == '-' : std::isxdigit(given) != 0;
  });
}

bool is_key(std::string_view key) {
  return !key.empty() && key.size() <= longest_key && key[0] >= 'a' &&
         key.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
}

/// By the largest tetrahedron that a greedy search finds.
bool has_volume(std::span<const Vec3> points) {
  const auto farthest = [&](const auto& measure) {
    return to_glm(std::ranges::max(
               points, {},
               [&](Vec3 point) { return measure(to_glm(point) - to_glm(points[0])); })) -
           to_glm(points[0]);
  };
  const vec3 first = farthest([](vec3 out) { return glm::length(out); });
  const vec3 second = farthest([&](vec3 out) { return glm::length(glm::cross(first, out)); });
  const vec3 normal = unit_or(glm::cross(first, second), vec3(0));
  const auto height = [&](vec3 out) { return std::abs(glm::dot(normal, out)); };
  return height(farthest(height)) > std::max(least_size, 1e-5F * glm::length(first));
}

struct RigChecker {
  void expect(bool holds, const std::string& path, std::string_view otherwise) {
    if (!holds) {
      problems.add(
          {file, prefix + path,
           element.empty() ? std::string(otherwise) : text("{} (in {})", otherwise, element)});
    }
  }

  void size(float value, const std::string& path) {
    expect(value >= least_size && value <= world_reach, path,
           "needs to be above 0 after rounding to float32: from 0.0001 to a million");
  }

  void sizes(Vec3 value, const std::string& path) {
    for (const float side : {value.x, value.y, value.z}) {
      size(side, path);
    }
  }

  void identity(const std::string& id, const std::string& path) {
    element.clear();
    expect(is_uuid(id), path, "needs a UUID, such as 123e4567-e89b-42d3-a456-426614174000");
    expect(id.empty() || ids.insert(folded(id)).second, path,
           text("{} is the UUID of something else in this file", id));
    element = id;
  }

  void pose(Vec3 position, Quat rotation, const std::string& path) {
    expect(within_reach(to_glm(position)), path + ".position", "needs three finite numbers");
    expect(std::abs(glm::length(to_glm(rotation)) - 1) < 1e-3F, path + ".rotation",
           "needs a quaternion of length 1");
  }

  void hull(const std::vector<Vec3>& points, const std::string& path) {
    if (points.size() < 4 || points.size() > 256) {
      expect(false, path, text("has {} points, and a hull needs 4 to 256", points.size()));
    } else if (!std::ranges::all_of(points,
                                    [](Vec3 point) { return within_reach(to_glm(point)); })) {
      expect(false, path, "needs finite numbers");
    } else {
      expect(has_volume(points), path, "enclose no volume after rounding to float32");
    }
  }

  void shape(const RigShape& given, const std::string& path) {
    using enum RigShape::Kind;
    identity(given.id, path + ".id");
    pose(given.position, given.rotation, path);
    const bool tapered = given.kind == tapered_capsule || given.kind == tapered_cylinder;
    if (given.kind == box) {
      sizes(given.size, path + ".size");
    } else if (given.kind == convex_hull) {
      hull(given.points, path + ".points");
    } else {
      size(given.radius, path + (tapered ? ".top_radius" : ".radius"));
      size(tapered ? given.bottom_radius : 1, path + ".bottom_radius");
      size(given.kind != sphere ? given.height : 1, path + ".height");
    }
    if (given.kind == capsule || given.kind == tapered_capsule) {
      expect(given.height > 2 * std::max(given.radius, tapered ? given.bottom_radius : 0),
             path + ".height",
             "includes the caps, so it needs to be more than twice the radius, after rounding to "
             "float32");
    }
  }

  void helper(const RigHelper& given, const std::string& path) {
    identity(given.id, path + ".id");
    pose(given.position, given.rotation, path);
    if (given.kind != RigHelper::Kind::socket || !given.key.empty()) {
      expect(is_key(given.key), path + ".key",
             text("is \"{}\", and needs to match [a-z][a-z0-9_]{{0,63}}", given.key));
      expect(keys.emplace(given.kind, given.key).second, path + ".key",
             text("\"{}\" is already a key in this list", given.key));
    }
    sizes(given.size.value_or(Vec3{1, 1, 1}), path + ".size");
    size(given.radius, path + ".radius");
    size(given.length, path + ".length");
    expect(std::abs(given.strength) <= world_reach, path + ".strength", "needs a finite number");
  }

  void bones(const std::vector<RigBone>& all) {
    std::set<std::string> names;
    for (size_t index = 0; index < all.size(); ++index) {
      const RigBone& bone = all[index];
      const std::string path = text("ragdoll.parts[{}]", index);
      shape(bone.shape, path);
      expect(!bone.name.empty() && names.insert(bone.name).second, path + ".bone",
             "needs a bone that no other part has");
      expect(index == 0 ? bone.parent == no_index : in(bone.parent, index), path + ".bone",
             "needs to hang from the one root of the skeleton");
      size(bone.mass.value_or(1), path + ".mass");
      expect(within_reach(to_glm(bone.joint)) && bone.swing >= 0 && bone.swing <= 180 &&
                 bone.twist >= 0 && bone.twist <= 180,
             path, "needs a finite joint, and a swing and a twist from 0 to 180");
    }
  }

  const std::string& file;
  const std::string& prefix;
  Problems& problems;
  std::string element;
  std::set<std::string> ids;
  std::set<std::pair<RigHelper::Kind, std::string>> keys;
};

}  // namespace

void check_rig(const Rig& rig, const std::string& file, const std::string& prefix,
               std::string_view shapes_list, Problems& problems) {
  RigChecker check{file, prefix, problems};
  for (const auto& [count, path] :
       {std::pair{rig.shapes.size(), shapes_list}, {rig.ragdoll.size(), "ragdoll.parts"}}) {
    check.expect(count <= most_children, std::string(path),
                 text("has {} shapes, and an asset holds {} at most", count, most_children));
  }
  check.identity(rig.id, "configuration_id");
  for (size_t index = 0; index < rig.shapes.size(); ++index) {
    check.shape(rig.shapes[index], text("{}[{}]", shapes_list, index));
  }
  std::array<size_t, helper_lists.size()> counts{};
  for (const RigHelper& helper : rig.helpers) {
    const size_t kind = std::to_underlying(helper.kind);
    check.helper(helper, text("{}[{}]", helper_lists.at(kind), counts.at(kind)++));
  }
  check.bones(rig.ragdoll);
}

}  // namespace diorama::scene
