diorama_module(load
  SOURCES
    bodies.cpp commons.cpp content.cpp content_assets.cpp content_status.cpp errands.cpp fetcher.cpp
    floor_check.cpp framed_bodies.cpp ground.cpp ground_cutting.cpp late_bodies.cpp ledger.cpp
    materials.cpp placeholders.cpp places.cpp side_files.cpp store.cpp streamer.cpp
    terrain_shapes.cpp validation.cpp
  USES formats nav physics)
