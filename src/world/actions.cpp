#include "world/things/commands.h"
#include "world/world.h"

namespace diorama::world {
namespace {

/// The pieces of a thing that is broken by hand fly away from the player this fast, m/s.
constexpr float use_kick = 2;
constexpr float use_kick_up = 1.2F;

/// The smallest fixed thing whose box holds a point of the ground.
std::optional<ThingId> fixed_thing_at(Things& things, vec3 point) {
  constexpr float slack = 0.02F;
  std::vector<Index> found = things.near(point, slack);
  std::erase_if(found, [&](Index thing) { return things.record(thing).loose; });
  const auto smallest = std::ranges::min_element(
      found, {}, [&](Index thing) { return glm::length(things.box(thing).size()); });
  return smallest == found.end() ? std::nullopt : std::optional(things.id(*smallest));
}

}  // namespace

Result<> World::use(Index thing, const std::function<Result<Rider>()>& figure) {
  thing = things.owner(thing);
  const Thing& record = things.record(thing);
  if (player.state.riding == thing) {
    return player.get_off();
  }
  if (DIORAMA_TRY(behaviours.use(thing))) {
    return {};
  }
  if (find_spot(record, "seat") != nullptr) {
    return player.get_on(thing, DIORAMA_TRY(figure()), "");
  }
  if (record.first_piece != no_index && things[thing].separate) {
    const vec3 away =
        unit_or((things[thing].pose.position - player.position()) * vec3(1, 0, 1), z_axis);
    DIORAMA_TRY(break_apart(bodies, thing, away * use_kick + y_axis * use_kick_up, {}));
    return {};
  }
  if (!things.is_in(thing) || record.vehicle || !joints.toggle(thing)) {
    return fail("\"{}\" has no seat, nothing that opens and nothing that comes off", record.id);
  }
  return {};
}

Result<std::optional<RayHit>> World::pick(vec3 from, vec3 direction, float length, Index ignore) {
  const auto counts = [&](physics::BodyId id) {
    const Body* body = id < things.size() ? &things.record(static_cast<Index>(id)).body : nullptr;
    return body == nullptr ||
           (body->pickable && !body->pick_shape && std::cmp_not_equal(id, ignore));
  };
  std::optional<physics::RayHit> hit = DIORAMA_TRY(ground.cast(from, direction, length, counts));
  for (const Index thing : picked_otherwise) {
    const Pose& pose = things[thing].pose;
    const physics::Shape& shape = things.solid(thing).pick;
    const auto own =
        shape && things.is_active(thing)
            ? shape.cast(pose.inverse() * from, glm::conjugate(pose.rotation) * direction,
                         hit ? hit->distance : length)
            : std::nullopt;
    hit = own ? physics::RayHit{pose * own->point, pose.rotation * own->normal, own->distance,
                                static_cast<uint32_t>(thing)}
              : hit;
  }
  return hit.transform([&](const physics::RayHit& found) {
    return RayHit{to_public(found.point), to_public(found.normal), found.distance,
                  found.body < things.size() ? things.id(static_cast<Index>(found.body))
                                             : fixed_thing_at(things, found.point)};
  });
}

Result<nav::Way> World::go_to(Index thing) {
  DIORAMA_TRY(things.check_present(thing));
  const vec3 middle = things[thing].pose * things.extent(thing).base();
  const vec3 from = player.position();
  Stand stand = DIORAMA_TRY(stand_for(things, ground, thing, from));
  // The nearest side may be the one that cannot be reached.
  constexpr int sides = 4;
  for (int side = 1;
       side < sides && !DIORAMA_TRY(navigation.path(from, to_glm(stand.position))).complete;
       ++side) {
    const vec3 round = middle + yaw_turn(360.0F * side / sides) * (from - middle);
    const Stand other = DIORAMA_TRY(stand_for(things, ground, thing, round));
    stand = DIORAMA_TRY(navigation.path(from, to_glm(other.position))).complete ? other : stand;
  }
  return follower.start(to_glm(stand.position), stand.facing);
}

void World::reset(Index thing) {
  const auto reset_root = [&](Index root) {
    for (const Index member : reset_with(things, root)) {
      behaviours.give_back(member);
    }
    world::reset(bodies, root);
  };
  if (thing != no_index) {
    reset_root(thing);
  }
  for (Index each = 0; thing == no_index && std::cmp_less(each, things.size()); ++each) {
    if (things.record(each).whole == no_index && things.record(each).parent == no_index) {
      reset_root(each);
    }
  }
}

Result<> World::set_flag(Index thing, bool ThingState::* flag, bool value) {
  DIORAMA_TRY(things.check_loose(thing));
  bodies.set_flag(thing, flag, value);
  player.keep_seat();
  return {};
}

Result<LiveTerrain*> World::terrain(Index thing) {
  const Thing& record = things.record(thing);
  if (record.terrain == no_index || !things.is_in(thing)) {
    return fail("\"{}\" is no terrain, or is still loading", record.id);
  }
  return &terrains[record.terrain];
}

Result<> World::deform(LiveTerrain& edited, const std::map<size_t, float>& heights) {
  edited.set_heights(heights);
  // The ground may have risen round the player's feet.
  const vec3 feet = player.position();
  const std::optional<vec3> under = edited.ground_at(feet);
  const bool stands_on_it =
      player.walker.on_ground() && std::cmp_equal(player.walker.ground(), edited.record().thing);
  return under && under->y > feet.y && stands_on_it ? player.teleport(*under) : Result<>();
}

}  // namespace diorama::world
