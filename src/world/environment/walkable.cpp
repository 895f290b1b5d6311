#include <algorithm>

#include "scene/rules.h"
#include "world/environment/navigation.h"

namespace diorama::world {

// What a world's navmesh is built from.

namespace {

bool meet(const Bounds& one, const Bounds& other) {
  return glm::all(glm::lessThanEqual(glm::max(one.min, other.min), glm::min(one.max, other.max)));
}

Bounds box_of(const load::GroundPiece& piece) {
  return {{piece.min.x, -world_reach, piece.min.y}, {piece.max.x, world_reach, piece.max.y}};
}

void add_triangles(const TriangleMesh& mesh, const Bounds& region, std::vector<vec3>& corners) {
  for (size_t at = 0; at + 2 < mesh.indices.size(); at += 3) {
    const std::array triangle{mesh.positions[mesh.indices[at]],
                              mesh.positions[mesh.indices[at + 1]],
                              mesh.positions[mesh.indices[at + 2]]};
    if (meet({glm::min(triangle[0], glm::min(triangle[1], triangle[2])),
              glm::max(triangle[0], glm::max(triangle[1], triangle[2]))},
             region)) {
      corners.append_range(triangle);
    }
  }
}

struct Solids {
  Result<std::vector<vec3>> operator()(const Bounds& region) const {
    std::vector<vec3> corners;
    for (const int corner : floor ? std::vector{0, 1, 5, 0, 5, 4} : std::vector<int>()) {
      corners.emplace_back(region.corner(corner).x, floor.value_or(0), region.corner(corner).z);
    }
    for (const load::GroundPiece& piece : ground) {
      if (floor || !meet(box_of(piece), region)) {
        continue;
      }
      if (piece.cut) {
        add_triangles(*piece.cut, region, corners);
      } else if (piece.asset != no_index) {
        add_triangles(DIORAMA_TRY(cache->fetcher->fetch_shape(piece.asset))->surface(), region,
                      corners);
      } else {
        corners.append_range(piece.shape.triangles(region));
      }
    }
    for (const Navigation::Obstacle& obstacle : obstacles) {
      if (!meet(obstacle.box, region)) {
        continue;
      }
      const physics::Shape shape =
          obstacle.shape ? obstacle.shape : cache->solid(obstacle.thing)->shape;
      const Bounds part{glm::max(region.min, obstacle.box.min - 1.0F),
                        glm::min(region.max, obstacle.box.max + 1.0F)};
      for (const vec3 corner :
           shape ? shape.triangles(part.transformed(obstacle.pose.inverse().matrix()))
                 : std::vector<vec3>()) {
        corners.push_back(obstacle.pose * corner);
      }
    }
    return corners;
  }

  nav::Fingerprint fingerprint(const Bounds& region) const {
    const auto shapes = std::make_shared<std::vector<physics::Shape>>();
    uint64_t hash = 0;
    for (const Navigation::Obstacle& obstacle : obstacles) {
      if (meet(obstacle.box, region)) {
        const physics::Shape& shape = shapes->emplace_back(obstacle.shape);
        const std::array<uintptr_t, 2> which{static_cast<uintptr_t>(obstacle.thing),
                                             shape ? std::bit_cast<uintptr_t>(&shape.data()) : 0};
        hash = hash_bytes(bytes_of_value(obstacle.pose), hash_bytes(bytes_of(which), hash + 1));
      }
    }
    return {hash, shapes};
  }

  std::shared_ptr<load::SceneCache> cache;
  std::optional<float> floor;
  std::vector<load::GroundPiece> ground;
  std::vector<Navigation::Obstacle> obstacles;
};

}  // namespace

std::optional<float> endless_floor(const load::Scene& scene) {
  const Collision& collision = scene.description.collision;
  if (collision.kind == Collision::Kind::none) {
    return scene.footing.feet().y;
  }
  return collision.kind == Collision::Kind::plane ? std::optional(collision.height) : std::nullopt;
}

nav::Geometry geometry_of(const load::Scene& scene, const load::Footing& footing,
                          std::vector<Navigation::Obstacle> obstacles) {
  std::vector starts{footing.feet()};
  for (const NamedSpawn& spawn : scene.description.spawns) {
    starts.push_back(to_glm(spawn.stand.position));
  }
  const auto solids = std::make_shared<const Solids>(scene.cache, endless_floor(scene),
                                                     scene.ground, std::move(obstacles));
  return {[solids](const Bounds& region) { return (*solids)(region); },
          [limit = scene.footing.walk_limit](vec3 point) { return scene::allows(limit, point); },
          std::move(starts),
          [solids](const Bounds& region) { return solids->fingerprint(region); }};
}

Bounds walkable_extent(const load::Scene& scene, std::span<const Navigation::Obstacle> obstacles) {
  Bounds all;
  for (const load::GroundPiece& piece : scene.ground) {
    all.add(piece.cut || piece.asset != no_index ? box_of(piece) : piece.shape.bounds());
  }
  for (const Navigation::Obstacle& obstacle : obstacles) {
    all.add(obstacle.box);
  }
  all = endless_floor(scene) ? Bounds{vec3(-world_reach), vec3(world_reach)} : all;
  const auto cut_to = [&](const Bounds& box) {
    all = {glm::max(all.min, box.min), glm::min(all.max, box.max)};
  };
  Bounds allowed;
  for (const Box& box : scene.description.navigation.bounds) {
    allowed.add(to_glm(box));
  }
  if (!allowed.empty()) {
    cut_to(allowed);
  }
  if (const std::optional<WalkLimit>& limit = scene.footing.walk_limit) {
    cut_to({to_glm(limit->centre) - limit->radius, to_glm(limit->centre) + limit->radius});
  }
  return all.min.z <= all.max.z ? all : Bounds();
}

}  // namespace diorama::world
