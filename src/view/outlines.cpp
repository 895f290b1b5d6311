#include "view/outlines.h"

namespace diorama::view {
namespace {

constexpr vec3 fixed_colour{0.2F, 0.6F, 1};
constexpr vec3 loose_colour{1, 0.7F, 0.05F};
constexpr vec3 ground_colour{0.1F, 1, 0.3F};
constexpr vec3 navmesh_colour{1, 0.1F, 0.8F};
constexpr int grid_reach = 30;

std::vector<vec3> grid_lines() {
  std::vector<vec3> ends;
  for (int line = -grid_reach; line <= grid_reach; ++line) {
    ends.insert(ends.end(), {vec3(line, 0, -grid_reach), vec3(line, 0, grid_reach),
                             vec3(-grid_reach, 0, line), vec3(grid_reach, 0, line)});
  }
  return ends;
}

std::vector<vec3> edges_of(const physics::Shape& shape) {
  // Of a vast shape, such as a terrain, the whole would be more lines than a buffer holds.
  constexpr size_t most_corners = 3'000'000;
  std::vector<vec3> corners =
      shape.triangles({vec3(-world_reach), vec3(world_reach)}, most_corners);
  std::vector<vec3> ends;
  for (size_t corner = 0; corner < corners.size(); ++corner) {
    ends.insert(ends.end(), {corners[corner], corners[corner % 3 == 2 ? corner - 2 : corner + 1]});
  }
  return ends;
}

void add_overlay(scene::Frame& frame, ModelRef model, const mat4& matrix) {
  frame.models.push_back(
      {.model = std::move(model), .matrix = matrix, .casts_shadow = false, .overlay = true});
}

ModelRef unindexed_model(std::span<const vec3> corners, assets::Topology topology,
                         const assets::Material& material) {
  assets::Primitive primitive{.topology = topology};
  for (const vec3 corner : corners) {
    primitive.indices.push_back(primitive.vertices.size());
    primitive.vertices.push_back({.position = corner});
  }
  return std::make_shared<assets::Model>(assets::model_of({primitive}, {material}));
}

/// Each two points are a line.
ModelRef lines_model(std::span<const vec3> ends, vec3 colour) {
  return unindexed_model(ends, assets::Topology::lines, {.colour = vec4(colour, 1), .unlit = true});
}

ModelRef shapes_model(const physics::Shape& shape) {
  return unindexed_model(shape.triangles({vec3(-world_reach), vec3(world_reach)}),
                         assets::Topology::triangles,
                         {.colour = {0.3F, 0.45F, 0.7F, 1}, .metallic = 0, .roughness = 0.6F});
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

std::vector<vec3> box_edges() {
  const Bounds box = Bounds::standing(vec3(1));
  std::vector<vec3> ends;
  for (int corner = 0; corner < 8; ++corner) {
    for (const int axis : {1, 2, 4}) {
      if ((corner & axis) == 0) {
        ends.insert(ends.end(), {box.corner(corner), box.corner(corner | axis)});
      }
    }
  }
  return ends;
}

void add_mark(const Mark& mark, scene::Frame& frame) {
  if (!mark.corners.empty()) {
    using enum assets::Topology;
    add_overlay(frame,
                unindexed_model(mark.corners, mark.are_triangles ? triangles : lines,
                                {.colour = vec4(mark.colour, 1), .unlit = true}),
                mat4(1));
  }
}

void Outlines::add_boxes(const world::Things& things, float share, scene::Frame& frame) {
  if (!boxes_[0]) {
    boxes_ = {lines_model(box_edges(), fixed_colour), lines_model(box_edges(), loose_colour)};
  }
  for (Index thing = 0; std::cmp_less(thing, things.size()); ++thing) {
    const Thing& record = things.record(thing);
    const Bounds box = to_glm(record.box);
    if (things[thing].separate && things.is_shown(thing)) {
      add_overlay(frame, boxes_[record.loose],
                  record.loose
                      ? (things.pose_between(thing, share) * Pose{things.extent(thing).base()})
                            .matrix(things.extent(thing).size())
                      : Pose{box.base()}.matrix(box.size()));
    }
  }
}

void Outlines::add_collision(const load::Streaming& streaming, const world::Things& things,
                             float share, vec3 eye, scene::Frame& frame) {
  std::map<const void*, Traced> still_used;
  const auto add = [&](const physics::Shape& shape, const Pose& pose, vec3 colour) {
    if (shape) {
      Traced& traced = traced_[&shape.data()];
      traced = traced.model ? traced : Traced{shape, lines_model(edges_of(shape), colour)};
      still_used[&shape.data()] = traced;
      add_overlay(frame, traced.model, pose.matrix());
    }
  };
  const Collision& collision = streaming.description.collision;
  if (collision.kind == Collision::Kind::plane) {
    grid_ = grid_ ? grid_ : lines_model(grid_lines(), ground_colour);
    add_overlay(frame, grid_,
                Pose{{std::round(eye.x), collision.height, std::round(eye.z)}}.matrix());
  } else {
    for (const load::GroundPiece& piece : streaming.ground.pieces()) {
      add(piece.shape, {}, ground_colour);
    }
  }
  for (Index thing = 0; std::cmp_less(thing, things.size()); ++thing) {
    if (things[thing].separate && things.is_active(thing)) {
      add(things.solid(thing).shape, things.pose_between(thing, share), loose_colour);
    }
  }
  traced_ = std::move(still_used);
}

void Outlines::add_navmesh(std::vector<vec3> edges, scene::Frame& frame) {
  if (edges != navmesh_edges_) {
    navmesh_ = edges.empty() ? nullptr : lines_model(edges, navmesh_colour);
    navmesh_edges_ = std::move(edges);
  }
  if (navmesh_) {
    add_overlay(frame, navmesh_, Pose{0.03F * y_axis}.matrix());
  }
}

void Outlines::add_rig(const world::Things& things, Index thing, const mat4& matrix, bool helpers,
                       scene::Frame& frame) {
  const Body& body = things.record(thing).body;
  const physics::Shape& shape = things.own_solid(thing).shape;
  RigModels& made = rigs_[thing];
  // A restored state can put another body at the same index.
  if (!made.helpers || (shape && (!made.shape || &shape.data() != &made.shape.data()))) {
    std::vector<vec3> ends;
    for (const RigHelper& helper :
         body.bone <= 0 ? things.rig(thing).helpers : std::span<const RigHelper>()) {
      for (const vec3 end : helper.data.empty() ? mark_of(helper) : std::vector<vec3>()) {
        ends.push_back(Pose{to_glm(helper.position), to_glm(helper.rotation)} * end);
      }
    }
    made = {shape, shape ? shapes_model(shape) : nullptr, lines_model(ends, {1, 0.6F, 0.05F})};
  }
  if (made.shapes) {
    frame.models.push_back({made.shapes, matrix});
  }
  if (helpers && !made.helpers->bounds.empty()) {
    add_overlay(frame, made.helpers, matrix);
  }
}

}  // namespace diorama::view
