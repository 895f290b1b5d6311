diorama_module(world
  SOURCES
    animations.cpp behaviours.cpp journey.cpp navigation.cpp walkable.cpp
    family.cpp rigs.cpp scenery.cpp soundscapes.cpp terrain_patches.cpp terrains.cpp
    zones.cpp state_extras.cpp rig_models.cpp driving.cpp ground_keeper.cpp hearing.cpp humanoid.cpp joints.cpp late_bodies.cpp motion_tracker.cpp
    outlines.cpp pieces.cpp player.cpp rider.cpp saved_state.cpp spatial_index.cpp stand.cpp
    things.cpp viewer.cpp words.cpp world.cpp
  USES load physics)
