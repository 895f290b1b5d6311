#include "game/play/user_data.h"

#include <algorithm>

#include "io/files.h"

namespace diorama::engine {
namespace {

namespace fs = std::filesystem;
using io::JsonText;

constexpr size_t value_file_version = 1;
constexpr size_t most_stored_bytes = size_t{1} << 20;
constexpr size_t most_slots = 100;
constexpr size_t longest_slot = 64;
/// A game that was only started for a look does not take the place of a longer one.
constexpr double short_game_seconds = 60;

std::unexpected<Error> no_data_folder() {
  return fail("there is no folder to save in: set HOME or XDG_DATA_HOME");
}

/// The seconds of play that a saved game holds, or 0 if it cannot be read.
double played_in(const fs::path& file) {
  Problems ignored;
  const auto document = io::JsonDocument::parse(io::read_file(file).value_or(Bytes()), "", ignored);
  return document ? document->root()["game"]["played"].exact_number() : 0;
}

}  // namespace

Result<> ValueFile::read() {
  if (std::error_code absent; !fs::exists(file_, absent)) {
    return {};
  }
  Problems problems;
  const auto document = io::JsonDocument::parse(DIORAMA_TRY(io::read_file(file_)), file_, problems);
  if (!document) {
    return set_aside(document.error());
  }
  const io::Json root = document->root();
  root.required("format").expect(root["format"].view() == format_, "needs to be \"{}\"", format_);
  root["version"].expect(root["version"].whole() <= value_file_version,
                         "is that of a newer Diorama");
  for (const auto& [name, value] : root["values"].members()) {
    values_[name] = value.raw();
  }
  return problems.status();
}

Result<> ValueFile::set_aside(Error damage) {
  fs::path aside = text("{}.damaged", file_.string());
  std::error_code error;
  for (int number = 2; fs::exists(aside, error); ++number) {
    aside = text("{}.damaged-{}", file_.string(), number);
  }
  if (fs::rename(file_, aside, error); error) {
    return std::unexpected(std::move(damage));
  }
  damage.message +=
      text(" (the file is now {}, and a new one is begun)", aside.filename().string());
  trouble = std::move(damage);
  return {};
}

std::string ValueFile::get(const std::string& name) {
  if (const Result<> outcome = std::exchange(is_read_, true) ? Result<>() : read(); !outcome) {
    trouble = outcome.error();
    trouble->message += " (until that is mended, nothing is stored)";
    is_writable_ = false;
  }
  const auto found = values_.find(name);
  return found != values_.end() ? found->second : "null";
}

Result<> ValueFile::set(const std::string& name, const std::string& json) {
  if (get(name) == json) {
    return {};
  }
  // Another copy of the game may have stored something since.
  is_writable_ = is_writable_ && read();
  auto values = values_;
  values[name] = json;
  std::erase_if(values, [](const auto& entry) { return entry.second == "null"; });
  JsonText listed = JsonText::object();
  for (const auto& [key, value] : values) {
    listed.add(key, JsonText::raw(value));
  }
  if (listed.text().size() > most_stored_bytes) {
    return fail("a game may store {} MiB in all", most_stored_bytes >> 20);
  }
  values_ = std::move(values);
  const std::string whole =
      JsonText::object({{"format", format_}, {"version", value_file_version}, {"values", listed}})
          .indented();
  if (is_writable_) {
    const Result<> written =
        file_.empty() ? no_data_folder() : io::write_file(file_, bytes_of(whole));
    trouble = written ? trouble : written.error();
  }
  return {};
}

UserData::UserData(const fs::path& folder)
    : storage(folder.empty() ? "" : folder / "storage.json", "diorama.storage"),
      settings(folder.empty() ? "" : folder / "settings.json", "diorama.settings"),
      saves_(folder.empty() ? "" : folder / "saves") {}

Result<std::string> UserData::file_of(std::string_view slot) const {
  if (slot.empty() || slot.size() > longest_slot || slot.starts_with('.') ||
      slot.find_first_of("/\\") != std::string_view::npos || printable(std::string(slot)) != slot) {
    return fail("a slot needs a name of at most {} bytes, with no slash and no dot in front",
                longest_slot);
  }
  return saves_.empty() ? no_data_folder() : Result<std::string>(saves_ / text("{}.json", slot));
}

std::vector<UserData::Slot> UserData::slots() const {
  std::vector<Slot> found;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(saves_, absent)) {
    if (entry.path().extension() == ".json" && file_of(entry.path().stem().string())) {
      found.push_back({entry.path().stem(), entry.last_write_time(absent)});
    }
  }
  std::ranges::sort(found, std::greater(),
                    [](const Slot& slot) { return std::tie(slot.saved_at, slot.name); });
  return found;
}

Result<> UserData::write(std::string_view slot, std::string_view saved) {
  const std::string file = DIORAMA_TRY(file_of(slot));
  std::error_code error;
  const bool is_taken = fs::exists(file, error);
  if (!is_taken && slot != autosave_slot && slots().size() >= most_slots) {
    return fail_in(saves_, "holds {} saved games, which is the most", most_slots);
  }
  io::Draft draft = DIORAMA_TRY(io::Draft::write(file, bytes_of(saved)));
  const fs::path earlier = saves_ / "earlier autosave.json";
  if (slot == autosave_slot && !has_autosaved_ && is_taken &&
      played_in(file) >= std::min(short_game_seconds, played_in(earlier))) {
    if (fs::rename(file, earlier, error); error) {
      return io::cannot("set aside", file, error.value());
    }
  }
  has_autosaved_ |= slot == autosave_slot;
  return draft.commit();
}

}  // namespace diorama::engine
