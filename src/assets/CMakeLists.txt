diorama_module(assets
  SOURCES
    gltf/accessors.cpp gltf/animations.cpp gltf/buffers.cpp gltf/draco.cpp gltf/materials.cpp
    gltf/meshes.cpp gltf/nodes.cpp gltf/reader.cpp gltf/writer.cpp
    height_map.cpp image.cpp legacy_model.cpp model.cpp old_images.cpp png.cpp primitives.cpp
    relief.cpp splat_files.cpp sound.cpp splat_cloud.cpp spz_reader.cpp
    spz_writer.cpp texture.cpp
  USES io
  LIBRARIES
    assimp::assimp found::stb draco::draco found::png found::sndfile found::webp libdeflate::libdeflate_shared
    libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer zstd::libzstd)
