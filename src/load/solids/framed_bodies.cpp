#include "load/solids/framed_bodies.h"

#include "load/solids/terrain_shapes.h"
#include "scene/rules.h"

namespace diorama::load {
namespace {

/// What a thing draws of its model.
TriangleMesh surface_of(const Thing& thing, const assets::Model& model, const mat4& matrix) {
  return transformed(model.surface(model.select(thing.nodes.only, thing.nodes.without)), matrix);
}

}  // namespace

Result<std::shared_ptr<const assets::Model>> FramedBodies::model_of(const Thing& thing) {
  const Index asset = thing.forms.mesh.full.asset;
  std::unique_lock lock(mutex_);
  if (const auto known = models_.find(asset); known != models_.end()) {
    return known->second;
  }
  lock.unlock();
  auto model = DIORAMA_TRY(fetcher_->fetch_shape(asset));
  lock.lock();
  return keeps_ ? models_.emplace(asset, model).first->second : model;
}

Result<Bounds> FramedBodies::extent_of(const Thing& thing) {
  Bounds own;
  if (thing.extent) {
    return to_glm(*thing.extent);
  }
  if (thing.forms.use == FormKind::splat) {
    own = view_as<assets::SplatCloud>(DIORAMA_TRY(fetcher_->fetch(thing.forms.splat.full.asset)))
              ->bounds;
  } else if (thing.forms.use == FormKind::mesh) {
    own = DIORAMA_TRY(model_of(thing))->bounds;
  }
  const Bounds framed =
      own.empty() ? Bounds{vec3(0), vec3(0)} : own.transformed(scene::frame_of(thing));
  return Bounds{glm::clamp(framed.min, -world_reach, world_reach),
                glm::clamp(framed.max, -world_reach, world_reach)};
}

Result<physics::Shape> FramedBodies::from_model(const Thing& thing, bool hull) {
  // Copies of a mesh at other scales share its shape.
  const mat4 frame = scene::frame_of(thing);
  const vec3 scale(frame[0][0], frame[1][1], frame[2][2]);
  const vec3 sizes = glm::abs(scale);
  const bool scales =
      !hull && frame == Pose().matrix(scale) && glm::clamp(sizes, 0.1F, 100.0F) == sizes;
  const mat4 baked = scales ? mat4(1) : frame;
  std::string key = text("{} {} {} {}", thing.forms.mesh.full.asset, hull, thing.nodes.only,
                         text_of(bytes_of_value(baked)));
  for (const std::string& node : thing.nodes.without) {
    key += '\n' + node;
  }

  std::unique_lock lock(mutex_);
  physics::Shape shape = shapes_[key];
  if (!shape) {
    lock.unlock();
    const TriangleMesh mesh = surface_of(thing, *DIORAMA_TRY(model_of(thing)), baked);
    // What a scale of zero has flattened to a line stops nothing.
    shape = hull && !mesh.positions.empty()
                ? physics::hull_shape(mesh.positions)
                : DIORAMA_TRY(fetcher_->about(thing.forms.mesh.full.asset,
                                              physics::mesh_shape_if_any(mesh)));
    lock.lock();
    shapes_[key] = shape;
  }
  return shape && scales ? physics::scaled_shape(shape, scale) : shape;
}

Result<physics::Shape> FramedBodies::shape_of(const Thing& thing, Body::Shape shape,
                                              const Bounds& extent) {
  const Body& body = thing.body;
  if (shape == Body::Shape::rig) {
    const Rig& rig = fetcher_->description->rigs[body.rig];
    return physics::rig_shape(body.bone != no_index ? std::span(&rig.ragdoll[body.bone].shape, 1)
                                                    : rig.shapes);
  }
  if (shape == Body::Shape::sphere) {
    return physics::rig_shape({{{.kind = RigShape::Kind::sphere, .radius = body.radius}}});
  }
  if (shape != Body::Shape::box && thing.forms.use == FormKind::mesh) {
    return from_model(thing, shape == Body::Shape::hull || body.kind == Body::Kind::dynamic);
  }
  const bool nothing_to_trace =
      shape == Body::Shape::mesh && body.kind != Body::Kind::dynamic && !body.box;
  return nothing_to_trace ? physics::Shape()
                          : physics::box_shape(body.box ? to_glm(*body.box) : extent);
}

Result<Solid> FramedBodies::terrain(const Thing& thing) {
  const Index asset = fetcher_->description->terrains[thing.terrain].relief;
  const auto relief = view_as<assets::Relief>(DIORAMA_TRY(fetcher_->fetch(asset)));
  const mat4 frame = scene::frame_of(thing);
  Solid solid{Bounds{{0, 0, -relief->side}, {relief->side, 1, 0}}.transformed(frame)};
  if (!within_reach(solid.extent.min) || !within_reach(solid.extent.max)) {
    return fetcher_->about<Solid>(
        asset, fail("makes \"{}\" more than a million metres across, at its scale", thing.id));
  }
  if (thing.body.kind != Body::Kind::none) {
    std::vector<Result<physics::Shape>> squares(static_cast<size_t>(squares_across(*relief)) *
                                                squares_across(*relief));
    fetcher_->cache.workers.for_each(squares.size(), [&](size_t square) {
      squares[square] = terrain_square_shape(*relief, frame, static_cast<int>(square));
    });
    for (const Result<physics::Shape>& square : squares) {
      solid.parts.push_back(DIORAMA_TRY(fetcher_->about(asset, square)));
    }
    solid.shape = DIORAMA_TRY(fetcher_->about(asset, joined_squares(solid.parts)));
  }
  return solid;
}

Result<Solid> FramedBodies::make(const Thing& thing) {
  if (thing.terrain != no_index) {
    return terrain(thing);
  }
  Solid solid{DIORAMA_TRY(extent_of(thing))};
  if (thing.body.kind != Body::Kind::none) {
    solid.shape = DIORAMA_TRY(shape_of(thing, thing.body.shape, solid.extent));
  }
  if (const std::optional<Body::Shape>& pick = thing.body.pick_shape) {
    solid.pick = DIORAMA_TRY(shape_of(thing, *pick, solid.extent));
  }
  return solid;
}

}  // namespace diorama::load
