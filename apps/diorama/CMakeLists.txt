add_executable(diorama_program
  add.cpp arguments.cpp bench.cpp check.cpp convert.cpp flags.cpp format.cpp info.cpp
  interruption.cpp keygen.cpp main.cpp make.cpp navmesh.cpp opening.cpp pack.cpp play.cpp
  progress.cpp readers.cpp render.cpp sample.cpp sim.cpp unpack.cpp validate.cpp verify.cpp)
target_link_libraries(diorama_program PRIVATE diorama CLI11::CLI11 indicators::indicators)
diorama_precompile(diorama_program program)
set_target_properties(diorama_program PROPERTIES OUTPUT_NAME diorama)
set_source_files_properties(arguments.cpp PROPERTIES
  COMPILE_DEFINITIONS DIORAMA_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O1
  SKIP_PRECOMPILE_HEADERS ON)
