#include "make/check/reach.h"

#include <algorithm>

#include "scene/rules.h"
#include "view/viewer.h"

namespace diorama::make {
namespace {

constexpr float radius = physics::Build().radius - 0.02F;
constexpr float skin = 0.02F;
constexpr float fine_within = 35;  // metres from the spawn
constexpr float cells_across = 350;

/// Spots of one column that are nearer than this are the same.
constexpr float storey = 0.45F;

}  // namespace

Reach::Reach(world::World& world)
    : world_(&world),
      blocks_([&world](physics::BodyId body) {
        if (body >= world.things.size()) {
          return true;
        }
        const Thing& own = world.things.record(body);
        return own.body.response && !world.scene.description.doors.contains(body) &&
               !world::is_light(own);
      }),
      spawn_(world.player.position()),
      height_(world.scene.description.eye_height + 0.1F),
      endless_floor_(world::endless_floor(world.scene)) {}

Result<Reach> Reach::of(world::World& world) {
  Reach reach(world);
  std::vector<world::Navigation::Obstacle> boxes(world.things.size());
  for (size_t thing = 0; thing < boxes.size(); ++thing) {
    boxes[thing].box = world.things.box(thing);
  }
  // On a floor with no end there is nothing to find beyond what is drawn.
  Bounds extent = reach.endless_floor_ ? view::Viewer(world).bounds()
                                       : world::walkable_extent(world.scene, boxes);
  extent.add(reach.spawn_);
  reach.extent = {glm::max(extent.min - 2.0F, reach.spawn_ - 1e4F),
                  glm::min(extent.max + 2.0F, reach.spawn_ + 1e4F)};
  const float side = std::sqrt(reach.extent.size().x * reach.extent.size().z);
  DIORAMA_TRY(world.ground.need(reach.spawn_, glm::length(scene::ground_of(reach.extent.size()))));
  if (const auto start = reach.landing(reach.spawn_ + y_axis * 0.2F)) {
    const float coarse = side / cells_across;
    reach.flood(reach.flood({*start}, std::clamp(coarse, 0.1F, 0.2F), fine_within),
                std::max(coarse, 0.3F), infinity);
  }
  return reach;
}

std::optional<physics::RayHit> Reach::sweep(vec3 feet, vec3 way) const {
  return world_->space.sweep(feet + y_axis * radius, radius, way, blocks_,
                             std::max(0.0F, height_ - 2 * radius - skin));
}

std::optional<Foothold> Reach::landing(vec3 feet) const {
  // Most landings are near, and a short sweep is far cheaper.
  auto hit = sweep(feet, -y_axis * 2.0F);
  hit = hit || endless_floor_ ? hit : sweep(feet, -y_axis * std::max(2.0F, feet.y - extent.min.y));
  if (!hit && !endless_floor_) {
    return std::nullopt;
  }
  feet.y = std::max(hit ? feet.y - hit->distance : -infinity, endless_floor_.value_or(-infinity));
  return Foothold{feet, 0, !hit || hit->body >= world_->things.size()};
}

bool Reach::is_cramped(vec3 feet) const {
  const physics::Shape body =
      physics::box_shape(Bounds::standing({radius, height_ - 0.55F, radius}));
  return !world_->space.overlaps(body, {feet + y_axis * 0.45F}, blocks_).empty();
}

/// A round foot on the edge of a stair leans, though the stair does not.
bool Reach::holds_feet(vec3 feet, vec3 way) const {
  const float least = std::cos(glm::radians(world_->scene.description.movement.steepest_slope + 1));
  const auto hit = sweep(feet + y_axis * skin, -y_axis * 0.1F);
  if (!hit || hit->normal.y >= least) {
    return true;
  }
  const auto top = world_->space.cast(hit->point + unit_or(way, x_axis) * 0.02F + y_axis * 0.05F,
                                      -y_axis, 0.1F, blocks_);
  return top && top->normal.y >= least;
}

std::optional<Foothold> Reach::step(vec3 from, vec3 way, std::span<const float> lifts,
                                    float headroom) {
  // The least lift first, since a lintel stops one who is lifted.
  for (const float lift : lifts) {
    if (const vec3 raised = from + y_axis * (skin + std::min(lift, headroom));
        !sweep(raised, way)) {
      const std::optional<Foothold> spot = landing(raised + way);
      if (!spot) {
        brinks.push_back({from, way});
        break;
      }
      if (spot->feet.y <= from.y + skin || holds_feet(spot->feet, way)) {
        return spot;
      }
    }
    if (lift >= headroom) {
      break;
    }
  }
  return std::nullopt;
}

bool Reach::allows(vec3 feet) const {
  const vec3 level(feet.x, extent.centre().y, feet.z);
  return (!endless_floor_ || extent.distance_to(level) == 0) &&
         scene::allows(world_->ground.footing.walk_limit, feet);
}

std::vector<Foothold> Reach::flood(std::vector<Foothold> open, float cell, float within) {
  const Movement& movement = world_->scene.description.movement;
  const float pull =
      std::max(movement.gravity.value_or(-world_->scene.description.gravity.y), 1.0F);
  const float jump = movement.jump_speed * movement.jump_speed / (2 * pull);
  const std::array lifts{0.1F, std::max(movement.step_height, cell), jump};
  std::unordered_multimap<uint64_t, float> heights;
  const auto key_of = [&](vec3 feet) {
    return std::bit_cast<uint64_t>(glm::ivec2(glm::round(scene::ground_of(feet - spawn_) / cell)));
  };
  const auto is_known = [&](vec3 feet) {
    const auto [first, end] = heights.equal_range(key_of(feet));
    return std::any_of(first, end, [&](const auto& each) {
      return std::abs(each.second - feet.y) < std::max(storey, cell);
    });
  };
  // A coarse search leaves what the fine one has seen.
  const auto is_done = [&](vec3 feet) {
    return within > fine_within &&
           glm::length(scene::ground_of(feet - spawn_)) < fine_within - cell;
  };
  std::vector<Foothold> rim;
  for (size_t next = 0; next < open.size() && spots.size() < most_spots; ++next) {
    const Foothold spot = open[next];
    if (is_known(spot.feet)) {
      continue;
    }
    heights.emplace(key_of(spot.feet), spot.feet.y);
    if (glm::length(scene::ground_of(spot.feet - spawn_)) > within) {
      rim.push_back(spot);
      continue;
    }
    spots.push_back({spot.feet, cell, spot.on_ground});
    const auto ceiling = sweep(spot.feet + y_axis * skin, y_axis * std::ranges::max(lifts));
    const float headroom = ceiling ? std::max(0.0F, ceiling->distance - skin) : infinity;
    for (const int side : {1, 3, 5, 7, 0, 2, 6, 8}) {
      const vec3 way = vec3(glm::ivec3(side % 3 - 1, 0, side / 3 - 1)) * cell;
      if (is_known(spot.feet + way) || is_done(spot.feet + way) || !allows(spot.feet + way)) {
        continue;
      }
      if (const std::optional<Foothold> to = step(spot.feet, way, lifts, headroom)) {
        open.push_back(*to);
      }
    }
  }
  return rim;
}

bool Reach::comes_to(vec3 point, float slack, float rise) const {
  return std::ranges::any_of(spots, [&](const Foothold& spot) {
    return glm::length(scene::ground_of(spot.feet - point)) <= slack + spot.cell &&
           std::abs(spot.feet.y - point.y) <= rise + spot.cell;
  });
}

float Reach::area() const {
  return std::ranges::fold_left(
      spots, 0.0, [](double sum, const Foothold& spot) { return sum + spot.cell * spot.cell; });
}

}  // namespace diorama::make
