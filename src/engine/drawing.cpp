#include "engine/drawing.h"

namespace diorama::engine {
namespace {

/// Fills a frame with what the world looks like now, and returns its camera.
Result<Camera> fill_frame(LiveWorld& live, const RenderOptions& options, scene::Frame& frame) {
  DIORAMA_TRY(live.running());
  live.keep_up();
  const Camera camera = live.viewer->camera_for(options, live.share);
  DIORAMA_TRY(render::check(camera, options));
  DIORAMA_TRY(live.viewer->fill(camera, options, live.share, frame));
  return camera;
}

/// The views of each world, in the order in which the worlds first come.
Result<std::vector<std::vector<size_t>>> by_world(const Core& core,
                                                  std::span<const WorldView> views) {
  std::vector<std::vector<size_t>> groups;
  std::map<const World*, size_t> group_of;
  for (size_t index = 0; index < views.size(); ++index) {
    const World* world = views[index].world;
    if (world == nullptr || LiveWorld::of(*world).core.get() != &core) {
      return fail("view {} has no world of this engine", index);
    }
    const size_t group = group_of.try_emplace(world, groups.size()).first->second;
    groups.resize(group_of.size());
    groups[group].push_back(index);
  }
  return groups;
}

}  // namespace

Result<FrameStats> draw_views(Core& core, std::span<const WorldView> views, RenderOptions options,
                              std::span<Images> images) {
  options.splats = options.splats == SplatBackEnd::automatic ? core.options.splats : options.splats;
  const std::vector<std::vector<size_t>> groups = DIORAMA_TRY(by_world(core, views));
  std::vector<scene::Frame> frames(views.size());
  std::vector<render::Subject> subjects(views.size());
  const auto fill = [&](const std::vector<size_t>& group) -> Result<> {
    LiveWorld& live = LiveWorld::of(*views[group[0]].world);
    for (const size_t index : group) {
      RenderOptions own = options;
      own.camera = views[index].camera ? views[index].camera : options.camera;
      own.who = views[index].who.empty() ? options.who : views[index].who;
      subjects[index] = {&frames[index], DIORAMA_TRY(fill_frame(live, own, frames[index])),
                         index == group[0] ? &live.shadows : nullptr};
    }
    return {};
  };
  // Only the worlds that a scene has made may be used on any thread.
  const auto is_free = [&](const std::vector<size_t>& group) {
    return groups.size() > 1 && LiveWorld::of(*views[group[0]].world).scene != nullptr;
  };
  for (const std::vector<size_t>& group : groups) {
    DIORAMA_TRY(is_free(group) ? Result<>() : fill(group));
  }
  DIORAMA_TRY(core.for_each(groups.size(), [&](size_t index) {
    return is_free(groups[index]) ? fill(groups[index]) : Result<>();
  }));
  return core.renderer.draw(subjects, options, images);
}

Result<FrameStats> queue_frame(LiveWorld& live, const RenderOptions& options) {
  scene::Frame frame;
  const Camera camera = DIORAMA_TRY(fill_frame(live, options, frame));
  return live.core->renderer.queue(frame, camera, options);
}

}  // namespace diorama::engine
