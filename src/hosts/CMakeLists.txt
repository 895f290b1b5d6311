diorama_module(hosts GLUE USES protocol tools)
target_compile_definitions(diorama_hosts PRIVATE
  DIORAMA_BUILD="${PROJECT_BINARY_DIR}" DIORAMA_CMAKE="${CMAKE_COMMAND}")
