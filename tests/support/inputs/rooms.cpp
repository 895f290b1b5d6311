#include "support/inputs/rooms.h"

#include "core/random.h"
#include "make/sampling.h"
#include "support/must.h"

namespace diorama::test {

std::vector<Splat> scan_of(const TriangleMesh& mesh, float gap, float opacity) {
  std::vector<Splat> splats;
  Random random{7};
  for (const make::SurfacePoint& point :
       make::spread_over(mesh, make::area_of(mesh) / (gap * gap))) {
    const auto corner = [&](size_t which) {
      return mesh.positions[mesh.indices[point.first + which]];
    };
    const vec3 normal = glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
    splats.push_back({point.position + normal * random.between(-0.004F, 0.004F),
                      gap * vec3(0.7F, 0.7F, 0.1F), quat(z_axis, normal),
                      0.5F + 0.3F * glm::sin(3.0F * point.position + normal), opacity});
  }
  return splats;
}

void add_sheet(TriangleMesh& mesh, vec3 corner, vec3 one, vec3 other) {
  const auto first = static_cast<uint32_t>(mesh.positions.size());
  mesh.positions.append_range(
      std::array{corner, corner + one, corner + one + other, corner + other});
  mesh.indices.append_range(std::array{first, first + 1, first + 2, first, first + 2, first + 3});
}

void Flight::add_to(TriangleMesh& mesh, vec3 foot) const {
  for (int step = 0; step < steps; ++step) {
    const vec3 corner = foot + vec3(step * tread, step * riser, -width / 2);
    add_sheet(mesh, corner, width * z_axis, riser * y_axis);
    add_sheet(mesh, corner + riser * y_axis, width * z_axis, tread * x_axis);
  }
}

std::vector<Splat> scanned_stairs(const Flight& flight) {
  const vec3 corner(-4, 0, -flight.width / 2);
  const vec3 along = (flight.run() + 6) * x_axis;
  const vec3 across = flight.width * z_axis;
  const vec3 up = (flight.top() + 2.6F) * y_axis;
  TriangleMesh steps;
  flight.add_to(steps, vec3(0));
  TriangleMesh well;
  add_sheet(well, corner, across, 4.0F * x_axis);
  add_sheet(well, {flight.run(), flight.top(), corner.z}, across, 2.0F * x_axis);
  add_sheet(well, corner + up, along, across);
  for (const float side : {0.0F, 1.0F}) {
    add_sheet(well, corner + side * across, along, up);
    add_sheet(well, corner + side * along, across, up);
  }
  std::vector<Splat> splats = scan_of(well, 0.06F);
  splats.append_range(scan_of(steps, 0.025F));
  return splats;
}

std::vector<Splat> placed(std::vector<Splat> splats, const Pose& pose, float scale) {
  for (Splat& splat : splats) {
    splat.centre = pose * (splat.centre * scale);
    splat.size *= scale;
    splat.rotation = pose.rotation * splat.rotation;
  }
  return splats;
}

std::vector<Splat> scanned_room(float gap, bool faults) {
  const vec3 up = 2.6F * y_axis;
  TriangleMesh room;
  add_sheet(room, {-3, 0, -2}, 5.0F * x_axis, 4.0F * z_axis);
  add_sheet(room, vec3(-3, 0, -2) + up, 6.0F * x_axis, 4.0F * z_axis);
  add_sheet(room, {-3, 0, -2}, 6.0F * x_axis, up);
  add_sheet(room, {3, 0.9F, -2}, 4.0F * z_axis, 1.7F * y_axis);
  add_sheet(room, {2, 0, -2}, 4.0F * z_axis, 0.9F * y_axis);
  add_sheet(room, {2, 0.9F, -2}, x_axis, 4.0F * z_axis);
  add_sheet(room, {-3, 0, 2}, (faults ? 2.0F : 4.0F) * x_axis, up);
  add_sheet(room, {1, 0, 2}, 2.0F * x_axis, up);
  add_block(room, {-2.2F, 0.68F, -1.4F}, {-1, 0.75F, -0.6F});
  add_block(room, {-1.7F, 0, -1.1F}, {-1.5F, 0.68F, -0.9F});
  add_block(room, {0.6F, 0, -1.5F}, {1.2F, 0.5F, -0.9F});
  TriangleMesh wall;
  add_sheet(wall, {-3, 0, -2}, 4.0F * z_axis, up);
  std::vector<Splat> splats = scan_of(room, gap);
  splats.append_range(scan_of(wall, gap, faults ? 0.08F : 1));
  return splats;
}

void add_floaters(std::vector<Splat>& splats, size_t count) {
  Bounds box;
  for (const Splat& splat : splats) {
    box.add(splat.centre);
  }
  splats.append_range(random_splats(count / 2, box, 0.04F, 5));
  splats.append_range(
      random_splats(count / 2, {box.min - box.size(), box.max + box.size()}, 0.1F, 6));
}

std::vector<vec3> wander(World& world, int seconds, uint64_t seed) {
  Random random{seed};
  std::vector<vec3> reached;
  for (int tenth = 0; tenth < 10 * seconds; ++tenth) {
    if (tenth % 20 == 0) {
      must(world.walk(to_public(yaw_turn(360 * random.next()) * z_axis * random.between(1, 5))));
    }
    if (random.next() < 0.05F) {
      must(world.jump());
    }
    for (int step = 0; step < 6; ++step) {
      must(world.advance(Seconds(1.0 / 60)));
      reached.push_back(to_glm(world.player().position));
    }
  }
  return reached;
}

}  // namespace diorama::test
