diorama_module(make
  SOURCES attic.cpp attic_furniture.cpp attic_room.cpp baker.cpp figure.cpp finishes.cpp meadow.cpp
          meshes.cpp motorbike.cpp noise.cpp obstacles.cpp package.cpp plants.cpp props.cpp
          scatter.cpp shapes.cpp sky.cpp sounds.cpp valley.cpp
  USES assets scene)
diorama_embed(diorama_make ${CMAKE_CURRENT_SOURCE_DIR}/valley.world)
