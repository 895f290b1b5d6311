#pragma once

#include "load/scene_cache.h"
#include "load/task_queue.h"
#include "physics/shape.h"

namespace diorama::load {

/// One piece of a place's collision, in the world's frame.
struct GroundPiece {
  vec2 min{-world_reach};  ///< The ground that it covers, as x and z.
  vec2 max{world_reach};
  Index asset = no_index;                        ///< Its own file,
  std::shared_ptr<const TriangleMesh> cut;       ///< or its share of one mesh.
  physics::Shape shape;                          ///< While it is in.
  std::shared_ptr<const physics::Shape> cached;  ///< Keeps that in the scene's cache.
  bool coming = false;
  bool failed = false;

  [[nodiscard]] bool can_be_built_again() const { return cut || asset != no_index; }
};

/// A place's collision as one piece that is in, or as many of which none is yet. For a worker.
Result<std::vector<GroundPiece>> read_ground(Fetcher& fetcher);

/// Cuts a mesh along a grid of squares.
std::vector<GroundPiece> cut_ground(const TriangleMesh& mesh);

/// The pieces of collision that one world holds: brings them in as they are asked for, and lets
/// them go.
class Ground {
 public:
  Ground(std::shared_ptr<SceneCache> cache, TaskQueue& tasks)
      : cache_(std::move(cache)), tasks_(tasks) {}

  void set_pieces(std::vector<GroundPiece> pieces);
  [[nodiscard]] const std::vector<GroundPiece>& pieces() const { return pieces_; }
  /// Calls `visit` with each piece that covers some of the ground from `min` to `max`.
  void for_each_under(vec2 min, vec2 max, const std::function<void(uint32_t)>& visit) const;

  void request(uint32_t piece);
  /// Builds it on the spot if it is not in.
  Result<> need(uint32_t piece);
  void release(uint32_t piece) {
    pieces_[piece].shape = {};
    pieces_[piece].cached = nullptr;
  }

  [[nodiscard]] double longest_build_milliseconds() const { return longest_build_; }

 private:
  struct Built {
    std::shared_ptr<const physics::Shape> shape;
    double milliseconds = 0;
  };

  static Result<Built> build(SceneCache& cache, uint32_t index, const GroundPiece& piece);
  Result<> take(uint32_t piece, const Result<Built>& built);

  std::shared_ptr<SceneCache> cache_;
  TaskQueue& tasks_;
  std::vector<GroundPiece> pieces_;  ///< By `min.x`.
  float widest_ = 0;
  double longest_build_ = 0;
};

}  // namespace diorama::load
