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

# diorama_module(NAME SOURCES ... USES ... LIBRARIES ...)
# USES names the modules that this one may call. LIBRARIES stay out of its headers.
function(diorama_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "" "SOURCES;USES;LIBRARIES")
  list(TRANSFORM module_USES PREPEND diorama_)
  add_library(diorama_${name} STATIC ${module_SOURCES})
  set_property(GLOBAL APPEND PROPERTY DIORAMA_OBJECTS $<TARGET_OBJECTS:diorama_${name}>)
  target_link_libraries(diorama_${name} PUBLIC ${module_USES} PRIVATE ${module_LIBRARIES})
  if(DIORAMA_FUZZ AND name MATCHES "^(io|scene|assets|formats|nav|world)$")
    target_compile_options(diorama_${name} PRIVATE -O1 -fsanitize=fuzzer-no-link)
    diorama_precompile(diorama_${name} fuzzed ${DIORAMA_GLM})
  elseif(Jolt::Jolt IN_LIST module_LIBRARIES)
    diorama_precompile(diorama_${name} jolt ${DIORAMA_GLM}
      Jolt/Jolt.h Jolt/Physics/PhysicsSystem.h)
  else()
    diorama_precompile(diorama_${name} usual ${DIORAMA_GLM})
  endif()

  # A folder that holds a link to this module alone is what its users get on their include path,
  # so including a header of a module that is not in USES does not compile.
  set(headers ${PROJECT_BINARY_DIR}/modules/${name})
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${name} SYMBOLIC)
  target_include_directories(diorama_${name} PUBLIC ${headers})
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
