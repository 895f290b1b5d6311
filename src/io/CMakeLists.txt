diorama_module(io
  SOURCES
    base64.cpp download.cpp file_set.cpp file_types.cpp files.cpp json.cpp json_append.cpp
    json_text.cpp json_tree.cpp output.cpp own_files.cpp source.cpp url.cpp web_cache.cpp
    web_source.cpp zip.cpp
  USES core
  LIBRARIES CURL::libcurl found::sodium found::zip ${CMAKE_DL_LIBS})
target_link_libraries(diorama_io PUBLIC RapidJSON)
