#pragma once

#include "assets/models/model.h"
#include "world/things/things.h"

namespace diorama::world {

/// What things' models play: an animation of their own, or the states of a graph.
class Animations {
 public:
  Animations(load::Store& store, Things& things);

  /// A state of the thing's graph, or else an animation of its model. Empty stops it.
  Result<> play(Index thing, std::string_view name);
  /// Takes the transition that waits for this signal. False if there is none.
  bool signal(Index thing, std::string_view name);
  /// Takes the transitions of states that have played to their end.
  void step();

  /// Writes the pose that the thing's model has now over its transforms. False if it plays nothing.
  bool pose(Index thing, const assets::Model& model,
            std::vector<assets::Transform>& transforms) const;

 private:
  [[nodiscard]] const AnimationGraph* graph_of(Index thing) const;
  [[nodiscard]] float seconds_since(uint64_t step) const;
  Result<std::shared_ptr<const assets::Model>> model_of(Index thing);
  void take(Index thing, const AnimationGraph::Transition& transition);

  load::Store& store_;
  Things& things_;
  std::vector<Index> with_endings_;                   ///< Things whose graphs go on by themselves.
  std::map<std::pair<Index, Index>, float> lengths_;  ///< Seconds, by thing and state.
};

}  // namespace diorama::world
