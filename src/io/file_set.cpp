#include "io/file_set.h"

#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <ranges>

#include "io/files.h"

namespace diorama::io {

namespace {

namespace fs = std::filesystem;

class Memory final : public Source {
 public:
  Memory(FileSet files, std::string name) : files_(std::move(files)), name_(std::move(name)) {}

  bool has(const std::string& path) const override { return find(path).has_value(); }
  std::string name_of(const std::string& path) const override { return name_ + "/" + path; }

 protected:
  Result<Bytes> fetch(const std::string& path, Problems& warnings,
                      const Admit& admit) const override {
    const auto* found = DIORAMA_TRY(find(path));
    warn_if_case_differs(path, found->first, warnings);
    DIORAMA_TRY(admit(found->second.size()));
    return found->second;
  }

 private:
  Result<const FileSet::value_type*> find(const std::string& path) const {
    const std::string inner = DIORAMA_TRY(confined_path(path));
    if (const auto exact = files_.find(inner); exact != files_.end()) {
      return &*exact;
    }
    return &*files_.find(
        DIORAMA_TRY(only_one_like(inner, {std::from_range, std::views::keys(files_)})));
  }

  FileSet files_;
  std::string name_;
};

}  // namespace

std::shared_ptr<const Source> source_of(FileSet files, std::string name) {
  return std::make_shared<Memory>(std::move(files), std::move(name));
}

Result<> check_vacant(const std::string& folder) {
  std::error_code error;
  if (fs::exists(folder, error) &&
      !(fs::is_directory(folder, error) && fs::is_empty(folder, error))) {
    return fail_in(folder, "is there already, and is not empty: name a new folder");
  }
  return {};
}

Result<Scratch> Scratch::make(const std::string& beside) {
  std::error_code ignored;
  fs::create_directories(fs::path(beside).parent_path(), ignored);
  std::string name = beside + ".XXXXXX";
  return mkdtemp(name.data()) != nullptr ? Result<Scratch>(Scratch(name))
                                         : cannot("written", beside, errno);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

Result<> fill_folder(const std::string& folder,
                     const std::function<Result<>(const fs::path&)>& fill) {
  DIORAMA_TRY(check_vacant(folder));
  fs::path target = real_path(folder);
  target = target.has_filename() ? target : target.parent_path();
  const fs::path draft = text("{}.{}.part", target.string(), gettid());
  std::error_code error;
  fs::remove_all(draft, error);
  if (fs::create_directories(draft, error); error) {
    return cannot("written", folder, error.value());
  }
  Result<> outcome = guarded([&] { return fill(draft); });
  if (!outcome && outcome.error().file.starts_with(draft.string() + "/")) {
    outcome.error().file =
        fs::path(folder) / fs::path(outcome.error().file).lexically_relative(draft);
  }
  // Replacing the working folder would leave the user's shell in one that is gone.
  std::vector<std::pair<fs::path, fs::path>> moves{{draft, target}};
  if (fs::equivalent(target, ".", error)) {
    moves.clear();
    for (const fs::directory_entry& entry : fs::directory_iterator(draft, error)) {
      moves.emplace_back(entry.path(), target / entry.path().filename());
    }
    outcome = outcome.and_then([&] { return check_vacant(folder); });
  }
  for (const auto& [from, to] : moves) {
    // This fails if another process has filled the folder meanwhile.
    if (outcome && std::rename(from.c_str(), to.c_str()) != 0) {
      outcome = cannot("written", folder, errno);
    }
  }
  fs::remove_all(draft, error);
  return outcome;
}

Result<> write_files(const fs::path& folder, const FileSet& files) {
  for (const auto& [path, bytes] : files) {
    DIORAMA_TRY(write_file(folder / path, bytes));
  }
  return {};
}

Result<> write_folder(const std::string& folder, const FileSet& files) {
  return fill_folder(folder, [&](const fs::path& draft) { return write_files(draft, files); });
}

}  // namespace diorama::io
