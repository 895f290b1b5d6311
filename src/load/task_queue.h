#pragma once

#include <memory>
#include <optional>

#include "core/clock.h"
#include "core/error.h"
#include "core/workers.h"

namespace diorama::load {

using Deadline = Clock::time_point;
inline constexpr Deadline no_deadline = Deadline::max();

/// Work that is done on a worker and whose result comes back to one owner.
class TaskQueue {
 public:
  explicit TaskQueue(Workers& workers);
  /// Work that has not started is skipped, and results that arrive later are dropped.
  ~TaskQueue();
  TaskQueue(const TaskQueue&) = delete;
  TaskQueue& operator=(const TaskQueue&) = delete;

  /// `work` returns a `Result` and may outlive the owner, so it holds what it needs.
  /// `then` gets that result during `collect`, and may refer to the owner.
  template <class Work, class Then>
  void send(Work work, Then then) {
    // All is allocated here, so that a worker can hand over even a lack of memory.
    const auto result = std::make_shared<std::optional<decltype(work())>>();
    dispatch([work = std::move(work), result]() mutable { result->emplace(guarded(work)); },
             [then = std::move(then), result]() mutable { then(std::move(result->value())); });
  }

  /// Hands over finished results until the deadline; at least one, if there is one.
  void collect(Deadline deadline);
  /// Blocks until a result is there to collect, nothing is out, or the deadline.
  void wait(Deadline deadline = no_deadline);
  [[nodiscard]] size_t out() const { return out_; }

  void discard(std::shared_ptr<const void> object) const { workers_.discard(std::move(object)); }

 private:
  using Continuation = std::move_only_function<void()>;
  struct Inbox;

  void dispatch(std::move_only_function<void()> work, Continuation then);

  Workers& workers_;
  std::shared_ptr<Inbox> inbox_;
  size_t out_ = 0;
};

}  // namespace diorama::load
