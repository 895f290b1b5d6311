#pragma once

#include <string>

#include "io/json/json_text.h"
#include "samples/modelling/meshes.h"

namespace diorama::samples {

/// How a part hangs from its parent, as the package format words it.
struct PropJoint {
  std::string id;
  std::string kind;
  vec3 at{0};
  vec3 axis = x_axis;
  std::optional<vec2> limits;
};

struct PropPart {
  std::string id;
  Assembly pieces;
  std::string parent;  ///< Empty for the first part, which has no joint.
  PropJoint joint;
};

/// A loose thing, with the middle of its base at the origin and its front towards +z.
struct Prop {
  std::string label;
  std::string kind;
  std::string material;
  float mass = 1;
  std::string collider = "hull";
  std::vector<PropPart> parts;
  std::vector<io::JsonText::Member> more;  ///< Further members of its record.
};

/// Its `lid` turns on `lid-hinge`.
Prop chest();
/// In pieces, on break joints.
Prop vase();
Prop ball();
Prop stool();
Prop globe();
Prop suitcase();
Prop barrel();
Prop milk_churn();
Prop traffic_cone();
/// A cube of this side, metres.
Prop crate(float side);
/// It drives, and has the five spots for a rider.
Prop motorbike();

}  // namespace diorama::samples
