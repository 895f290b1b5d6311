#pragma once

#include <functional>

#include "load/files/fetcher.h"
#include "load/solids/solid.h"

namespace diorama::load {

/// Makes the solids of things that are drawn as their files have them, through a `frame`.
/// Any thread may use it.
class FramedBodies {
 public:
  /// With `keeps`, each model that is read stays for the next thing that uses it.
  FramedBodies(std::shared_ptr<Fetcher> fetcher, bool keeps)
      : fetcher_(std::move(fetcher)), keeps_(keeps) {}

  Result<Solid> make(const Thing& thing);

 private:
  Result<std::shared_ptr<const assets::Model>> model_of(const Thing& thing);
  Result<Bounds> extent_of(const Thing& thing);
  Result<Solid> terrain(const Thing& thing);
  Result<physics::Shape> shape_of(const Thing& thing, Body::Shape shape, const Bounds& extent);
  Result<physics::Shape> from_model(const Thing& thing, bool hull);

  std::shared_ptr<Fetcher> fetcher_;
  bool keeps_;
  std::mutex mutex_;
  std::map<Index, std::shared_ptr<const assets::Model>> models_;
  std::map<std::string, physics::Shape> shapes_;
};

}  // namespace diorama::load
