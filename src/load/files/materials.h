#pragma once

#include "load/files/asset.h"

namespace diorama::load {

/// A model that has the material, with its textures, and nothing else.
Result<assets::Model> make_material(const Material& material,
                                    const std::function<Result<AssetRef>(Index)>& texture_of);

}  // namespace diorama::load
