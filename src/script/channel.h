#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/error.h"

namespace diorama::script {

struct Message {
  enum class Kind : uint8_t {
    // From the engine. Each but `answer` is replied to with `done` or `failed`.
    install,  ///< id, file, source, package, memory, requests, saved, path, dependencies
    compile,  ///< The same, and none of it runs.
    call,     ///< id, function, JSON
    remove,   ///< id
    answer,   ///< JSON
    // From the scripts' process.
    request,  ///< JSON
    source,   ///< The path of a module. The answer is its source, or "" and an error.
    done,     ///< JSON
    failed,   ///< file, path, message
  };

  Kind kind = Kind::done;
  /// The time that a call may take; what an answer has cost; what a call has taken.
  double seconds = 0;
  std::vector<std::string> parts;
};

/// One end of a line between two processes that take turns. It is shared memory, because a pipe
/// would put each side to sleep at every request, which costs several times the request itself.
class Channel {
 public:
  enum class End : uint8_t { engine, scripts };

  /// `memory` is an open file that both ends map, and starts empty. `is_there` is asked while the
  /// other end keeps this one waiting.
  Result<> open(int memory, End end, std::function<bool()> is_there);

  /// Each gives false or nothing once the other end has gone or hung up.
  bool send(const Message& message);
  std::optional<Message> receive();
  void hang_up();

  /// The last word of a process that ends itself over a script's time. A signal handler may call
  /// it.
  void mark_overdue();
  [[nodiscard]] bool is_overdue() const;

 private:
  struct Shared;

  void pass_turn();
  bool await_turn();

  std::shared_ptr<Shared> shared_;
  uint32_t end_ = 0;
  std::function<bool()> is_there_;
  std::string buffer_;
};

}  // namespace diorama::script
