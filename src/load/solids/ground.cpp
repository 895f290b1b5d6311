#include "load/solids/ground.h"

#include <algorithm>

#include "assets/images/relief.h"
#include "scene/rules.h"

namespace diorama::load {
namespace {

using Pieces = std::vector<GroundPiece>;

Result<Pieces> one_piece(Result<physics::Shape> shape) {
  return Pieces{{.shape = DIORAMA_TRY(std::move(shape))}};
}

Result<Pieces> read_mesh(Fetcher& fetcher, const Collision& collision) {
  const auto model = DIORAMA_TRY(fetcher.fetch_shape(collision.asset));
  TriangleMesh mesh = model->surface(model->select(collision.nodes.only, collision.nodes.without));
  for (const auto& [asset, nodes] : collision.extras) {
    const auto other = DIORAMA_TRY(fetcher.fetch_shape(asset));
    const TriangleMesh more = other->surface(other->select(nodes.only, nodes.without));
    for (const uint32_t index : more.indices) {
      mesh.indices.push_back(mesh.positions.size() + index);
    }
    mesh.positions.append_range(more.positions);
  }
  const mat4 matrix = scene::transform_of(collision.placement);
  for (vec3& position : mesh.positions) {
    position = transform_point(matrix, position);
  }
  if (collision.by_piece && !collision.tile_radii && !mesh.indices.empty() &&
      std::ranges::all_of(mesh.positions, within_reach)) {
    return cut_ground(mesh);
  }
  return one_piece(physics::mesh_shape(mesh));
}

Result<Pieces> read_heights(Fetcher& fetcher, const Collision& collision) {
  const AssetRef file = DIORAMA_TRY(fetcher.fetch(collision.asset));
  const HeightGrid& grid = collision.grid;
  const size_t samples = grid.columns * grid.rows;
  const auto& bytes = std::get<Bytes>(file->value);
  if (bytes.size() > samples * sizeof(float)) {
    fetcher.problems.add(
        fetcher
            .about<void>(collision.asset,
                         fail("holds more than the {} heights of {} columns by {} rows", samples,
                              grid.columns, grid.rows))
            .error(),
        Severity::warning);
  }
  const std::vector<float> heights =
      file->stands_in_for ? std::vector<float>(samples)
                          : DIORAMA_TRY(assets::decode_heights(bytes, grid.columns, grid.rows));
  return one_piece(physics::heights_shape(heights, grid));
}

}  // namespace

Result<Pieces> read_ground(Fetcher& fetcher) {
  const Collision& collision = fetcher.description->collision;
  Pieces pieces;
  for (const CollisionTile& tile : collision.tiles) {
    pieces.push_back({scene::ground_of(tile.min), scene::ground_of(tile.max), tile.asset});
  }
  if (collision.tile_radii && collision.kind == Collision::Kind::mesh &&
      collision.asset != no_index) {
    pieces.append_range(DIORAMA_TRY(fetcher.about(collision.asset, read_mesh(fetcher, collision))));
  }
  if (!pieces.empty() || collision.kind == Collision::Kind::none ||
      collision.kind == Collision::Kind::things) {
    return pieces;
  }
  if (collision.kind == Collision::Kind::plane) {
    return one_piece(physics::plane_shape(collision.height));
  }
  const bool mesh = collision.kind == Collision::Kind::mesh;
  return fetcher.about(collision.asset,
                       mesh ? read_mesh(fetcher, collision) : read_heights(fetcher, collision));
}

void Ground::set_pieces(Pieces pieces) {
  pieces_ = std::move(pieces);
  std::ranges::stable_sort(pieces_, {}, [](const GroundPiece& piece) { return piece.min.x; });
  for (const GroundPiece& piece : pieces_) {
    widest_ = std::max(widest_, piece.max.x - piece.min.x);
  }
}

void Ground::for_each_under(vec2 min, vec2 max, const std::function<void(uint32_t)>& visit) const {
  auto piece = std::ranges::lower_bound(pieces_, min.x - widest_, {},
                                        [](const GroundPiece& other) { return other.min.x; });
  for (; piece != pieces_.end() && piece->min.x <= max.x; ++piece) {
    if (piece->max.x >= min.x && piece->max.y >= min.y && piece->min.y <= max.y) {
      visit(piece - pieces_.begin());
    }
  }
}

Result<Ground::Built> Ground::build(SceneCache& cache, uint32_t index, const GroundPiece& piece) {
  const Stopwatch watch;
  const auto make = [&]() -> Result<std::shared_ptr<const physics::Shape>> {
    Fetcher& files = *cache.fetcher;
    return std::make_shared<physics::Shape>(DIORAMA_TRY(
        piece.cut ? physics::mesh_shape(*piece.cut)
                  : files.about(piece.asset,
                                physics::mesh_shape(
                                    DIORAMA_TRY(files.fetch_shape(piece.asset))->surface()))));
  };
  return Built{DIORAMA_TRY(cache.ground.get(index, make)), watch.milliseconds()};
}

Result<> Ground::take(uint32_t piece, const Result<Built>& built) {
  if (!built) {
    pieces_[piece].failed = true;
    cache_->fetcher->problems.add(built.error());
    return std::unexpected(built.error());
  }
  if (!pieces_[piece].shape) {
    pieces_[piece].shape = *built->shape;
    pieces_[piece].cached = built->shape;
  }
  longest_build_ = std::max(longest_build_, built->milliseconds);
  return {};
}

void Ground::request(uint32_t piece) {
  GroundPiece& wanted = pieces_[piece];
  if (!wanted.shape && !wanted.coming && !wanted.failed) {
    wanted.coming = true;
    cache_->fetcher->prefetch(wanted.asset);
    tasks_.send([cache = cache_, piece, wanted] { return build(*cache, piece, wanted); },
                [this, piece](const Result<Built>& built) {
                  pieces_[piece].coming = false;
                  std::ignore = take(piece, built);
                });
  }
}

Result<> Ground::need(uint32_t piece) {
  if (pieces_[piece].shape) {
    return {};
  }
  return take(piece, guarded([&] { return build(*cache_, piece, pieces_[piece]); }));
}

}  // namespace diorama::load
