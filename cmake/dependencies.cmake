find_package(CURL REQUIRED)
find_package(Threads REQUIRED)
foreach(package assimp CLI11 draco glm hwy indicators Jolt libdeflate libjpeg-turbo
    meshoptimizer OpenAL RapidJSON SDL3 zstd)
  find_package(${package} CONFIG REQUIRED)
endforeach()

# For libraries that ship no CMake package.
function(diorama_find_library name header library)
  find_path(DIORAMA_${name}_INCLUDE ${header} PATH_SUFFIXES ${library} recastnavigation REQUIRED)
  find_library(DIORAMA_${name}_LIBRARY ${library} PATH_SUFFIXES ${library} REQUIRED)
  get_filename_component(folder ${DIORAMA_${name}_LIBRARY} DIRECTORY)
  list(APPEND DIORAMA_LIBRARY_FOLDERS ${folder})
  list(REMOVE_DUPLICATES DIORAMA_LIBRARY_FOLDERS)
  set(DIORAMA_LIBRARY_FOLDERS ${DIORAMA_LIBRARY_FOLDERS} PARENT_SCOPE)
  if(DIORAMA_${name}_LIBRARY MATCHES "\\.a$")
    add_library(found::${name} STATIC IMPORTED)
  else()
    add_library(found::${name} SHARED IMPORTED)
  endif()
  set_target_properties(found::${name} PROPERTIES
    IMPORTED_LOCATION ${DIORAMA_${name}_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${DIORAMA_${name}_INCLUDE})
endfunction()
diorama_find_library(png png.h png16)
diorama_find_library(sndfile sndfile.h sndfile)
diorama_find_library(sodium sodium.h sodium)
diorama_find_library(utf8proc utf8proc.h utf8proc)
diorama_find_library(webp webp/decode.h webp)
diorama_find_library(wgpu wgpu.h wgpu_native)
# It has no soname, so its whole path would be written into the library.
set_target_properties(found::wgpu PROPERTIES IMPORTED_NO_SONAME ON)
diorama_find_library(zip zip.h zip)
diorama_find_library(quickjs quickjs.h quickjs)
diorama_find_library(webpmux webp/mux.h webpmux)

# Text. Each of these has its headers in a folder of its own.
diorama_find_library(cairo cairo.h cairo)
diorama_find_library(fontconfig fontconfig/fontconfig.h fontconfig)
diorama_find_library(glib glib.h glib-2.0)
diorama_find_library(gobject glib-2.0/glib-object.h gobject-2.0)
diorama_find_library(harfbuzz hb.h harfbuzz)
diorama_find_library(pango pango/pango.h pango-1.0)
diorama_find_library(pangocairo pango-1.0/pango/pangocairo.h pangocairo-1.0)
find_path(DIORAMA_glibconfig_INCLUDE glibconfig.h PATH_SUFFIXES lib/glib-2.0/include REQUIRED)
target_include_directories(found::glib INTERFACE ${DIORAMA_glibconfig_INCLUDE})
find_file(DIORAMA_FONT Ubuntu-M.ttf PATH_SUFFIXES fonts REQUIRED)

# Its header alone: the library is opened when it is first needed.
find_path(DIORAMA_coacd_INCLUDE coacd/coacd.h REQUIRED)
add_library(found::coacd INTERFACE IMPORTED)
set_target_properties(found::coacd PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES ${DIORAMA_coacd_INCLUDE}
  INTERFACE_LINK_LIBRARIES "${CMAKE_DL_LIBS}")

include(FetchContent)
find_path(DIORAMA_stb_INCLUDE stb_image.h PATH_SUFFIXES stb)
if(NOT DIORAMA_stb_INCLUDE)
  FetchContent_Declare(stb GIT_REPOSITORY https://github.com/nothings/stb.git GIT_TAG 8b5f1f3)
  FetchContent_MakeAvailable(stb)
  set(DIORAMA_stb_INCLUDE ${stb_SOURCE_DIR})
endif()
add_library(found::stb INTERFACE IMPORTED)
set_target_properties(found::stb PROPERTIES INTERFACE_INCLUDE_DIRECTORIES ${DIORAMA_stb_INCLUDE})

find_library(DIORAMA_recast_LIBRARY Recast)
if(DIORAMA_recast_LIBRARY)
  diorama_find_library(recast Recast.h Recast)
  diorama_find_library(detour DetourNavMesh.h Detour)
else()
  FetchContent_Declare(recast
    GIT_REPOSITORY https://github.com/recastnavigation/recastnavigation.git
    GIT_TAG v1.6.0 SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(recast)
  foreach(part Recast Detour)
    string(TOLOWER ${part} name)
    file(GLOB sources ${recast_SOURCE_DIR}/${part}/Source/*.cpp)
    add_library(diorama_${name} STATIC ${sources})
    target_include_directories(diorama_${name} SYSTEM PUBLIC ${recast_SOURCE_DIR}/${part}/Include)
    target_compile_options(diorama_${name} PRIVATE -w)
    add_library(found::${name} ALIAS diorama_${name})
  endforeach()
endif()

# conda-forge's Jolt is a Distribution build, but its package adds the debug renderer and profiler
# to every other configuration. Those change its classes' layout, and RegisterTypes then aborts.
get_target_property(jolt_location Jolt::Jolt IMPORTED_LOCATION_DISTRIBUTION)
if(jolt_location)
  get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  list(FILTER jolt_definitions EXCLUDE REGEX "[<>]")
  set_target_properties(Jolt::Jolt PROPERTIES
    INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions};JPH_NO_DEBUG")
endif()

# The Vulkan driver for machines with no GPU. The loader does not look for it outside the system.
find_file(DIORAMA_SOFTWARE_DRIVER lvp_icd.x86_64.json PATH_SUFFIXES share/vulkan/icd.d)
