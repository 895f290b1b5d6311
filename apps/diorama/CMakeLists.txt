file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
add_executable(diorama_program ${sources})
diorama_unite(diorama_program ${sources})
target_include_directories(diorama_program PRIVATE .)
target_link_libraries(diorama_program PRIVATE diorama CLI11::CLI11 indicators::indicators)
diorama_precompile(diorama_program program)
set_target_properties(diorama_program PROPERTIES OUTPUT_NAME diorama)
set_source_files_properties(arguments.cpp PROPERTIES
  COMPILE_DEFINITIONS DIORAMA_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O1
  SKIP_PRECOMPILE_HEADERS ON)
