#include "load/solids/bodies.h"

#include <algorithm>
#include <ranges>

#include "load/solids/terrain_shapes.h"
#include "physics/vehicles/ride.h"
#include "scene/rules.h"

namespace diorama::load {
namespace {

using assets::Model;
using Points = std::vector<vec3>;

/// The points of each node that `wanted` lets through, one set for each.
std::vector<Points> point_sets(const Model& model, const mat4& matrix,
                               const std::function<bool(uint32_t)>& wanted) {
  std::vector<Points> sets;
  for (uint32_t node = 0; node < model.nodes.size(); ++node) {
    if (Points points =
            wanted(node) ? transformed(model.surface_of(node), matrix).positions : Points();
        !points.empty()) {
      sets.push_back(std::move(points));
    }
  }
  return sets;
}

Points joined(const std::vector<Points>& sets) {
  return {std::from_range, std::views::join(sets)};
}

Points corners_of(const Bounds& box) {
  Points corners;
  for (int corner = 0; corner < 8; ++corner) {
    corners.push_back(box.corner(corner));
  }
  return corners;
}

/// One hull for each set, in a frame whose origin is at `origin`.
Result<physics::Shape> hulls_of(const std::vector<Points>& sets, vec3 origin = vec3(0)) {
  std::vector<physics::PlacedShape> hulls;
  hulls.reserve(sets.size());
  for (const Points& set : sets) {
    hulls.push_back({physics::hull_shape(set), -origin});
  }
  return physics::compound_shape(hulls);
}

}  // namespace

std::vector<Index> parts_of_nodes(const Thing& thing, const Model& model) {
  std::vector<Index> parts(model.nodes.size(), thing.parts.empty() ? no_index : 0);
  for (size_t node = 0; node < parts.size(); ++node) {
    const auto named = std::ranges::find(thing.parts, model.nodes[node].name, &Part::node);
    if (named != thing.parts.end()) {
      parts[node] = static_cast<Index>(named - thing.parts.begin());
    } else if (model.nodes[node].parent >= 0) {
      parts[node] = parts[model.nodes[node].parent];
    }
  }
  return parts;
}

void check_nodes(const Thing& thing, const Model& model, const std::string& file,
                 Problems& problems) {
  for (const Part& part : thing.parts) {
    if (!model.node_named(part.node)) {
      problems.add(
          {.file = file,
           .message = text(R"(has no node "{}", so the part "{}" of "{}" is not seen to move)",
                           part.node, part.id, thing.id)},
          Severity::warning);
    }
  }
}

/// The making of one thing's solid.
struct BodyMaker::Build {
  /// What `make` gives, unless some thing has left one under this key.
  template <class Key, class Value>
  Result<Value> shared(std::map<Key, Value>& known, const Key& key, const auto& make) {
    if (const std::scoped_lock lock(maker.mutex_); known.contains(key)) {
      return known[key];
    }
    Value made = DIORAMA_TRY(make());
    const std::scoped_lock lock(maker.mutex_);
    return known.try_emplace(key, std::move(made)).first->second;
  }

  /// Tells apart the shapes that are made of its model's chosen nodes and of `values`.
  std::string key_of(const auto&... values) const {
    std::string key = text("{} {} ", asset, thing.nodes.only);
    (key.append(text_of(bytes_of_value(values))), ...);
    for (const std::string& node : thing.nodes.without) {
      key += '\n' + node;
    }
    return key;
  }

  /// The model is only read if a shape needs it or its fit.
  Result<> read_model() {
    if (asset != no_index && !model) {
      const auto read = [&] { return fetcher.fetch_shape(asset); };
      // Fitted things that are alike share their shapes, and others seldom share a model.
      model = DIORAMA_TRY(maker.keeps_ && !fitted ? shared(maker.models_, asset, read) : read());
      fit = scene::model_fit(thing, model->bounds);
    }
    return {};
  }

