#pragma once

#include "engine/core.h"

namespace diorama::engine {

/// A time that is no number, or is very long, gives no deadline.
load::Deadline deadline_after(Seconds time);

/// One load, from its address to a playable world: a worker reads the record, the content comes in,
/// and a worker builds the world from it.
class Loading : public std::enable_shared_from_this<Loading> {
 public:
  Loading(std::shared_ptr<Core> core, const std::string& address,
          std::optional<Description> description, LoadOptions options,
          std::optional<io::Location> location = {});
  ~Loading();
  Loading(const Loading&) = delete;
  Loading& operator=(const Loading&) = delete;

  void update(load::Deadline deadline);
  /// Updates, and sleeps while there is nothing to update, until it is done or the deadline.
  void run(load::Deadline deadline);
  /// Needs no memory.
  void cancel() { end(LoadState::cancelled, {}); }
  /// Why it failed or was cancelled.
  [[nodiscard]] std::optional<Error> error() const;
  Result<std::unique_ptr<LiveWorld>> take();

  LoadState state = LoadState::loading;
  std::string stage = "record";
  float progress = 0;
  std::shared_ptr<const Picture> picture;

 private:
  void start(const std::string& address, std::optional<Description> description,
             LoadOptions options, std::optional<io::Location> location);
  void follow_loader(load::Deadline deadline);
  void build();
  void end(LoadState outcome, Error why);

  std::shared_ptr<Core> core_;
  std::optional<Error> error_;
  std::shared_ptr<void> callbacks_;
  io::CancelFlag cancelled_ = std::make_shared<std::atomic<bool>>();
  load::TaskQueue tasks_;
  std::shared_ptr<load::Streaming>
      streaming_;  ///< Only until a worker takes it to build the world.
  std::shared_ptr<world::World> world_;
};

}  // namespace diorama::engine
