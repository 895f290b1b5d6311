diorama_module(window LIGHT
  USES hud render
  LIBRARIES SDL3::SDL3)
diorama_embed(diorama_window ${CMAKE_CURRENT_SOURCE_DIR}/painter.wgsl)
