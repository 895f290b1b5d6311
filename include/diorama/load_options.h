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

/// How knocks and moves are told from a thing's motion.
struct MotionTuning {
  float hit_speed = 0.55F;      ///< A smaller change of velocity in one step is no knock, m/s.
  float full_speed = 4;         ///< The change that has strength 1, m/s.
  float quiet = 0.35F;          ///< Seconds of silence after a knock.
  float recover = 2;            ///< Seconds over which the bar of twice the last knock falls away.
  float settle = 0.6F;          ///< Seconds of silence after the start, a move or a reset.
  float move_distance = 0.05F;  ///< Metres from the last report that count as somewhere new.
  float move_turn = 0.004F;     ///< Or this much turn, as 1 minus the dot of the two rotations.
  float move_every = 0.25F;     ///< Seconds between reports while it keeps moving.
};

/// Each thing's own `use`, or one form for all that have it.
enum class ThingsForm : std::uint8_t { record, mesh, splat };

/// One part of a load has arrived.
struct LoadProgress {
  /// `record`, `sky`, `collision`, `backdrop`, `place`, `thing`, `playable` or `sounds`.
  std::string stage;
  std::size_t done = 0;
  std::size_t total = 0;
  double milliseconds = 0;  ///< Since the load started.
  std::string place;        ///< Which of several places came or went.
};

struct LoadOptions {
  /// Take the lighter copy of the place, as a phone would.
  bool lite = false;
  /// Whether things take their lighter copies. Unset: yes, except for a thing shown by itself.
  std::optional<bool> lite_things;
  /// Draw the place in this form if it has it.
  FormKind place_form = FormKind::none;
  /// The place's points hold linear light, not display values.
  bool linear_place = false;
  /// Unset: the form last given to `World::draw_things_as` in this engine.
  std::optional<ThingsForm> things_as;
  /// Textures are halved until no side is larger. 0 is 8192, which every adapter takes.
  std::uint32_t max_texture_size = 0;
  /// The points that a world of several places holds at once, and within which the level of a
  /// streamed SOG is chosen. 0 is the desk's or phone's budget.
  std::size_t places_budget = 0;

  /// Only these things, by id, are in before the world is playable; the rest follow.
  std::vector<std::string> things_first;
  /// With `things_first`: the rest start once this returns true. Asked by `update_loads`.
  std::function<bool()> things_after;
  /// Called by `update_loads`, also after the world is playable.
  std::function<void(const LoadProgress&)> on_progress;

  /// A file that cannot be read becomes a stand-in and a warning instead of failing the load.
  bool placeholders = false;
  /// Whether `streaming` assets, such as sounds, start by themselves.
  bool start_streaming_assets = true;
  /// Unless enabled here, the world's own settings hold.
  StreamingOptions streaming;
  bool never_stream = false;  ///< Whatever the world's own settings say.
  /// The folder or URL up to which a `.world` may reach with `..`. Empty is its own folder.
  std::string root;
  Keys keys;
  std::string spawn;  ///< The id of one of the description's `spawns`, in place of its own.
  Quality quality = Quality::high;
  bool baked_navmesh = true;  ///< False builds one even if the world has a file of it.
  /// How many spawned things can be there at once, and how many assets game code can add.
  std::size_t room_to_spawn = 1024;

  /// Let loose things drop at once, instead of sleeping where they were placed until touched.
  bool settle = false;
  /// Steps and pictures wait for the ground, places and models that they need, so that results
  /// never depend on timing. Otherwise things are held and pictures show what is in.
  bool patient = false;
  MotionTuning motion;
  float room_volume = 0.5F;  ///< Of the place's loop, 0 to 1.
};

/// How worlds at `http` and `https` addresses are fetched.
struct WebOptions {
  unsigned connections = 6;  ///< For each world.
  unsigned retries = 3;      ///< After a lost connection, a time-out or a server's own error.
  unsigned patience = 15;    ///< Seconds to wait for a connection, or for the next bytes.
  /// Unset: `diorama/web` in the user's cache folder. Empty: keep no files.
  std::optional<std::string> cache_folder;
  std::size_t cache_bytes = std::size_t{4} << 30;
};

/// Caps on what loads may hold, all of them together. `DIORAMA_ASYNC_*` variables override them.
struct LoadLimits {
  std::size_t loads = 8;
  std::size_t source_bytes = std::size_t{256} << 20;   ///< Files read and not yet decoded.
  std::size_t decoded_bytes = std::size_t{1} << 30;    ///< Decoded and not yet handed to a world.
  std::size_t staging_bytes = std::size_t{128} << 20;  ///< On their way to the GPU.
  std::size_t ready_bytes = SIZE_MAX;                  ///< Held by worlds and asset handles.
};

}  // namespace diorama