  Result<Bounds> extent() {
    if (const std::optional<Bounds> given = scene::extent_of(thing)) {
      return *given;
    }
    Bounds own;
    if (thing.forms.use == FormKind::splat) {
      own = view_as<assets::SplatCloud>(DIORAMA_TRY(fetcher.fetch(thing.forms.splat.full.asset)))
                ->bounds;
    } else if (thing.forms.use == FormKind::mesh) {
      DIORAMA_TRY(read_model());
      own = model->bounds;
    }
    const Bounds framed = own.empty() ? Bounds{vec3(0), vec3(0)} : own.transformed(fit);
    return Bounds{glm::clamp(framed.min, -world_reach, world_reach),
                  glm::clamp(framed.max, -world_reach, world_reach)};
  }

  /// Hull files are meant to be in metres, but may be in their model's unit.
  Result<std::vector<Points>> file_sets(Index file, vec3 expected_size) {
    const auto hull = DIORAMA_TRY(fetcher.fetch_shape(file));
    mat4 matrix = Pose().matrix(vec3(thing.placement.scale));
    const auto misfit = [&](const mat4& by) {
      return std::abs(
          std::log(glm::length(hull->bounds.transformed(by).size()) / glm::length(expected_size)));
    };
    if (misfit(matrix) > 0.1F || (thing.parts.empty() && glm::length(hull->bounds.base()) >
                                                             0.1F * glm::length(expected_size))) {
      DIORAMA_TRY(read_model());
      matrix = model && misfit(fit) < misfit(matrix) + 0.05F ? fit : matrix;
    }
    return point_sets(*hull, matrix, [](uint32_t) { return true; });
  }

  /// The closed shapes of one part, or of the whole thing, from its files, its model or its box.
  Result<std::vector<Points>> sets_of(Index part, Index hull, Index hulls, bool several = false) {
    const Bounds& whole = solid.extent;
    const Bounds box =
        part != no_index ? to_glm(thing.parts[part].box.value_or(to_public(whole))) : whole;
    std::vector<Points> sets;
    if (hull != no_index || hulls != no_index) {
      sets = DIORAMA_TRY(file_sets(hulls != no_index ? hulls : hull, box.size()));
    } else if (DIORAMA_TRY(read_model()); model) {
      const std::vector<Index> parts = parts_of_nodes(thing, *model);
      const auto chosen = model->select(thing.nodes.only, thing.nodes.without);
      sets = point_sets(*model, fit, [&](uint32_t node) {
        return (part == no_index || parts[node] == part) && (chosen.empty() || chosen[node]);
      });
    }
    if (sets.empty()) {
      return std::vector<Points>(1, corners_of(box));
    }
    return several || hulls != no_index ? sets : std::vector<Points>(1, joined(sets));
  }

  Result<std::vector<Points>> sets_of_part(Index part) {
    return sets_of(part, thing.parts[part].hull, thing.parts[part].hulls);
  }

  Result<physics::Shape> triangles() {
    DIORAMA_TRY(fitted ? read_model() : Result<>());
    // Copies of a mesh at other scales share its shape.
    const vec3 scale(fit[0][0], fit[1][1], fit[2][2]);
    const vec3 sizes = glm::abs(scale);
    const bool scales =
        !fitted && fit == Pose().matrix(scale) && glm::clamp(sizes, 0.1F, 100.0F) == sizes;
    const mat4 baked = scales ? mat4(1) : fit;
    const physics::Shape shape =
        DIORAMA_TRY(shared(maker.shapes_, key_of(baked), [&]() -> Result<physics::Shape> {
          DIORAMA_TRY(read_model());
          const TriangleMesh mesh = transformed(
              model->surface(model->select(thing.nodes.only, thing.nodes.without)), baked);
          // What a frame's scale of zero has flattened to a line stops nothing.
          return fetcher.about(
              asset, fitted ? physics::mesh_shape(mesh) : physics::mesh_shape_if_any(mesh));
        }));
    return shape && scales ? physics::scaled_shape(shape, scale) : shape;
  }

