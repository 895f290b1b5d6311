#include "core/workers.h"

#include <algorithm>
#include <atomic>
#include <exception>

namespace diorama {

Workers::Workers(unsigned threads)
    : threads_(threads != 0 ? threads : std::max(1U, std::thread::hardware_concurrency())) {
  offers_.reserve(1024);
  // The caller is one of the threads that run offers, so one worker keeps to background tasks.
  try {
    for (unsigned index = 0; index < threads_; ++index) {
      pool_.emplace_back([this, index] { work(index != 0); });
    }
  } catch (const std::system_error& refused) {
    stop();
    throw std::system_error(refused.code(), "a thread cannot be started");
  } catch (...) {
    stop();
    throw;
  }
}

Workers::~Workers() {
  stop();
}

void Workers::stop() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  any_work_.notify_all();
  background_work_.notify_all();
}

void Workers::submit(std::move_only_function<void()> task) {
  {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    ++tasks_left_;
  }
  background_work_.notify_one();
  any_work_.notify_one();
}

void Workers::discard(std::shared_ptr<const void> object) noexcept {
  try {
    if (object) {
      submit([object = std::move(object)] {});
    }
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it has been freed here instead
  }
}

void Workers::drain() {
  std::unique_lock lock(mutex_);
  drained_.wait(lock, [&] { return tasks_left_ == 0; });
}

void Workers::offer(Batch& batch, Offer run, void* argument) {
  {
    const std::scoped_lock lock(mutex_);
    offers_.push_back({&batch, run, argument});
  }
  any_work_.notify_one();
}

void Workers::finish(Batch& batch) {
  std::unique_lock lock(mutex_);
  while (true) {
    const auto left = std::ranges::find(offers_, &batch, &Offered::batch);
    if (left != offers_.end()) {
      run_offer(left, lock);
    } else if (batch.running > 0) {
      offer_done_.wait(lock);
    } else {
      return;
    }
  }
}

void Workers::for_each(size_t count, const std::function<void(size_t)>& body) {
  struct Loop {
    size_t count;
    const std::function<void(size_t)>* body;
    std::atomic<size_t> next;
    std::atomic_flag failed;
    std::exception_ptr failure;
  } loop{.count = count, .body = &body};
  const Offer run = [](void* argument) {
    auto& shared = *static_cast<Loop*>(argument);
    try {
      for (size_t index = shared.next++; index < shared.count; index = shared.next++) {
        (*shared.body)(index);
      }
    } catch (...) {
      if (!shared.failed.test_and_set()) {
        shared.failure = std::current_exception();
      }
    }
  };
  Batch batch;
  for (size_t helper = 1; helper < std::min<size_t>(threads_, count); ++helper) {
    offer(batch, run, &loop);
  }
  run(&loop);
  finish(batch);
  if (loop.failure) {
    std::rethrow_exception(loop.failure);
  }
}

void Workers::run_offer(std::vector<Offered>::iterator which, std::unique_lock<std::mutex>& lock) {
  const Offered offered = *which;
  offers_.erase(which);
  ++offered.batch->running;
  lock.unlock();
  offered.run(offered.argument);
  lock.lock();
  if (--offered.batch->running == 0) {
    offer_done_.notify_all();
  }
}

void Workers::work(bool takes_offers) {
  std::unique_lock lock(mutex_);
  while (true) {
    if (takes_offers && !offers_.empty()) {
      run_offer(offers_.begin(), lock);
    } else if (!tasks_.empty()) {
      auto task = std::move(tasks_.front());
      tasks_.pop_front();
      lock.unlock();
      task();
      task = nullptr;
      lock.lock();
      if (--tasks_left_ == 0) {
        drained_.notify_all();
      }
    } else if (stopping_) {
      return;
    } else {
      (takes_offers ? any_work_ : background_work_).wait(lock);
    }
  }
}

}  // namespace diorama
