diorama_module(physics
  USES scene
  LIBRARIES Jolt::Jolt)
# Jolt is built without type information, so the classes derived from its own can have none.
target_compile_options(diorama_physics PRIVATE -fno-rtti)
