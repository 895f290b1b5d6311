diorama_module(assets
  SOURCES
    gltf/accessors.cpp gltf/animations.cpp gltf/buffers.cpp gltf/container.cpp gltf/draco.cpp
    gltf/extensions.cpp gltf/glossy.cpp gltf/lamps.cpp gltf/materials.cpp gltf/meshes.cpp
    gltf/morphs.cpp gltf/nodes.cpp gltf/placing.cpp gltf/reader.cpp gltf/splats.cpp gltf/writer.cpp
    height_map.cpp image.cpp importing.cpp ksplat.cpp legacy_model.cpp model.cpp model_levels.cpp
    old_images.cpp picture_files.cpp ply.cpp ply_mesh.cpp ply_table.cpp ply_writer.cpp png.cpp
    point_cloud.cpp primitives.cpp relief.cpp run_length_bmp.cpp simplify.cpp sog.cpp sog_writer.cpp
    sound.cpp splat_cloud.cpp splat_files.cpp splat_merging.cpp splat_packing.cpp splat_set.cpp
    splat_transform.cpp splat_tree.cpp spz_reader.cpp spz_writer.cpp streamed_sog.cpp texture.cpp
  USES io
  LIBRARIES
    found::stb found::png found::sndfile found::webp libdeflate::libdeflate_shared
    libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer zstd::libzstd)

add_executable(diorama_importer importer/draco.cpp importer/legacy.cpp importer/main.cpp)
target_link_libraries(diorama_importer PRIVATE diorama_assets assimp::assimp draco::draco)
# It starts once for each model, so it loads no library that it does not call.
target_link_options(diorama_importer PRIVATE LINKER:--as-needed)
set_target_properties(diorama_importer PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/diorama)
set_property(SOURCE importing.cpp PROPERTY COMPILE_DEFINITIONS
  DIORAMA_IMPORTER="${PROJECT_BINARY_DIR}/lib/diorama/diorama_importer")
