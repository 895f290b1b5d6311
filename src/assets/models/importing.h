#pragma once

#include <optional>
#include <string>

#include "core/bytes.h"
#include "core/error.h"

// Assimp and Draco can crash, spin or take all the memory on a damaged file, so they run in a
// process of their own, `importer/`. What goes in and out is frames, each a size and its bytes.

namespace diorama::assets {

/// What the importer had written when it ended, however that was.
///
/// For a model's extension as `kind`, the input is its file. The output is a frame that says what
/// is wrong, and if that is empty a GLB and then the name of each material's texture.
///
/// For `draco_kind`, the input is a `uint64_t` of how many numbers to expect, and a frame for each
/// mesh. Each gives one of output, which holds a frame of indices, and for each attribute a
/// `DracoAttribute` and a frame of floats.
Result<Bytes> run_importer(const std::string& kind, ByteView input);

inline constexpr const char* draco_kind = "draco";
/// Its first byte of output, which tells a crash from a failure to start.
inline constexpr char importer_started = '>';

struct DracoAttribute {
  uint32_t id = 0;
  uint32_t width = 1;
  uint32_t is_unscaled = 0;  ///< It has whole numbers, and Draco was not told to normalise them.
};

inline void append_frame(Bytes& to, ByteView frame) {
  append(to, bytes_of_value(uint64_t{frame.size()}));
  append(to, frame);
}

/// Nothing if `frames` does not start with a whole one.
inline std::optional<ByteView> take_frame(ByteView& frames) {
  constexpr size_t header = sizeof(uint64_t);
  if (frames.size() < header || read_as<uint64_t>(frames.data()) > frames.size() - header) {
    return std::nullopt;
  }
  const ByteView frame = frames.subspan(header, read_as<uint64_t>(frames.data()));
  frames = frames.subspan(header + frame.size());
  return frame;
}

}  // namespace diorama::assets
