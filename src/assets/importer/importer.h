#pragma once

#include "assets/models/importing.h"

namespace diorama::assets::importer {

/// The frames of a 3DS, X or B3D model, by Assimp.
Result<Bytes> import_legacy(ByteView file, const std::string& kind);

/// The frames of one mesh. None if it is damaged.
Bytes import_draco(ByteView packed);

}  // namespace diorama::assets::importer
