#include "load/late_bodies.h"

namespace diorama::load {

LateBodies::LateBodies(const std::shared_ptr<Fetcher>& fetcher, Errands& errands,
                       std::vector<physics::Shape>& shapes)
    : fetcher_(fetcher),
      maker_(std::make_shared<BodyMaker>(fetcher)),
      errands_(errands),
      shapes_(shapes),
      asked_(shapes.size()) {}

void LateBodies::take(Index thing, const Result<BodyShapes>& made) {
  if (!made) {
    fetcher_->problems.add(made.error());
  }
  if (!shapes_[thing]) {
    const vec3 size = to_glm(fetcher_->description->things[thing].size);
    shapes_[thing] = made ? made->front() : physics::box_shape(Bounds::standing(size));
  }
}

void LateBodies::request(Index thing) {
  if (!shapes_[thing] && !asked_[thing]) {
    asked_[thing] = true;
    errands_.send([maker = maker_, world = fetcher_->description,
                   thing] { return maker->make(world->things[thing]); },
                  [this, thing](const Result<BodyShapes>& made) { take(thing, made); });
  }
}

void LateBodies::need(Index thing) {
  if (!shapes_[thing]) {
    take(thing, guarded([&] { return maker_->make(fetcher_->description->things[thing]); }));
  }
}

}  // namespace diorama::load
