#pragma once

#include <map>

#include "nav/tile.h"

namespace diorama::nav {

using TileKey = std::pair<int, int>;

/// Detour's data, by tile. A tile has several where it was baked in layers.
struct TileSet {
  Grid grid;
  std::map<TileKey, std::vector<Bytes>> tiles;
};

/// Detour has 22 bits for a tile and a polygon in it together.
inline constexpr size_t most_tiles = 4096;

/// The `MSET` file of Recast's own tools, version 1. Every index in it is checked.
Result<TileSet> decode_tile_set(ByteView file);
Bytes encode_tile_set(const TileSet& set);

}  // namespace diorama::nav
