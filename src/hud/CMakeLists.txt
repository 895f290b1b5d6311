diorama_module(hud LIGHT
  USES io
  LIBRARIES
    found::cairo found::fontconfig found::glib found::gobject found::harfbuzz found::pango
    found::pangocairo)
target_compile_definitions(diorama_hud PRIVATE DIORAMA_FONT="${DIORAMA_FONT}")
