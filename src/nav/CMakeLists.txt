diorama_module(nav
  SOURCES insides.cpp navmesh.cpp pathfinder.cpp tile.cpp tile_set.cpp
  USES scene
  LIBRARIES found::recast found::detour)
