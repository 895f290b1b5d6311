#include <algorithm>

#include "scene/rules.h"

namespace diorama {

bool is_in_pieces(const Thing& thing) {
  const auto breaks = [](const Joint& joint) { return joint.kind == Joint::Kind::breaking; };
  return thing.loose && thing.parts.size() >= 2 && !thing.joints.empty() &&
         std::ranges::all_of(thing.joints, breaks);
}

Vec3 piece_centre(const Thing& thing, const Part& part) {
  return part.box ? to_public(to_glm(*part.box).centre() - y_axis * (thing.size.y / 2)) : Vec3{};
}

Thing piece_of(const Thing& thing, const Part& part) {
  const Pose pose = scene::pose_of(thing.placement) * Pose{scene::piece_base(part)};
  const vec3 size = part.box ? to_glm(*part.box).size() : to_glm(thing.size);
  return {.id = thing.id + "." + part.id,
          .label = thing.label + ": " + part.label,
          .kind = "piece",
          .about = part.about,
          .rests = thing.rests,
          .loose = true,
          .placement = {to_public(pose.position), thing.placement.rotation, thing.placement.scale},
          .size = to_public(size),
          .box = to_public(scene::box_at(pose, size)),
          .body = {.kind = part.fixed ? Body::Kind::immovable : Body::Kind::dynamic,
                   .shape = Body::Shape::hull,
                   .hull = part.hull,
                   .hulls = part.hulls,
                   .mass = part.mass,
                   .material = thing.body.material},
          .impact_sounds = part.impact_sounds.empty() ? thing.impact_sounds : part.impact_sounds};
}

void add_pieces(Description& description) {
  std::vector<Thing> pieces;
  for (Thing& thing : description.things) {
    if (is_in_pieces(thing) && thing.first_piece == no_index) {
      thing.first_piece = static_cast<Index>(description.things.size() + pieces.size());
      for (const Part& part : thing.parts) {
        pieces.push_back(piece_of(thing, part));
        pieces.back().whole = static_cast<Index>(&thing - description.things.data());
      }
    }
  }
  std::ranges::move(pieces, std::back_inserter(description.things));
}

vec3 scene::piece_base(const Part& part) {
  return part.box ? to_glm(*part.box).base() : vec3(0);
}

}  // namespace diorama
