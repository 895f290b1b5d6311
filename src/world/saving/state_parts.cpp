#include "world/saving/state_parts.h"

#include "scene/rules.h"
#include "world/characters/characters.h"
#include "world/saving/state_extras.h"

namespace diorama::world {
namespace {

using io::Json;
using io::JsonText;

constexpr std::string_view format_name = "diorama.state";

/// False if Jolt has refused the blocks half way through.
bool restore_exact(World& world, const StateParts& parts) {
  const std::vector<Bytes>& blocks = parts.blocks;
  size_t expected = 1 + world.characters.size();
  for (Index thing = 0; std::cmp_less(thing, world.things.size()); ++thing) {
    expected +=
        size_t{world.bodies.ride(thing) != nullptr || world.bodies.ragdoll(thing) != nullptr};
  }
  if (blocks.size() != expected || !parts.are_sealed(blocks)) {
    return true;
  }
  if (!world.space.restore(blocks[0])) {
    return false;
  }
  size_t next = 1;
  for (Character& who : std::views::values(world.characters)) {
    who.walker.restore(blocks[next++]);
  }
  for (Index thing = 0; std::cmp_less(thing, world.things.size()); ++thing) {
    if (physics::Ride* ride = world.bodies.ride(thing)) {
      ride->restore(blocks[next++]);
    } else if (physics::Ragdoll* ragdoll = world.bodies.ragdoll(thing)) {
      ragdoll->restore(blocks[next++]);
    }
  }
  return true;
}

bool is_of_world(const Json& root, const Description& description) {
  // The first release wrote no name, and made a level's id of the ASCII in its name.
  const std::string_view id = root.required("world").view();
  return id == description.id || (!root["name"] && description.id == slug_of(description.name) &&
                                  id == ascii_slug_of(description.name));
}

void check_header(const Json& root, const Description& description) {
  if (root["format"].view() != format_name) {
    root.fail("is not a saved state of Diorama's");
  } else if (const size_t version = root.required("version").whole(); version > state_version) {
    root["version"].fail(text("is {}: it was saved by a newer Diorama, and this one reads up to {}",
                              version, state_version));
  } else if (!is_of_world(root, description)) {
    root["world"].fail(
        text(R"(is "{}", and this world is "{}")", root["world"].view(), description.id));
  }
}

void put_things(World& world, std::span<const SavedThing> things) {
  // All the states first: what a thing's body is made of depends on those of its pieces.
  for (Index thing = 0; std::cmp_less(thing, things.size()); ++thing) {
    ThingState& state = world.things[thing] = things[thing].state;
    state.drive = scene::within_range(state.drive);
    state.held = things[thing].held ? std::optional(things[thing].motion) : std::nullopt;
  }
  world.things.inherit_all();
  for (Index thing = 0; std::cmp_less(thing, things.size()); ++thing) {
    world.things.has_jumped(thing);
    world.bodies.make(thing, things[thing].motion, things[thing].awake);
  }
  world.bodies.link_ragdolls();
  world.joints.resume();
  world.ground.find_held();
  world.space.optimise();
}

void put_characters(World& world, std::span<const SavedCharacter> characters) {
  // All the bodies first, since a walker looks at what is round it as it is put down.
  for (const bool bodies_are_in : {false, true}) {
    for (const auto& [who, saved] :
         std::views::zip(std::views::values(world.characters), characters)) {
      who.state = saved.state;
      who.glide = {};
      who.model = saved.model;
      who.rider_model = saved.rider_model;
      let_through(world, who);
      who.put(saved.feet, saved.velocity);
      if (!bodies_are_in) {
        who.refit();
      }
    }
  }
}

/// After an error, nothing has changed but what was spawned.
Result<> restore(World& world, const Json& root, const Problems& problems, StateParts parts) {
  Extras extras = read_extras(world, root);
  Saved& state = parts.saved;
  DIORAMA_TRY(problems.status());
  take_stock(world);
  const std::vector<SavedCharacter> characters =
      DIORAMA_TRY(read_characters(world, root, state.player));
  DIORAMA_TRY(problems.status());
  make_all_solid(world);

  world.things.steps = state.steps;
  world.spare_steps = std::clamp(state.spare_steps, 0.0F, 1.0F);
  world.vehicles.ride_speed = std::clamp(state.ride_speed, 0.0F, fastest_ride);
  world.sounds.random.state = state.random;
  restore_extras(world, std::move(extras));

  for (SavedThing& thing : parts.things) {
    thing.motion.pose = thing.state.pose;
  }
  const auto make_bodies = [&] {
    put_things(world, parts.things);
    put_characters(world, characters);
  };
  make_bodies();
  if (!restore_exact(world, parts)) {
    make_bodies();
  }
  return {};
}

}  // namespace

Saved saved_of(const World& world) {
  return {world.things.steps, world.vehicles.ride_speed, world.sounds.random.state,
          saved_of(world.player), world.spare_steps};
}

SavedThing saved_of(const World& world, Index thing) {
  const ThingState& state = world.things[thing];
  return {state, world.bodies.motion(thing), world.space.is_awake(thing), state.held.has_value()};
}

JsonText head_of(std::string_view id) {
  return JsonText::object({{"format", format_name}, {"version", state_version}, {"world", id}});
}

void make_all_solid(World& world) {
  world.bodies.late.make_solid_near(vec3(0), 4 * world_reach);
  world.bodies.link_ragdolls();
}

std::vector<Bytes> exact_blocks(const World& world) {
  std::vector<Bytes> blocks{world.space.save()};
  for (const Character& who : std::views::values(world.characters)) {
    blocks.push_back(who.walker.save());
  }
  for (Index thing = 0; std::cmp_less(thing, world.things.size()); ++thing) {
    if (const physics::Ride* ride = world.bodies.ride(thing)) {
      blocks.push_back(ride->save());
    } else if (const physics::Ragdoll* ragdoll = world.bodies.ragdoll(thing)) {
      blocks.push_back(ragdoll->save());
    }
  }
  return blocks;
}

uint64_t hash_bodies(const World& world, uint64_t hash) {
  hash = hash_bytes(bytes_of(physics::Space::save_layout()), hash);
  // The ids of the ground's bodies follow from these.
  const std::array counts{world.scene.most_things(), world.scene.ground.size()};
  hash = hash_bytes(bytes_of(counts), hash);
  for (const Thing& thing : (*world.records)->things) {
    const int vehicle = thing.vehicle ? 1 + std::to_underlying(thing.vehicle->kind) : 0;
    hash = hash_bytes(bytes_of(std::array<int, 2>{std::to_underlying(thing.body.kind), vehicle}),
                      hash);
  }
  return hash;
}

Result<> check_thing(const Things& things, Index thing, std::string_view id,
                     const ThingState& state) {
  const Thing& record = things.record(thing);
  const size_t joints = record.joints.size();
  const bool suits = id == record.id && state.joints.size() == joints &&
                     state.told.size() == joints &&
                     (state.targets.empty() || state.targets.size() == joints);
  return suits ? Result<>() : fail("does not match this world's thing \"{}\"", record.id);
}

// NOLINTNEXTLINE(misc-no-recursion): it calls itself once, to go back to a state that was good.
Result<> restore_parts(World& world, ByteView json, const std::string& file,
                       const std::function<Result<StateParts>(const Json& root)>& read_parts) {
  for (Index thing = 0; std::cmp_less(thing, world.things.size()); ++thing) {
    if (!world.things.is_in(thing)) {
      return fail("a state cannot be restored while \"{}\" is still loading",
                  world.things.record(thing).id);
    }
  }
  Problems problems;
  const auto document = DIORAMA_TRY(io::JsonDocument::parse(json, file, problems));
  const Json root = document.root();
  check_header(root, world.scene.description);
  DIORAMA_TRY(problems.status());

  const Bytes before = world.spawner.spawned().empty() ? Bytes() : snapshot(world);
  const std::vector<Event> events = world.events;
  Result<> outcome = respawn(world, root, problems)
                         .and_then([&] { return read_parts(root); })
                         .and_then([&](StateParts parts) {
                           return restore(world, root, problems, std::move(parts));
                         });
  if (!outcome) {
    world.spawner.clear();
    take_stock(world);
    DIORAMA_TRY(before.empty() ? Result<>() : restore_snapshot(world, before));
    world.events = events;
  }
  return outcome;
}

}  // namespace diorama::world
