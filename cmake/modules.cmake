set(DIORAMA_GLM glm/glm.hpp glm/gtc/quaternion.hpp)

# Reading the standard library and GLM is half the cost of compiling a file, so it is done once for
# each group of targets that have the same flags. A group's first target names its other headers.
function(diorama_precompile target group)
  get_property(first GLOBAL PROPERTY DIORAMA_PRECOMPILED_${group})
  if(first)
    target_precompile_headers(${target} REUSE_FROM ${first})
    return()
  endif()
  set_property(GLOBAL PROPERTY DIORAMA_PRECOMPILED_${group} ${target})
  set(headers
    algorithm array atomic chrono cmath condition_variable deque expected filesystem format
    functional map memory mutex optional ranges set span string thread unordered_map variant vector
    ${ARGN})
  list(TRANSFORM headers REPLACE ".+" "<\\0>")
  target_precompile_headers(${target} PRIVATE ${headers})
endfunction()

# diorama_unite(TARGET [FILES...])
# Compiles a target's files as one, so that the templates which they share are compiled once. Two of
# them therefore cannot give one name to different things. With FILES, each of their folders is a unit.
function(diorama_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  # GCC takes a source file that is included for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  foreach(source ${ARGN})
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "in/${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# diorama_optimise(TARGET LEVEL)
# Spends GCC's time where it shows. LIGHT is for code with no inner loop, and GLUE for code that only
# passes calls on. Any other level is -O2 without the passes that cost most and gain nothing here.
function(diorama_optimise target level)
  # These spare the optimiser from tracking where the life of each temporary ends.
  set(untracked -fstack-reuse=none -fno-lifetime-dse)
  if(level STREQUAL LIGHT)
    set(flags -O1 ${untracked})
  elseif(level STREQUAL GLUE)
    set(flags -Og ${untracked})
  else()
    set(flags -fno-inline-functions -fno-partial-inlining -fno-ipa-icf -fno-gcse -fno-schedule-insns2
      -fno-rerun-cse-after-loop -fno-reorder-blocks-and-partition)
  endif()
  # No unit needs much more memory than this, so the compiler hardly ever collects its garbage.
  list(APPEND flags --param=ggc-min-heapsize=1048576)
  target_compile_options(${target} PRIVATE
    "$<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:${flags}>")
endfunction()

# diorama_module(NAME [LIGHT|GLUE] USES ... LIBRARIES ... WITHOUT ...)
# Builds every source file under the current folder, apart from the files and folders in WITHOUT.
# USES names the modules that it links. LIBRARIES stay out of its headers. The level is as above.
function(diorama_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "LIGHT;GLUE" "" "USES;LIBRARIES;WITHOUT")
  file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
  foreach(path ${module_WITHOUT})
    list(FILTER sources EXCLUDE REGEX "^${path}(/|$)")
  endforeach()
  list(TRANSFORM module_USES PREPEND diorama_)
  add_library(diorama_${name} STATIC ${sources})
  diorama_unite(diorama_${name})
  set_property(GLOBAL APPEND PROPERTY DIORAMA_OBJECTS $<TARGET_OBJECTS:diorama_${name}>)
  target_link_libraries(diorama_${name} PUBLIC ${module_USES} PRIVATE ${module_LIBRARIES})
  set(level FULL)
  if(module_LIGHT)
    set(level LIGHT)
  elseif(module_GLUE)
    set(level GLUE)
  endif()
  diorama_optimise(diorama_${name} ${level})
  if(DIORAMA_FUZZ AND name MATCHES "^(io|scene|assets|formats|nav|world)$")
    target_compile_options(diorama_${name} PRIVATE -O1 -fsanitize=fuzzer-no-link)
    diorama_precompile(diorama_${name} fuzzed ${DIORAMA_GLM})
  elseif(NOT Jolt::Jolt IN_LIST module_LIBRARIES)
    # A precompiled header carries its level into the files that use it, so each level has its own.
    # Jolt brings flags of its own, with which no other module could share one.
    diorama_precompile(diorama_${name} ${level} ${DIORAMA_GLM})
  endif()
endfunction()

# Makes each text file includable as a string literal: #include "sky.wgsl.inc".
function(diorama_embed target)
  foreach(file ${ARGN})
    get_filename_component(name ${file} NAME)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "R\"text(@text@)text\"\n" @ONLY)
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
