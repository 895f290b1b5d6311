#pragma once

#include <diorama/game.h>

namespace diorama {

/// Writes a small working game round a copy of a world, into a folder that is new or empty. A bare
/// scan or mesh is first made into a world, as by `make_world`.
Result<> new_game(Engine& engine, const std::string& world, const std::string& folder);

/// Writes a folder that plays a game by `./play` on a Linux machine with nothing installed. `game`
/// is a folder that `pack` takes, or a `.ferret`. The packages that it depends on go along.
/// `folder` has to be new or empty, and is written whole or not at all.
Result<PackageInfo> export_game(Engine& engine, const std::string& game, const std::string& folder);

/// Holds the options of `record_film`.
struct FilmOptions {
  RenderOptions view{.width = 960, .height = 540};  ///< The path replaces its camera.
  std::uint32_t frame_rate = 30;
  bool hud = false;    ///< Whether the game's HUD is in the film.
  float quality = 75;  ///< Of a WebP, from 0 to 100.
};

/// Plays a game that is in a level, and films it along the camera path in the JSON file `path`.
/// `file` ends in `.webp`, or in `.mp4`, which needs `ffmpeg` on the `PATH`. An MP4 has sound if
/// the engine's sound output is a recording. Returns the number of frames.
Result<std::size_t> record_film(Engine& engine, Game& game, const std::string& path,
                                const std::string& file, const FilmOptions& options = {});

}  // namespace diorama
