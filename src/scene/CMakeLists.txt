diorama_module(scene
  SOURCES check.cpp heights.cpp joints.cpp pieces.cpp places.cpp routes.cpp things.cpp
  USES core)
