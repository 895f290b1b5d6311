diorama_module(formats
  SOURCES
    blitz/assets.cpp blitz/components.cpp blitz/entities.cpp blitz/resources.cpp blitz/terrain.cpp
    blitz/values.cpp blitz/world.cpp blitz/zones.cpp ferret/entities.cpp ferret/gathering.cpp
    ferret/keys.cpp ferret/level.cpp ferret/links.cpp ferret/package.cpp ferret/packing.cpp
    ferret/record.cpp ferret/settings.cpp ferret/versions.cpp formats.cpp jolt_authoring/reader.cpp
    jolt_authoring/writer.cpp package/files.cpp package/parts.cpp package/place.cpp
    package/record.cpp package/replacing.cpp package/things.cpp package/vehicle.cpp
    package/writer.cpp values.cpp
  USES scene assets
  LIBRARIES found::sodium)
