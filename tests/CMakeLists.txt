find_package(GTest CONFIG REQUIRED)
find_package(httplib CONFIG REQUIRED)
diorama_find_library(webpdemux webp/demux.h webpdemux)
include(GoogleTest)

# What the tests and the benchmarks share.
set(scenes
  support/folder.cpp support/inputs/blitz.cpp support/inputs/level.cpp support/inputs/reference.cpp
  support/inputs/rooms.cpp support/inputs/scenes.cpp support/inputs/splats.cpp
  support/inputs/walks.cpp)
add_library(diorama_scenes STATIC ${scenes})
diorama_unite(diorama_scenes ${scenes})
target_include_directories(diorama_scenes PUBLIC .)
target_link_libraries(diorama_scenes PUBLIC diorama_whole)
diorama_optimise(diorama_scenes FULL)
diorama_precompile(diorama_scenes FULL)
set_source_files_properties(support/folder.cpp PROPERTIES
  COMPILE_DEFINITIONS DIORAMA_USUAL_TEST_DATA="${PROJECT_SOURCE_DIR}/../shared")

add_library(diorama_readers STATIC support/inputs/encoded.cpp support/readers.cpp)
target_link_libraries(diorama_readers PUBLIC diorama_scenes
  PRIVATE draco::draco found::sndfile found::webp libjpeg-turbo::turbojpeg
    meshoptimizer::meshoptimizer)
target_compile_definitions(diorama_readers PUBLIC DIORAMA_SOURCES="${PROJECT_SOURCE_DIR}")
target_compile_options(diorama_readers PRIVATE -O0)

if(DIORAMA_FUZZ)
  add_executable(diorama_fuzz fuzz/target.cpp)
  target_link_options(diorama_fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_library(diorama_fuzz OBJECT fuzz/target.cpp)
endif()
target_link_libraries(diorama_fuzz PRIVATE diorama_readers)

find_library(DIORAMA_lavapipe_LIBRARY vulkan_lvp REQUIRED)
add_library(diorama_mock_driver MODULE support/mock_driver.cpp)
target_include_directories(diorama_mock_driver SYSTEM PRIVATE ${DIORAMA_vulkan_INCLUDE})
target_compile_definitions(diorama_mock_driver PRIVATE
  DIORAMA_LAVAPIPE="${DIORAMA_lavapipe_LIBRARY}")

add_library(diorama_killing MODULE support/killing.cpp)

file(GLOB tests RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*_test.cpp)
add_executable(diorama_tests ${tests} support/process.cpp support/server.cpp support/test.cpp)
diorama_unite(diorama_tests ${tests})
target_link_libraries(diorama_tests
  PRIVATE diorama_readers found::webpdemux GTest::gtest_main httplib::httplib SDL3::SDL3)
# The time goes into compiling tests, not into running their own code.
target_compile_options(diorama_tests PRIVATE -O0)
diorama_precompile(diorama_tests tests ${DIORAMA_GLM} gtest/gtest.h)
set_property(SOURCE support/process.cpp PROPERTY COMPILE_DEFINITIONS
  DIORAMA_PROGRAM="$<TARGET_FILE:diorama_program>"
  DIORAMA_KILLING="$<TARGET_FILE:diorama_killing>"
  DIORAMA_MOCK_DRIVER="$<TARGET_FILE:diorama_mock_driver>")
find_library(DIORAMA_validation_LIBRARY VkLayer_khronos_validation REQUIRED)
set_property(SOURCE render/real_card_test.cpp PROPERTY COMPILE_DEFINITIONS
  DIORAMA_VALIDATION="${DIORAMA_validation_LIBRARY}" DIORAMA_SOFTWARE="${DIORAMA_SOFTWARE_DRIVER}")
find_program(DIORAMA_OPENSSL openssl REQUIRED)
set_property(SOURCE io/addresses_test.cpp PROPERTY COMPILE_DEFINITIONS
  DIORAMA_OPENSSL="${DIORAMA_OPENSSL}")
add_dependencies(diorama_tests diorama_program diorama_mock_driver diorama_killing)
# Without a runtime folder the software driver makes one, and crashes if two tests do so at once.
gtest_discover_tests(diorama_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
  PROPERTIES TIMEOUT 600 ENVIRONMENT XDG_RUNTIME_DIR=${CMAKE_CURRENT_BINARY_DIR}
  ENVIRONMENT_MODIFICATION XDG_DATA_HOME=set:${CMAKE_CURRENT_BINARY_DIR}/data)

# All that ThreadSanitizer runs, so that its build is short.
add_executable(diorama_scene_tests EXCLUDE_FROM_ALL world/scene_test.cpp support/test.cpp)
target_link_libraries(diorama_scene_tests PRIVATE diorama_scenes GTest::gtest_main)
