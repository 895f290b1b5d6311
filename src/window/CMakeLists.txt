diorama_module(window LIGHT
  USES render
  LIBRARIES imgui::imgui SDL3::SDL3)
diorama_embed(diorama_window ${CMAKE_CURRENT_SOURCE_DIR}/painter.wgsl)
