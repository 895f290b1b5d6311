#pragma once

#include <diorama/engine.h>

// The functions behind the commands of `diorama`, for other programs to call.
namespace diorama {

// The parameters `root` and `keys` mean the same as in `LoadOptions`.

/// Reads a world's description without loading the world. Beside the record, it reads only the
/// files that the description depends on, such as a level's glTF scene.
Result<Description> read_description(Engine& engine, const std::string& address,
                                     const std::string& root = "", const Keys& keys = {});

/// Returns every error and warning of a world or a bare file. If `files` is true, it also decodes
/// each file that the world names.
std::vector<Problem> validate(Engine& engine, const std::string& address, bool files = true,
                              const std::string& root = "", const Keys& keys = {});

/// The totals that `diorama info` prints. The strings are those of `Description`.
struct Summary {
  std::string format;
  std::string id;
  std::string name;
  std::string kind;
  std::size_t points = 0;     ///< The splats of the places, and of things that are drawn as splats.
  std::size_t triangles = 0;  ///< The triangles that are drawn. Collision is not counted.
  Box bounds;
  std::size_t things = 0;  ///< Pieces are not counted.
  std::size_t places = 0;  ///< The number of places, in a world of several.
};

/// Counts what a world holds by reading its files one at a time. With `lite`, it counts the lite
/// copies.
Result<Summary> summarise(Engine& engine, const std::string& address, bool lite = false,
                          const std::string& root = "", const Keys& keys = {});

/// Reports the timings of `bench`.
struct BenchReport {
  std::size_t frames = 0;
  double load_milliseconds = 0;       ///< The time until the world was playable.
  double frame_milliseconds = 0;      ///< The median frame time.
  double frame_p99_milliseconds = 0;  ///< The 99th percentile.
  std::size_t peak_bytes = 0;         ///< The peak memory of the whole process.
  /// The last frame's counts, over all its views. The GPU's time is a median, as is each stage's,
  /// which comes from extra frames with `time_stages`.
  FrameStats stats;
  std::string adapter;  ///< As `Engine::adapter` names it.
};

/// Says what each of `bench`'s frames does beside drawing one picture.
struct BenchOptions {
  bool images = false;  ///< Fetches the colour, depth and ids of each picture.
  /// The cameras of each frame, which are turned evenly round the vertical.
  std::size_t views = 1;
};

/// Loads a world and times `frames` frames of it. The camera sways a little, so that no frame
/// repeats the one before.
Result<BenchReport> bench(Engine& engine, const std::string& address, LoadOptions load,
                          RenderOptions render, std::size_t frames, const BenchOptions& each = {});

/// Returns `{"ok": false, "error": TEXT}`, which is also the answer to a refused request.
std::string to_json(const Error& error);
/// Returns the problems as `validate --json` prints them.
std::string to_json(std::span<const Problem> problems);
/// Returns the summary as `info --json` prints it.
std::string to_json(const Summary& summary);
/// Returns the report as `bench --json` prints it.
std::string to_json(const BenchReport& report);

/// Returns the path of the folder `diorama` in `XDG_CACHE_HOME`, or else in `~/.cache`. Returns an
/// empty string if the user has neither.
std::string cache_folder();

/// The sample worlds that Diorama can generate.
enum class Sample : std::uint8_t {
  attic,   ///< A room, with a chest that opens and a vase that breaks.
  meadow,  ///< Open ground, with a motorbike.
  valley,  ///< A `.world` of terrain, with a day and a night, and a cave that has a trigger.
};

/// Generates a sample in `folder` as ordinary files, and returns the address to load it from. It
/// overwrites files that have the same names.
Result<std::string> write_sample(Engine& engine, Sample sample, const std::string& folder);

}  // namespace diorama
