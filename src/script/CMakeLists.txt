diorama_module(script
  SOURCES channel.cpp runtime.cpp
  USES io)
set_property(SOURCE runtime.cpp PROPERTY COMPILE_DEFINITIONS
  DIORAMA_SCRIPTS="${PROJECT_BINARY_DIR}/lib/diorama/diorama_scripts")

add_executable(diorama_scripts
  process/allowance.cpp process/interpreter.cpp process/main.cpp process/watchdog.cpp)
target_link_libraries(diorama_scripts PRIVATE diorama_script found::quickjs)
target_link_options(diorama_scripts PRIVATE LINKER:--as-needed)
set_target_properties(diorama_scripts PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/diorama)
diorama_embed(diorama_scripts ${CMAKE_CURRENT_SOURCE_DIR}/context.js)
