#include "make/resting.h"

#include <algorithm>

#include "make/check/reach.h"
#include "scene/rules.h"

namespace diorama::make {
namespace {

constexpr float arms_length = 0.6F;

struct Landing {
  float height = -infinity;
  std::string on = "floor";
};

/// Lowers a hull from `pose` until it touches something.
Result<Landing> rest_under(const physics::Shape& hull, const Pose& pose, float lift,
                           world::World& world) {
  constexpr int across = 9;
  const Bounds box = hull.bounds();
  const Description& description = world.scene.description;
  Landing rest;
  std::vector<vec3> bases;
  for (int next = 0; next < across * across; ++next) {
    const vec3 cell = vec3(glm::ivec3(next % across, 0, next / across)) + vec3(0.5F, 0, 0.5F);
    bases.push_back(box.min + box.size() * cell / float{across});
  }
  // A thin leg may lie between those.
  const std::vector<vec3> lowest =
      hull.triangles({box.min - 1.0F, {box.max.x + 1, box.min.y + 0.005F, box.max.z + 1}}, 600);
  for (size_t first = 0; first + 2 < lowest.size(); first += 3) {
    const vec3 middle = (lowest[first] + lowest[first + 1] + lowest[first + 2]) / 3.0F;
    bases.emplace_back(middle.x, box.min.y, middle.z);
  }
  for (const vec3 base : bases) {
    const auto underside = hull.cast(base - y_axis, y_axis, 2 + box.size().y);
    const auto hit =
        DIORAMA_TRY(world.ground.cast_solid(pose * base + y_axis * lift, -y_axis, world_reach));
    if (!underside || !hit || hit->point.y - underside->point.y <= rest.height) {
      continue;
    }
    const auto fixed = std::ranges::find_if(description.things, [&](const Thing& thing) {
      return !thing.loose && std::abs(thing.box.max.y - hit->point.y) < 0.1F &&
             to_glm(thing.box).distance_to(hit->point) < 0.1F;
    });
    rest = {hit->point.y - underside->point.y};
    if (hit->body < world.things.size() || fixed != description.things.end()) {
      rest.on =
          "on:" + (hit->body < world.things.size() ? world.things.record(hit->body) : *fixed).id;
    }
  }
  return rest;
}

Result<Landing> landing_of(const physics::Shape& hull, const Pose& pose, world::World& world) {
  if (world.scene.description.collision.kind == Collision::Kind::none) {
    return Landing{pose.position.y};
  }
  // A point that was typed is often a little under the surface that was meant.
  for (const float lift : {0.15F, 2.0F}) {
    if (Landing rest = DIORAMA_TRY(rest_under(hull, pose, lift, world)); rest.height > -infinity) {
      return rest;
    }
  }
  return fail("there is nothing solid under {},{},{} for it to rest on", pose.position.x,
              pose.position.y, pose.position.z);
}

Result<> check_room(const physics::Shape& hull, const Pose& pose, const world::World& world) {
  const vec3 size = hull.bounds().size();
  // What `check` allows between things. A scan's walls are rougher.
  constexpr float deepest_in_thing = 0.05F;
  constexpr float deepest = 0.25F;
  const auto solid = [&](physics::BodyId body) { return world.bodies.stops_player(body); };
  for (const auto& [body, depth] : world.space.overlaps(hull, pose, solid)) {
    const bool is_thing = body < world.things.size();
    if (depth >
        (is_thing ? std::min(deepest_in_thing, 0.2F * std::min({size.x, size.y, size.z}) + 0.005F)
                  : deepest)) {
      return fail(
          "is {:.2f} x {:.2f} x {:.2f} m in all, and would lie {:.2f} m deep in {}: give another "
          "place or height",
          size.x, size.y, size.z, depth,
          is_thing ? text("\"{}\"", world.things.record(body).id) : "what is there");
    }
  }
  return {};
}

/// The player starts as a column on the spawn.
Result<> check_spawn_is_free(const physics::Shape& hull, const Pose& pose,
                             const world::World& world) {
  const vec3 feet = world.player.position();
  const float height = world.scene.description.eye_height + 0.1F;
  const Bounds box = hull.bounds();
  const vec3 local = pose.inverse() * feet;
  const vec3 nearest = glm::clamp(local, box.min, box.max);
  if (glm::length(scene::ground_of(nearest - local)) < world.player.walker.build().radius &&
      box.max.y > local.y + 0.05F && box.min.y < local.y + height) {
    return fail("would bury the spawn at {:.2f},{:.2f},{:.2f}: give another place", feet.x, feet.y,
                feet.z);
  }
  return {};
}

}  // namespace

Result<float> density_of(const std::string& material) {
  static constexpr auto known =
      std::to_array<std::pair<std::string_view, float>>({{"wood", 600},
                                                         {"metal", 7800},
                                                         {"stone", 2500},
                                                         {"glass", 2500},
                                                         {"ceramic", 2300},
                                                         {"plastic", 950},
                                                         {"rubber", 1100},
                                                         {"fabric", 150},
                                                         {"cloth", 150},
                                                         {"leather", 860},
                                                         {"paper", 800},
                                                         {"cardboard", 120},
                                                         {"ice", 920}});
  std::string names;
  for (const auto& [name, density] : known) {
    if (name == lower_case(material)) {
      return density;
    }
    names += text("{}{}", names.empty() ? "" : ", ", name);
  }
  return fail("the density of \"{}\" is not known: give a mass, or one of {}", material, names);
}

Result<Rest> rest_of(const physics::Shape& hull, Pose pose, world::World& world) {
  const Landing landing = DIORAMA_TRY(landing_of(hull, pose, world));
  pose.position.y = std::ceil(landing.height * 1000 - 0.05F) / 1000 + 0.0F;
  DIORAMA_TRY(check_room(hull, pose, world));
  DIORAMA_TRY(check_spawn_is_free(hull, pose, world));
  return Rest{pose, landing.on};
}

Result<Stand> stand_at(const Bounds& box, vec3 front, world::World& world) {
  const Reach reach = DIORAMA_TRY(Reach::of(world));
  const auto cost = [&](const Foothold& spot) {
    const float away = box.distance_to({spot.feet.x, box.centre().y, spot.feet.z});
    const float below = box.min.y - spot.feet.y;
    return std::abs(away - arms_length) + (away < 0.35F ? 100 : 0) - std::min(below, 1.0F) +
           3 * std::max(below - 2, 0.0F) -
           0.2F * glm::dot(unit_or(spot.feet - box.base(), front), front);
  };
  const vec3 feet = !reach.comes_to(box.base(), glm::length(box.size()) / 2 + 1.5F, 3)
                        ? box.base() + front * (glm::length(box.size()) / 2 + arms_length)
                        : std::ranges::min(reach.spots, {}, cost).feet;
  return Stand{to_public(glm::round(feet * 100.0F) / 100.0F + 0.0F),
               std::round(heading_of(box.centre() - feet))};
}

}  // namespace diorama::make
