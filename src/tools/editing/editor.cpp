// The public functions that edit a world.

#include "make/cutting/objects.h"
#include "scene/rules.h"
#include "tools/editing/workspace.h"
#include "tools/inputs.h"

namespace diorama {

using editing::Workspace;
using io::JsonText;

Result<std::vector<ScanObject>> editing::objects_of(load::Fetcher& files) {
  // More would take long, and show no more objects.
  constexpr size_t most_points = 4'500'000;
  const Layer& place = files.description->place;
  const Form& form = place.forms.splat;
  if (form.full.asset == no_index || !files.description->spawn) {
    return {};
  }
  const auto cloud = load::view_as<assets::SplatCloud>(DIORAMA_TRY(files.fetch(form.full.asset)));
  const auto stride = static_cast<uint32_t>(1 + cloud->count / most_points);
  const Pose pose = scene::pose_of(place.placement);
  std::vector<assets::Splat> splats;
  for (const assets::SplatChunk& chunk : cloud->chunks) {
    for (uint32_t index = chunk.first; index < chunk.first + chunk.count; index += stride) {
      assets::Splat& splat = splats.emplace_back(assets::unpack_splat(*cloud, chunk, index));
      splat.centre = pose * (splat.centre * place.placement.scale);
      splat.size *= place.placement.scale;
      splat.opacity *= stride;
    }
  }
  return make::cutting::objects_in(splats);
}

WorldEditor::WorldEditor(std::unique_ptr<Workspace> workspace) : workspace_(std::move(workspace)) {}
WorldEditor::WorldEditor(WorldEditor&& other) noexcept = default;
WorldEditor& WorldEditor::operator=(WorldEditor&& other) noexcept = default;
WorldEditor::~WorldEditor() = default;

Result<WorldEditor> WorldEditor::open(const Engine& engine, const std::string& world) {
  return guarded([&]() -> Result<WorldEditor> {
    return WorldEditor(
        DIORAMA_TRY(Workspace::open(engine, DIORAMA_TRY(Workspace::record_at(engine, world)))));
  });
}

Result<EditReport> WorldEditor::cut(const CutOptions& options) {
  return workspace_->edit(
      [&](EditReport& report) { return editing::cut(*workspace_, options, report); });
}

Result<EditReport> WorldEditor::clean() {
  return workspace_->edit([&](EditReport& report) { return editing::clean(*workspace_, report); });
}

Result<EditReport> WorldEditor::add(const std::string& model, const AddOptions& options) {
  return workspace_->edit(
      [&](EditReport& report) { return editing::add(*workspace_, model, options, report); });
}

Result<EditReport> WorldEditor::place(const std::string& thing, const PlaceOptions& options) {
  return workspace_->edit(
      [&](EditReport& report) { return editing::place(*workspace_, thing, options, report); });
}

Result<EditReport> WorldEditor::remove(const std::string& thing) {
  return workspace_->edit(
      [&](EditReport& report) { return editing::remove(*workspace_, thing, report); });
}

Result<EditReport> WorldEditor::duplicate(const std::string& thing) {
  return workspace_->edit(
      [&](EditReport& report) { return editing::duplicate(*workspace_, thing, report); });
}

Result<EditReport> WorldEditor::change(const std::string& thing, const ThingChanges& changes) {
  return workspace_->edit(
      [&](EditReport& report) { return editing::change(*workspace_, thing, changes, report); });
}

Result<EditReport> WorldEditor::set_spawn(const Stand& spawn) {
  return workspace_->edit(
      [&](EditReport& report) { return editing::set_spawn(*workspace_, spawn, report); });
}

Result<EditReport> WorldEditor::rescale(float factor) {
  return workspace_->edit(
      [&](EditReport& report) { return editing::rescale(*workspace_, factor, report); });
}

Result<std::string> WorldEditor::undo() {
  return guarded([&] { return workspace_->step(true); });
}

Result<std::string> WorldEditor::redo() {
  return guarded([&] { return workspace_->step(false); });
}

bool WorldEditor::has_unsaved_edits() const {
  return workspace_->has_unsaved_edits();
}

Result<> WorldEditor::save(bool overwrite) {
  return guarded([&]() -> Result<> {
    const auto lock = DIORAMA_TRY(io::FolderLock::round(workspace_->record));
    return workspace_->save(overwrite);
  });
}

Result<World> WorldEditor::load(LoadOptions options) const {
  return guarded([&] { return workspace_->load(std::move(options)); });
}

Result<CheckReport> WorldEditor::check() const {
  return guarded([&]() -> Result<CheckReport> {
    const World world = DIORAMA_TRY(workspace_->load({}));
    return engine::check_level(engine::LiveWorld::of(world));
  });
}

Result<std::vector<ScanObject>> WorldEditor::objects() const {
  return guarded([&]() -> Result<std::vector<ScanObject>> {
    Problems problems;
    return editing::objects_of(*DIORAMA_TRY(
        engine::Core::share(workspace_->engine)
            ->open(workspace_->record, {}, {.location = workspace_->location()}, problems)));
  });
}

Result<EditReport> edit_world(const Engine& engine, const std::string& world,
                              const std::function<Result<EditReport>(WorldEditor&)>& edit) {
  return guarded([&]() -> Result<EditReport> {
    const std::string record = DIORAMA_TRY(Workspace::record_at(engine, world));
    const auto lock = DIORAMA_TRY(io::FolderLock::round(record));
    // What an interrupted edit has left is cleared away before names are chosen.
    DIORAMA_TRY(editing::History::open(record));
    WorldEditor editor = DIORAMA_TRY(WorldEditor::open(engine, record));
    EditReport report = DIORAMA_TRY(edit(editor));
    DIORAMA_TRY(Workspace::of(editor).save(false));
    return report;
  });
}

Result<std::string> undo_edit(const Engine& engine, const std::string& world) {
  return guarded([&]() -> Result<std::string> {
    const std::string record = DIORAMA_TRY(Workspace::record_at(engine, world));
    const auto lock = DIORAMA_TRY(io::FolderLock::round(record));
    return DIORAMA_TRY(editing::History::open(record)).undo();
  });
}

Result<std::vector<ScanObject>> find_objects(Engine& engine, const std::string& world,
                                             const LoadOptions& options) {
  return guarded([&]() -> Result<std::vector<ScanObject>> {
    Problems problems;
    return editing::objects_of(*DIORAMA_TRY(engine::Core::of(engine).open(
        world, {}, {.root = options.root, .keys = options.keys}, problems)));
  });
}

std::string to_json(const EditReport& report) {
  return JsonText::object({{"summary", report.summary},
                           {"thing", report.thing.empty() ? JsonText() : report.thing},
                           {"points", report.points},
                           {"mendedPoints", report.mended_points},
                           {"warnings", JsonText::list_of(report.warnings)}})
      .text();
}

std::string to_json(std::span<const ScanObject> objects) {
  const auto json_of = [](const ScanObject& object) {
    const auto [min, max] = object.box.box;
    return JsonText::object({{"box", JsonText::list({min.x, min.y, min.z, max.x, max.y, max.z})},
                             {"yaw", object.box.yaw},
                             {"rests", object.rests}});
  };
  return JsonText::list_of(objects, json_of).text();
}

}  // namespace diorama
