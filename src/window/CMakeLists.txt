diorama_module(window
  SOURCES devices.cpp hud.cpp painter.cpp resolution.cpp screen.cpp
  USES render
  LIBRARIES imgui::imgui SDL3::SDL3)
diorama_embed(diorama_window ${CMAKE_CURRENT_SOURCE_DIR}/painter.wgsl)
