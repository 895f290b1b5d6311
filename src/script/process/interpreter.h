#pragma once

#include <functional>
#include <memory>

#include "core/error.h"
#include "script/module.h"

namespace diorama::script {

/// Runs ES modules in QuickJS, each in a realm of its own. One that fails is stopped, and is not
/// called again.
class Interpreter {
 public:
  struct Answered {
    std::string json;
    double seconds = 0;  ///< What it counts against the script's time.
  };
  /// Carries out a JSON request. It may call the interpreter.
  using Answer = std::function<Answered(std::string request)>;

  explicit Interpreter(Answer answer);
  ~Interpreter();
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;

  Result<std::string> install(const Module& module, size_t memory, double seconds);
  /// Calls `tick`, `command` or `dispose` of `context.js` with JSON, and returns its JSON.
  Result<std::string> call(const std::string& id, const char* function, std::string_view json,
                           double seconds);
  void remove(const std::string& id);

  /// Makes each further call within the running script fail. A signal handler may call it.
  void cut_short();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace diorama::script
