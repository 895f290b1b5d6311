# The library exports the C functions, and the classes and functions that its public headers declare.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/diorama/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(exports "")
foreach(header ${headers})
  file(READ ${header} text)
  string(REGEX MATCHALL "\n(class|struct) [A-Za-z]+ {|\n[[a-zA-Z][^\n(=]* [a-z_]+\\(" found "${text}")
  foreach(declaration ${found})
    string(REGEX MATCH "([A-Za-z_]+)( {|\\()$" name "${declaration}")
    string(LENGTH ${CMAKE_MATCH_1} length)
    string(APPEND exports "    _ZN7diorama${length}${CMAKE_MATCH_1}*;\n"
      "    _ZNK7diorama${length}${CMAKE_MATCH_1}*;\n")
  endforeach()
endforeach()
file(CONFIGURE OUTPUT exports.map
  CONTENT "{\n  global:\n    diorama_*;\n${exports}  local:\n    *;\n};\n")

# What programs link: the public headers, and none of the modules' own.
get_property(objects GLOBAL PROPERTY DIORAMA_OBJECTS)
add_library(diorama SHARED ${objects})
add_library(diorama::diorama ALIAS diorama)
target_include_directories(diorama INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(diorama INTERFACE cxx_std_23)

target_link_libraries(diorama PRIVATE diorama_hosts)
target_link_options(diorama PRIVATE
  LINKER:--version-script=${PROJECT_BINARY_DIR}/exports.map LINKER:-Bsymbolic-functions)
set_target_properties(diorama PROPERTIES SOVERSION 1 LINK_DEPENDS ${PROJECT_BINARY_DIR}/exports.map)

# A conda linker does not follow a library's own path to those that it needs.
list(JOIN DIORAMA_LIBRARY_FOLDERS : folders)
target_link_options(diorama INTERFACE $<BUILD_INTERFACE:LINKER:-rpath-link,${folders}>
  $<INSTALL_INTERFACE:LINKER:-rpath-link,$<INSTALL_PREFIX>/lib/diorama>)

# What the tests link, since they also call what the library hides.
add_library(diorama_whole STATIC EXCLUDE_FROM_ALL ${objects})
target_link_libraries(diorama_whole PUBLIC diorama_hosts)
