#include "load/errands.h"

namespace diorama::load {

struct Errands::Inbox {
  std::atomic<bool> abandoned = false;
  std::mutex mutex;
  std::condition_variable arrived;
  std::deque<Continuation> finished;
};

Errands::Errands(Workers& workers) : workers_(workers), inbox_(std::make_shared<Inbox>()) {}

Errands::~Errands() {
  inbox_->abandoned = true;
}

void Errands::dispatch(std::move_only_function<Continuation()> errand) {
  ++out_;
  workers_.submit([inbox = inbox_, errand = std::move(errand)]() mutable {
    if (inbox->abandoned) {
      return;
    }
    Continuation then = errand();
    // What the work held is let go before the owner can hear that it is done.
    errand = nullptr;
    const std::scoped_lock lock(inbox->mutex);
    inbox->finished.push_back(std::move(then));
    inbox->arrived.notify_all();
  });
}

void Errands::collect(Deadline deadline) {
  for (bool first = true; out_ != 0 && (first || Clock::now() < deadline); first = false) {
    std::unique_lock lock(inbox_->mutex);
    if (inbox_->finished.empty()) {
      return;
    }
    Continuation then = std::move(inbox_->finished.front());
    inbox_->finished.pop_front();
    lock.unlock();
    --out_;
    then();
  }
}

void Errands::wait(Deadline deadline) {
  std::unique_lock lock(inbox_->mutex);
  const auto done = [&] { return out_ == 0 || !inbox_->finished.empty(); };
  if (deadline == no_deadline) {
    // `wait_until` may convert to another clock, where the last moment of this one overflows.
    inbox_->arrived.wait(lock, done);
  } else {
    inbox_->arrived.wait_until(lock, deadline, done);
  }
}

void Errands::discard(std::shared_ptr<const void> object) const {
  if (object) {
    workers_.submit([object = std::move(object)] {});
  }
}

}  // namespace diorama::load
