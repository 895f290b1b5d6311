diorama_module(nav
  USES scene
  LIBRARIES found::recast found::detour)
