find_package(GTest CONFIG REQUIRED)
find_package(httplib CONFIG REQUIRED)
include(GoogleTest)

# What the tests and the benchmarks share.
add_library(diorama_scenes STATIC
  support/folder.cpp support/reference.cpp support/scenes.cpp support/splats.cpp
  support/blitz.cpp)
target_include_directories(diorama_scenes PUBLIC .)
target_link_libraries(diorama_scenes PUBLIC diorama_engine)
set_source_files_properties(support/folder.cpp PROPERTIES
  COMPILE_DEFINITIONS DIORAMA_USUAL_TEST_DATA="${PROJECT_SOURCE_DIR}/../shared")

file(GLOB tests CONFIGURE_DEPENDS */*_test.cpp)
add_executable(diorama_tests ${tests} support/process.cpp support/server.cpp support/test.cpp)
target_link_libraries(diorama_tests PRIVATE diorama_scenes GTest::gtest_main httplib::httplib SDL3::SDL3)
# The time goes into compiling tests, not into running their own code.
target_compile_options(diorama_tests PRIVATE -O0)
set_source_files_properties(support/process.cpp PROPERTIES
  COMPILE_DEFINITIONS DIORAMA_PROGRAM="$<TARGET_FILE:diorama_program>")
target_compile_definitions(diorama_tests PRIVATE DIORAMA_SOURCES="${PROJECT_SOURCE_DIR}")
add_dependencies(diorama_tests diorama_program)
gtest_discover_tests(diorama_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)
