#include <algorithm>

#include "formats/package/reader.h"

namespace diorama::formats::package {
namespace {

constexpr size_t most_parts = 1024;
constexpr auto usual_spots =
    std::to_array<std::string_view>({"seat", "gripLeft", "gripRight", "footLeft", "footRight"});

/// The entries with each parent before its children, and otherwise in their own order.
std::vector<Json> parents_first(const Json& list) {
  std::vector<Json> waiting = list.items();
  if (waiting.size() > most_parts) {
    list.fail(text("has more than the limit of {} parts", most_parts));
    return {};
  }
  std::set<std::string> ids;
  for (const Json& part : waiting) {
    read_id(part, ids);
  }
  std::vector<Json> ordered;
  std::set<std::string> placed;
  while (!waiting.empty()) {
    // A parent that is not there at all is reported when the part is read.
    const auto next = std::ranges::find_if(waiting, [&](const Json& part) {
      const std::string parent = part["parent"].string();
      return !part["parent"] || placed.contains(parent) || !ids.contains(parent);
    });
    if (next == waiting.end()) {
      waiting.front()["parent"].fail("makes a ring: the part hangs, in the end, from itself");
      return {};
    }
    placed.insert((*next)["id"].string());
    ordered.push_back(*next);
    waiting.erase(next);
  }
  return ordered;
}

Part read_part(const Json& json, Files& files, Owner owner, const Thing& thing, float share) {
  const Json body = json["body"];
  Part part{.id = json["id"].string(), .about = json["about"].string()};
  owner.name += "." + part.id;
  part.label = json["label"].string(part.id);
  part.node = json["forms"]["mesh"]["node"].string(part.id);
  part.parent = find_id(json["parent"], thing.parts, "part");
  part.box = read_box(json["box"]);
  part.hull = files.add(body["hull"], AssetKind::shape, owner, "hull");
  part.hulls = files.add(body["hulls"].optional(), AssetKind::shape, owner, "hulls");
  part.fixed = json["fixed"].optional().boolean() || body["kind"].view() == "static";
  const float mass = body["mass"].number(0, 0, 1e6F);
  part.mass = std::max(mass > 0 ? mass : thing.body.mass * share, 0.01F);
  part.impact_sounds =
      files.add_sounds(json["sounds"]["impact"], AssetKind::effect, owner, "impact");
  return part;
}

Joint read_joint(const Json& json, const Thing& thing, std::set<std::string>& ids) {
  using enum Joint::Kind;
  Joint joint{
      .id = read_id(json, ids),
      .kind = json["kind"].choice({{"hinge", hinge}, {"slide", slide}, {"break", breaking}}, hinge),
      .parent = find_id(json["parent"], thing.parts, "part"),
      .child = find_id(json.required("child"), thing.parts, "part"),
      .at = read_point(json["at"]),
      .rest = json["rest"].number(0, -world_reach, world_reach)};
  if (joint.kind != breaking) {
    joint.axis = to_public(json.required("axis").direction(y_axis));
  }
  if (std::array<float, 2> limits{}; json["limits"].numbers(limits)) {
    if (limits[0] > limits[1] || !within_reach({limits[0], limits[1], 0})) {
      json["limits"].fail("needs the lower limit first, and neither larger than a million");
    } else if (joint.rest < limits[0] || joint.rest > limits[1]) {
      json["rest"].warn("lies outside the joint's limits");
    }
    joint.limits = Range{limits[0], limits[1]};
  }
  return joint;
}

/// A part and its joint each name the other; either is enough, and they must not disagree.
void join(std::span<const Json> parts, std::span<const Json> joints, Thing& thing) {
  for (size_t index = 0; index < joints.size(); ++index) {
    Joint& joint = thing.joints[index];
    if (joint.child == no_index) {
      continue;
    }
    Part& child = thing.parts[joint.child];
    if (child.joint != no_index) {
      joints[index]["child"].fail("is already moved by another joint");
    } else if (joint.parent != no_index && joint.parent != child.parent) {
      joints[index]["parent"].fail(text("is not the parent of the part \"{}\"", child.id));
    }
    joint.parent = child.parent;
    child.joint = static_cast<Index>(index);
  }
  for (size_t index = 0; index < parts.size(); ++index) {
    const Index named = find_id(parts[index]["joint"], thing.joints, "joint");
    parts[index]["joint"].expect(named == no_index || named == thing.parts[index].joint,
                                 "names a joint whose child is another part");
  }
}

std::optional<Vec3> optional_direction(const Json& json) {
  return json ? std::optional(to_public(json.direction(z_axis))) : std::nullopt;
}

}  // namespace

void read_parts(const Json& json, Files& files, const Owner& owner, Thing& thing) {
  const std::vector<Json> parts = parents_first(json["parts"]);
  for (const Json& part : parts) {
    thing.parts.push_back(read_part(part, files, owner, thing, 1.0F / parts.size()));
  }
  std::set<std::string> ids;
  const std::vector<Json> joints = json["joints"].items();
  for (const Json& joint : joints) {
    thing.joints.push_back(read_joint(joint, thing, ids));
  }
  join(parts, joints, thing);
  for (const auto& [name, spot] : json["rider"].members()) {
    // A member of another name is a spot only if it looks like one.
    if (!std::ranges::contains(usual_spots, name) && !(spot.is_object() && spot["position"])) {
      continue;
    }
    thing.rider.push_back(
        {.name = name,
         .part = parts.empty() ? no_index : find_id(spot["part"], thing.parts, "part"),
         .position = read_point(spot.required("position")),
         .up = to_public(spot["up"].direction(y_axis)),
         .forward = optional_direction(spot["forward"]),
         .along = optional_direction(spot["along"])});
  }
}

}  // namespace diorama::formats::package
