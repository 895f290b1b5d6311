#pragma once

#include "load/fetcher.h"
#include "physics/shape.h"

namespace diorama::load {

/// The part that each node of a thing's model belongs to; `no_index` for a thing with no parts.
std::vector<Index> parts_of_nodes(const Thing& thing, const assets::Model& model);

/// Warns of each part that names a node which the model lacks.
void check_nodes(const Thing& thing, const assets::Model& model, const std::string& file,
                 Problems& problems);

/// A thing's solid shape in its own frame, followed by that of each of its pieces in theirs.
using BodyShapes = std::vector<physics::Shape>;

/// Makes things' solid shapes on workers. Things that are alike share one.
class BodyMaker {
 public:
  explicit BodyMaker(std::shared_ptr<Fetcher> fetcher) : fetcher_(std::move(fetcher)) {}

  Result<BodyShapes> make(const Thing& thing);

 private:
  /// A thing's own shape files, brought to its frame.
  struct Sources;

  Result<BodyShapes> make_new(const Thing& thing);

  std::shared_ptr<Fetcher> fetcher_;
  std::mutex mutex_;
  std::map<std::string, BodyShapes> made_;
};

}  // namespace diorama::load
