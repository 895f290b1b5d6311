diorama_module(make
  SOURCES attic.cpp attic_furniture.cpp attic_room.cpp baker.cpp figure.cpp finishes.cpp meadow.cpp
          meshes.cpp motorbike.cpp noise.cpp obstacles.cpp package.cpp plants.cpp props.cpp
          scatter.cpp shapes.cpp sky.cpp sounds.cpp valley.cpp
  hulls.cpp sampling.cpp thing.cpp
    check/check.cpp check/map.cpp check/place.cpp check/reach.cpp check/things.cpp
    scan/collider.cpp scan/floaters.cpp scan/ground.cpp scan/look.cpp scan/plan.cpp scan/skin.cpp
    scan/surfaces.cpp scan/upright.cpp scan/volume.cpp scan/world.cpp
  USES render world
  LIBRARIES found::coacd)
diorama_embed(diorama_make ${CMAKE_CURRENT_SOURCE_DIR}/valley.world)
