#pragma once

#include <diorama/picture.h>

#include <functional>

#include "core/bytes.h"
#include "core/error.h"

namespace diorama::assets {

/// An animated WebP that repeats. `next` gives each of its frames in turn, all of one size.
Result<Bytes> encode_animated_webp(size_t frames, uint32_t frame_rate, float quality,
                                   const std::function<Result<Picture>()>& next);

}  // namespace diorama::assets
