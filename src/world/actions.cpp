#include "world/characters/characters.h"
#include "world/things/commands.h"
#include "world/world.h"

namespace diorama::world {
namespace {

/// The pieces of a thing that is broken by hand fly away from the character this fast, m/s.
constexpr float use_kick = 2;
constexpr float use_kick_up = 1.2F;

}  // namespace

Result<> World::use(Character& who, Index thing, bool whatever_it_is) {
  thing = things.owner(thing);
  const Thing& record = things.record(thing);
  if (who.state.riding == thing) {
    return who.get_off();
  }
  if (DIORAMA_TRY(behaviours.use(thing, {who.id(), who.state.inventory}))) {
    return {};
  }
  if (find_spot(record, "seat") != nullptr) {
    DIORAMA_TRY(get_on(*this, who, thing, ""));
  } else if (record.first_piece != no_index && things[thing].separate) {
    const vec3 away =
        unit_or((things[thing].pose.position - who.position()) * vec3(1, 0, 1), z_axis);
    DIORAMA_TRY(break_apart(bodies, thing, away * use_kick + y_axis * use_kick_up, {}));
  } else if ((!things.is_in(thing) || record.vehicle || !joints.toggle(thing)) &&
             !(whatever_it_is && things.is_shown(thing))) {
    return fail("\"{}\" has no seat, nothing that opens and nothing that comes off", record.id);
  }
  const std::optional<ThingId> other = who.id();
  events.push_back(other ? Event(event::CharacterUsed{*other, things.id(thing)})
                         : Event(event::Used{things.id(thing)}));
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
    const Index thing = found.body < things.size() ? static_cast<Index>(found.body)
                                                   : things.fixed_at(found.point, 0.02F);
    return RayHit{to_public(found.point), to_public(found.normal), found.distance,
                  thing != no_index ? std::optional(things.id(thing)) : std::nullopt};
  });
}

void World::reset(Index thing) {
  const auto reset_root = [&](Index root) {
    for (const Index member : reset_with(things, root)) {
      std::ignore = std::ranges::any_of(characters, [&](auto& entry) {
        return behaviours.give_back(member, entry.second.state.inventory);
      });
    }
    world::reset(bodies, root);
    if (Character* who = character_with(*this, root)) {
      drop(*this, *who);
      who->restart();
    }
  };
  if (thing != no_index) {
    reset_root(thing);
  }
  for (Index each = 0; thing == no_index && std::cmp_less(each, things.size()); ++each) {
    if (things.record(each).whole == no_index && things.record(each).parent == no_index) {
      reset_root(each);
    }
  }
  follow_things(*this);
}

Result<> World::set_flag(Index thing, bool ThingState::* flag, bool value) {
  DIORAMA_TRY(things.check_loose(thing));
  bodies.set_flag(thing, flag, value);
  follow_things(*this);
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
  // The ground may have risen round a character's feet.
  for (Character& who : std::views::values(characters)) {
    const std::optional<vec3> under = edited.ground_at(who.position());
    const bool stands_on_it =
        who.walker.on_ground() && std::cmp_equal(who.walker.ground(), edited.record().thing);
    DIORAMA_TRY(under && under->y > who.position().y && stands_on_it ? who.teleport(*under)
                                                                     : Result<>());
  }
  return {};
}

}  // namespace diorama::world
