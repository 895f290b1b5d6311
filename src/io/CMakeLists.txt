diorama_module(io
  SOURCES base64.cpp files.cpp json.cpp json_text.cpp source.cpp
  USES core
  LIBRARIES found::sodium)
target_link_libraries(diorama_io PUBLIC RapidJSON)
