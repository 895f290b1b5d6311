#pragma once

#include <diorama/engine.h>

// What the commands of `diorama` do, for other programs.
namespace diorama {

// Each `root` and `keys` is as in `LoadOptions`.

/// Reads a record. Of the files that it names, only those that describe the world are read, such as
/// a level's scene.
Result<Description> read_description(Engine& engine, const std::string& address,
                                     const std::string& root = "", const Keys& keys = {});

/// Every problem of a world or a bare file. With `files`, each file that it names is decoded too.
std::vector<Problem> validate(Engine& engine, const std::string& address, bool files = true,
                              const std::string& root = "", const Keys& keys = {});

struct Summary {
  std::string format;
  std::string id;
  std::string name;
  std::string kind;
  std::size_t points = 0;     ///< Of the places, and of things that are drawn as points.
  std::size_t triangles = 0;  ///< Likewise. Collision is not counted.
  Box bounds;
  std::size_t things = 0;  ///< Pieces are not counted.
  std::size_t places = 0;  ///< Of a world of several.
};

/// What a world holds, counted from its files one at a time.
Result<Summary> summarise(Engine& engine, const std::string& address, bool lite = false,
                          const std::string& root = "", const Keys& keys = {});

struct BenchReport {
  std::size_t frames = 0;
  double load_milliseconds = 0;
  double frame_milliseconds = 0;  ///< The median.
  double frame_p99_milliseconds = 0;
  std::size_t peak_bytes = 0;  ///< The most memory that the process has had.
  FrameStats stats;            ///< Each stage's median, from frames that wait after each stage.
};

/// Loads a world and draws it `frames` times, with the camera swaying a little.
Result<BenchReport> bench(Engine& engine, const std::string& address, LoadOptions load,
                          RenderOptions render, std::size_t frames);

/// `{"ok": false, "error": TEXT}`, as a request that is refused is answered.
std::string to_json(const Error& error);
std::string to_json(std::span<const Problem> problems);
std::string to_json(const Summary& summary);
std::string to_json(const BenchReport& report);

/// `diorama` in `XDG_CACHE_HOME`, or else in `~/.cache`. Empty if the user has neither.
std::string cache_folder();

enum class Sample : std::uint8_t {
  attic,   ///< A room, with a chest that opens and a vase that breaks.
  meadow,  ///< Open ground, with a motorbike.
  valley,  ///< A `.world` of terrain, with a day and a night, and a cave that has a trigger.
};

/// Generates a sample as ordinary files, over any of the same names, and returns the address to
/// open it by.
Result<std::string> write_sample(Engine& engine, Sample sample, const std::string& folder);

}  // namespace diorama
