#pragma once

#include <ctime>
#include <functional>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/text.h"

namespace diorama::script {

struct Module {
  std::string id;
  std::string file;  ///< For messages.
  std::string source;
  std::string package = "null";           ///< JSON, for `ctx.pkg`.
  std::vector<std::string> dependencies;  ///< Modules that are running.
  bool compile_only = false;              ///< None of it runs.
  std::string requests = "{}";            ///< JSON, from which `ctx.requests` is made.
  std::string saved = "null";  ///< JSON of `ctx.state` and its clock, as `save` has given it.
  std::string path;            ///< The end of `file` that is its path among the files of `read`.
  /// Gives the source of a module that it imports.
  std::function<Result<std::string>(const std::string& path)> read;
};

/// Reads a clock of CPU time. A signal handler may call it.
inline double seconds_on(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

/// What is said of a script that has passed its time.
inline std::string overdue_message(double seconds) {
  return text("was stopped: it ran for more than {:g} ms at once", 1000 * seconds);
}

}  // namespace diorama::script
