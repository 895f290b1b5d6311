diorama_module(formats
  SOURCES
    formats.cpp
    blitz/assets.cpp blitz/components.cpp blitz/entities.cpp blitz/resources.cpp blitz/terrain.cpp
    blitz/values.cpp blitz/world.cpp blitz/zones.cpp
    jolt_authoring/reader.cpp jolt_authoring/writer.cpp
    package/files.cpp package/parts.cpp package/place.cpp package/record.cpp package/things.cpp
    package/vehicle.cpp
  USES scene assets)
