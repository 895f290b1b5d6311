#pragma once

#include "load/solids/bodies.h"
#include "load/task_queue.h"

namespace diorama::load {

/// The solid shapes that a streaming world does not start with: each is made as something nears it.
class LateBodies {
 public:
  /// `solids` has a place for each thing.
  LateBodies(const std::shared_ptr<Fetcher>& fetcher, TaskQueue& tasks, std::vector<Solid>& solids);

  /// Has a worker make it.
  void request(Index thing);
  /// Makes it on the spot. If its file cannot be read, that is a problem, and its box stands in.
  void need(Index thing);

 private:
  void take(Index thing, const Result<Solid>& made);

  std::shared_ptr<Fetcher> fetcher_;
  std::shared_ptr<BodyMaker> maker_;
  TaskQueue& tasks_;
  std::vector<Solid>& solids_;
  std::vector<bool> asked_;
  std::vector<bool> made_;
};

}  // namespace diorama::load
