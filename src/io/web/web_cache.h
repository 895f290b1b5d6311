#pragma once

#include <filesystem>
#include <optional>

#include "io/web/download.h"

namespace diorama::io {

/// Downloaded files on disk. It only saves time: whatever goes wrong with it is a miss.
/// Any thread, and any number of processes, may use one folder.
class WebCache {
 public:
  /// Removes the least recently used files that are over the options' size.
  explicit WebCache(const WebOptions& options);

  /// Downloads a file, or gives the copy that the server says is still good.
  [[nodiscard]] Result<Response> fetch(const Url& url, const SourceOptions& options) const;

 private:
  struct Entry;

  [[nodiscard]] std::optional<Entry> find(const Url& url) const;
  void keep(const Url& url, const Response& response) const;
  [[nodiscard]] std::filesystem::path file_for(Url url) const;

  std::filesystem::path folder_;
};

}  // namespace diorama::io
