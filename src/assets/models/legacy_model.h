#pragma once

#include "assets/gltf/gltf.h"

namespace diorama::assets {

/// Whether a file's name says that it is a 3DS, X or B3D model.
bool is_legacy_model(std::string_view path);

/// Reads such a model into a right-handed frame with y up. A texture that cannot be read is a
/// warning, since these files often name ones that were never shipped. Any other file is a glTF.
Result<Model> decode_model(ByteView file, const io::Source& source, const std::string& path,
                           const ModelOptions& options, Workers& workers, Problems& problems);

}  // namespace diorama::assets
