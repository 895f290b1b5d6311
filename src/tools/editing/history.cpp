#include "tools/editing/history.h"

#include <unistd.h>

#include <charconv>

#include "io/json/json.h"
#include "io/json/json_text.h"

namespace diorama::editing {
namespace {

namespace fs = std::filesystem;
using io::JsonText;

constexpr std::string_view step_format = "diorama.edit";
constexpr size_t step_version = 1;

std::string hash_of(ByteView bytes) {
  return text("{:016x}", hash_bytes(bytes));
}

bool is_there(const fs::path& file) {
  std::error_code absent;
  return fs::exists(fs::symlink_status(file, absent));
}

Result<> move_file(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::create_directories(to.parent_path(), error);
  fs::rename(from, to, error);
  return error ? io::cannot("moved", from, error.value()) : Result<>();
}

/// Removes the folders that a path lay in, for as long as they are empty.
void prune(const fs::path& root, const fs::path& path,
           const std::function<bool(const fs::path&)>& may_go) {
  for (fs::path folder = path.parent_path();
       !folder.empty() && may_go(folder) && rmdir((root / folder).c_str()) == 0;) {
    folder = folder.parent_path();
  }
}

}  // namespace

struct History::Entry {
  fs::path folder;
  std::string summary;
  Bytes before;
  std::string after;  ///< A hash, as is each value of the next.
  std::map<std::string, std::string> added;
  std::vector<std::string> removed;
  std::set<fs::path> new_folders;
};

size_t History::last_number() const {
  size_t last = 0;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(steps_, absent)) {
    const std::string name = entry.path().filename();
    size_t number = 0;
    const bool is_number = std::from_chars(name.data(), name.data() + name.size(), number).ptr ==
                           name.data() + name.size();
    last = std::max(last, is_number ? number : 0);
  }
  return last;
}

Result<History::Entry> History::last() const {
  Entry entry{steps_ / std::to_string(last_number())};
  const std::string file = entry.folder / "edit.json";
  Problems problems;
  const auto document =
      DIORAMA_TRY(io::JsonDocument::parse(DIORAMA_TRY(io::read_file(file)), file, problems));
  const io::Json root = document.root();
  root.required("format").expect(root["format"].view() == step_format, "needs to be \"{}\"",
                                 step_format);
  root["version"].expect(root["version"].whole() <= step_version, "is that of a newer Diorama");
  // A history may have come with someone else's world, so it is trusted with that folder alone.
  const auto path_in = [&](const io::Json& json) {
    const std::string path = io::confined_path(json.view()).value_or("");
    const auto is_within = [&](const fs::path& root_folder) {
      return io::real_path(root_folder / path) == root_folder / path;
    };
    json.expect(!path.empty() && is_within(folder_) && is_within(entry.folder / "files"),
                "needs a path in the world's folder");
    return path;
  };
  entry.summary = root["summary"].string();
  entry.after = root.required("after").string();
  for (const io::Json& added : root["added"].items()) {
    entry.added[path_in(added.required("path"))] = added["hash"].string();
  }
  for (const io::Json& path : root["removed"].items()) {
    entry.removed.push_back(path_in(path));
  }
  for (const io::Json& path : root["newFolders"].items()) {
    entry.new_folders.insert(path_in(path));
  }
  DIORAMA_TRY(problems.status());
  entry.before = DIORAMA_TRY(io::read_file(entry.folder / "record"));
  return entry;
}

Result<> History::put_away(const Entry& entry) const {
  for (const std::string& path : entry.removed) {
    if (is_there(folder_ / path) && !is_there(entry.folder / "files" / path)) {
      DIORAMA_TRY(move_file(folder_ / path, entry.folder / "files" / path));
      prune(folder_, path, [](const fs::path&) { return true; });
    }
  }
  return {};
}

