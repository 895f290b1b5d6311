diorama_module(load
  SOURCES
    bodies.cpp content.cpp content_status.cpp errands.cpp fetcher.cpp floor_check.cpp framed_bodies.cpp
    materials.cpp terrain_shapes.cpp ground.cpp
    ground_cutting.cpp late_bodies.cpp ledger.cpp placeholders.cpp places.cpp store.cpp streamer.cpp validation.cpp
  USES formats nav physics)
