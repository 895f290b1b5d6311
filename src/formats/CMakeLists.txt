diorama_module(formats
  SOURCES
    formats.cpp
    package/files.cpp package/parts.cpp package/place.cpp package/record.cpp package/things.cpp
    package/vehicle.cpp
  USES scene assets)
