set(kernels cpu/blend.cpp cpu/lights.cpp cpu/mesh_tiles.cpp cpu/pairs.cpp cpu/project.cpp
  cpu/sky.cpp cpu/surfaces.cpp cpu/triangles.cpp)
diorama_module(render
  WITHOUT gpu/layer ${kernels}
  USES scene assets
  LIBRARIES hwy::hwy hwy::hwy_contrib ${CMAKE_DL_LIBS})
target_link_libraries(diorama_render PUBLIC found::wgpu)

file(GLOB shaders CONFIGURE_DEPENDS gpu/shaders/*.wgsl)
diorama_embed(diorama_render ${shaders})
# shaders.inc gives the text of NAME.wgsl as the constant wgsl::NAME.
set(constants "")
foreach(shader ${shaders})
  cmake_path(GET shader STEM name)
  string(APPEND constants
    "inline constexpr std::string_view ${name} =\n#include \"${name}.wgsl.inc\"\n;\n")
endforeach()
file(CONFIGURE OUTPUT embedded/shaders.inc CONTENT
  "#pragma once\n#include <string_view>\nnamespace diorama::render::wgsl {\n@constants@}\n" @ONLY)

# Highway's AVX2 target. The Jolt that is installed needs such a processor already.
add_library(diorama_kernels STATIC ${kernels})
diorama_unite(diorama_kernels)
target_compile_options(diorama_kernels PRIVATE -O3 -march=x86-64-v3 -maes -mpclmul)
target_link_libraries(diorama_kernels PRIVATE diorama_render hwy::hwy hwy::hwy_contrib)
target_link_libraries(diorama_render PRIVATE diorama_kernels)
set_property(GLOBAL APPEND PROPERTY DIORAMA_OBJECTS $<TARGET_OBJECTS:diorama_kernels>)

# The Vulkan loader opens this, by the manifest beside it.
set(layer_folder ${PROJECT_BINARY_DIR}/lib/diorama)
find_path(DIORAMA_vulkan_INCLUDE vulkan/vk_layer.h REQUIRED)
add_library(diorama_layer MODULE gpu/layer/layer.cpp gpu/layer/spirv.cpp)
target_include_directories(diorama_layer SYSTEM PRIVATE ${DIORAMA_vulkan_INCLUDE})
set_target_properties(diorama_layer PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${layer_folder})
configure_file(gpu/layer/layer.json ${layer_folder}/layer.json COPYONLY)
add_dependencies(diorama_render diorama_layer)

target_compile_definitions(diorama_render PRIVATE
  DIORAMA_SOFTWARE_DRIVER="${DIORAMA_SOFTWARE_DRIVER}" DIORAMA_LAYER="${layer_folder}/layer.json")
