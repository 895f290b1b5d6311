diorama_module(assets
  SOURCES
    gltf/accessors.cpp gltf/animations.cpp gltf/buffers.cpp gltf/container.cpp gltf/draco.cpp
    gltf/materials.cpp gltf/meshes.cpp gltf/nodes.cpp gltf/placing.cpp gltf/reader.cpp
    gltf/splats.cpp gltf/writer.cpp height_map.cpp image.cpp legacy_model.cpp model.cpp
    model_levels.cpp old_images.cpp picture_files.cpp ply.cpp ply_table.cpp png.cpp primitives.cpp
    relief.cpp simplify.cpp sog.cpp sound.cpp splat_cloud.cpp splat_files.cpp splat_merging.cpp
    splat_packing.cpp splat_set.cpp splat_transform.cpp splat_tree.cpp spz_reader.cpp
    spz_writer.cpp texture.cpp
  USES io
  LIBRARIES
    assimp::assimp found::stb draco::draco found::png found::sndfile found::webp
    libdeflate::libdeflate_shared libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer
    zstd::libzstd)
