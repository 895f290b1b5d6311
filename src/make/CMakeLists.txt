diorama_module(make
  SOURCES
    check/budgets.cpp check/check.cpp check/drawn.cpp check/falls.cpp check/map.cpp check/place.cpp
    check/reach.cpp check/things.cpp check/unreachable.cpp hulls.cpp samples/attic.cpp
    samples/attic_furniture.cpp samples/attic_room.cpp samples/baker.cpp samples/figure.cpp
    samples/finishes.cpp samples/meadow.cpp samples/meshes.cpp samples/motorbike.cpp
    samples/noise.cpp samples/obstacles.cpp samples/package.cpp samples/plants.cpp samples/props.cpp
    samples/scatter.cpp samples/shapes.cpp samples/sky.cpp samples/sounds.cpp samples/valley.cpp
    sampling.cpp scan/collider.cpp scan/columns.cpp scan/doorways.cpp scan/extent.cpp
    scan/floaters.cpp scan/following.cpp scan/form.cpp scan/ground.cpp scan/look.cpp scan/object.cpp
    scan/object_upright.cpp scan/place.cpp scan/plan.cpp scan/points.cpp scan/reflection.cpp
    scan/skin.cpp scan/standing.cpp scan/surfaces.cpp scan/upright.cpp scan/volume.cpp
    scan/world.cpp thing.cpp
  USES render world
  LIBRARIES found::coacd)
diorama_embed(diorama_make ${CMAKE_CURRENT_SOURCE_DIR}/samples/valley.world)
