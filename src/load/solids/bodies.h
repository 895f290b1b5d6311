#pragma once

#include "load/files/fetcher.h"
#include "physics/shape.h"

namespace diorama::load {

/// What a thing is to the physics, in its own frame.
struct Solid {
  Bounds extent;
  physics::Shape shape;
  physics::Shape pick;  ///< What rays meet, if not `shape`.
  std::vector<physics::Shape>
      parts;  ///< A terrain's squares; or its pieces, each in its own frame.
};

/// The part that each node of a thing's model belongs to; `no_index` for a thing with no parts.
std::vector<Index> parts_of_nodes(const Thing& thing, const assets::Model& model);

/// Warns of each part that names a node which the model lacks.
void check_nodes(const Thing& thing, const assets::Model& model, const std::string& file,
                 Problems& problems);

/// Makes things' solid shapes on workers. Things that are alike share one.
class BodyMaker {
 public:
  /// With `keeps`, each model that is read stays for the next thing that uses it.
  BodyMaker(std::shared_ptr<Fetcher> fetcher, bool keeps)
      : fetcher_(std::move(fetcher)), keeps_(keeps) {}

  /// A spawned thing brings its own rig or model, which the scene may not have.
  Result<Solid> make(const Thing& thing, const Rig* rig = nullptr,
                     std::shared_ptr<const assets::Model> model = nullptr);

 private:
  struct Build;

  std::shared_ptr<Fetcher> fetcher_;
  bool keeps_;
  std::mutex mutex_;
  std::map<Index, std::shared_ptr<const assets::Model>> models_;
  std::map<std::string, physics::Shape> shapes_;
};

}  // namespace diorama::load
