diorama_module(io
  USES core
  LIBRARIES CURL::libcurl found::sodium found::zip ${CMAKE_DL_LIBS})
target_link_libraries(diorama_io PUBLIC RapidJSON)
