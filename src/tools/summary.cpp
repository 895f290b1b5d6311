#include <map>

#include "load/streaming/places.h"
#include "scene/rules.h"
#include "tools/inputs.h"

namespace diorama::engine {
namespace {

/// Adds up a world's files, reading each once and keeping none.
class Tally {
 public:
  Tally(load::Fetcher& fetcher, bool lite) : fetcher_(fetcher), lite_(lite) {}

  /// Returns the bounds of the form that is drawn, in its file's frame.
  Result<Bounds> add(const Forms& forms, Summary& summary) {
    const Index asset =
        load::copy_of(forms.use == FormKind::mesh ? forms.mesh : forms.splat, lite_).asset;
    if (asset != no_index && !counted_.contains(asset)) {
      const load::AssetRef data = DIORAMA_TRY(fetcher_.fetch(asset, load::Detail::small));
      if (const auto cloud = load::view_as<assets::SplatCloud>(data)) {
        counted_[asset] = {.points = cloud->count, .bounds = cloud->bounds};
      } else if (const auto model = load::view_as<assets::Model>(data)) {
        counted_[asset] = {.triangles = model->triangles, .bounds = model->bounds};
      }
    }
    const Count& count = counted_[asset];
    summary.points += count.points;
    summary.triangles += count.triangles;
    return count.bounds;
  }

  /// Returns its box in the world.
  Result<Bounds> add(const Thing& thing, Summary& summary) {
    // What is a node of the place's model has been counted with that.
    Bounds own = thing.nodes.only.empty() ? DIORAMA_TRY(add(thing.forms, summary)) : Bounds();
    if (thing.terrain != no_index) {
      const int side =
          load::view_as<assets::Relief>(
              DIORAMA_TRY(fetcher_.fetch(fetcher_.description->terrains[thing.terrain].relief)))
              ->side;
      summary.triangles += size_t{2} * side * side;
      own = {{0, 0, -side}, {side, 1, 0}};
    }
    return !scene::is_fitted(thing) && !own.empty()
               ? own.transformed(scene::pose_of(thing.placement).matrix() * scene::frame_of(thing))
               : to_glm(thing.box);
  }

 private:
  struct Count {
    size_t points = 0;
    size_t triangles = 0;
    Bounds bounds;
  };

  load::Fetcher& fetcher_;
  bool lite_;
  std::map<Index, Count> counted_;
};

}  // namespace

Result<Summary> summary_of(load::Fetcher& fetcher, bool lite) {
  const Description& world = *fetcher.description;
  Summary summary{.format = world.format,
                  .id = world.id,
                  .name = world.name,
                  .kind = world.kind,
                  .places = world.places.size()};
  Tally tally(fetcher, lite);
  Bounds bounds;
  std::vector layers = world.places;
  layers.push_back(world.place);
  for (const Layer& layer : layers) {
    const Bounds own = DIORAMA_TRY(tally.add(layer.forms, summary));
    bounds.add(own.empty() ? own : own.transformed(scene::transform_of(layer.placement)));
  }
  // The backdrop is the far distance, and no part of where the world is.
  DIORAMA_TRY(tally.add(world.backdrop.value_or(Layer()).forms, summary));
  for (const Thing& thing : world.things) {
    if (thing.whole == no_index) {
      bounds.add(DIORAMA_TRY(tally.add(thing, summary)));
      ++summary.things;
    }
  }
  summary.bounds = to_public(bounds);
  return summary;
}

}  // namespace diorama::engine
