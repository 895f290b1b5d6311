#pragma once

#include "assets/models/model.h"
#include "assets/splats/splat_set.h"
#include "core/workers.h"
#include "io/source.h"

namespace diorama::assets {

struct ModelOptions {
  bool textures = true;  ///< False when only the shape is wanted.
  uint32_t largest_texture_side = 8192;
  /// Decoding stops here, since any number of images may name the same few bytes.
  size_t most_texture_bytes = size_t{4} << 30;
};

/// Whether a file's name says that it is a glTF or GLB.
bool is_gltf(std::string_view path);

/// Reads `file`, the glTF or GLB that lies at `path`; the files that it names come from `source`.
/// Warnings go to `problems`; errors are returned.
Result<Model> decode_gltf(ByteView file, const io::Source& source, const std::string& path,
                          const ModelOptions& options, Workers& workers, Problems& problems);

/// The points of its `KHR_gaussian_splatting` primitives, where its nodes put them.
Result<SplatSet> decode_gltf_splats(ByteView file, const io::Source& source,
                                    const std::string& path, Workers& workers, Problems& problems);

struct GltfContent {
  bool splats = false;
  bool meshes = false;
  bool self_contained = false;  ///< It is a GLB that names no other file.
};

/// From its JSON alone. A file that cannot be read holds nothing.
GltfContent content_of(ByteView file);
/// A self-contained GLB with its scene so placed, and all else as it was.
Result<Bytes> placed_glb(ByteView file, const Placement& placement);

/// A GLB of the model's nodes, meshes, skins, animations, materials and textures.
Result<Bytes> encode_glb(const Model& model);

}  // namespace diorama::assets
