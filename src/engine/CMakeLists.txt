diorama_module(engine
  SOURCES
    answers.cpp asset.cpp bench.cpp controls.cpp core.cpp engine.cpp live_world.cpp loading.cpp
    reports.cpp requests.cpp sound.cpp tools.cpp uploads.cpp window.cpp world.cpp
    document.cpp requests_scene.cpp rig.cpp world_rigs.cpp world_scene.cpp
    world_loading.cpp world_player.cpp world_things.cpp
  USES audio make render window world)

# What programs link: the public headers, and none of the modules' own.
add_library(diorama INTERFACE)
add_library(diorama::diorama ALIAS diorama)
target_include_directories(diorama INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_compile_features(diorama INTERFACE cxx_std_23)
target_link_libraries(diorama INTERFACE $<LINK_ONLY:diorama_engine>)
