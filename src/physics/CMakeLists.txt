diorama_module(physics
  SOURCES job_system.cpp jolt.cpp monowheel.cpp motorbike.cpp ride.cpp shape.cpp space.cpp walker.cpp
  USES scene
  LIBRARIES Jolt::Jolt)
