// The inner loop of the environments: many agents move, are measured and see, on all threads.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>

#include "python/worlds.h"

namespace diorama::python {
namespace {

constexpr float unreachable = std::numeric_limits<float>::infinity();

float length_between(Vec3 from, Vec3 to) {
  return std::hypot(to.x - from.x, to.y - from.y, to.z - from.z);
}

/// Points to walk to, each with the metres that are still left after it.
class Goals {
 public:
  using Rows = nb::ndarray<const float, nb::shape<-1, 4>, nb::c_contig, nb::device::cpu>;
  /// The metres of the shortest walk, and the index of the goal that it leads to.
  using Nearest = std::tuple<float, size_t>;

  explicit Goals(const Rows& rows) {
    for (size_t row = 0; row < rows.shape(0); ++row) {
      goals_.push_back({{rows(row, 0), rows(row, 1), rows(row, 2)}, rows(row, 3), row});
    }
  }

  /// Few goals need a search, since no walk has shrunk by more than the walk since the last call.
  Nearest nearest(const World& world, Vec3 from) {
    const float moved = last_ && goals_.size() > 1 ? walk(world, *last_, from) : unreachable;
    last_ = from;
    for (Goal& goal : goals_) {
      const float straight = length_between(from, goal.point) + goal.beyond;
      goal.least = moved < unreachable ? std::max(goal.least - moved, straight) : straight;
    }
    std::ranges::sort(goals_, {}, [](const Goal& goal) { return std::pair(goal.least, goal.row); });
    Nearest best(unreachable, 0);
    for (Goal& goal : goals_) {
      if (goal.least >= std::get<0>(best)) {
        break;
      }
      const float metres = walk(world, from, goal.point) + goal.beyond;
      goal.least = metres < unreachable ? metres : goal.least;
      best = std::min(best, Nearest(metres, goal.row));
    }
    return best;
  }

 private:
  struct Goal {
    Vec3 point;
    float beyond = 0;
    size_t row = 0;
    float least = 0;  ///< No walk from `last_` is shorter.
  };

  static float walk(const World& world, Vec3 from, Vec3 to) {
    return must(world.distance(from, to)).value_or(unreachable);
  }

  std::vector<Goal> goals_;
  std::optional<Vec3> last_;
};

/// A row of `moves`. Turns are in degrees, to the left and upwards.
struct Move {
  float forward;
  float turn;
  float tilt;
  float steps;  ///< Of 1/60 s. With none, the agent only looks.
};

/// A row of `readings`.
struct Reading {
  Vec3 position;
  float facing = 0;
  float pitch = 0;
  float distance = 0;
  float goal = 0;
  float collided = 0;
};

/// Returns whether something held the agent back.
bool carry_out(Game& game, const Move& move) {
  constexpr double step = 1.0 / 60;
  World& world = *game.world();
  const PlayerStatus before = world.player();
  must(world.look(before.facing + move.turn, before.pitch + move.tilt));
  const float heading = world.player().facing * std::numbers::pi_v<float> / 180;
  const float speed = move.forward / (move.steps * static_cast<float>(step));
  must(world.walk({speed * std::sin(heading), 0, speed * std::cos(heading)}));
  bool collided = false;
  for (int left = static_cast<int>(move.steps); left > 0; --left) {
    must(game.advance(Seconds(step)));
    collided = collided || (move.forward != 0 && world.player().blocked);
  }
  must(world.walk({}));
  return collided;
}

template <class Row>
using Table =
    nb::ndarray<float, nb::shape<-1, sizeof(Row) / sizeof(float)>, nb::c_contig, nb::device::cpu>;

void act(const std::vector<Played*>& worlds, const std::vector<Goals*>& goals,
         const Table<Move>& moves, const Table<Reading>& readings, const RenderOptions& view,
         const Output<uint8_t>& rgb, const Output<float>& depth, const Output<int32_t>& ids) {
  const size_t count = worlds.size();
  if (count == 0 || goals.size() != count || moves.shape(0) != count ||
      readings.shape(0) != count) {
    throw nb::value_error("each world needs its goals, its move and its reading");
  }
  const Pictures pictures(view, count, rgb, depth, ids);
  const auto one = [&](size_t index, Game& game) {
    const Move move{moves(index, 0), moves(index, 1), moves(index, 2), moves(index, 3)};
    const bool collided = move.steps > 0 && carry_out(game, move);
    World& world = *game.world();
    const PlayerStatus now = world.player();
    const auto [distance, goal] = goals[index]->nearest(world, now.position);
    const Reading reading{now.position,
                          now.facing,
                          now.pitch,
                          distance,
                          static_cast<float>(goal),
                          static_cast<float>(collided)};
    std::memcpy(&readings(index, 0), &reading, sizeof(reading));
  };
  worlds[0]->host->check_process();
  must(worlds[0]->host->engine.for_each(count, [&](size_t index) -> Result<> {
    try {
      worlds[index]->with([&](Game& game) { one(index, game); });
      return {};
    } catch (const Failure& failure) {
      return std::unexpected(Error{.message = failure.what()});
    }
  }));
  pictures.draw(worlds);
}

}  // namespace

void bind_agents(nb::module_& module) {
  const auto nearest = [](Goals& goals, Played& played, Triple from) {
    return played.with([&](Game& game) { return goals.nearest(*game.world(), to_point(from)); });
  };
  nb::class_<Goals>(module, "Goals")
      .def(nb::init<const Goals::Rows&>())
      .def("nearest", nearest, WithoutGil());
  module.def("act", act, "worlds"_a, "goals"_a, "moves"_a, "readings"_a.noconvert(), "view"_a,
             "rgb"_a.noconvert().none(), "depth"_a.noconvert().none(), "ids"_a.noconvert().none(),
             WithoutGil());
}

}  // namespace diorama::python