  /// From its hull files or its model: triangles where no force moves it, and otherwise hulls.
  Result<physics::Shape> traced(Body::Shape shape) {
    const Body& body = thing.body;
    const bool exact = shape == Body::Shape::mesh;
    const bool hollow = exact && body.kind != Body::Kind::dynamic;
    if (asset == no_index && body.hull == no_index && body.hulls == no_index) {
      return hollow && !fitted && !body.box ? physics::Shape() : box_shape();
    }
    const std::string key =
        key_of(scene::frame_of(thing), solid.extent, thing.placement.scale, body.hull, body.hulls,
               exact, hollow, fitted, thing.parts.empty());
    return shared(maker.shapes_, key, [&]() -> Result<physics::Shape> {
      return hollow && asset != no_index
                 ? triangles()
                 : hulls_of(DIORAMA_TRY(sets_of(no_index, body.hull, body.hulls, exact && fitted)));
    });
  }

  Result<physics::Shape> box_shape() {
    const Bounds box = thing.body.box ? to_glm(*thing.body.box) : solid.extent;
    return shared(maker.shapes_, "box " + std::string(text_of(bytes_of_value(box))),
                  [&]() -> Result<physics::Shape> { return physics::box_shape(box); });
  }

  Result<physics::Shape> whole_shape(Body::Shape shape) {
    const Body& body = thing.body;
    const bool has_files = body.hull != no_index || body.hulls != no_index;
    if (shape == Body::Shape::rig) {
      const Rig& own = rig != nullptr ? *rig : fetcher.description->rigs[body.rig];
      return physics::rig_shape(body.bone != no_index ? std::span(&own.ragdoll[body.bone].shape, 1)
                                                      : own.shapes);
    }
    if (shape == Body::Shape::sphere) {
      return physics::rig_shape({{{.kind = RigShape::Kind::sphere, .radius = body.radius}}});
    }
    if (thing.vehicle) {
      const bool by_root = !thing.parts.empty() && (!has_files || thing.parts[0].hull != no_index);
      const auto sets =
          DIORAMA_TRY(by_root ? sets_of_part(0) : sets_of(no_index, body.hull, body.hulls));
      return physics::ride_shape(joined(sets), *thing.vehicle);
    }
    if (shape == Body::Shape::box && body.hulls == no_index) {
      return box_shape();
    }
    std::vector<physics::PlacedShape> pieces;
    for (size_t part = 0; !has_files && part < solid.parts.size(); ++part) {
      pieces.push_back({solid.parts[part], scene::piece_base(thing.parts[part])});
    }
    return pieces.empty() ? traced(shape) : physics::compound_shape(pieces);
  }

  BodyMaker& maker;
  Fetcher& fetcher;
  const Thing& thing;
  const Rig* rig;
  std::shared_ptr<const Model> model;
  Index asset = thing.forms.mesh.full.asset;
  bool fitted = scene::is_fitted(thing);
  mat4 fit = scene::frame_of(thing);
  Solid solid;
};

Result<Solid> BodyMaker::make(const Thing& thing, const Rig* rig,
                              std::shared_ptr<const Model> model) {
  if (thing.terrain != no_index) {
    return terrain_solid(*fetcher_, thing);
  }
  Build build{*this, *fetcher_, thing, rig, std::move(model)};
  Solid& solid = build.solid;
  solid.extent = DIORAMA_TRY(build.extent());
  for (size_t part = 0; thing.first_piece != no_index && part < thing.parts.size(); ++part) {
    const auto sets = DIORAMA_TRY(build.sets_of_part(static_cast<Index>(part)));
    solid.parts.push_back(DIORAMA_TRY(hulls_of(sets, scene::piece_base(thing.parts[part]))));
  }
  if (thing.body.kind != Body::Kind::none) {
    solid.shape = DIORAMA_TRY(build.whole_shape(thing.body.shape));
  }
  if (const std::optional<Body::Shape>& pick = thing.body.pick_shape) {
    solid.pick = DIORAMA_TRY(build.whole_shape(*pick));
  }
  return std::move(solid);
}

}  // namespace diorama::load
