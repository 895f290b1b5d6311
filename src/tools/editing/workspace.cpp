#include "tools/editing/workspace.h"

#include <algorithm>

#include "engine/loading.h"
#include "formats/formats.h"
#include "tools/inputs.h"

namespace diorama::editing {
namespace {

namespace fs = std::filesystem;

/// The text of every record and script that might name a world's files, apart from its own record.
/// A world may be one level of a game, whose folder is then searched.
std::string other_texts(const fs::path& record) {
  constexpr uintmax_t longest = uintmax_t{8} << 20;
  std::error_code absent;
  fs::path root = record.parent_path();
  for (fs::path above = root; above.has_relative_path(); above = above.parent_path()) {
    root = fs::exists(above / "ferret.json", absent) ? above : root;
  }
  std::string all;
  for (fs::recursive_directory_iterator at(root, absent), end; !absent && at != end;
       at.increment(absent)) {
    std::error_code unread;
    if (at->path().filename().string().starts_with('.')) {
      at.disable_recursion_pending();
    } else if (io::has_extension(at->path().string(),
                                 {".json", ".js", ".mjs", ".world", ".gltf"}) &&
               at->file_size(unread) < longest && !fs::equivalent(*at, record, unread) &&
               // Another world's record means its own folder's files.
               (at->path().filename() != "world.json" ||
                at->path().parent_path() == record.parent_path())) {
      all += text_of(io::read_file(at->path()).value_or(Bytes()));
    }
  }
  return all;
}

}  // namespace

/// The folder's files, with one version's record and the files that are not written yet.
class Workspace::Files final : public io::Source {
 public:
  Files(std::shared_ptr<const io::Source> folder, decltype(kept_) own)
      : folder_(std::move(folder)), own_(std::move(own)) {}

  [[nodiscard]] bool has(const std::string& path) const override {
    return own_.contains(path) || folder_->has(path);
  }
  [[nodiscard]] std::string name_of(const std::string& path) const override {
    return folder_->name_of(path);
  }

 protected:
  Result<Bytes> fetch(const std::string& path, Problems& warnings,
                      const io::Admit& admit) const override {
    const auto own = own_.find(path);
    if (own == own_.end()) {
      return folder_->read(path, warnings, admit);
    }
    DIORAMA_TRY(admit ? admit(own->second->size()) : Result<>());
    return *own->second;
  }

