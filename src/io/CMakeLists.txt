diorama_module(io
  SOURCES
    base64.cpp download.cpp file_set.cpp files.cpp json.cpp json_append.cpp json_text.cpp
    json_tree.cpp own_files.cpp source.cpp web_cache.cpp web_source.cpp zip.cpp
  USES core
  LIBRARIES CURL::libcurl found::sodium found::zip ${CMAKE_DL_LIBS})
target_link_libraries(diorama_io PUBLIC RapidJSON)
