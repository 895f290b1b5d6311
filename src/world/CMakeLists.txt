diorama_module(world
  SOURCES
    animations.cpp behaviours.cpp driving.cpp family.cpp ground_keeper.cpp hearing.cpp humanoid.cpp
    joints.cpp journey.cpp late_bodies.cpp motion_tracker.cpp moving.cpp navigation.cpp
    outlines.cpp pieces.cpp player.cpp rider.cpp rig_models.cpp rigs.cpp saved_state.cpp
    scenery.cpp sliding.cpp
    soundscapes.cpp spatial_index.cpp spawning.cpp stand.cpp state_extras.cpp terrain_patches.cpp
    terrains.cpp things.cpp viewer.cpp viewer_streaming.cpp walkable.cpp words.cpp world.cpp
    zones.cpp
  USES load physics nav)
