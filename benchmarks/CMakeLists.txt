set(sources
  characters.cpp drawing.cpp entities.cpp loading.cpp main.cpp making.cpp measuring.cpp physics.cpp
  splats.cpp worlds.cpp)
add_executable(diorama_benchmarks ${sources} allocations.cpp bare_jolt.cpp)
diorama_unite(diorama_benchmarks ${sources})
target_link_libraries(diorama_benchmarks PRIVATE diorama_scenes Jolt::Jolt)
diorama_precompile(diorama_benchmarks benchmarks ${DIORAMA_GLM})
set_source_files_properties(bare_jolt.cpp PROPERTIES
  COMPILE_OPTIONS -fno-rtti SKIP_PRECOMPILE_HEADERS ON)
