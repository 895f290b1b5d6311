#pragma once

#include <diorama/engine.h>

#include <array>

namespace diorama {

// From a bare scan to a world package, and a check that a world plays.

struct ConvertOptions {
  unsigned spz_version = 3;      ///< 2, 3 or 4.
  std::size_t points = 250'000;  ///< About how many a model becomes.
};

struct ConvertReport {
  std::size_t points = 0;
  std::vector<Problem> warnings;
};

/// From any splat file or model to `.spz`, `.ply` or `.sog`.
Result<ConvertReport> convert(Engine& engine, const std::string& from, const std::string& to,
                              const ConvertOptions& options = {});

struct MakeOptions {
  std::optional<Vec3> up;  ///< In the file's frame. Unset, it is found.
  /// Metres for each unit of the file. It wins over `meta`. With neither, the file's scale holds
  /// unless a closed room is plainly not in metres, or a place is too small to stand in.
  std::optional<float> scale;
  std::string meta;      ///< The JSON that Marble gives with a world, for its scale.
  std::string collider;  ///< A model to be solid, in place of one made from the points.
  std::string name;      ///< Empty for the file's.
  /// Replace the place of a world package that is there. Its things and other files stay.
  bool overwrite = false;
  /// Called on this thread as each stage starts, with the share of the work that is done.
  std::function<void(std::string_view stage, float done)> on_progress;
  std::optional<Vec3> spawn_at;  ///< In the made world's frame. It is let down onto the floor.
  std::optional<float> facing;   ///< The spawn's heading in degrees.
  std::string kind;              ///< `room`, `open` or `object`. Empty, it is found.
};

struct MakeReport {
  Vec3 up;                     ///< In the file's frame.
  float up_confidence = 0;     ///< 0 to 1.
  float floor_confidence = 0;  ///< 0 to 1.
  float floor = 0;             ///< How far along `up` it lay in the scaled file. It is now at 0.
  float scale = 1;
  bool baked = false;  ///< The turn is in the points, since a `fileTransform` cannot express it.
  std::string kind;    ///< `room`, `open` or `object`.
  Box bounds;
  Stand spawn;
  std::size_t points = 0;
  std::size_t floaters = 0;
  std::size_t lite_points = 0;
  std::size_t collision_triangles = 0;
  std::vector<std::string> warnings;
  bool scale_guessed = false;
  /// What was taken from the file's positions, before all else, to bring them near the origin.
  std::array<double, 3> offset{};
  float walkable_area = 0;  ///< Square metres, as `check_world` finds them.
};

/// Writes a world package from a splat file, a point cloud or a mesh, whole or not at all. It is an
/// error if `check_world` would find one that cannot be repaired.
Result<MakeReport> make_world(Engine& engine, const std::string& scan, const std::string& folder,
                              const MakeOptions& options = {});

struct AddOptions {
  Vec3 at;  ///< It comes to rest on what is below this point.
  float yaw = 0;
  std::optional<float> height;  ///< Metres. Unset, the model's own size holds.
  std::string id;               ///< Empty for one made from the label.
  std::string label;            ///< Empty for the file's name.
  std::string material = "wood";
  std::optional<float> mass;  ///< Kilograms. Unset, it follows from the material and the volume.
  bool hulls = false;         ///< Several hulls, for a shape that is hollow.
  bool points = false;        ///< Also as points, lit by the place.
  std::string node;           ///< Only the model's node of this name, and what hangs from it.
  /// In a splat file, which way is up. Unset, it is found.
  std::optional<Vec3> up;
  /// Called with each warning, such as of an odd size.
  std::function<void(std::string_view warning)> on_warning;
};

/// Makes a model or a splat file a loose thing of a world package, and returns its record. It waits
/// for any other edit of that world to end.
Result<Thing> add_thing(Engine& engine, const std::string& world, const std::string& model,
                        const AddOptions& options);

struct Finding {
  Severity severity = Severity::error;
  /// `spawn`, `fall`, `floating`, `overlap`, `unstable`, `stand`, `collision`, `unreachable`,
  /// `budget` or `unchecked`.
  std::string kind;
  Vec3 position;
  std::string thing;  ///< Its id, if the finding is about one.
  std::string message;
  std::string remedy;
};

struct CheckReport {
  std::vector<Finding> findings;
  float walkable_area = 0;  ///< Square metres that were reached from the spawn.
  Picture map;              ///< From above, with +x to the right and +z down.
};

/// Plays a world of any format, and reports what a player would trip over. If `map_file` is
/// given, it also writes the report's map there as a PNG.
Result<CheckReport> check_world(Engine& engine, const std::string& address,
                                LoadOptions options = {}, const std::string& map_file = "");

std::string to_json(const MakeReport& report);
std::string to_json(const CheckReport& report);

}  // namespace diorama
