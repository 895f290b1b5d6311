#pragma once

#include <diorama/description.h>
#include <diorama/level.h>
#include <diorama/packages.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace diorama {

/// Sets when a thing's motion raises `Hit` and `Moved` events.
struct MotionTuning {
  float hit_speed = 0.55F;  ///< The least change of velocity in one step that is a hit, in m/s.
  float full_speed = 4;     ///< The change of velocity that has strength 1, in m/s.
  float quiet = 0.35F;      ///< Seconds after a hit in which the thing raises no other.
  /// After a hit, the next one has to be twice as hard. That threshold falls away over this many
  /// seconds.
  float recover = 2;
  float settle = 0.6F;          ///< Seconds after a load, move or reset in which it raises no hit.
  float move_distance = 0.05F;  ///< Metres from the last `Moved` that count as a new move.
  float move_turn = 0.004F;     ///< The turn that counts, as 1 minus the quaternions' dot product.
  float move_every = 0.25F;     ///< Seconds between `Moved` events while it keeps moving.
};

/// Says how things are drawn. `record` follows each thing's own `Forms::use`. The others choose
/// that form for every thing that has it.
enum class ThingsForm : std::uint8_t { record, mesh, splat };

/// Reports that one part of a load has arrived.
struct LoadProgress {
  /// `record`, `sky`, `collision`, `backdrop`, `place`, `thing`, `playable` or `sounds`.
  std::string stage;
  std::size_t done = 0;  ///< How many of the stage's `total` items have arrived.
  std::size_t total = 0;
  double milliseconds = 0;  ///< The time since the load started.
  std::string place;        ///< In a world of several places, the one that came or went.
};

/// Holds the options for loading one world.
struct LoadOptions {
  /// Loads the lite copy of the place, which has less detail, as a phone would.
  bool lite = false;
  /// Whether things use their lite copies. If it is unset they do, except in a world of the kind
  /// `object` that is loaded without `lite`.
  std::optional<bool> lite_things;
  /// Draws the place in this form if it has it. `none` follows the record.
  FormKind place_form = FormKind::none;
  /// Treats the colours of the place's splats as linear light instead of display values.
  bool linear_place = false;
  /// How things are drawn. The default is the form last given to `World::draw_things_as` in this
  /// engine.
  std::optional<ThingsForm> things_as;
  /// Textures are halved until no side has more pixels than this. 0 means 8192, which every adapter
  /// supports.
  std::uint32_t max_texture_size = 0;
  /// The most splats that a world of several places holds at once. It also chooses the level of a
  /// streamed SOG. 0 means `desk_places_budget`, or `phone_places_budget` with `lite`.
  std::size_t places_budget = 0;

  /// If it is not empty, the world is playable once the things with these ids have loaded. The
  /// other things load afterwards.
  std::vector<std::string> things_first;
  /// With `things_first`, the other things start loading once this returns true.
  /// `Engine::update_loads` calls it.
  std::function<bool()> things_after;
  /// Is called by `Engine::update_loads` as each part arrives, even after the world is playable.
  std::function<void(const LoadProgress&)> on_progress;

  /// If true, a file that cannot be read gives a placeholder and a warning, and the load goes on.
  bool placeholders = false;
  /// Whether assets marked `Loading::streaming`, such as sounds, start loading by themselves.
  bool start_streaming_assets = true;
  /// Overrides the world's own streaming settings, if its `enabled` is true.
  StreamingOptions streaming;
  bool never_stream = false;  ///< Turns streaming off, even if the world asks for it.
  /// The highest folder or URL that a `.world` may reach with `..`. Empty means its own folder.
  std::string root;
  Keys keys;          ///< For signed or encrypted packages.
  std::string spawn;  ///< The id of one of `Description::spawns`, or empty for the default spawn.
  Quality quality = Quality::high;  ///< Turns off what `Description::tiers` puts above it.
  /// If false, the navmesh is built even if the world has a file of it.
  bool baked_navmesh = true;
  /// How many spawned things can exist at once, and how many assets game code can add.
  std::size_t room_to_spawn = 1024;

  /// If true, loose things fall at once. Otherwise they sleep where they were placed until
  /// something touches them.
  bool settle = false;
  /// If true, steps and pictures block until the ground, places and models that they need have
  /// loaded, so that results never depend on timing. Otherwise a thing with no ground yet is held
  /// in place, and pictures show what has loaded so far.
  bool patient = false;
  MotionTuning motion;
  float room_volume = 0.5F;  ///< The volume of the place's background loop, from 0 to 1.
};

/// Sets how worlds at `http` and `https` addresses are fetched.
struct WebOptions {
  unsigned connections = 6;  ///< For each world.
  unsigned retries = 3;      ///< After a lost connection, a time-out or a server error.
  unsigned patience = 15;    ///< Seconds to wait for a connection, or for the next bytes.
  /// Where downloads are cached. The default is `diorama/web` in the user's cache folder, and an
  /// empty string turns the cache off.
  std::optional<std::string> cache_folder;
  std::size_t cache_bytes = std::size_t{4} << 30;  ///< The most that the cache holds.
};

/// Limits what all the loads of an engine may hold together. A load that exceeds a limit fails. The
/// `DIORAMA_ASYNC_*` environment variables override these values.
struct LoadLimits {
  std::size_t loads = 8;                               ///< Loads that run at once.
  std::size_t source_bytes = std::size_t{256} << 20;   ///< Files read and not yet decoded.
  std::size_t decoded_bytes = std::size_t{1} << 30;    ///< Decoded and not yet handed to a world.
  std::size_t staging_bytes = std::size_t{128} << 20;  ///< On their way to the GPU.
  std::size_t ready_bytes = SIZE_MAX;                  ///< Held by worlds and asset handles.
};

}  // namespace diorama
