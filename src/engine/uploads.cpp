#include "engine/uploads.h"

namespace diorama::engine {

namespace {
constexpr std::chrono::milliseconds long_wait{10};
}  // namespace

void Uploads::send(render::Gpu& gpu) {
  while (!sent_.empty() && gpu.is_done(sent_.front().first)) {
    sent_.pop_front();
  }
  if (!staged_.empty()) {
    sent_.emplace_back(gpu.submit_marked(), std::exchange(staged_, {}));
  }
}

Result<bool> Uploads::make_room(render::Gpu& gpu, load::Deadline deadline) {
  const auto take = [&] {
    return memory_.take(load::Holding::staging, render::GpuAssets::step_bytes);
  };
  Result<load::MemoryBudget::Charge> charge = take();
  if (!charge && !(staged_.empty() && sent_.empty())) {
    if (deadline != load::no_deadline) {
      send(gpu);
      return false;
    }
    DIORAMA_TRY(gpu.finish());
    staged_.clear();
    sent_.clear();
    charge = take();
  }
  return charge.transform([&](const load::MemoryBudget::Charge& held) {
    staged_.push_back(held);
    return true;
  });
}

Result<bool> Uploads::upload(const load::AssetRef& asset, load::Deadline deadline) {
  const std::scoped_lock lock(renderer_.gpu_mutex);
  render::GpuAssets* copies = renderer_.gpu_assets();
  if (copies == nullptr || renderer_.back_end(splats_) != SplatBackEnd::gpu) {
    return true;
  }
  render::Gpu& gpu = *DIORAMA_TRY(renderer_.gpu());
  // The world plays on without a device that has failed, and pictures tell of that.
  if (!gpu.status()) {
    return true;
  }

  Result<bool> room = true;
  size_t steps = 0;
  const auto may_go_on = [&] {
    // One step at least, so that any budget gets there in the end.
    room = steps == 0 || Clock::now() < deadline ? make_room(gpu, deadline) : false;
    steps += room.value_or(false) ? 1 : 0;
    return room.value_or(false);
  };
  const auto model = load::view_as<assets::Model>(asset);
  const bool compiled = renderer_.pipelines()->prepare(model.get(), deadline == load::no_deadline);
  bool whole = true;
  if (model) {
    whole = DIORAMA_TRY(copies->upload(model, may_go_on)) != nullptr;
  } else if (const auto texture = load::view_as<assets::Texture>(asset)) {
    whole = DIORAMA_TRY(copies->upload(texture, may_go_on)) != nullptr;
  } else if (const auto cloud = load::view_as<assets::SplatCloud>(asset)) {
    whole = DIORAMA_TRY(copies->upload(cloud, may_go_on)) != nullptr;
  }
  // Otherwise the next `tidy` sends them, early in its frame, since sending can take long.
  if (steps != 0 && deadline - Clock::now() > long_wait) {
    send(gpu);
  }
  if (!gpu.status()) {
    return true;
  }
  DIORAMA_TRY(room);
  return whole && compiled;
}

void Uploads::park(const load::AssetRef& asset) {
  const std::scoped_lock lock(renderer_.gpu_mutex);
  if (render::GpuAssets* copies = renderer_.gpu_assets()) {
    std::visit([&](const auto& value) { copies->park(&value); }, asset->value);
  }
}

void Uploads::tidy() {
  const std::scoped_lock lock(renderer_.gpu_mutex);
  renderer_.sweep();
  if (renderer_.gpu_assets() != nullptr) {
    if (const Result<render::Gpu*> gpu = renderer_.gpu(); gpu) {
      send(**gpu);
    }
  }
}

}  // namespace diorama::engine
