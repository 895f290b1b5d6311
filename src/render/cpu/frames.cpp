#include "render/cpu/frames.h"

#include "render/fixed_things.h"

namespace diorama::render::cpu {
namespace {

/// A frame of more triangles than this gets coarser ones.
size_t usual_triangles(size_t pixels) {
  return std::max<size_t>(12'000, 1500 + pixels / 24);
}

constexpr uint32_t small_shadow_side = 512;

const assets::Material& floor_material() {
  static const assets::Material material{.unlit = true};
  return material;
}

/// The floor of a plain world: a square round the eye.
Draw floor_of(const PlainWorld& plain, const View& view) {
  static const assets::Primitive square{
      .vertices = {{{-1, 0, -1}}, {{1, 0, -1}}, {{1, 0, 1}}, {{-1, 0, 1}}},
      .indices = {0, 1, 2, 0, 2, 3}};
  return {.state = {.double_sided = true},
          .primitive = &square,
          .material = &floor_material(),
          .indices = square.indices,
          .instance = {
              .matrix = Pose{{view.eye.x, plain.height, view.eye.z}}.matrix(vec3(plain.floor_to)),
              .opacity = 1,
              .mirrored = 1}};
}

}  // namespace

ShadowBox Frames::draw_shadows(const scene::Frame& frame, const View& view, const Light& light,
                               bool exact, ShadowMaps& maps) {
  const uint32_t side = exact ? 1024 : shadow_side(view, 1024);
  const bool has_meshes = !list_.layers[0].empty() || !list_.layers[1].empty();
  const ShadowBox box = light.sun && has_meshes ? fit_shadow(*light.sun, list_.caster_bounds, view,
                                                             side, frame.shadow_reach)
                                                : ShadowBox();
  std::vector<Draw> casters = list_.casters_in(box);
  if (box.texel > 0 && maps.key.changes(list_, casters, box)) {
    if (std::exchange(maps.side, side) != side) {
      maps.on_meshes.assign(size_t{side} * side, 0);
      maps.tiles.assign(maps.on_meshes.size() / tile_pixels, 0);
    }
    poser_.pose(list_, casters, workers_);
    Triangles& triangles = triangles_[0];
    triangles.bin(casters, target_of(box, side), workers_);
    workers_.for_each(maps.tiles.size(), [&](size_t tile) {
      if (std::exchange(maps.tiles[tile], triangles.any_in(tile)) != 0 || maps.tiles[tile] != 0) {
        draw_shadow_tile(triangles, tile, side, maps.on_meshes);
      }
    });
  }
  return box;
}

void Frames::draw_meshes(const View& view, const MeshLight* light, Survey survey) {
  for (size_t layer = 0; layer < triangles_.size(); ++layer) {
    poser_.pose(list_, list_.layers[layer], workers_);
    triangles_[layer].bin(list_.layers[layer], Target::of(view), workers_);
  }
  tiles_.resize(view.plane_size() / tile_pixels);
  const BinnedMeshes meshes{view, triangles_, light, survey};
  workers_.for_each(tiles_.size(),
                    [&](size_t tile) { draw_mesh_tile(meshes, tile, tiles_[tile]); });
}

void Frames::draw(const scene::Frame& frame, const View& view, const RenderOptions& options,
                  Sensors sensors, Images& images, Stages& stages, ShadowMaps* of_world) {
  const size_t pixels = size_t{view.width} * view.height;
  images.depth.assign(sensors.depth || sensors.things ? pixels : 0, 0);
  images.things.assign(sensors.things ? pixels : 0, no_index);
  const Survey survey{images.depth, images.things};
  list_.gather(frame, view, options.exact ? 0 : usual_triangles(pixels), details_);
  list_.count(stages.stats);
  // The nearest objects go first, so that less is drawn over. The parts of each keep their order.
  std::ranges::stable_sort(list_.layers[0], {}, [&](const Draw& draw) {
    const vec3 way =
        transform_point(draw.object->matrix, draw.object->model->bounds.centre()) - view.eye;
    return glm::dot(way, way);
  });
  if (frame.plain) {
    list_.layers[0].push_back(floor_of(*frame.plain, view));
  }
  poser_.clear();
  visible_.find(frame.splats, view, budget_for(options, frame.blocking), details_);
  stages.end("cull");

  const bool is_small = !options.exact && shadow_side(view, 1024) <= small_shadow_side;
  ShadowMaps& maps = of_world != nullptr && is_small ? *of_world : maps_;
  const Light light = light_of(frame);
  Shading shading(frame, light, view);
  const ShadowBox shadow =
      sensors.colour ? draw_shadows(frame, view, light, options.exact, maps) : ShadowBox();
  if (sensors.colour) {
    splat_shadows_.draw(frame, list_, light, view, shading, maps.on_splats);
    picture_.resize(view.plane_size());
  }
  stages.end("shadows");

  const FrameUniform uniform = frame_uniform(frame, view, light, shadow);
  const MeshLight on_meshes{uniform,
                            std::ranges::any_of(uniform.probe | std::views::drop(4),
                                                [](vec4 term) { return term != vec4(0); }),
                            maps.on_meshes, maps.side, &floor_material()};
  draw_meshes(view, sensors.colour ? &on_meshes : nullptr, survey);
  stages.end("meshes");

  const Bytes shadowed = shading.shade > 0 ? maps.on_splats.tiles_shadowed(view) : Bytes();
  const Sky sky{uniform,
                {frame.panorama.get(), frame.sky ? frame.sky->second_panorama.get() : nullptr}};
  splats_.draw({view, shading, visible_, tiles_, frame.panorama || frame.sky ? &sky : nullptr,
                background_of(frame), sensors.colour ? picture_.data() : nullptr, survey, shadowed},
               stages);
  if (sensors.things) {
    find_fixed_things(frame, view, images);
  }
  images.depth.resize(sensors.depth ? pixels : 0);
  // They would keep the assets alive.
  visible_.objects.clear();
  list_.clear();
}

}  // namespace diorama::render::cpu
