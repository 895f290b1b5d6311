find_package(CURL REQUIRED)
find_package(Threads REQUIRED)
foreach(package assimp CLI11 draco glm hwy imgui indicators Jolt libdeflate libjpeg-turbo meshoptimizer
                OpenAL RapidJSON SDL3 zstd)
  find_package(${package} CONFIG REQUIRED)
endforeach()

# For libraries that ship no CMake package.
function(diorama_find_library name header library)
  find_path(DIORAMA_${name}_INCLUDE ${header} REQUIRED)
  find_library(DIORAMA_${name}_LIBRARY ${library} REQUIRED)
  add_library(found::${name} UNKNOWN IMPORTED)
  set_target_properties(found::${name} PROPERTIES
    IMPORTED_LOCATION ${DIORAMA_${name}_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${DIORAMA_${name}_INCLUDE})
endfunction()
diorama_find_library(png png.h png16)
diorama_find_library(sndfile sndfile.h sndfile)
diorama_find_library(sodium sodium.h sodium)
diorama_find_library(webp webp/decode.h webp)
diorama_find_library(wgpu wgpu.h wgpu_native)

include(FetchContent)
find_path(DIORAMA_stb_INCLUDE stb_image.h PATH_SUFFIXES stb)
if(NOT DIORAMA_stb_INCLUDE)
  FetchContent_Declare(stb GIT_REPOSITORY https://github.com/nothings/stb.git GIT_TAG 8b5f1f3)
  FetchContent_MakeAvailable(stb)
  set(DIORAMA_stb_INCLUDE ${stb_SOURCE_DIR})
endif()
add_library(found::stb INTERFACE IMPORTED)
set_target_properties(found::stb PROPERTIES INTERFACE_INCLUDE_DIRECTORIES ${DIORAMA_stb_INCLUDE})

# conda-forge's Jolt is a Distribution build, but its package adds the debug renderer and profiler
# to every other configuration. Those change its classes' layout, and RegisterTypes then aborts.
get_target_property(jolt_location Jolt::Jolt IMPORTED_LOCATION_DISTRIBUTION)
if(jolt_location)
  get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  list(FILTER jolt_definitions EXCLUDE REGEX "[<>]")
  set_target_properties(Jolt::Jolt PROPERTIES
    INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions};JPH_NO_DEBUG")
endif()

# This package links SDL2 for a back end that is not used here, and SDL2's functions would take
# the place of SDL3's, which have the same names.
set_target_properties(imgui::imgui PROPERTIES INTERFACE_LINK_LIBRARIES "")

# The Vulkan driver for machines with no GPU. The loader does not look for it outside the system.
find_file(DIORAMA_SOFTWARE_DRIVER lvp_icd.x86_64.json PATH_SUFFIXES share/vulkan/icd.d)
