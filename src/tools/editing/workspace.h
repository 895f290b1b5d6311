#pragma once

#include <diorama/editing.h>

#include "engine/live_world.h"
#include "io/json/json_text.h"
#include "make/cutting/points.h"
#include "tools/editing/history.h"

namespace diorama::editing {

/// A world package with the edits that are not in its folder yet. Each version of it is a text of
/// its record. Files are never changed, so all versions share one set of them.
class Workspace {
 public:
  /// The record of a world package in a folder, from its address.
  static Result<std::filesystem::path> record_at(const Engine& engine, const std::string& address);
  static Result<std::unique_ptr<Workspace>> open(const Engine& engine,
                                                 const std::filesystem::path& record);
  static Workspace& of(const WorldEditor& editor) { return *editor.workspace_; }

  /// Runs an edit, which changes `draft` and makes it the next version, unless it fails.
  Result<EditReport> edit(const std::function<Result<>(EditReport&)>& work);
  /// Goes one version back, or on.
  Result<std::string> step(bool back);
  [[nodiscard]] bool has_unsaved_edits() const { return draft != saved_; }
  /// The caller holds the folder's lock.
  Result<> save(bool overwrite);

  // For edits. They all concern the draft.

  [[nodiscard]] io::Location location() const;
  [[nodiscard]] Result<Description> describe() const;
  /// With all of it loaded.
  [[nodiscard]] Result<World> load(LoadOptions options,
                                   std::optional<Description> description = {}) const;
  /// The same without the place's picture, for asking what is solid.
  [[nodiscard]] Result<World> load_solids() const;
  /// It stays valid until the next call.
  Result<io::Json> json();
  Result<> put(std::vector<std::string_view> path, const io::JsonText& value);
  /// Keeps a new file, under a path like `wanted` that no file has had, and returns that path.
  std::string keep(const std::string& wanted, Bytes bytes);
  /// `given`, if that is an id that is free, or else one that is made from the label.
  Result<std::string> new_id(const std::string& given, const std::string& label) const;
  /// The splats of one of the place's files. The last two that were asked for are kept.
  Result<std::shared_ptr<const make::cutting::Points>> points(const Description& world,
                                                              Index asset);
  [[nodiscard]] Workers& workers() const { return engine::Core::share(engine)->cache.workers; }

  Engine engine;
  std::filesystem::path record;
  std::string draft;

 private:
  struct Version {
    std::string record;
    std::string summary;
  };
  class Files;

  Workspace(Engine of, std::filesystem::path path)
      : engine(std::move(of)), record(std::move(path)) {}

  [[nodiscard]] bool is_taken(const std::string& path) const;
  [[nodiscard]] Result<std::set<std::string>> files_named(const std::string& text) const;

  std::shared_ptr<const io::Source> folder_;
  std::map<std::string, std::shared_ptr<const Bytes>> kept_;
  std::vector<Version> versions_;
  size_t current_ = 0;
  size_t saved_version_ = 0;
  std::string saved_;
  std::unique_ptr<Problems> problems_;
  std::optional<io::JsonDocument> document_;
  std::mutex reading_;
  std::deque<std::pair<std::string, std::shared_ptr<const make::cutting::Points>>> read_;
};

/// The place of a thing in the record's list.
Result<size_t> entry_of(const Description& world, const std::string& id);
/// To the millimetre.
vec3 rounded(vec3 point);

// Each is the work of the `WorldEditor` method that it is named for.
Result<> cut(Workspace& space, const CutOptions& options, EditReport& report);
Result<> clean(Workspace& space, EditReport& report);
Result<> add(Workspace& space, const std::string& model, const AddOptions& options,
             EditReport& report);
Result<> place(Workspace& space, const std::string& id, const PlaceOptions& options,
               EditReport& report);
Result<> remove(Workspace& space, const std::string& id, EditReport& report);
Result<> duplicate(Workspace& space, const std::string& id, EditReport& report);
Result<> change(Workspace& space, const std::string& id, const ThingChanges& changes,
                EditReport& report);
Result<> set_spawn(Workspace& space, const Stand& spawn, EditReport& report);
Result<> rescale(Workspace& space, float factor, EditReport& report);

Result<std::vector<ScanObject>> objects_of(load::Fetcher& files);

}  // namespace diorama::editing
