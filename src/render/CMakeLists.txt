diorama_module(render
  SOURCES
    cpu/blend.cpp cpu/pairs.cpp cpu/project.cpp cpu/splats.cpp cpu/survey.cpp details.cpp
    draw_list.cpp frame_uniform.cpp gpu.cpp gpu_assets.cpp gpu_sort.cpp gpu_splats.cpp lighting.cpp
    mesh_pass.cpp mesh_pipelines.cpp renderer.cpp shading.cpp view.cpp visible_splats.cpp
  USES scene assets
  LIBRARIES hwy::hwy hwy::hwy_contrib ${CMAKE_DL_LIBS})
target_link_libraries(diorama_render PUBLIC found::wgpu)

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.wgsl)
diorama_embed(diorama_render ${shaders})

# Highway's AVX2 target. The Jolt that is installed needs such a processor already.
set_source_files_properties(cpu/blend.cpp cpu/pairs.cpp cpu/project.cpp PROPERTIES
  COMPILE_OPTIONS "-O3;-march=x86-64-v3;-maes;-mpclmul" SKIP_PRECOMPILE_HEADERS ON)

set_source_files_properties(gpu.cpp PROPERTIES
  COMPILE_DEFINITIONS DIORAMA_SOFTWARE_DRIVER="${DIORAMA_SOFTWARE_DRIVER}")
