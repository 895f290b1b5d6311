#pragma once

#include <diorama/engine.h>

#include <array>

namespace diorama {

// Functions that convert scans, make and edit world packages, and check that a world is playable.

/// Holds the options of `convert`.
struct ConvertOptions {
  unsigned spz_version = 3;      ///< 2, 3 or 4.
  std::size_t points = 250'000;  ///< About how many splats a model is turned into.
};

/// Reports what `convert` wrote.
struct ConvertReport {
  std::size_t points = 0;         ///< The number of splats.
  std::vector<Problem> warnings;  ///< Such as data that the new format cannot hold.
};

/// Converts any splat file or model to splats in the file `to`. Its extension chooses the format,
/// and has to be `.spz`, `.ply` or `.sog`.
Result<ConvertReport> convert(Engine& engine, const std::string& from, const std::string& to,
                              const ConvertOptions& options = {});

/// Holds the options of `make_world`. Whatever is not given is estimated from the scan.
struct MakeOptions {
  std::optional<Vec3> up;  ///< Which way is up, in the file's frame.
  /// Metres for each unit of the file. It overrides `meta`. With neither, a unit is taken as a
  /// metre, unless a closed room is plainly not in metres or the place is too small to stand in.
  std::optional<float> scale;
  std::string meta;  ///< The JSON file that Marble gives with a world, which holds its scale.
  /// A model file to use as collision, instead of building it from the scan.
  std::string collider;
  std::string name;  ///< The world's name. The default is the file's.
  /// If the folder holds a world package, replaces its place and keeps its things and other files.
  bool overwrite = false;
  /// Is called on the calling thread as each stage starts, with the progress from 0 to 1.
  std::function<void(std::string_view stage, float done)> on_progress;
  /// Where the player starts, in the new world's frame. The point is lowered onto the floor.
  std::optional<Vec3> spawn_at;
  std::optional<float> facing;  ///< The spawn's heading in degrees.
  std::string kind;             ///< `room`, `open` or `object`.
};

/// Reports what `make_world` found and built.
struct MakeReport {
  Vec3 up;                     ///< Which way was up, in the file's frame.
  float up_confidence = 0;     ///< From 0 to 1.
  float floor_confidence = 0;  ///< From 0 to 1.
  /// The floor's height along `up` in the scaled file. In the new world it is at y = 0.
  float floor = 0;
  float scale = 1;  ///< Metres for each unit of the file.
  /// True if the splats themselves were rotated, because a `fileTransform` could not express the
  /// rotation.
  bool baked = false;
  std::string kind;  ///< `room`, `open` or `object`.
  Box bounds;
  Stand spawn;
  std::size_t points = 0;
  std::size_t floaters = 0;     ///< Stray splats, which are drawn but are not solid.
  std::size_t lite_points = 0;  ///< Splats in the lite copy.
  std::size_t collision_triangles = 0;
  std::vector<std::string> warnings;
  bool scale_guessed = false;  ///< True if `scale` is an estimate.
  /// What was first subtracted from the file's positions, to bring them near the origin.
  std::array<double, 3> offset{};
  float walkable_area = 0;  ///< In square metres, as `check_world` measures it.
};

/// Makes a world package in `folder` from a splat file, a point cloud or a mesh. It checks the
/// result as `check_world` does. If an error cannot be repaired, it fails and writes nothing.
Result<MakeReport> make_world(Engine& engine, const std::string& scan, const std::string& folder,
                              const MakeOptions& options = {});

/// Holds the options of `add_thing`.
struct AddOptions {
  Vec3 at;                        ///< The thing is set down on whatever is below this point.
  float yaw = 0;                  ///< Its heading in degrees.
  std::optional<float> height;    ///< In metres. The default is the model's own size.
  std::string id;                 ///< The default is made from the label.
  std::string label;              ///< The default is the name of the node or the file.
  std::string material = "wood";  ///< The physics material. See `material_of`.
  std::optional<float> mass;      ///< In kilograms. The default comes from the material and volume.
  bool hulls = false;             ///< Uses several convex hulls instead of one, for a hollow shape.
  bool points = false;            ///< Also makes splats of it, lit by the place, and draws those.
  std::string node;  ///< Takes only the model's node of this name, with its descendants.
  /// Which way is up in a splat file. If it is unset, it is estimated.
  std::optional<Vec3> up;
  /// Is called with each warning, such as one about an unlikely size.
  std::function<void(std::string_view warning)> on_warning;
};

/// Adds a model or a splat file to the world package at `world` as a loose thing, and returns the
/// thing's record. It first waits for any other edit of that package to finish.
Result<Thing> add_thing(Engine& engine, const std::string& world, const std::string& model,
                        const AddOptions& options);

/// One problem that `check_world` found.
struct Finding {
  Severity severity = Severity::error;
  /// `spawn`, `fall`, `floating`, `overlap`, `unstable`, `stand`, `collision`, `unreachable`,
  /// `budget` or `unchecked`.
  std::string kind;
  Vec3 position;
  std::string thing;    ///< The id of the thing that it is about, if any.
  std::string message;  ///< What is wrong.
  std::string remedy;   ///< How to fix it.
};

/// Reports what `check_world` found.
struct CheckReport {
  std::vector<Finding> findings;
  float walkable_area = 0;  ///< The square metres that can be reached from the spawn.
  Picture map;              ///< That area from above, with +x to the right and +z down.
};

/// Plays a world of any format and reports its faults, such as holes, floating things and spots
/// that cannot be reached. If `map_file` is given, it also writes the map there as a PNG. The call
/// itself fails only if the check cannot be done, as with a bare file.
Result<CheckReport> check_world(Engine& engine, const std::string& address,
                                LoadOptions options = {}, const std::string& map_file = "");

/// Returns the report as `make --json` prints it.
std::string to_json(const MakeReport& report);
/// Returns the report as `check --json` prints it.
std::string to_json(const CheckReport& report);

}  // namespace diorama
