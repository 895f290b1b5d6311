#pragma once

#include <diorama/making.h>

namespace diorama {

namespace editing {
class Workspace;
}

/// Holds the options of `WorldEditor::cut`.
struct CutOptions {
  enum class As : std::uint8_t {
    loose,    ///< The object becomes a thing that can be moved.
    fixed,    ///< It stays a part of the place, and gets a name.
    nothing,  ///< It is erased.
  };

  TurnedBox box;
  As as = As::loose;
  bool outside = false;  ///< With `nothing`, erases all that is outside the box instead.
  /// Takes every point in the box. By default, a floor or a wall that goes on outside the box
  /// stays.
  bool everything = false;
  std::string id;                 ///< The default is made from the label.
  std::string label;              ///< The default is the id, or else "object".
  std::string material = "wood";  ///< The physics material. See `material_of`.
  std::optional<float> mass;  ///< In kilograms. The default comes from the material and the size.
};

/// Holds the options of `WorldEditor::place`. What is not given stays as it is.
struct PlaceOptions {
  std::optional<Vec3> at;       ///< Where the middle of its base goes.
  std::optional<float> yaw;     ///< Its heading in degrees.
  std::optional<float> height;  ///< In metres. The thing is scaled evenly.
  bool rests = true;            ///< With false, it is not lowered onto what is below.
};

/// Holds what `WorldEditor::change` changes. What is not given stays as it is.
struct ThingChanges {
  std::optional<std::string> label;
  std::optional<float> mass;  ///< In kilograms.
  std::optional<std::string> material;
};

/// Reports what an edit did.
struct EditReport {
  std::string summary;            ///< One line for people to read.
  std::string thing;              ///< The id of the thing that it made or changed, if any.
  std::size_t points = 0;         ///< The splats that it lifted, named or erased.
  std::size_t mended_points = 0;  ///< Those that it added to mend the floor and the walls.
  std::vector<std::string> warnings;
};

/// A separate object of a scan.
struct ScanObject {
  TurnedBox box;      ///< It is ready to be cut.
  std::string rests;  ///< `floor` or `surface`.
};

/// Edits a world package that is in a folder. Nothing is written until `save`. An edit that fails
/// has changed nothing. Use it on the thread that uses its engine.
class WorldEditor {
 public:
  /// `world` is the package's folder or its record.
  static Result<WorldEditor> open(const Engine& engine, const std::string& world);
  WorldEditor(WorldEditor&& other) noexcept;
  WorldEditor& operator=(WorldEditor&& other) noexcept;
  ~WorldEditor();

  /// Lifts, names or erases the object in a rough box. Where it is taken away, the floor and the
  /// walls are mended, in the picture and in the collision.
  Result<EditReport> cut(const CutOptions& options);
  /// Erases the stray splats that lie on no surface. The sky stays.
  Result<EditReport> clean();
  /// Adds a model or a splat file as a loose thing, as `add_thing` does.
  Result<EditReport> add(const std::string& model, const AddOptions& options);
  /// Moves, turns or scales a loose thing. What stood on it drops to the surface below.
  Result<EditReport> place(const std::string& thing, const PlaceOptions& options);
  /// Deletes a thing. What stood on it drops to the surface below.
  Result<EditReport> remove(const std::string& thing);
  /// Sets a copy of a loose thing down beside it. The two share their files.
  Result<EditReport> duplicate(const std::string& thing);
  /// Changes a thing's label, mass or material.
  Result<EditReport> change(const std::string& thing, const ThingChanges& changes);
  /// Has the player start on the floor under a point.
  Result<EditReport> set_spawn(const Stand& spawn);
  /// Scales the whole world about the origin, by a factor from 0.001 to 1000.
  Result<EditReport> rescale(float factor);

  /// Takes back this editor's last edit, and returns its summary. Fails if there is none.
  Result<std::string> undo();
  /// Makes the edit that `undo` took back again, and returns its summary.
  Result<std::string> redo();
  /// Returns whether the world differs from what is in its folder.
  [[nodiscard]] bool has_unsaved_edits() const;
  /// Writes the edits to the folder, whole or not at all, as one step of its history. Fails if the
  /// record has been changed by something else meanwhile, unless `overwrite` is set.
  Result<> save(bool overwrite = false);

  /// Loads the world as it is now, with the edits that have not been saved.
  Result<World> load(LoadOptions options = {}) const;
  /// Checks it as `check_world` does.
  [[nodiscard]] Result<CheckReport> check() const;
  /// Lists its scan's objects as `find_objects` does.
  [[nodiscard]] Result<std::vector<ScanObject>> objects() const;

 private:
  friend class editing::Workspace;
  explicit WorldEditor(std::unique_ptr<editing::Workspace> workspace);

  std::unique_ptr<editing::Workspace> workspace_;
};

/// Opens a world package, makes an edit and saves it. Any other edit of that package waits
/// meanwhile.
Result<EditReport> edit_world(const Engine& engine, const std::string& world,
                              const std::function<Result<EditReport>(WorldEditor&)>& edit);

/// Takes back the last edit that was saved, by any run, and returns its summary. The files then
/// have the bytes that they had. Fails if there is no edit, or the record has been changed since.
Result<std::string> undo_edit(const Engine& engine, const std::string& world);

/// Lists the separate objects that stand on the floor or on a surface of a world's scan, the
/// largest first. It goes by their shapes alone. The list is empty unless the world's place is
/// splats.
Result<std::vector<ScanObject>> find_objects(Engine& engine, const std::string& world,
                                             const LoadOptions& options = {});

/// Returns the report as `cut --json` prints it.
std::string to_json(const EditReport& report);
/// Returns the objects as a JSON list, in which each has `box`, `yaw` and `rests`.
std::string to_json(std::span<const ScanObject> objects);

}  // namespace diorama