Result<> History::bring_back(const Entry& entry) const {
  const auto is_away = [&](const std::string& path) {
    return is_there(entry.folder / "files" / path);
  };
  for (const std::string& path : entry.removed) {
    if (is_away(path) && is_there(folder_ / path)) {
      return fail_in(folder_ / path,
                     "is in the way of the file that had that name: move it away first");
    }
  }
  for (const std::string& path : entry.removed) {
    DIORAMA_TRY(is_away(path) ? move_file(entry.folder / "files" / path, folder_ / path)
                              : Result<>());
  }
  return {};
}

Result<> History::forget(const Entry& entry) const {
  std::error_code error;
  for (const auto& [path, hash] : entry.added) {
    // One that somebody has changed since is theirs.
    if (io::read_file(folder_ / path).transform(hash_of) == hash) {
      fs::remove(folder_ / path, error);
    }
    prune(folder_, path,
          [&](const fs::path& folder) { return entry.new_folders.contains(folder); });
  }
  const fs::path gone = steps_ / "undone";
  fs::remove_all(gone, error);
  DIORAMA_TRY(move_file(entry.folder, gone));
  fs::remove_all(gone, error);
  prune(folder_, gone.lexically_relative(folder_), [](const fs::path&) { return true; });
  return {};
}

Result<History> History::open(const fs::path& record) {
  History history(fs::path(io::real_path(fs::absolute(record).parent_path())) / record.filename());
  if (history.last_number() == 0) {
    return history;
  }
  const Entry entry = DIORAMA_TRY(history.last());
  const Bytes now = DIORAMA_TRY(io::read_file(record));
  if (now == entry.before) {
    DIORAMA_TRY(history.bring_back(entry));
    DIORAMA_TRY(history.forget(entry));
  } else if (hash_of(now) == entry.after) {
    DIORAMA_TRY(history.put_away(entry));
  }
  return history;
}

Result<> History::commit(const Step& step) const {
  JsonText added = JsonText::list();
  std::set<std::string> new_folders;
  for (const auto& [path, bytes] : step.added) {
    if (io::real_path(folder_ / path) != folder_ / path) {
      return fail_in(folder_ / path,
                     "is reached by a link, and an edit writes only in the world's own folder");
    }
    added.add(JsonText::object({{"path", path}, {"hash", hash_of(bytes)}}));
    for (fs::path above = fs::path(path).parent_path(); !is_there(folder_ / above);
         above = above.parent_path()) {
      new_folders.insert(above);
    }
  }
  const std::string json = JsonText::object({{"format", step_format},
                                             {"version", step_version},
                                             {"summary", step.summary},
                                             {"after", hash_of(bytes_of(step.after))},
                                             {"added", added},
                                             {"newFolders", JsonText::list_of(new_folders)},
                                             {"removed", JsonText::list_of(step.removed)}})
                               .indented();
  DIORAMA_TRY(
      io::fill_folder(steps_ / std::to_string(last_number() + 1), [&](const fs::path& draft) {
        return io::write_file(draft / "record", bytes_of(step.before)).and_then([&] {
          return io::write_file(draft / "edit.json", bytes_of(json));
        });
      }));
  const Entry entry = DIORAMA_TRY(last());
  Result<> outcome = io::write_files(folder_, step.added).and_then([&] {
    return io::write_file(record_, bytes_of(step.after));
  });
  // Whichever of these is not finished now, the next edit finishes.
  std::ignore = outcome ? put_away(entry) : forget(entry);
  return outcome;
}

Result<std::string> History::undo() const {
  if (last_number() == 0) {
    return fail_in(record_, "has no edit to undo");
  }
  const Entry entry = DIORAMA_TRY(last());
  if (hash_of(DIORAMA_TRY(io::read_file(record_))) != entry.after) {
    return fail_in(
        record_,
        "has been changed since its last edit ({}), and undoing that would lose the change",
        entry.summary);
  }
  DIORAMA_TRY(bring_back(entry));
  DIORAMA_TRY(io::write_file(record_, entry.before));
  DIORAMA_TRY(forget(entry));
  return entry.summary;
}

}  // namespace diorama::editing
