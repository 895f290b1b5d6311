# diorama_module(NAME SOURCES ... USES ... LIBRARIES ...)
# USES names the modules that this one may call. LIBRARIES stay out of its headers.
function(diorama_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "" "SOURCES;USES;LIBRARIES")
  list(TRANSFORM module_USES PREPEND diorama_)
  add_library(diorama_${name} STATIC ${module_SOURCES})
  set_property(GLOBAL APPEND PROPERTY DIORAMA_OBJECTS $<TARGET_OBJECTS:diorama_${name}>)
  target_link_libraries(diorama_${name} PUBLIC ${module_USES} PRIVATE ${module_LIBRARIES})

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
