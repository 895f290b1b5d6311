#pragma once

#include <filesystem>
#include <optional>

#include "io/download.h"

namespace diorama::io {

/// Downloaded files on disk. It only saves time: whatever goes wrong with it is a miss.
/// Any thread, and any number of processes, may use one folder.
class WebCache {
 public:
  /// Removes the least recently used files that are over the options' size.
  explicit WebCache(const WebOptions& options);

  [[nodiscard]] std::optional<Response> find(const std::string& url) const;
  void keep(const std::string& url, const Response& response) const;

 private:
  [[nodiscard]] std::filesystem::path file_for(const std::string& url) const;

  std::filesystem::path folder_;
};

}  // namespace diorama::io
