#include "view/outlines.h"

#include <numeric>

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

void add_overlay(scene::Frame& frame, std::shared_ptr<const assets::Model> model,
                 const mat4& matrix) {
  frame.models.push_back(
      {.model = std::move(model), .matrix = matrix, .casts_shadow = false, .overlay = true});
}

}  // namespace

std::shared_ptr<const assets::Model> lines_model(std::span<const vec3> ends, vec3 colour) {
  assets::Primitive primitive{.topology = assets::Topology::lines};
  for (const vec3 end : ends) {
    primitive.indices.push_back(primitive.vertices.size());
    primitive.vertices.push_back({.position = end});
  }
  return std::make_shared<assets::Model>(
      assets::model_of({primitive}, {{.colour = vec4(colour, 1), .unlit = true}}));
}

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

}  // namespace diorama::view
