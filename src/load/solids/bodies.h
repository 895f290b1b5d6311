#pragma once

#include "load/files/fetcher.h"
#include "load/solids/framed_bodies.h"
#include "physics/shape.h"

namespace diorama::load {

/// The part that each node of a thing's model belongs to; `no_index` for a thing with no parts.
std::vector<Index> parts_of_nodes(const Thing& thing, const assets::Model& model);

/// Warns of each part that names a node which the model lacks.
void check_nodes(const Thing& thing, const assets::Model& model, const std::string& file,
                 Problems& problems);

/// Makes things' solid shapes on workers. Things that are alike share one.
class BodyMaker {
 public:
  /// With `keeps`, each model that is read stays for the next thing that uses it.
  BodyMaker(const std::shared_ptr<Fetcher>& fetcher, bool keeps)
      : fetcher_(fetcher), framed_(fetcher, keeps) {}

  Result<Solid> make(const Thing& thing);

 private:
  /// A thing's own shape files, brought to its frame.
  struct Sources;

  Result<Solid> make_new(const Thing& thing);

  std::shared_ptr<Fetcher> fetcher_;
  FramedBodies framed_;
  std::mutex mutex_;
  std::map<std::string, Solid> made_;
};

}  // namespace diorama::load
