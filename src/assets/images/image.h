#pragma once

#include <diorama/picture.h>

#include "core/bytes.h"
#include "core/error.h"

namespace diorama::assets {

inline constexpr uint32_t largest_image_side = 16384;

/// PNG, JPEG, WebP, BMP or TGA, told apart by content: exporters often name or declare them
/// wrongly. Of an image of sixteen bits, `low_bytes` gets what the picture has no room for.
Result<Picture> decode_image(ByteView file, Bytes* low_bytes = nullptr);

bool is_run_length_bmp(ByteView file);
Result<Picture> decode_run_length_bmp(ByteView file);
Result<Picture> decode_bmp_or_tga(ByteView file);
Result<Picture> decode_png(ByteView file, Bytes* low_bytes = nullptr);
/// Leaves the alpha channel out when the picture is opaque throughout.
Result<Bytes> encode_png(const Picture& picture);

/// Keeps every byte, also the colours of pixels that are clear.
Result<Bytes> encode_lossless_webp(const Picture& picture);
/// Sixteen bits of grey for each pixel.
Result<Bytes> encode_grey_png(std::span<const uint16_t> values, uint32_t width, uint32_t height);

/// A picture of zeros, if its size is within the limit.
Result<Picture> blank_picture(uint32_t width, uint32_t height);

}  // namespace diorama::assets
