# A small game's build. Diorama's own build includes it too.
cmake_minimum_required(VERSION 3.28)
project(diorama_examples LANGUAGES C CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

set(DIORAMA_GIT "" CACHE STRING "A git URL to build Diorama from, in place of an installed one")
if(DIORAMA_GIT)
  include(FetchContent)
  FetchContent_Declare(diorama GIT_REPOSITORY ${DIORAMA_GIT} GIT_TAG HEAD EXCLUDE_FROM_ALL)
  FetchContent_MakeAvailable(diorama)
elseif(NOT TARGET diorama::diorama)
  find_package(diorama 0.1 REQUIRED)
endif()

foreach(source bike.cpp embed.c push.cpp spinner.cpp worlds.cpp)
  get_filename_component(name ${source} NAME_WE)
  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE diorama::diorama)
endforeach()
