#pragma once

#include <functional>
#include <memory>

#include "core/error.h"
#include "io/source.h"
#include "script/module.h"

namespace diorama::script {

/// The module at a path among some files, whose other modules it may import.
Result<Module> module_in(std::shared_ptr<const io::Source> files, const std::string& path);

struct Limits {
  size_t memory = 0;  ///< Bytes.
  double step = 0;    ///< Seconds of CPU time.
  double install = 0;
  double waiting = 0;  ///< For the slow requests of one call.
};

/// Runs ES modules in child processes, each with globals, memory and time of its own. All that one
/// can reach outside itself is `answer`. One that fails is stopped, and is not called again.
/// Packages share a process, since they can call each other's exports. Other modules have their
/// own.
class Runtime {
 public:
  /// Carries out a JSON request. It may call the runtime. Work that can take long gives up once
  /// `is_late` returns true, which any thread may ask.
  using Answer =
      std::function<std::string(std::string_view request, const std::function<bool()>& is_late)>;
  /// Hears of a module that has ended with its process, through no fault of its own.
  using Lost = std::function<void(const std::string& id, const Error& error)>;

  Runtime(const Limits& limits, Answer answer, Lost lost);
  ~Runtime();
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;

  Result<> install(const Module& module);
  /// Calls a function, such as `tick`, of `context.js` with JSON, and returns its JSON.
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
