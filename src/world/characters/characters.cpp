#include "world/characters/characters.h"

#include "scene/rules.h"

namespace diorama::world {
namespace {

/// Whether a body would stand inside something that it cannot push away. Jolt mends a shallow
/// overlap.
bool is_buried(const World& world, const Character& who, vec3 feet) {
  const physics::Build& build = who.walker.build();
  const float lift = std::min(0.25F, build.height / 4);
  const auto counts = [&](physics::BodyId body) {
    const Thing* record =
        body < world.things.size() ? &world.things.record(static_cast<Index>(body)) : nullptr;
    return record == nullptr || (record->body.response && !record->character && !is_light(*record));
  };
  return !world.space
              .overlaps(physics::walker_shape(0.6F * build.radius, 0.95F * build.height - lift),
                        {feet + y_axis * lift}, counts)
              .empty();
}

Result<vec3> free_spot(World& world, const Character& who, vec3 feet) {
  DIORAMA_TRY(world.ground.need(feet, 1 + who.radius()));
  if (!is_buried(world, who, feet)) {
    return feet;
  }
  // The top of a counter may be nearer than the floor beside it, and so may the far side of a wall.
  constexpr float reach = 2.5F;
  const nav::Pathfinder floor = DIORAMA_TRY(world.navigation.between(who.state.body, feet, feet));
  return floor.nearest(who.position(), feet, reach)
      .or_else([&] { return floor.nearest(world.ground.footing.feet(), feet, reach); })
      .or_else([&] { return floor.nearest(feet, feet, reach); })
      .value_or(feet);
}

Result<> check_clips(const assets::Model& model, const CharacterClips& clips) {
  for (const std::string& name : {clips.idle, clips.walk, clips.run, clips.jump, clips.fall}) {
    DIORAMA_TRY(name.empty() ? 0
                             : scene::named({.id = "the model"}, model.animations,
                                            &assets::Animation::name, name, "animation"));
  }
  return {};
}

/// The model that a body names, if the body is sound.
Result<std::shared_ptr<const assets::Model>> checked_model(
    World& world, const CharacterBody& body, std::shared_ptr<const assets::Model> known) {
  DIORAMA_TRY(scene::check_body(body));
  if (!known) {
    known = DIORAMA_TRY(model_named(world, body.model.value_or("")));
  }
  DIORAMA_TRY(known ? check_clips(*known, body.clips.value_or(CharacterClips())) : Result<>());
  return known;
}

/// One that follows or wanders makes room for whoever walks into it.
void ask_for_room(World& world, const Character& who) {
  constexpr uint64_t steps_between = 10;
  if (!who.state.blocked || (who.state.blocker == no_index && !who.state.blocked_by_player) ||
      world.things.steps % steps_between != 0) {
    return;
  }
  Character* other = character_with(
      world, who.state.blocked_by_player ? world.space.spare_id() : who.state.blocker);
  if (other != nullptr && other->state.activity.kind != Activity::Kind::none &&
      other->state.path.aside == 0 && (!other->is_going() || !who.is_going())) {
    give_way(world, *other, who);
  }
}

}  // namespace

Character* character_with(World& world, physics::BodyId body) {
  const auto found =
      world.characters.find(body == world.space.spare_id() ? no_index : static_cast<Index>(body));
  return found != world.characters.end() ? &found->second : nullptr;
}

void take_stock(World& world) {
  const Things& things = world.things;
  const auto walks = [&](Index thing) {
    return std::cmp_less(thing, things.size()) && things.record(thing).character;
  };
  std::erase_if(world.characters, [&](const auto& entry) {
    const auto& [thing, character] = entry;
    const bool is_gone = thing != no_index && (!walks(thing) || things.id(thing) != character.id());
    if (is_gone) {
      world.space.let_through(thing, std::nullopt);
    }
    return is_gone;
  });
  for (Index thing = 0; std::cmp_less(thing, things.size()); ++thing) {
    if (walks(thing)) {
      world.characters.try_emplace(thing, world.bodies, world.ground, thing);
    }
  }
}

void follow_things(World& world) {
  for (Character& who : std::views::values(world.characters)) {
    const vec3 before = who.position();
    who.keep_seat();
    if (!who.is_riding() || (!who.is_player() && !world.things[who.thing].seated)) {
      who.follow_thing();
    } else if (!who.is_player()) {
      world.things.set_pose(who.thing, who.pose(1), false);
    }
    check_grip(world, who);
    if (who.position() != before) {
      bring_along(world, who);
    }
    Activity& activity = who.state.activity;
    if (activity.target != no_index && world.things.is_removed(activity.target)) {
      who.cancel();
    }
  }
}

void step_characters(World& world, bool player_has_ground) {
  for (Character& who : std::views::values(world.characters)) {
    if (!who.is_active()) {
      who.keep_seat();
      drop(world, who);
      continue;
    }
    const bool has_ground =
        who.is_player() ? player_has_ground : world.ground.keep_for(who.position(), who.velocity());
    if (has_ground && !who.is_riding()) {
      carry_on(world, who);
      follow_path(world, who);
    }
    world.bodies.late.clear_way_of(who.thing, who.upright(), who.state.wish + who.velocity());
    if (has_ground) {
      who.step();
      carry(world, who);
      ask_for_room(world, who);
    }
  }
}

Result<std::shared_ptr<const assets::Model>> model_named(World& world, const std::string& name) {
  if (name.empty() || name == "none") {
    return nullptr;
  }
  const Description& description = **world.records;
  if (const Result<Index> asset = scene::asset_named(description, name)) {
    if (description.assets[*asset].kind != AssetKind::model) {
      return fail("the asset \"{}\" is not a model of triangles", name);
    }
    return load::view_as<assets::Model>(DIORAMA_TRY(world.streaming->store.need(*asset)));
  }
  return world.read_model(name == "figure" ? "" : name);
}

Result<Index> add_character(World& world, const std::string& id, const Stand& stand,
                            const CharacterBody& body) {
  if (id == "player") {
    return fail("\"player\" names the player: give the character another id");
  }
  const auto model = DIORAMA_TRY(checked_model(world, body, nullptr));
  DIORAMA_TRY(world.ground.need(to_glm(stand.position), 1));
  const Index thing = DIORAMA_TRY(world.spawner.spawn(
      {body,
       {.position = stand.position, .rotation = to_public(yaw_turn(stand.facing)), .id = id}}));
  take_stock(world);
  Character& who = world.characters.at(thing);
  who.model = model;
  DIORAMA_TRY(teleport(world, who, who.position()));
  return thing;
}

Result<> set_body(World& world, Character& who, const CharacterBody& changes) {
  CharacterBody body = who.state.body;
  for (const auto member :
       {&CharacterBody::radius, &CharacterBody::height, &CharacterBody::eye_height,
        &CharacterBody::step_height, &CharacterBody::max_slope, &CharacterBody::walk_speed,
        &CharacterBody::run_speed}) {
    body.*member = changes.*member ? changes.*member : body.*member;
  }
  if (changes.model && changes.model != body.model) {
    body.model = changes.model;
    body.clips = std::nullopt;
  }
  body.clips = changes.clips ? changes.clips : body.clips;
  who.model = DIORAMA_TRY(checked_model(world, body, changes.model ? nullptr : who.model));
  who.state.body = std::move(body);
  if (build_of(world.scene.description, who.state.body) == who.walker.build()) {
    return {};
  }
  who.refit();
  const vec3 feet =
      DIORAMA_TRY(who.is_riding() ? who.position() : free_spot(world, who, who.position()));
  return feet != who.position() ? who.teleport(feet) : Result<>();
}

Result<> teleport(World& world, Character& who, vec3 feet) {
  DIORAMA_TRY(who.teleport(DIORAMA_TRY(free_spot(world, who, feet))));
  who.cancel();
  bring_along(world, who);
  return {};
}

Result<> get_on(World& world, Character& who, Index thing, const std::string& file) {
  for (const Character& other : std::views::values(world.characters)) {
    if (other.state.riding == thing && &other != &who) {
      return fail("{} is riding \"{}\" already", other.name(), world.things.record(thing).id);
    }
  }
  const auto model = file.empty() ? nullptr : DIORAMA_TRY(world.read_model(file));
  DIORAMA_TRY(model ? in_file(file, find_humanoid(*model)) : Humanoid());
  DIORAMA_TRY(who.get_on(thing, model, file));
  drop(world, who);
  return {};
}

}  // namespace diorama::world
