#pragma once

#include "io/json/json.h"
#include "io/json/json_text.h"
#include "world/saving/saved_state.h"
#include "world/saving/state_characters.h"

namespace diorama::world {

// What a state file and a snapshot share.

struct SavedThing {
  ThingState state;
  physics::Motion motion;
  bool awake = false;
  bool held = false;
};

struct Saved {
  uint64_t steps = 0;
  float ride_speed = 0;
  uint64_t random = 0;
  SavedCharacter player;
  float spare_steps = 0;
};

// A snapshot holds the members in this order, so a new one needs a new `snapshot_version`.
// Each member is listed once, here, for writing and for reading.

void members(Saved& saved, auto& field) {
  field("steps", saved.steps);
  field("spareSteps", saved.spare_steps);
  field("rideSpeed", saved.ride_speed);
  field("random", saved.random);
  first_members(saved.player, field);
}

void members(SavedThing& saved, auto& field) {
  ThingState& state = saved.state;
  field("position", state.pose.position);
  field("rotation", state.pose.rotation);
  field("velocity", saved.motion.velocity);
  field("spin", saved.motion.spin);
  field("awake", saved.awake);
  field("held", saved.held);
  field("separate", state.separate);
  field("generation", state.generation);
  field("joints", state.joints);
  field("jointsTold", state.told);
  field("jointTargets", state.targets);
  field("throttle", state.drive.throttle);
  field("right", state.drive.right);
  field("brake", state.drive.brake);
  field("balanced", state.balanced);
  field("opening", state.opening);
  field("opened", state.opened);
  field("lastSound", state.last_sound);
  field("present", state.present);
  field("visible", state.visible);
  field("enabled", state.enabled);
  field("clip", state.playing.clip);
  field("state", state.playing.state);
  field("playedFrom", state.playing.start);
  field("lastState", state.playing.last_state);
  field("lastPlayedFrom", state.playing.last_start);
  field("blend", state.playing.blend);
  field("trackedAt", state.tracked_at);
  field("trackedPosition", state.tracker.position);
  field("trackedVelocity", state.tracker.velocity);
  field("reportedPosition", state.tracker.reported.position);
  field("reportedRotation", state.tracker.reported.rotation);
  field("settling", state.tracker.settling);
  field("lastKnock", state.tracker.last_knock);
  field("sinceKnock", state.tracker.since_knock);
  field("sinceReport", state.tracker.since_report);
  field.later("scale", state.scale, vec3(1));
}

Saved saved_of(const World& world);
SavedThing saved_of(const World& world, Index thing);
/// The JSON that both forms start with. `id` is what the state calls the world.
io::JsonText head_of(std::string_view id);

/// The exact blocks are of a space that has every thing's body.
void make_all_solid(World& world);
/// The space's, each walker's, and then each ride's and ragdoll's.
std::vector<Bytes> exact_blocks(const World& world);
/// Adds what the blocks depend on to a hash: this build, and the kinds of the world's bodies.
uint64_t hash_bodies(const World& world, uint64_t hash);

/// What the two forms hold in different ways.
struct StateParts {
  Saved saved;
  std::vector<SavedThing> things;
  std::vector<Bytes> blocks;
  std::function<bool(std::span<const Bytes>)>
      are_sealed;  ///< Asked once the bodies have been made.
};

/// An error unless a saved thing suits the world's thing at that index.
Result<> check_thing(const Things& things, Index thing, std::string_view id,
                     const ThingState& state);

/// Changes nothing if it fails. `read_parts` is called once what was spawned is back.
Result<> restore_parts(World& world, ByteView json, const std::string& file,
                       const std::function<Result<StateParts>(const io::Json& root)>& read_parts);

}  // namespace diorama::world
