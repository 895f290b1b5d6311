#include "world/saving/state_characters.h"

#include "load/opening.h"
#include "scene/rules.h"
#include "world/characters/characters.h"
#include "world/saving/state_fields.h"

namespace diorama::world {
namespace {

using io::Json;
using io::JsonText;

void path_members(PathState& path, auto& field) {
  field("corners", path.corners);
  field("goal", path.goal);
  field("facing", path.facing);
  field("complete", path.complete);
  field("nearest", path.nearest);
  field("stalled", path.stalled);
  field("replans", path.replans);
  field.later("leastLeft", path.least_left, world_reach);
  field.later("pushes", path.pushes, false);
  field.later("runs", path.runs, false);
  field.later("aside", path.aside, 0);
  field.later("settling", path.settling, 0);
  field.later("dodge", path.dodge, vec3(0));
  field.later("snags", path.snags, std::vector<vec3>());
}

void later_members(SavedCharacter& saved, auto& field) {
  CharacterState& state = saved.state;
  field.later("moved", state.moved, saved.velocity);
  field.later("blocked", state.blocked, false);
  field.later("blockedByPlayer", state.blocked_by_player, false);
  field.later("blocker", state.blocker, no_index);
  field.later("blockedAt", state.blocked_at, vec3(0));
  field.later("cameraMode", state.camera.mode, CharacterCamera::Mode::first);
  field.later("cameraDistance", state.camera.distance, std::nullopt);
  field.later("cameraEye", state.camera.eye, std::nullopt);
  field.later("cameraLook", state.camera.look, std::nullopt);
  field.later("cameraFov", state.camera.fov, std::nullopt);
  field.later("activity", state.activity.kind, Activity::Kind::none);
  field.later("target", state.activity.target, no_index);
  field.later("distance", state.activity.distance, 0.0F);
  field.later("home", state.activity.home, vec3(0));
  field.later("seed", state.activity.random, uint64_t{0});
  field.later("rest", state.activity.rest, 0);
  field.later("holds", state.grip.thing, no_index);
  field.later("heldTurn", state.grip.turn, no_turn);
  field.later("heldAt", state.grip.height, Grip().height);
  field.later("heldGeneration", state.grip.generation, 0);
  field.later("strained", state.grip.strained, 0);
  field.later("letGo", state.grip.let_go, no_index);
  field.later("clearing", state.grip.clearing, 0);
  field.later("heading", state.gait.heading, state.facing);
  field.later("aim", state.gait.aim, state.facing);
  field.later("walked", state.gait.walked, 0.0F);
  field.later("moving", state.gait.moving, 0.0F);
  field.later("running", state.gait.running, 0.0F);
  field.later("airborne", state.gait.airborne, 0.0F);
  field.later("holding", state.gait.holding, 0.0F);
  field.later("inAir", state.gait.in_air, 0.0F);
}

void add_unless_empty(JsonText& object, std::string_view key, const JsonText& value) {
  if (value.text() != "{}" && value.text() != "[]") {
    object.add(key, value);
  }
}

void write_character(SavedCharacter saved, JsonText& object) {
  const CharacterState& state = saved.state;
  Writer journey;
  path_members(saved.state.path, journey);
  Writer more;
  later_members(saved, more);
  object.add("inventory", JsonText::list_of(state.inventory)).add("journey", journey.object);
  add_unless_empty(object, "body", body_json(state.body));
  add_unless_empty(object, "motion", more.object);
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

bool is_sound(const CharacterState& state, const Things& things) {
  const auto is_thing = [&](Index thing) { return std::cmp_less(thing, things.size()); };
  const Index held = state.grip.thing;
  return std::ranges::all_of(
             std::array{state.blocker, state.activity.target, held, state.grip.let_go}, is_thing) &&
         (held == no_index || things.record(held).body.kind == Body::Kind::dynamic) &&
         state.activity.kind <= Activity::Kind::wander &&
         std::abs(state.activity.distance) <= world_reach &&
         state.camera.mode <= CharacterCamera::Mode::fixed;
}

Result<> read_character(World& world, const Json& json, const Character& now,
                        SavedCharacter& saved) {
  CharacterState& state = saved.state;
  state.riding = read_riding(json["riding"], world.things);
  for (const Json& item : json["inventory"].items()) {
    state.inventory.push_back(item.string());
  }
  const Reader journey{json["journey"]};
  path_members(state.path, journey);
  const Reader more{json["motion"]};
  later_members(saved, more);
  state.body = load::body_from_json(json["body"]);
  if (!is_sound(state, world.things)) {
    json["motion"].fail("does not fit this world");
  }
  saved.model = now.model && state.body.model == now.state.body.model
                    ? now.model
                    : DIORAMA_TRY(model_named(world, state.body.model.value_or("")));
  saved.rider_model = state.rider.empty() || state.riding == no_index
                          ? nullptr
                          : DIORAMA_TRY(world.read_model(state.rider));
  return world.ground.need(saved.feet, 1);
}

}  // namespace

JsonText body_json(const CharacterBody& body) {
  Writer writer;
  for (const scene::BodyNumber& number : scene::body_numbers) {
    writer.later(number.name, body.*number.member, std::nullopt);
  }
  writer.later("model", body.model, std::nullopt);
  if (const std::optional<CharacterClips>& clips = body.clips) {
    writer.object.add("clips", JsonText::object({{"idle", clips->idle},
                                                 {"walk", clips->walk},
                                                 {"run", clips->run},
                                                 {"jump", clips->jump},
                                                 {"fall", clips->fall}}));
  }
  return writer.object;
}

SavedCharacter saved_of(const Character& who) {
  return {who.state, who.walker.feet(), who.walker.velocity()};
}

JsonText riding_json(const World& world, const Character& who) {
  return who.is_riding() ? world.things.record(who.state.riding).id : JsonText();
}

void write_characters(const World& world, JsonText& state) {
  write_character(saved_of(world.player), state);
  JsonText list = JsonText::list();
  for (const auto& [thing, who] : world.characters | std::views::drop(1)) {
    SavedCharacter saved = saved_of(who);
    Writer writer{JsonText::object({{"id", world.things.record(thing).id}})};
    first_members(saved, writer);
    writer.object.add("riding", riding_json(world, who));
    write_character(std::move(saved), writer.object);
    list.add(writer.object);
  }
  add_unless_empty(state, "characters", list);
}

Result<std::vector<SavedCharacter>> read_characters(World& world, const Json& state,
                                                    SavedCharacter player) {
  std::vector all{std::move(player)};
  DIORAMA_TRY(read_character(world, state, world.player, all[0]));
  const std::vector<Json> list = state["characters"].items();
  for (const auto& [thing, who] : world.characters | std::views::drop(1)) {
    const std::string& id = world.things.record(thing).id;
    if (all.size() > list.size() || list[all.size() - 1]["id"].view() != id) {
      return fail_in(state.file(), "has no character \"{}\", and this world has one", id);
    }
    const Reader reader{list[all.size() - 1]};
    first_members(all.emplace_back(), reader);
    DIORAMA_TRY(read_character(world, reader.object, who, all.back()));
  }
  return all;
}

}  // namespace diorama::world
