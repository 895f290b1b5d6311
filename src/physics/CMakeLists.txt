diorama_module(physics
  SOURCES
    contact_room.cpp contacts.cpp job_system.cpp jolt.cpp monowheel.cpp motorbike.cpp queries.cpp
    ragdoll.cpp reserve.cpp ride.cpp rig_shapes.cpp shape.cpp space.cpp stepping.cpp walker.cpp
  USES scene
  LIBRARIES Jolt::Jolt)
# Jolt is built without type information, so the classes derived from its own can have none.
target_compile_options(diorama_physics PRIVATE -fno-rtti)
