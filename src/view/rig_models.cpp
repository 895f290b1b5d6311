#include "view/rig_models.h"

#include "view/outlines.h"

namespace diorama::view {
namespace {

assets::Model shapes_model(const physics::Shape& shape) {
  assets::Primitive primitive;
  for (const vec3 corner : shape.triangles({vec3(-world_reach), vec3(world_reach)})) {
    primitive.indices.push_back(primitive.vertices.size());
    primitive.vertices.push_back({corner});
  }
  return assets::model_of({primitive},
                          {{.colour = {0.3F, 0.45F, 0.7F, 1}, .metallic = 0, .roughness = 0.6F}});
}

/// The ends of the lines that mark a helper, in its own frame. The longest arm is its y.
std::vector<vec3> mark_of(const RigHelper& helper) {
  using enum RigHelper::Kind;
  constexpr float arm = 0.15F;
  std::vector<vec3> ends{
      -arm * x_axis, arm * x_axis,  -arm * z_axis,
      arm * z_axis,  -arm * y_axis, y_axis * (helper.kind == raycast ? helper.length : 3 * arm)};
  if (helper.kind == sensor && helper.size) {
    for (const vec3 end : box_edges()) {
      ends.push_back((end - y_axis / 2.0F) * to_glm(*helper.size));
    }
  } else if (helper.kind == sensor || helper.kind == explosion_point) {
    constexpr int sides = 32;
    for (int end = 0; end < 3 * 2 * sides; ++end) {
      const int ring = end / (2 * sides);
      const int corner = (end + 1) / 2 - ring * sides;
      vec3& point = ends.emplace_back(0);
      point[ring] = helper.radius * std::cos(2 * pi * corner / sides);
      point[(ring + 1) % 3] = helper.radius * std::sin(2 * pi * corner / sides);
    }
  }
  return ends;
}

}  // namespace

void RigModels::add(const world::Things& things, Index thing, const mat4& matrix, bool helpers,
                    scene::Frame& frame) {
  const Body& body = things.record(thing).body;
  const physics::Shape& shape = things.own_solid(thing).shape;
  Made& made = made_[thing];
  // A restored state can put another body at the same index.
  if (!made.helpers || (shape && (!made.shape || &shape.data() != &made.shape.data()))) {
    std::vector<vec3> ends;
    for (const RigHelper& helper :
         body.bone <= 0 ? things.rig(thing).helpers : std::span<const RigHelper>()) {
      for (const vec3 end : helper.data.empty() ? mark_of(helper) : std::vector<vec3>()) {
        ends.push_back(Pose{to_glm(helper.position), to_glm(helper.rotation)} * end);
      }
    }
    made = {shape, shape ? std::make_shared<assets::Model>(shapes_model(shape)) : nullptr,
            lines_model(ends, {1, 0.6F, 0.05F})};
  }
  if (made.shapes) {
    frame.models.push_back({made.shapes, matrix});
  }
  if (helpers && !made.helpers->bounds.empty()) {
    frame.models.push_back(
        {.model = made.helpers, .matrix = matrix, .casts_shadow = false, .overlay = true});
  }
}

}  // namespace diorama::view
