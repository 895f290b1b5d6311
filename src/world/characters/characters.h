#pragma once

#include "world/world.h"

namespace diorama::world {

// What the characters of a world do, and the commands about them that concern its other parts too.
// Callers have checked that numbers are finite, and in range.

// characters.cpp

/// The character whose thing or body this is, or null.
Character* character_with(World& world, physics::BodyId body);
/// Makes the characters of things that have been spawned, and forgets those whose things have gone.
void take_stock(World& world);
/// After a command has moved, hidden or removed things.
void follow_things(World& world);
/// Before the things' step.
void step_characters(World& world, bool player_has_ground);
Result<Index> add_character(World& world, const std::string& id, const Stand& stand,
                            const CharacterBody& body);
/// What `CharacterBody::model` names. Null for one that is empty or `none`.
Result<std::shared_ptr<const assets::Model>> model_named(World& world, const std::string& name);
/// Changes the members that are set.
Result<> set_body(World& world, Character& who, const CharacterBody& changes);
/// Goes to the nearest free spot if the body does not fit there.
Result<> teleport(World& world, Character& who, vec3 feet);
/// `file` is the model to draw, or empty for the character's own.
Result<> get_on(World& world, Character& who, Index thing, const std::string& file);

// floor.cpp

Result<nav::Way> shortest_walk(World& world, const Character& who, vec3 from, vec3 to);
/// Nothing unless both ends are on floors that are joined. It is the same both ways.
Result<std::optional<float>> distance(World& world, const Character& who, vec3 from, vec3 to);
/// The nearest floor that the character can reach, if any is within 3 m.
Result<std::optional<vec3>> snap(World& world, const Character& who, vec3 point);
Result<std::optional<vec3>> random_point(World& world, const Character& who, uint64_t seed);
Result<FloorMap> floor_map(World& world, const Character& who, float cell);

// path_follower.cpp

Result<nav::Way> go_to(World& world, Character& who, vec3 goal, std::optional<float> facing);
/// Walks to where one stands to use a thing.
Result<nav::Way> go_to(World& world, Character& who, Index thing);
/// Starts a walk that ends with no event. False if there is no way.
bool walk_towards(World& world, Character& who, vec3 goal);
/// Sets the character's velocity for this step, and finds another way when something is in it.
void follow_path(World& world, Character& who);
/// Has a character step out of another's way, wait there, and then carry on.
void give_way(World& world, Character& who, const Character& other);

// avoidance.cpp

/// The loose things and standing characters within `reach` that the navmesh does not know of.
nav::Hindrances hindrances_round(World& world, const Character& who, float reach);
/// Whether one of those loose things stands where the character would at a point.
bool is_taken(World& world, const Character& who, vec3 point);
/// The velocity to add to `wanted`, so as to miss the moving characters in the next `seconds`.
vec3 dodge_for(World& world, const Character& who, vec3 wanted, float seconds);
/// The way to a spot that is clear of where another is going. Empty if there is none.
nav::Way way_aside(World& world, const Character& who, const Character& other);

// activities.cpp

/// `target` is `no_index` for the player.
Result<> follow(World& world, Character& who, Index target, float distance);
Result<> wander(World& world, Character& who, float radius);
/// Starts and ends the walks of a character that follows or wanders.
void carry_on(World& world, Character& who);

// carrying.cpp

Result<> pick_up(World& world, Character& who, Index thing);
Result<> put_down(World& world, Character& who, std::optional<vec3> point,
                  std::optional<float> yaw);
Result<> throw_thing(World& world, Character& who, vec3 velocity);
/// Lets go of what the character holds, if anything, and tells of it.
void drop(World& world, Character& who);
/// Drops a thing that a command has taken out of the character's hands.
void check_grip(World& world, Character& who);
/// After the character's step: sets what it holds going towards its hands.
void carry(World& world, Character& who);
/// After a teleport.
void bring_along(World& world, Character& who);
/// Tells the space what passes through the character.
void let_through(World& world, const Character& who);

}  // namespace diorama::world
