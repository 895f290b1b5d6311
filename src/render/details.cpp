#include "render/details.h"

#include <atomic>

namespace diorama::render {
namespace {

constexpr size_t caster_points = 3000;

/// A small tetrahedron at each of some of the points.
assets::Model caster_of(const assets::SplatCloud& cloud) {
  const size_t every = cloud.count / caster_points + 1;
  assets::Primitive primitive;
  for (const assets::SplatChunk& chunk : cloud.chunks) {
    assets::SplatSet set;
    assets::unpack_chunk(cloud, chunk, set);
    const float gap =
        glm::length(chunk.centres.size()) * std::sqrt(static_cast<float>(every) / chunk.count) / 2;
    for (size_t at = 0; at < set.splats.size(); at += every) {
      // An even stride would leave stripes of light where the points lie in rows.
      const size_t among = std::min(every, set.splats.size() - at);
      const assets::Splat& splat = set.splats[at + (at * 2654435761U >> 16) % among];
      const float reach = std::min(gap, std::sqrt(splat.cover() * every));
      const auto first = static_cast<uint32_t>(primitive.vertices.size());
      for (const int corner : {0, 3, 5, 6}) {
        const vec3 out = Bounds{vec3(-1), vec3(1)}.corner(corner) *
                         glm::max(1.2F * splat.size * splat.opacity, 0.9F * reach);
        primitive.vertices.push_back({splat.centre + splat.rotation * out});
      }
      for (const uint32_t corner : {0, 1, 2, 0, 1, 3, 0, 2, 3, 1, 2, 3}) {
        primitive.indices.push_back(first + corner);
      }
    }
  }
  return assets::model_of({std::move(primitive)}, {{}});
}

}  // namespace

struct Details::Job {
  /// True while there is more to do.
  bool run(bool in_parallel) {
    const std::scoped_lock lock(mutex);
    if (const Made asset = source.lock(); asset && !done) {
      made = step(asset.get(), in_parallel);
      done = made != nullptr;
      return !done;
    }
    return false;
  }

  std::weak_ptr<const void> source;
  Step step;
  std::mutex mutex;
  Made made;
  std::atomic<bool> done = false;
};

// NOLINTNEXTLINE(misc-no-recursion): each step is a task of its own, so that loads get their turns
void Details::carry_on(Workers& workers, std::weak_ptr<Job> weak) {
  workers.submit([&workers, weak = std::move(weak)] {
    const std::shared_ptr<Job> job = weak.lock();
    // Without the memory for it, the asset is drawn in full.
    if (job && guarded([&] { return Result<bool>(job->run(false)); }).value_or(false)) {
      carry_on(workers, weak);
    }
  });
}

Details::Made Details::get(const Made& asset, Kind kind, bool wait, const Step& step,
                           float variant) {
  std::unique_lock lock(mutex_);
  std::shared_ptr<Job>& known = jobs_[{asset.get(), kind, variant}];
  if (!known || known->source.expired()) {
    known = std::make_shared<Job>(asset, step);
    if (!wait) {
      carry_on(workers_, known);
    }
  }
  const std::shared_ptr<Job> job = known;
  lock.unlock();
  while (wait && !job->done) {
    job->run(true);
  }
  return job->done ? job->made : nullptr;
}

std::shared_ptr<const assets::SplatTree> Details::tree(
    const std::shared_ptr<const assets::SplatCloud>& cloud, bool wait) {
  return std::static_pointer_cast<const assets::SplatTree>(
      get(cloud, Kind::detail, wait,
          [&workers = workers_, builder = assets::TreeBuilder()](const void* asset,
                                                                 bool in_parallel) mutable -> Made {
            auto tree =
                builder.step(*static_cast<const assets::SplatCloud*>(asset), workers, in_parallel);
            return tree ? std::make_shared<assets::SplatTree>(*std::move(tree)) : nullptr;
          }));
}

std::shared_ptr<const assets::ModelLevels> Details::levels(
    const std::shared_ptr<const assets::Model>& model, bool wait) {
  return std::static_pointer_cast<const assets::ModelLevels>(
      get(model, Kind::detail, wait, [](const void* asset, bool) {
        return std::make_shared<assets::ModelLevels>(
            levels_of(*static_cast<const assets::Model*>(asset)));
      }));
}

std::shared_ptr<const assets::Model> Details::caster(
    const std::shared_ptr<const assets::SplatCloud>& cloud, bool wait) {
  return std::static_pointer_cast<const assets::Model>(
      get(cloud, Kind::caster, wait, [](const void* asset, bool) {
        return std::make_shared<assets::Model>(
            caster_of(*static_cast<const assets::SplatCloud*>(asset)));
      }));
}

std::shared_ptr<const Density> Details::density(
    const std::shared_ptr<const assets::SplatCloud>& cloud, float cell) {
  const auto make = [cell](const void* asset, bool) {
    return std::make_shared<Density>(*static_cast<const assets::SplatCloud*>(asset), cell);
  };
  return std::static_pointer_cast<const Density>(get(cloud, Kind::density, true, make, cell));
}

void Details::sweep() {
  const std::scoped_lock lock(mutex_);
  std::erase_if(jobs_, [](const auto& entry) { return entry.second->source.expired(); });
}

}  // namespace diorama::render
