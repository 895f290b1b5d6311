diorama_module(script
  SOURCES allowance.cpp runtime.cpp watchdog.cpp
  USES core
  LIBRARIES found::quickjs)
diorama_embed(diorama_script ${CMAKE_CURRENT_SOURCE_DIR}/context.js)
