#pragma once

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace diorama {

/// The one pool of threads, with two lanes. Background tasks (decoding) may run for seconds.
/// Offers (physics jobs, tiles of a picture) go first, allocate nothing once warm, and are run by
/// their owner if no worker is free, so a frame never waits behind a load.
class Workers {
 public:
  /// Work that the pool may help with. It must be `finish`ed before it is destroyed.
  struct Batch {
    int running = 0;
  };
  using Offer = void (*)(void* argument);

  /// `threads` counts the calling thread; 0 means one for each core.
  explicit Workers(unsigned threads = 0);
  /// Runs the background tasks that are left.
  ~Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  [[nodiscard]] unsigned threads() const { return threads_; }

  /// The task must not throw.
  void submit(std::move_only_function<void()> task);

  /// Blocks until no background task is waiting or running. Not for a worker.
  void drain();
  /// Lets go of something on a worker, since freeing hundreds of megabytes takes a frame's time.
  void discard(std::shared_ptr<const void> object) noexcept;

  void offer(Batch& batch, Offer run, void* argument);
  /// Runs the batch's offers that nobody took, and waits for those that somebody did.
  void finish(Batch& batch);

  /// Calls `body` with each index below `count` and returns when all calls have. If one throws,
  /// the exception is rethrown here.
  void for_each(size_t count, const std::function<void(size_t)>& body);

 private:
  struct Offered {
    Batch* batch;
    Offer run;
    void* argument;
  };

  void stop();
  void work(bool takes_offers);
  void run_offer(std::vector<Offered>::iterator which, std::unique_lock<std::mutex>& lock);

  unsigned threads_;
  std::mutex mutex_;
  std::condition_variable any_work_;
  std::condition_variable background_work_;
  std::condition_variable offer_done_;
  std::condition_variable drained_;
  std::vector<Offered> offers_;
  std::deque<std::move_only_function<void()>> tasks_;
  size_t tasks_left_ = 0;  ///< Waiting or running.
  bool stopping_ = false;
  std::vector<std::jthread> pool_;
};

/// As `Workers::for_each`, for a body so short that the calls must be handed out in batches.
void for_each_of_many(Workers& workers, size_t count, const auto& body) {
  constexpr size_t batch = 1 << 14;
  workers.for_each((count + batch - 1) / batch, [&](size_t part) {
    for (size_t index = part * batch; index < std::min((part + 1) * batch, count); ++index) {
      body(index);
    }
  });
}

}  // namespace diorama
