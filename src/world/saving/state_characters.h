#pragma once

#include "io/json/json.h"
#include "io/json/json_text.h"
#include "world/world.h"

namespace diorama::world {

struct SavedCharacter {
  CharacterState state;
  vec3 feet{0};
  vec3 velocity{0};
  std::shared_ptr<const assets::Model> model;
  std::shared_ptr<const assets::Model> rider_model;
};

/// The members that the first release had for its player. Both forms of a state hold the player's
/// among their own.
void first_members(SavedCharacter& saved, auto& field) {
  field("position", saved.feet);
  field("velocity", saved.velocity);
  field("facing", saved.state.facing);
  field("pitch", saved.state.pitch);
  field("walk", saved.state.wish);
  field("jump", saved.state.jump);
  field("character", saved.state.rider);
  field.later("carried", saved.state.carried, vec3(0));
}

SavedCharacter saved_of(const Character& who);
io::JsonText riding_json(const World& world, const Character& who);
/// Adds all of the characters but the player's first members and what they ride.
void write_characters(const World& world, io::JsonText& state);
/// In the order of the world's characters, whose things are back. The models are read too.
Result<std::vector<SavedCharacter>> read_characters(World& world, const io::Json& state,
                                                    SavedCharacter player);

io::JsonText body_json(const CharacterBody& body);

}  // namespace diorama::world
