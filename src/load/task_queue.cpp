#include "load/task_queue.h"

#include <list>

namespace diorama::load {

struct TaskQueue::Inbox {
  std::atomic<bool> abandoned = false;
  std::mutex mutex;
  std::condition_variable arrived;
  std::list<Continuation> finished;
};

TaskQueue::TaskQueue(Workers& workers) : workers_(workers), inbox_(std::make_shared<Inbox>()) {}

TaskQueue::~TaskQueue() {
  inbox_->abandoned = true;
}

void TaskQueue::dispatch(std::move_only_function<void()> work, Continuation then) {
  std::list<Continuation> entry;
  entry.push_back(std::move(then));
  workers_.submit([inbox = inbox_, work = std::move(work), entry = std::move(entry)]() mutable {
    if (inbox->abandoned) {
      return;
    }
    work();
    // What the work held is let go before the owner can hear that it is done.
    work = nullptr;
    const std::scoped_lock lock(inbox->mutex);
    inbox->finished.splice(inbox->finished.end(), entry);
    inbox->arrived.notify_all();
  });
  ++out_;
}

void TaskQueue::collect(Deadline deadline) {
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

void TaskQueue::wait(Deadline deadline) {
  std::unique_lock lock(inbox_->mutex);
  const auto done = [&] { return out_ == 0 || !inbox_->finished.empty(); };
  if (deadline == no_deadline) {
    // `wait_until` may convert to another clock, where the last moment of this one overflows.
    inbox_->arrived.wait(lock, done);
  } else {
    inbox_->arrived.wait_until(lock, deadline, done);
  }
}

}  // namespace diorama::load
