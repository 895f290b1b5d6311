#pragma once

#include <diorama/description.h>

#include "assets/models/model.h"

namespace diorama::assets {

/// A white model from -1 to 1 along each axis.
Model primitive_model(PrimitiveShape shape);

}  // namespace diorama::assets
