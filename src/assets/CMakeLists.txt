diorama_module(assets
  WITHOUT importer
  USES io
  LIBRARIES
    found::stb found::png found::sndfile found::webp found::webpmux
    libdeflate::libdeflate_shared
    libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer zstd::libzstd)

add_executable(diorama_importer importer/draco.cpp importer/legacy.cpp importer/main.cpp)
target_link_libraries(diorama_importer PRIVATE diorama_assets assimp::assimp draco::draco)
diorama_unite(diorama_importer)
diorama_optimise(diorama_importer FULL)
# It starts once for each model, so it loads no library that it does not call.
target_link_options(diorama_importer PRIVATE LINKER:--as-needed)
set_target_properties(diorama_importer PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/diorama)
target_compile_definitions(diorama_assets PRIVATE
  DIORAMA_IMPORTER="${PROJECT_BINARY_DIR}/lib/diorama/diorama_importer")
