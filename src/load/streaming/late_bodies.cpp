#include "load/streaming/late_bodies.h"

namespace diorama::load {

LateBodies::LateBodies(const std::shared_ptr<Fetcher>& fetcher, TaskQueue& tasks,
                       std::vector<Solid>& solids)
    : fetcher_(fetcher),
      maker_(std::make_shared<BodyMaker>(fetcher, false)),
      tasks_(tasks),
      solids_(solids),
      asked_(solids.size()),
      made_(solids.size()) {}

void LateBodies::take(Index thing, const Result<Solid>& made) {
  if (!made) {
    fetcher_->problems.add(made.error());
  }
  if (Solid& solid = solids_[thing]; !made_[thing]) {
    solid = made ? *made : Solid{solid.extent, physics::box_shape(solid.extent)};
    made_[thing] = true;
  }
}

void LateBodies::request(Index thing) {
  if (!made_[thing] && !asked_[thing]) {
    asked_[thing] = true;
    tasks_.send([maker = maker_, world = fetcher_->description,
                 thing] { return maker->make(world->things[thing]); },
                [this, thing](const Result<Solid>& made) { take(thing, made); });
  }
}

void LateBodies::need(Index thing) {
  if (!made_[thing]) {
    take(thing, guarded([&] { return maker_->make(fetcher_->description->things[thing]); }));
  }
}

}  // namespace diorama::load
