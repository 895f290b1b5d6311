#pragma once

#include "assets/model.h"
#include "core/workers.h"
#include "io/source.h"

namespace diorama::assets {

struct ModelOptions {
  bool textures = true;  ///< False when only the shape is wanted.
  uint32_t largest_texture_side = 8192;
};

/// Reads `file`, the glTF or GLB that lies at `path`; the files that it names come from `source`.
/// Warnings go to `problems`; errors are returned.
Result<Model> decode_gltf(ByteView file, const io::Source& source, const std::string& path,
                          const ModelOptions& options, Workers& workers, Problems& problems);

/// A GLB of the model's nodes, meshes, skins, animations, materials and colour maps.
Result<Bytes> encode_glb(const Model& model);

}  // namespace diorama::assets
