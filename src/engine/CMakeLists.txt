diorama_module(engine
  SOURCES
    adding.cpp answering.cpp answers.cpp asset.cpp bench.cpp c_api.cpp checking.cpp controls.cpp
    core.cpp document.cpp engine.cpp game.cpp inputs.cpp live_world.cpp loading.cpp making.cpp
    outputs.cpp packages.cpp reports.cpp requests.cpp requests_game.cpp requests_level.cpp
    requests_loading.cpp requests_scene.cpp rig.cpp session.cpp session_code.cpp
    session_packages.cpp sound.cpp summary.cpp tools.cpp uploads.cpp window.cpp world.cpp
    world_files.cpp world_level.cpp world_loading.cpp world_player.cpp world_rigs.cpp
    world_scene.cpp world_things.cpp
  USES audio make render script window world)
add_dependencies(diorama_engine diorama_importer diorama_scripts)

# What programs link: the public headers, and none of the modules' own.
get_property(objects GLOBAL PROPERTY DIORAMA_OBJECTS)
add_library(diorama SHARED ${objects})
add_library(diorama::diorama ALIAS diorama)
target_include_directories(diorama INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(diorama INTERFACE cxx_std_23)

target_link_libraries(diorama PRIVATE diorama_engine)
target_link_options(diorama PRIVATE
  LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map LINKER:-Bsymbolic-functions)
set_target_properties(diorama PROPERTIES SOVERSION 1)

# A conda linker does not follow a library's own path to those that it needs.
list(JOIN DIORAMA_LIBRARY_FOLDERS : folders)
target_link_options(diorama INTERFACE $<BUILD_INTERFACE:LINKER:-rpath-link,${folders}>
  $<INSTALL_INTERFACE:LINKER:-rpath-link,$<INSTALL_PREFIX>/lib/diorama>)
