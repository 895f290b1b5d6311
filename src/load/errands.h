#pragma once

#include <atomic>
#include <memory>

#include "core/clock.h"
#include "core/error.h"
#include "core/workers.h"

namespace diorama::load {

using Deadline = Clock::time_point;
inline constexpr Deadline no_deadline = Deadline::max();

/// Work that is done on a worker and whose result comes back to one owner.
class Errands {
 public:
  explicit Errands(Workers& workers);
  /// Work that has not started is skipped, and results that arrive later are dropped.
  ~Errands();
  Errands(const Errands&) = delete;
  Errands& operator=(const Errands&) = delete;

  /// `work` returns a `Result` and may outlive the owner, so it holds what it needs.
  /// `then` gets that result during `collect`, and may refer to the owner.
  template <class Work, class Then>
  void send(Work work, Then then) {
    dispatch([work = std::move(work), then = std::move(then)]() mutable -> Continuation {
      return
          [result = guarded(work), then = std::move(then)]() mutable { then(std::move(result)); };
    });
  }

  /// Hands over finished results until the deadline; at least one, if there is one.
  void collect(Deadline deadline);
  /// Blocks until a result is there to collect, nothing is out, or the deadline.
  void wait(Deadline deadline = no_deadline);
  [[nodiscard]] size_t out() const { return out_; }

  /// Lets go of something on a worker, since freeing hundreds of megabytes takes a frame's time.
  void discard(std::shared_ptr<const void> object) const;

 private:
  using Continuation = std::move_only_function<void()>;
  struct Inbox;

  void dispatch(std::move_only_function<Continuation()> errand);

  Workers& workers_;
  std::shared_ptr<Inbox> inbox_;
  size_t out_ = 0;
};

}  // namespace diorama::load
