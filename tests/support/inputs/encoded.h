#pragma once

#include "core/bytes.h"
#include "core/math.h"

// Small files of the formats that Diorama reads and does not write.

namespace diorama::test {

inline Bytes bytes_from(std::string_view text) {
  return {text.begin(), text.end()};
}

/// A slope of colours, 24 by 16 pixels.
Bytes small_jpeg(bool progressive);

/// Four grey pixels a side, which are nearly clear.
Bytes small_lossy_webp();

/// Three pixels by two, of 4 or 8 bits: a run of red below, and green, red and green above.
Bytes run_length_bmp(uint32_t bits);

enum class SoundFormat : uint8_t { flac, vorbis, mp3 };
/// One second of a tone.
Bytes small_sound(SoundFormat format);

/// Two splats with harmonics, packed in one chunk.
Bytes compressed_ply();

/// With positions as attribute 0.
Bytes draco_mesh(const TriangleMesh& mesh, bool sequential = false);

inline constexpr size_t meshopt_count = 36;
/// So many elements of four bytes, packed in a `mode` of EXT_meshopt_compression.
Bytes meshopt_view(std::string_view mode);

/// Each has one triangle. The `.x` and the `.b3d` also have a material, a bone and an animation.
Bytes triangle_3ds();
Bytes triangle_x();
Bytes triangle_b3d();

}  // namespace diorama::test
