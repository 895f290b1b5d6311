diorama_module(make
  SOURCES attic.cpp attic_furniture.cpp attic_room.cpp baker.cpp figure.cpp finishes.cpp meadow.cpp
          meshes.cpp motorbike.cpp noise.cpp obstacles.cpp package.cpp plants.cpp props.cpp
          scatter.cpp shapes.cpp sky.cpp sounds.cpp
  USES assets scene)
