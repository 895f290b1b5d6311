#pragma once

#include <functional>
#include <memory>
#include <span>

#include "core/error.h"

namespace diorama::script {

struct Limits {
  size_t memory = 0;  ///< Bytes.
  double step = 0;    ///< Seconds of the thread's own time.
  double install = 0;
};

struct Module {
  std::string id;
  std::string file;  ///< For messages.
  std::string source;
  std::string package = "null";           ///< JSON, for `ctx.pkg`.
  std::vector<std::string> dependencies;  ///< Modules that are running.
  bool compile_only = false;              ///< None of it runs.
};

/// Runs ES modules in QuickJS, each with globals, memory and time of its own. All that one can
/// reach outside itself is `answer`. One that fails is stopped, and is not called again.
class Runtime {
 public:
  /// Carries out a JSON request. It may call the runtime.
  using Answer = std::function<std::string(std::string_view request)>;

  Runtime(const Limits& limits, Answer answer);
  ~Runtime();
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;

  Result<> install(const Module& module);
  /// Calls `tick`, `command` or `dispose` of `context.js` with JSON, and returns its JSON.
  Result<std::string> call(const std::string& id, const char* function, std::string_view json);
  /// Not from within `answer`.
  void remove(const std::string& id);
  /// In the order of their starting.
  [[nodiscard]] std::vector<std::string> running() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace diorama::script
