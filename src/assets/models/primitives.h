#pragma once

#include "assets/models/model.h"
#include "diorama/description.h"

namespace diorama::assets {

/// A white model from -1 to 1 along each axis.
Model primitive_model(PrimitiveShape shape);

}  // namespace diorama::assets
