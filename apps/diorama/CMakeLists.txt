add_executable(diorama_program
  add.cpp check.cpp convert.cpp make.cpp arguments.cpp bench.cpp flags.cpp format.cpp info.cpp keygen.cpp navmesh.cpp pack.cpp unpack.cpp verify.cpp main.cpp play.cpp progress.cpp render.cpp sample.cpp
  sim.cpp validate.cpp)
target_link_libraries(diorama_program PRIVATE diorama CLI11::CLI11 indicators::indicators)
set_target_properties(diorama_program PROPERTIES OUTPUT_NAME diorama)
set_source_files_properties(arguments.cpp PROPERTIES
  COMPILE_DEFINITIONS DIORAMA_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O1)