 private:
  std::shared_ptr<const io::Source> folder_;
  decltype(kept_) own_;
};

Result<fs::path> Workspace::record_at(const Engine& engine, const std::string& address) {
  Problems ignored;
  const io::Location level = formats::record_in(DIORAMA_TRY(
      formats::level_at(DIORAMA_TRY(engine::Core::share(engine)->locate(address)), {}, ignored)));
  const Description world = DIORAMA_TRY(formats::read_description(level, false, ignored));
  if (world.format != "world-package" || level.source->on_disk(level.file).empty()) {
    return fail_in(address, "is not a world package in a folder, which is all that can be edited{}",
                   world.kind == "file" ? ": `make` makes one of a scan" : "");
  }
  return world.record;
}

Result<std::unique_ptr<Workspace>> Workspace::open(const Engine& engine, const fs::path& record) {
  std::unique_ptr<Workspace> space(new Workspace(engine, record));
  space->folder_ = DIORAMA_TRY(io::locate(record)).source;
  space->saved_ = space->draft = text_of(DIORAMA_TRY(io::read_file(record)));
  space->versions_ = {{space->draft}};
  return space;
}

io::Location Workspace::location() const {
  auto own = kept_;
  own[record.filename()] = std::make_shared<Bytes>(std::from_range, bytes_of(draft));
  return {std::make_shared<Files>(folder_, std::move(own)), record.filename()};
}

Result<Description> Workspace::describe() const {
  Problems ignored;
  return formats::read_description(location(), false, ignored);
}

Result<World> Workspace::load(LoadOptions options, std::optional<Description> description) const {
  options.patient = options.never_stream = true;
  Load loading(std::make_shared<engine::Loading>(
      engine::Core::share(engine), record, std::move(description), std::move(options), location()));
  World world = DIORAMA_TRY(loading.take());
  DIORAMA_TRY(world.finish_loading());
  return world;
}

Result<World> Workspace::load_solids() const {
  Description world = DIORAMA_TRY(describe());
  world.place.forms = {};
  world.backdrop = std::nullopt;
  world.look = {};
  world.room_sounds.clear();
  return load({.lite = true}, std::move(world));
}

Result<io::Json> Workspace::json() {
  document_ = std::nullopt;
  problems_ = std::make_unique<Problems>();
  return document_
      .emplace(DIORAMA_TRY(io::JsonDocument::parse(bytes_of(draft), record, *problems_)))
      .root();
}

Result<> Workspace::put(std::vector<std::string_view> path, const io::JsonText& value) {
  draft = DIORAMA_TRY(in_file(record, value.put_at(draft, std::move(path))));
  return {};
}

bool Workspace::is_taken(const std::string& path) const {
  std::error_code absent;
  const auto later = kept_.lower_bound(path + "/");
  return kept_.contains(path) || (later != kept_.end() && later->first.starts_with(path + "/")) ||
         folder_->has(path) || fs::exists(fs::symlink_status(record.parent_path() / path, absent));
}

std::string Workspace::keep(const std::string& wanted, Bytes bytes) {
  // "place.lite.spz" is followed by "place-2.lite.spz", and that by "place-3.lite.spz".
  const size_t name = wanted.rfind('/') + 1;
  const size_t dot = std::min(wanted.find('.', name + 1), wanted.size());
  const size_t dash = wanted.find_last_not_of("0123456789", dot - 1);
  const bool is_numbered = dash != std::string::npos && dash > name && dash + 1 < dot &&
                           dot - dash < 6 && wanted[dash] == '-';
  std::string path = wanted;
  for (int number = is_numbered ? std::stoi(wanted.substr(dash + 1)) + 1 : 2; is_taken(path);
       ++number) {
    path = text("{}-{}{}", wanted.substr(0, is_numbered ? dash : dot), number, wanted.substr(dot));
  }
  kept_[path] = std::make_shared<Bytes>(std::move(bytes));
  return path;
}

Result<std::string> Workspace::new_id(const std::string& given, const std::string& label) const {
  const Description world = DIORAMA_TRY(describe());
  const auto is_used = [&](const std::string& id) {
    std::error_code absent;
    // A folder that is there but is not ours holds somebody's files.
    const std::string folder = text("things/{}/", id);
    const auto own = kept_.lower_bound(folder);
    return id == "player" || std::ranges::contains(world.things, id, &Thing::id) ||
           (fs::exists(record.parent_path() / folder, absent) &&
            (own == kept_.end() || !own->first.starts_with(folder)));
  };
  if (!given.empty() && (slug_of(given) != given || is_used(given))) {
    return fail("the id \"{}\" {}", given,
                slug_of(given) == given
                    ? "is taken"
                    : "needs to be lower-case letters and digits, with dashes between words");
  }
  return given.empty() ? unused_slug_of(label, is_used) : given;
}

Result<std::shared_ptr<const make::cutting::Points>> Workspace::points(const Description& world,
                                                                       Index asset) {
  const std::string& path = world.assets[asset].file;
  const std::string key = path + std::string(text_of(bytes_of_value(world.place.placement)));
  if (const std::scoped_lock lock(reading_); std::ranges::contains(std::views::keys(read_), key)) {
    return std::ranges::find(read_, key, [](const auto& entry) { return entry.first; })->second;
  }
  auto points = std::make_shared<make::cutting::Points>(DIORAMA_TRY(
      make::cutting::Points::read(*location().source, path, world.place.placement, workers())));
  const std::scoped_lock lock(reading_);
  read_.emplace_front(key, points);
  read_.resize(std::min<size_t>(read_.size(), 2));
  return points;
}

Result<EditReport> Workspace::edit(const std::function<Result<>(EditReport&)>& work) {
  const auto files = kept_;
  EditReport report;
  const Result<> done = guarded([&]() -> Result<> {
    DIORAMA_TRY(work(report));
    return describe().transform([](const Description&) {});
  });
  if (!done) {
    draft = versions_[current_].record;
    kept_ = files;
    return std::unexpected(done.error());
  }
  if (draft != versions_[current_].record) {
    saved_version_ = std::min(saved_version_, current_);
    versions_.resize(++current_);
    versions_.push_back({draft, report.summary});
  }
  return report;
}

Result<std::string> Workspace::step(bool back) {
  if (back ? current_ == 0 : current_ + 1 == versions_.size()) {
    return fail("there is nothing to {}", back ? "undo" : "redo");
  }
  const size_t made = back ? current_-- : ++current_;
  draft = versions_[current_].record;
  return versions_[made].summary;
}

Result<std::set<std::string>> Workspace::files_named(const std::string& text) const {
  auto own = kept_;
  own[record.filename()] = std::make_shared<Bytes>(std::from_range, bytes_of(text));
  Problems ignored;
  const Description world = DIORAMA_TRY(formats::read_description(
      {std::make_shared<Files>(folder_, std::move(own)), record.filename()}, false, ignored));
  return std::set(std::from_range, world.assets | std::views::transform(&Asset::file));
}

Result<> Workspace::save(bool overwrite) {
  if (!has_unsaved_edits()) {
    return {};
  }
  const History history = DIORAMA_TRY(History::open(record));
  Step step{.before = std::string(text_of(DIORAMA_TRY(io::read_file(record)))), .after = draft};
  if (step.before != saved_ && !overwrite) {
    return fail_in(record, "has been changed by something else since it was opened");
  }
  for (size_t version = saved_version_ + 1; version <= current_; ++version) {
    step.summary += (step.summary.empty() ? "" : "; ") + versions_[version].summary;
  }
  step.summary = step.summary.empty() ? "went back to an earlier version" : step.summary;
  const std::set<std::string> named = DIORAMA_TRY(files_named(draft));
  const std::set<std::string> named_before =
      files_named(step.before).value_or(std::set<std::string>());
  for (const std::string& path : named) {
    const auto own = kept_.find(path);
    if (own != kept_.end() && !folder_->has(path)) {
      step.added[path] = *own->second;
    } else if (step.before != saved_ &&
               (own == kept_.end() ? !folder_->has(path)
                                   : io::read_file(record.parent_path() / path) != *own->second)) {
      return fail_in(folder_->name_of(path),
                     "has been replaced or removed since the world was opened: if another edit did "
                     "that, `diorama undo` brings it back");
    }
  }
  const std::string others = other_texts(fs::absolute(record));
  const fs::path folder = io::real_path(fs::absolute(record).parent_path());
  for (const std::string& path : named_before) {
    std::error_code absent;
    // The first file of several, such as a SOG's, stays with the rest.
    if (!named.contains(path) && !draft.contains(path) && !others.contains(path) &&
        !io::has_extension(path, {".json", ".gltf"}) &&
        fs::is_regular_file(folder / path, absent) &&
        io::real_path(folder / path) == folder / path) {
      step.removed.push_back(path);
      // An earlier version of this editor's may still be gone back to.
      kept_.try_emplace(path, std::make_shared<Bytes>(DIORAMA_TRY(io::read_file(folder / path))));
    }
  }
  DIORAMA_TRY(step.before != step.after ? history.commit(step) : Result<>());
  saved_ = draft;
  saved_version_ = current_;
  return {};
}

Result<size_t> entry_of(const Description& world, const std::string& id) {
  const auto found = std::ranges::find(world.things, id, &Thing::id);
  if (found != world.things.end() && found->whole == no_index) {
    return found - world.things.begin();
  }
  std::string ids;
  for (const Thing& thing : world.things) {
    ids += thing.whole == no_index && ids.size() < 300
               ? text("{} \"{}\"", ids.empty() ? ", only" : ",", thing.id)
               : "";
  }
  return fail_in(world.record, "has no thing \"{}\"{}", id, ids);
}

vec3 rounded(vec3 point) {
  return vec3(glm::round(glm::dvec3(point) * 1000.0) / 1000.0) + 0.0F;
}

}  // namespace diorama::editing
