#pragma once

#include <diorama/geometry.h>

#include <cstdint>
#include <optional>
#include <string>

namespace diorama {

/// Names the animations of a character's model. An empty name is looked for among the usual ones.
struct CharacterClips {
  std::string idle;
  std::string walk;
  std::string run;
  std::string jump;
  std::string fall;

  friend bool operator==(const CharacterClips&, const CharacterClips&) = default;
};

/// Describes a character's body. Lengths are in metres. A member that is unset stays as it is, and
/// starts as the world has it for the player.
struct CharacterBody {
  std::optional<float> radius;       ///< From 0.02 to 10.
  std::optional<float> height;       ///< From 0.04 to 100.
  std::optional<float> eye_height;   ///< Above the feet. Until it is set, it follows the height.
  std::optional<float> step_height;  ///< The highest step that it climbs.
  std::optional<float> max_slope;    ///< The steepest slope that it climbs, in degrees.
  std::optional<float> walk_speed;   ///< In m/s, for the walks that it takes by itself.
  std::optional<float> run_speed;
  /// What is drawn: `figure` for the built-in one, `none`, the id of one of the world's models, or
  /// a glTF file. It is scaled to the height.
  std::optional<std::string> model;
  std::optional<CharacterClips> clips;
};

/// Makes a thing of a world's record a character.
struct CharacterRecord {
  CharacterBody body;   ///< With no `model`, the thing's own mesh is drawn, or else the figure.
  std::string follows;  ///< The id of a thing to follow from the start, or `player`.
  float follow_distance = 1.5F;
  float wander_radius = 0;  ///< Above 0, it wanders this many metres round where it starts.
};

/// Says where a character's camera is.
struct CharacterCamera {
  enum class Mode : std::uint8_t {
    first,  ///< At the eyes.
    third,  ///< Behind the shoulder. It comes nearer where a wall is in the way.
    fixed,  ///< At `eye`.
  };

  Mode mode = Mode::first;
  /// How far behind it is in the third person, in metres. The default is 1.5 times the height.
  std::optional<float> distance;
  std::optional<Vec3> eye;   ///< For a fixed camera. The default is where the camera is now.
  std::optional<Vec3> look;  ///< What a fixed camera looks at. The default is the character.
  std::optional<float> fov;  ///< The vertical field of view in degrees. The default is the world's.
  /// How long the camera takes to glide there from where it is now. With 0, it cuts.
  float seconds = 0;
};

}  // namespace diorama
