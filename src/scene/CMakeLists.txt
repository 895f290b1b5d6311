diorama_module(scene
  SOURCES
    check.cpp check_components.cpp daylight.cpp heights.cpp joints.cpp pieces.cpp places.cpp
    rig_check.cpp rigs.cpp routes.cpp things.cpp
  USES core)
