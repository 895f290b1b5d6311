#include "world/environment/terrains.h"

#include <algorithm>
#include <set>

#include "load/solids/terrain_shapes.h"
#include "scene/rules.h"

namespace diorama::world {
namespace {

/// A pixel this far from a region's colour, summed over red, green and blue, is not in it.
constexpr int colour_tolerance = 3 * 64;

uint8_t label_of(const uint8_t* pixel, std::span<const RegionMap::Region> regions) {
  std::pair<int, uint8_t> best{colour_tolerance, 0};
  for (size_t index = 0; index < regions.size(); ++index) {
    const auto& colour = regions[index].colour;
    const int distance = std::abs(pixel[0] - colour[0]) + std::abs(pixel[1] - colour[1]) +
                         std::abs(pixel[2] - colour[2]);
    best = std::min(best, {distance, index + 1});
  }
  return pixel[3] >= 128 ? best.second : 0;
}

}  // namespace

LiveTerrain::LiveTerrain(const Terrain& record, const load::Store& store, Bodies& bodies)
    : record_(record),
      store_(store),
      bodies_(bodies),
      things_(bodies.things),
      shared_(store.get<assets::Relief>(record.relief)) {
  read_labels();
}

void LiveTerrain::read_labels() {
  labels_.clear();
  size_t first = 0;
  for (const RegionMap& map : record_.region_maps) {
    const Picture& picture = store_.get<assets::Texture>(map.image)->levels[0];
    Labels& labels = labels_.emplace_back(glm::ivec2(picture.width, picture.height), first,
                                          Bytes(picture.pixels.size() / 4));
    for (size_t pixel = 0; pixel < labels.pixels.size(); ++pixel) {
      labels.pixels[pixel] = label_of(&picture.pixels[4 * pixel], map.regions);
    }
    first += labels.pixels.size();
  }
}

mat4 LiveTerrain::matrix() const {
  return things_[record_.thing].pose.matrix() * scene::frame_of(things_.record(record_.thing));
}

std::optional<vec3> LiveTerrain::local(vec3 point) const {
  mat4 whole = matrix();
  // A terrain with no height still has a plan.
  whole[1] = glm::length(whole[1]) > 1e-9F ? whole[1]
                                           : vec4(things_[record_.thing].pose.rotation * y_axis, 0);
  const vec3 own = transform_point(glm::inverse(whole), point);
  return within_reach(own / world_reach) ? std::optional(own) : std::nullopt;
}

std::optional<vec3> LiveTerrain::ground_at(vec3 point) const {
  const vec3 own = local(point).value_or(vec3(-1));
  const auto side = static_cast<float>(relief().side);
  if (own.x < 0 || own.x > side || own.z > 0 || own.z < -side) {
    return std::nullopt;
  }
  return transform_point(matrix(), {own.x, relief().height({own.x, own.z}), own.z});
}

void LiveTerrain::for_each_near(const Labels& map, vec3 point, float reach, bool coarse,
                                const std::function<void(size_t, float)>& visit) const {
  const std::optional<vec3> own = local(point);
  if (!own) {
    return;
  }
  const vec2 per_cell = vec2(map.size) / static_cast<float>(relief().side);
  const vec2 at = vec2(own->x, own->z + relief().side) * per_cell;
  const vec2 metres = vec2(glm::length(matrix()[0]), glm::length(matrix()[2])) / per_cell;
  const glm::ivec2 first(glm::clamp(glm::floor(at - reach / metres), vec2(0), vec2(map.size)));
  const glm::ivec2 last(glm::clamp(glm::floor(at + reach / metres), vec2(-1), vec2(map.size - 1)));
  const glm::ivec2 stride = coarse ? glm::max((last - first) / 128, 1) : glm::ivec2(1);
  for (int row = first.y; row <= last.y; row += stride.y) {
    for (int column = first.x; column <= last.x; column += stride.x) {
      const vec2 corner(column, row);
      if (const float distance = glm::length((glm::clamp(at, corner, corner + 1.0F) - at) * metres);
          distance <= reach) {
        visit(static_cast<size_t>(row) * map.size.x + column, distance);
      }
    }
  }
}

std::string_view LiveTerrain::region_at(vec3 point) const {
  std::string_view found;
  for (size_t map = 0; map < labels_.size() && found.empty(); ++map) {
    for_each_near(labels_[map], point, 0, false, [&](size_t pixel, float /*distance*/) {
      if (const uint8_t label = labels_[map].pixels[pixel]; label != 0) {
        found = record_.region_maps[map].regions[label - 1].id;
      }
    });
  }
  return found;
}

std::pair<size_t, uint8_t> LiveTerrain::find(std::string_view region) const {
  for (size_t map = 0; map < labels_.size(); ++map) {
    const auto& regions = record_.region_maps[map].regions;
    if (const auto found = std::ranges::find(regions, region, &RegionMap::Region::id);
        found != regions.end()) {
      return {map, found - regions.begin() + 1};
    }
  }
  return {};
}

float LiveTerrain::distance_to(std::string_view region, vec3 point, float within) const {
  const auto found = find(region);
  const auto label = found.second;
  float nearest = infinity;
  for (const float reach : {0.0F, within}) {
    if (label != 0 && nearest != 0) {
      const Labels& labels = labels_[found.first];
      for_each_near(labels, point, reach, true, [&](size_t pixel, float distance) {
        nearest = labels.pixels[pixel] == label ? std::min(nearest, distance) : nearest;
      });
    }
  }
  return nearest;
}

Result<> LiveTerrain::paint(std::string_view region, vec3 point, float radius, bool on) {
  const auto found = find(region);
  const auto label = found.second;
  if (label == 0) {
    return fail(R"("{}" has no region "{}")", things_.record(record_.thing).id, region);
  }
  Labels& labels = labels_[found.first];
  for_each_near(labels, point, radius, false, [&](size_t pixel, float /*distance*/) {
    if (on != (labels.pixels[pixel] == label)) {
      labels.pixels[pixel] = on ? label : 0;
      changes_.regions[labels.first + pixel] = labels.pixels[pixel];
    }
  });
  return {};
}

void LiveTerrain::set_heights(const std::map<size_t, float>& heights) {
  if (heights.empty()) {
    return;
  }
  // Other terrains, and other worlds, go on sharing the file as it was.
  own_ = own_ ? std::move(own_) : std::make_unique<assets::Relief>(*shared_);
  ++edits;
  const int side = own_->side;
  const int across = load::squares_across(*own_);
  std::set<int> squares;
  for (const auto& [pixel, height] : heights) {
    changes_.heights[pixel] = own_->pixels[pixel] = height;
    // The cells round its corner, which at an edge are at the other edge too.
    for (const int cell : {0, 1, 2, 3}) {
      const int x = (static_cast<int>(pixel % side) + side - cell % 2) % side;
      const int z = (static_cast<int>(pixel / side) + 1 - cell / 2) % side;
      squares.insert(z / load::terrain_square * across + x / load::terrain_square);
    }
  }
  load::Solid solid = things_.own_solid(record_.thing);
  // The load has built the same shapes with other heights, so a refusal is not to be expected.
  const auto replace = [&](physics::Shape& shape, const Result<physics::Shape>& made) {
    shape = made.value_or(shape);
    if (!made) {
      things_.warn(record_.thing, "keeps its old collision: it " + made.error().message);
    }
  };
  for (const int square : squares) {
    const glm::ivec2 first = glm::ivec2(square % across, square / across) * load::terrain_square;
    edited_at[{first.x, first.y}] = edits;
    if (!solid.parts.empty()) {
      replace(solid.parts[square],
              load::terrain_square_shape(*own_, scene::frame_of(things_.record(record_.thing)),
                                         square));
    }
  }
  replace(solid.shape, load::joined_squares(solid.parts));
  things_.set_solid(record_.thing, std::make_shared<load::Solid>(std::move(solid)));
  bodies_.reshape(record_.thing);
}

bool LiveTerrain::fit(const Changes& changes) const {
  const auto height_fits = [&](const auto& change) {
    return change.first < shared_->pixels.size() && change.second >= 0 && change.second <= 1;
  };
  const auto region_fits = [&](const auto& change) {
    const size_t map =
        std::ranges::upper_bound(labels_, change.first, {}, &Labels::first) - labels_.begin();
    return map != 0 && change.first - labels_[map - 1].first < labels_[map - 1].pixels.size() &&
           change.second >= 0 && change.second <= record_.region_maps[map - 1].regions.size();
  };
  return std::ranges::all_of(changes.heights, height_fits) &&
         std::ranges::all_of(changes.regions, region_fits);
}

void LiveTerrain::restore(const Changes& changes) {
  std::map<size_t, float> heights = changes.heights;
  for (const auto& [pixel, height] : changes_.heights) {
    heights.try_emplace(pixel, shared_->pixels[pixel]);
  }
  set_heights(heights);
  if (!changes_.regions.empty()) {
    read_labels();
  }
  for (const auto& [pixel, label] : changes.regions) {
    Labels& labels = *std::prev(std::ranges::upper_bound(labels_, pixel, {}, &Labels::first));
    labels.pixels[pixel - labels.first] = static_cast<uint8_t>(label);
  }
  changes_ = changes;
}

}  // namespace diorama::world
