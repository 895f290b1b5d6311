#pragma once

#include "load/files/fetcher.h"

namespace diorama::load {

/// A model that has the material, with its textures, and nothing else.
Result<assets::Model> make_material(const Material& material, Fetcher& fetcher, Detail detail);

}  // namespace diorama::load
