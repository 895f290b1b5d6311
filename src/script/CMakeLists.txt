diorama_module(script LIGHT WITHOUT process USES io)
target_compile_definitions(diorama_script PRIVATE
  DIORAMA_SCRIPTS="${PROJECT_BINARY_DIR}/lib/diorama/diorama_scripts")

file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS process/*.cpp)
add_executable(diorama_scripts ${sources})
target_link_libraries(diorama_scripts PRIVATE diorama_script found::quickjs)
diorama_unite(diorama_scripts)
diorama_optimise(diorama_scripts LIGHT)
target_link_options(diorama_scripts PRIVATE LINKER:--as-needed)
set_target_properties(diorama_scripts PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/diorama)
diorama_embed(diorama_scripts ${CMAKE_CURRENT_SOURCE_DIR}/context.js)
