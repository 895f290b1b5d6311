cmake_minimum_required(VERSION 3.28)
project(diorama VERSION 0.1.0 LANGUAGES CXX)

option(DIORAMA_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(DIORAMA_FUZZ "Build the fuzzer, which needs clang" OFF)
option(DIORAMA_PYTHON "Build the Python extension here, which only the linter needs" OFF)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# Options and WebGPU descriptors are filled by naming only the members that matter.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
# The shared library calls its own functions directly, as a program would.
add_compile_options(-fno-semantic-interposition $<$<COMPILE_LANGUAGE:CXX>:-fvisibility-inlines-hidden>)

include(cmake/dependencies.cmake)
include(cmake/modules.cmake)

foreach(module
    core io scene assets formats physics nav load world view render audio script make samples hud window
    engine game tools protocol hosts)
  add_subdirectory(src/${module})
endforeach()
include(cmake/library.cmake)
add_subdirectory(apps/diorama)
if(DIORAMA_PYTHON)
  add_subdirectory(src/python)
endif()

if(DIORAMA_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
  add_subdirectory(examples)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()
