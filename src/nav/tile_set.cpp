#include <DetourNavMesh.h>

#include <algorithm>
#include <bit>
#include <ranges>

#include "nav/tile.h"

namespace diorama::nav {

namespace {

struct SetHeader {
  int32_t magic = 'M' << 24 | 'S' << 16 | 'E' << 8 | 'T';
  int32_t version = 1;
  int32_t tiles = 0;
  dtNavMeshParams params{};
};

struct TileHeader {
  uint32_t reference = 0;
  uint32_t size = 0;
};

/// The next `count` values. Past the end there are none, and `rest` is left with no data at all.
template <class T>
std::vector<T> take(ByteView& rest, int64_t count) {
  if (count < 0 || std::cmp_greater(count, rest.size() / sizeof(T))) {
    rest = {};
    return {};
  }
  std::vector<T> values(count);
  std::ranges::copy(rest.first(count * sizeof(T)), reinterpret_cast<uint8_t*>(values.data()));
  rest = rest.subspan(count * sizeof(T));
  return values;
}

bool is_sound(const dtPoly& polygon, const dtMeshHeader& header) {
  const auto corner_fits = [&](size_t corner) {
    const int neighbour = polygon.neis[corner];
    return std::cmp_less(polygon.verts[corner], header.vertCount) &&
           ((neighbour & DT_EXT_LINK) != 0 || neighbour <= header.polyCount);
  };
  return polygon.getType() == DT_POLYTYPE_GROUND && polygon.vertCount >= 3 &&
         polygon.vertCount <= DT_VERTS_PER_POLYGON &&
         std::ranges::all_of(std::views::iota(0, int{polygon.vertCount}), corner_fits);
}

bool is_sound(ByteView rest, const dtMeshHeader& header) {
  take<dtMeshHeader>(rest, 1);
  const auto points = take<vec3>(rest, header.vertCount);
  const auto polygons = take<dtPoly>(rest, header.polyCount);
  take<dtLink>(rest, header.maxLinkCount);
  const auto details = take<dtPolyDetail>(rest, header.detailMeshCount);
  const auto detail_points = take<vec3>(rest, header.detailVertCount);
  const auto triangles = take<std::array<uint8_t, 4>>(rest, header.detailTriCount);
  const auto nodes = take<dtBVNode>(rest, header.bvNodeCount);
  const auto node_fits = [&](const dtBVNode& node) {
    return node.i < header.polyCount && node.i >= -header.bvNodeCount;
  };
  bool sound = rest.data() != nullptr && header.maxLinkCount > 0 && !polygons.empty() &&
               details.size() == polygons.size() && std::ranges::all_of(points, within_reach) &&
               std::ranges::all_of(detail_points, within_reach) &&
               std::ranges::all_of(nodes, node_fits) &&
               within_reach(std::bit_cast<vec3>(header.bmin)) &&
               within_reach(std::bit_cast<vec3>(header.bmax)) &&
               within_reach({header.bvQuantFactor, header.walkableClimb, header.x}) &&
               within_reach({header.y, header.layer, 0});
  for (size_t index = 0; sound && index < polygons.size(); ++index) {
    const dtPolyDetail& detail = details[index];
    const int corners = polygons[index].vertCount + detail.vertCount;
    sound =
        is_sound(polygons[index], header) && detail.triCount > 0 &&
        size_t{detail.vertBase} + detail.vertCount <= detail_points.size() &&
        size_t{detail.triBase} + detail.triCount <= triangles.size() &&
        std::ranges::all_of(std::span(triangles).subspan(detail.triBase, detail.triCount),
                            [&](const auto& triangle) {
                              return std::max({triangle[0], triangle[1], triangle[2]}) < corners;
                            }) &&
        // Detour takes it for granted that one edge is marked as the polygon's own.
        std::ranges::any_of(std::span(triangles).subspan(detail.triBase, detail.triCount),
                            [](const auto& triangle) { return (triangle[3] & 0x15) != 0; });
  }
  return sound;
}

}  // namespace

Result<TileSet> decode_tile_set(ByteView file) {
  const auto heading = take<SetHeader>(file, 1);
  if (heading.empty() || heading[0].magic != SetHeader().magic) {
    return fail("is not a Detour tile set: delete it, and bake a new one if you want one");
  }
  const SetHeader& header = heading[0];
  if (header.version != SetHeader().version) {
    return fail("is version {} of a tile set, and this reader knows version 1", header.version);
  }
  TileSet set{{std::bit_cast<vec3>(header.params.orig),
               std::max(header.params.tileWidth, header.params.tileHeight)}};
  if (!within_reach(set.grid.origin) || !within_reach(vec3(set.grid.side)) || set.grid.side < 1 ||
      (header.tiles > 1 && header.params.tileWidth != header.params.tileHeight)) {
    return fail("needs square tiles of a metre or more");
  }
  for (int32_t index = 0; index < header.tiles; ++index) {
    const auto entry = take<TileHeader>(file, 1);
    Bytes data = take<uint8_t>(file, entry.empty() ? 0 : entry[0].size);
    if (data.size() < sizeof(dtMeshHeader)) {
      return fail("ends in tile {} of {}", index + 1, header.tiles);
    }
    const auto tile = read_as<dtMeshHeader>(data.data());
    if (tile.offMeshConCount != 0) {
      return fail("has off-mesh links, which the player cannot take: bake it without them");
    }
    if (tile.magic != DT_NAVMESH_MAGIC || tile.version != DT_NAVMESH_VERSION ||
        !is_sound(data, tile)) {
      return fail("is damaged in tile {} of {}", index + 1, header.tiles);
    }
    set.radius = std::min(set.radius, tile.walkableRadius);
    set.tiles[{tile.x, tile.y}].push_back(std::move(data));
  }
  return set;
}

Bytes encode_tile_set(const TileSet& set) {
  SetHeader header{.params = {.orig = {set.grid.origin.x, set.grid.origin.y, set.grid.origin.z},
                              .tileWidth = set.grid.side,
                              .tileHeight = set.grid.side}};
  for (const auto& [key, layers] : set.tiles) {
    header.tiles += static_cast<int32_t>(layers.size());
  }
  constexpr int bits = 22;
  header.params.maxTiles = static_cast<int>(std::bit_ceil<unsigned>(header.tiles));
  header.params.maxPolys = (1 << bits) / header.params.maxTiles;
  Bytes file;
  append(file, bytes_of_value(header));
  uint32_t reference = 1 << bits;
  for (const auto& [key, layers] : set.tiles) {
    for (const Bytes& data : layers) {
      append(file, bytes_of_value(TileHeader{reference, static_cast<uint32_t>(data.size())}));
      append(file, data);
      reference += header.params.maxPolys;
    }
  }
  return file;
}

}  // namespace diorama::nav
