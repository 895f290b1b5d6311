#include "world/saving/saved_state.h"

#include <algorithm>
#include <charconv>
#include <glm/gtc/type_ptr.hpp>

#include "io/base64.h"
#include "io/json/json.h"
#include "io/json/json_text.h"
#include "scene/rules.h"
#include "world/saving/state_extras.h"

namespace diorama::world {
namespace {

using io::Json;
using io::JsonText;

constexpr std::string_view format_name = "diorama.state";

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
  PlayerState player;
  vec3 feet{0};
  vec3 velocity{0};
  float spare_steps = 0;
};

// Each member is listed once, here, for writing and for reading. Those of the first release are
// required. One that came `later` is written only when it is not at its default, and may be absent.

void members(Saved& saved, auto& field) {
  field("steps", saved.steps);
  field("spareSteps", saved.spare_steps);
  field("rideSpeed", saved.ride_speed);
  field("random", saved.random);
  field("position", saved.feet);
  field("velocity", saved.velocity);
  field("facing", saved.player.facing);
  field("pitch", saved.player.pitch);
  field("walk", saved.player.wish);
  field("jump", saved.player.jump);
  field("character", saved.player.character);
  field.later("carried", saved.player.carried, vec3(0));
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

struct Writer {
  void operator()(std::string_view key, const auto& value) { object.add(key, value); }
  void operator()(std::string_view key, const std::vector<float>& values) {
    object.add(key, JsonText::list_of(values));
  }
  /// As text, since JSON's numbers hold only 53 bits.
  void operator()(std::string_view key, uint64_t value) { object.add(key, std::to_string(value)); }
  void later(std::string_view key, const auto& value, const auto& usual) {
    if (value != usual) {
      (*this)(key, value);
    }
  }

  JsonText object = JsonText::object();
};

struct Reader {
  void operator()(std::string_view key, bool& value) const {
    value = object.required(key).boolean();
  }
  void operator()(std::string_view key, float& value) const {
    value = object.required(key).number(0, -1e9F, 1e9F);
  }
  void operator()(std::string_view key, uint8_t& value) const {
    value = object.required(key).whole(0, 255);
  }
  void operator()(std::string_view key, Index& value) const {
    value = static_cast<Index>(object.required(key).number(no_index, no_index, 1e6F));
  }
  void operator()(std::string_view key, std::string& value) const {
    value = object.required(key).string();
  }
  void operator()(std::string_view key, vec3& value) const {
    // What has fallen off the world may be far past its reach.
    if (object.required(key).numbers({glm::value_ptr(value), 3}) && !within_reach(value / 1e3F)) {
      object[key].fail("is impossibly large");
    }
  }
  void operator()(std::string_view key, quat& value) const {
    // Not normalised, which would change its last bits.
    std::array<float, 4> parts{0, 0, 0, 1};
    object.required(key).numbers(parts);
    value = {parts[3], parts[0], parts[1], parts[2]};
    if (!(std::abs(glm::length(value) - 1) < 1e-3F)) {
      object[key].fail("needs a quaternion of length 1");
    }
  }
  void operator()(std::string_view key, uint64_t& value) const {
    const std::string_view digits = object.required(key).view();
    if (std::from_chars(digits.begin(), digits.end(), value).ec != std::errc()) {
      object[key].fail("needs a whole number, in quotes");
    }
  }
  void operator()(std::string_view key, std::vector<float>& values) const {
    for (const Json& item : object.required(key).items()) {
      values.push_back(item.number(0, -world_reach, world_reach));
    }
  }
  void later(std::string_view key, auto& value, const auto& usual) const {
    value = usual;
    if (object[key]) {
      (*this)(key, value);
    }
  }

  Json object;
};

/// `id` is what the state calls the world.
JsonText plain_state(const World& world, std::string_view id) {
  const Things& things = world.things;
  const Player& player = world.player;
  Saved saved{things.steps,     things.ride_speed,    world.hearing.random.state,
              player.state,     player.walker.feet(), player.walker.velocity(),
              world.spare_steps};
  Writer writer{
      JsonText::object({{"format", format_name}, {"version", state_version}, {"world", id}})};
  members(saved, writer);
  const Index ridden = player.state.riding;
  writer.object.add("riding", ridden == no_index ? JsonText() : things.record(ridden).id);
  JsonText list = JsonText::list();
  for (Index thing = 0; std::cmp_less(thing, things.size()); ++thing) {
    SavedThing one{things[thing], things.motion(thing), world.space.is_awake(thing),
                   things[thing].held.has_value()};
    Writer entry{JsonText::object({{"id", things.record(thing).id}})};
    members(one, entry);
    list.add(entry.object);
  }
  write_extras(world, writer.object);
  return writer.object.add("things", list);
}

/// The exact blocks are of a space that has every thing's body.
void make_all_solid(World& world) {
  world.things.make_solid_near(vec3(0), 4 * world_reach);
  world.things.link_ragdolls();
}

/// The space's, the walker's, and then each ride's and ragdoll's.
std::vector<Bytes> exact_blocks(const World& world) {
  std::vector blocks{world.space.save(), world.player.walker.save()};
  for (Index thing = 0; std::cmp_less(thing, world.things.size()); ++thing) {
    if (const physics::Ride* ride = world.things.ride(thing)) {
      blocks.push_back(ride->save());
    } else if (const physics::Ragdoll* ragdoll = world.things.ragdoll(thing)) {
      blocks.push_back(ragdoll->save());
    }
  }
  return blocks;
}

/// Ties the blocks to the plain state, the world's bodies and the build that they came from.
std::string seal_of(const World& world, std::string_view id, std::span<const Bytes> blocks) {
  uint64_t hash = hash_bytes(bytes_of(physics::Space::save_layout()),
                             hash_bytes(bytes_of(plain_state(world, id).text())));
  // The ids of the ground's bodies follow from these.
  const std::array counts{world.content->most_things, world.content->ground.pieces().size()};
  hash = hash_bytes(bytes_of(counts), hash);
  for (const Thing& thing : world.content->description.things) {
    const int vehicle = thing.vehicle ? 1 + std::to_underlying(thing.vehicle->kind) : 0;
    hash = hash_bytes(bytes_of(std::array<int, 2>{std::to_underlying(thing.body.kind), vehicle}),
                      hash);
  }
  for (const Bytes& block : blocks) {
    hash = hash_bytes(block, hash);
  }
  return text("{:016x}", hash);
}

/// False if Jolt has refused the blocks half way through.
bool restore_exact(World& world, const Json& root) {
  const Json exact = root["exact"];
  std::vector<Bytes> blocks;
  for (const Json& block : exact["blocks"].items()) {
    blocks.push_back(io::from_base64(block.view()).value_or(Bytes()));
  }
  if (blocks.size() != exact_blocks(world).size() ||
      exact["seal"].view() != seal_of(world, root["world"].view(), blocks)) {
    return true;
  }
  if (!world.space.restore(blocks[0])) {
    return false;
  }
  world.player.walker.restore(blocks[1]);
  size_t next = 2;
  for (Index thing = 0; std::cmp_less(thing, world.things.size()); ++thing) {
    if (physics::Ride* ride = world.things.ride(thing)) {
      ride->restore(blocks[next++]);
    } else if (physics::Ragdoll* ragdoll = world.things.ragdoll(thing)) {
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

std::vector<SavedThing> read_things(const Json& list, const Things& things) {
  const std::vector<Json> entries = list.items();
  if (entries.size() != things.size()) {
    list.fail(text("has {} things, and this world has {}", entries.size(), things.size()));
    return {};
  }
  std::vector<SavedThing> saved(entries.size());
  for (size_t index = 0; index < entries.size(); ++index) {
    const Thing& record = things.record(static_cast<Index>(index));
    ThingState& state = saved[index].state;
    const Reader reader{entries[index]};
    members(saved[index], reader);
    const size_t joints = record.joints.size();
    if (entries[index].required("id").view() != record.id || state.joints.size() != joints ||
        state.told.size() != joints || (!state.targets.empty() && state.targets.size() != joints)) {
      entries[index].fail(text("does not match this world's thing \"{}\"", record.id));
    }
    if (const Result<> scalable = things.check_scale(static_cast<Index>(index), state.scale);
        !scalable) {
      entries[index]["scale"].fail(scalable.error().message);
    }
    state.drive = scene::within_range(state.drive);
    saved[index].motion.pose = state.pose;
    state.held = saved[index].held ? std::optional(saved[index].motion) : std::nullopt;
  }
  return saved;
}

Index read_riding(const Json& json, const Things& things) {
  for (Index thing = 0; json && std::cmp_less(thing, things.size()); ++thing) {
    if (things.record(thing).id == json.view() &&
        find_spot(things.record(thing), "seat") != nullptr) {
      return thing;
    }
  }
  if (json) {
    json.fail("names no thing of this world that has a seat");
  }
  return no_index;
}

void put_things(World& world, std::span<const SavedThing> things) {
  // All the states first: what a thing's body is made of depends on those of its pieces.
  for (Index thing = 0; std::cmp_less(thing, things.size()); ++thing) {
    world.things[thing] = things[thing].state;
  }
  world.things.inherit_all();
  for (Index thing = 0; std::cmp_less(thing, things.size()); ++thing) {
    world.things.rebuild(thing, things[thing].motion, things[thing].awake);
  }
  world.things.link_ragdolls();
  world.things.resume_joints();
  world.ground.find_held();
  world.space.optimise();
}

/// After an error, nothing has changed but what was spawned.
Result<> restore(World& world, ByteView saved, const std::string& file,
                 const std::function<Result<Rider>(const std::string&)>& rider_of) {
  Problems problems;
  const auto document = DIORAMA_TRY(io::JsonDocument::parse(saved, file, problems));
  const Json root = document.root();
  check_header(root, world.content->description);
  DIORAMA_TRY(problems.status());
  DIORAMA_TRY(respawn(world, root, problems));
  Extras extras = read_extras(world, root);
  Saved state;
  const Reader reader{root};
  members(state, reader);
  state.player.riding = read_riding(root["riding"], world.things);
  const std::vector<SavedThing> things = read_things(root.required("things"), world.things);
  DIORAMA_TRY(problems.status());
  std::optional<Rider> rider;
  if (state.player.riding != no_index) {
    rider = DIORAMA_TRY(rider_of(state.player.character));
  }

  DIORAMA_TRY(world.ground.need(state.feet, 1));
  make_all_solid(world);

  world.things.steps = state.steps;
  world.spare_steps = std::clamp(state.spare_steps, 0.0F, 1.0F);
  world.things.ride_speed = std::clamp(state.ride_speed, 0.0F, fastest_ride);
  world.hearing.random.state = state.random;
  restore_extras(world, std::move(extras));
  world.player.state = state.player;
  world.player.rider = std::move(rider);
  const auto make_bodies = [&] {
    put_things(world, things);
    world.player.put(state.feet, state.velocity);
  };
  make_bodies();
  if (!restore_exact(world, root)) {
    make_bodies();
  }
  return {};
}

}  // namespace

uint64_t state_hash(const World& world) {
  return hash_bytes(bytes_of(plain_state(world, world.content->description.id).text()));
}

std::string save_state(World& world) {
  make_all_solid(world);
  const std::vector<Bytes> blocks = exact_blocks(world);
  const Description& description = world.content->description;
  const JsonText exact = JsonText::object({{"seal", seal_of(world, description.id, blocks)},
                                           {"blocks", JsonText::list_of(blocks, io::to_base64)}});
  return plain_state(world, description.id)
             .add("name", description.name)
             .add("exact", exact)
             .text() +
         "\n";
}

Result<> restore_state(World& world, ByteView saved, const std::string& file,
                       const std::function<Result<Rider>(const std::string&)>& rider_of) {
  for (Index thing = 0; std::cmp_less(thing, world.things.size()); ++thing) {
    if (!world.things.is_in(thing)) {
      return fail("a state cannot be restored while \"{}\" is still loading",
                  world.things.record(thing).id);
    }
  }
  const std::string before = world.rigs.spawned().empty() ? "" : save_state(world);
  const std::vector<Event> events = world.events;
  Result<> outcome = restore(world, saved, file, rider_of);
  if (!outcome) {
    world.rigs.clear();
    DIORAMA_TRY(before.empty() ? Result<>() : restore(world, bytes_of(before), file, rider_of));
    world.events = events;
  }
  return outcome;
}

}  // namespace diorama::world
