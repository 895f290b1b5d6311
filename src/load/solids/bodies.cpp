#include "load/solids/bodies.h"

#include <algorithm>
#include <ranges>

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

struct BodyMaker::Sources {
  /// The model is only read if a shape needs it or its fit.
  Result<> read_model() {
    if (const Index asset = thing.forms.mesh.full.asset; asset != no_index && !model) {
      model = DIORAMA_TRY(fetcher.fetch_shape(asset));
      fit = scene::model_fit(thing, model->bounds);
    }
    return {};
  }

  /// Hull files are meant to be in metres, but may be in their model's unit.
  Result<std::vector<Points>> file_sets(Index asset, vec3 expected_size) {
    const auto hull = DIORAMA_TRY(fetcher.fetch_shape(asset));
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
    const Bounds whole = Bounds::standing(to_glm(thing.size));
    const Bounds box =
        part != no_index ? to_glm(thing.parts[part].box.value_or(to_public(whole))) : whole;
    std::vector<Points> sets;
    if (hull != no_index || hulls != no_index) {
      sets = DIORAMA_TRY(file_sets(hulls != no_index ? hulls : hull, box.size()));
    } else if (DIORAMA_TRY(read_model()); model) {
      const std::vector<Index> parts = parts_of_nodes(thing, *model);
      sets = point_sets(*model, fit,
                        [&](uint32_t node) { return part == no_index || parts[node] == part; });
    }
    if (sets.empty()) {
      return std::vector<Points>(1, corners_of(box));
    }
    return several || hulls != no_index ? sets : std::vector<Points>(1, joined(sets));
  }

  Result<std::vector<Points>> sets_of_part(Index part) {
    return sets_of(part, thing.parts[part].hull, thing.parts[part].hulls);
  }

  Result<physics::Shape> whole_shape(std::span<const physics::Shape> pieces) {
    const Body& body = thing.body;
    const bool has_files = body.hull != no_index || body.hulls != no_index;
    if (thing.vehicle) {
      const bool by_root = !thing.parts.empty() && (!has_files || thing.parts[0].hull != no_index);
      const auto sets =
          DIORAMA_TRY(by_root ? sets_of_part(0) : sets_of(no_index, body.hull, body.hulls));
      return physics::ride_shape(joined(sets), *thing.vehicle);
    }
    if (body.shape == Body::Shape::box && body.hulls == no_index) {
      return physics::box_shape(Bounds::standing(to_glm(thing.size)));
    }
    if (!has_files && !pieces.empty()) {
      std::vector<physics::PlacedShape> placed;
      placed.reserve(pieces.size());
      for (size_t part = 0; part < pieces.size(); ++part) {
        placed.push_back({pieces[part], scene::piece_base(thing.parts[part])});
      }
      return physics::compound_shape(placed);
    }
    const bool triangles = body.shape == Body::Shape::mesh;
    if (triangles && body.kind == Body::Kind::immovable &&
        thing.forms.mesh.full.asset != no_index) {
      DIORAMA_TRY(read_model());
      return fetcher.about(thing.forms.mesh.full.asset,
                           physics::mesh_shape(transformed(model->surface(), fit)));
    }
    return hulls_of(DIORAMA_TRY(sets_of(no_index, body.hull, body.hulls, triangles)));
  }

  Fetcher& fetcher;
  const Thing& thing;
  std::shared_ptr<const Model> model;
  mat4 fit{1};
};

Result<Solid> BodyMaker::make_new(const Thing& thing) {
  Sources sources{*fetcher_, thing};
  std::vector<physics::Shape> shapes;
  for (size_t part = 0; thing.first_piece != no_index && part < thing.parts.size(); ++part) {
    const auto sets = DIORAMA_TRY(sources.sets_of_part(static_cast<Index>(part)));
    shapes.push_back(DIORAMA_TRY(hulls_of(sets, scene::piece_base(thing.parts[part]))));
  }
  const physics::Shape whole = thing.body.kind == Body::Kind::none
                                   ? physics::Shape()
                                   : DIORAMA_TRY(sources.whole_shape(shapes));
  return Solid{Bounds::standing(to_glm(thing.size)), whole, {}, shapes};
}

Result<Solid> BodyMaker::make(const Thing& thing) {
  if (thing.frame) {
    return framed_.make(thing);
  }
  if (!thing.parts.empty() || thing.vehicle) {
    return make_new(thing);
  }
  const Body& body = thing.body;
  std::string key(text_of(bytes_of(std::array<int, 5>{
      std::to_underlying(body.kind), std::to_underlying(body.shape), body.hull, body.hulls,
      body.shape == Body::Shape::box ? no_index : thing.forms.mesh.full.asset})));
  key += text_of(bytes_of_value(vec4(to_glm(thing.size), thing.placement.scale)));
  std::unique_lock lock(mutex_);
  if (const auto known = made_.find(key); known != made_.end()) {
    return known->second;
  }
  lock.unlock();
  Solid shapes = DIORAMA_TRY(make_new(thing));
  lock.lock();
  return made_.try_emplace(key, std::move(shapes)).first->second;
}

}  // namespace diorama::load
