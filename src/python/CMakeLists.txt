# The Python extension, which uses the public API alone. It is a project of its own, so that a wheel
# for any Python reuses the checkout's build of the library. The linter's build includes it too.
cmake_minimum_required(VERSION 3.25)
get_filename_component(root ${CMAKE_CURRENT_LIST_DIR}/../.. ABSOLUTE)
set(tools ${root}/.deps/build)

if(NOT TARGET diorama)
  if(SKBUILD)
    execute_process(COMMAND ${root}/run --version COMMAND_ERROR_IS_FATAL ANY)
  endif()
  set(CMAKE_CXX_COMPILER ${tools}/bin/x86_64-conda-linux-gnu-g++)
endif()
project(diorama_python LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(NOT TARGET diorama)
  add_library(diorama SHARED IMPORTED)
  set_target_properties(diorama PROPERTIES IMPORTED_LOCATION ${root}/build/lib/libdiorama.so.1
    INTERFACE_INCLUDE_DIRECTORIES ${root}/include)
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

set(sources agents.cpp editing.cpp making.cpp module.cpp worlds.cpp)
nanobind_add_module(_native NOMINSIZE NB_SUPPRESS_WARNINGS NB_DOMAIN diorama ${sources})
set_target_properties(_native PROPERTIES UNITY_BUILD ON)
target_include_directories(_native PRIVATE ${root}/src)
target_compile_options(_native PRIVATE -Wall -Wextra -Wno-missing-field-initializers
  $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
target_link_libraries(_native PRIVATE diorama)

if(SKBUILD)
  install(TARGETS _native LIBRARY DESTINATION diorama)
  install(CODE "set(root \"${root}\")")
  install(SCRIPT ${root}/cmake/wheel.cmake)
elseif(PROJECT_IS_TOP_LEVEL)
  # What ./python imports: links to the sources, beside the extension.
  set(package ${PROJECT_BINARY_DIR}/site/diorama)
  set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
  file(MAKE_DIRECTORY ${package})
  file(GLOB files CONFIGURE_DEPENDS diorama/*.*)
  foreach(file ${files} ${root}/build/bin)
    cmake_path(GET file FILENAME name)
    file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
  endforeach()
endif()
