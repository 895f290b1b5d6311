#pragma once

#include <filesystem>
#include <map>

#include "core/clock.h"
#include "io/source.h"

namespace diorama::engine {

/// What a game that reloads itself has to know.
struct Watcher {
  /// When a file was written, and its size.
  using Stamp = std::pair<std::filesystem::file_time_type, uintmax_t>;

  /// What scripts can add to a game.
  struct Made {
    std::set<std::string> things;
    std::set<std::string> elements;
    std::set<size_t> sounds;
  };

  /// The paths of a source's files that have been read, and have changed since the last call.
  std::vector<std::string> changes_in(const io::Source& source);
  /// Starts to watch those that it has not seen before, as they are now.
  void note_new(const io::Source& source);
  void note_installed(const Made& before, const Made& after);

  Stopwatch since_looked;
  std::map<std::string, std::optional<Stamp>> stamps;
  Made installed;  ///< What the scripts made as they were installed, and would make again.
};

}  // namespace diorama::engine
