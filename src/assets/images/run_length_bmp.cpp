// BMP in the codings BI_RLE8 and BI_RLE4, which stb does not read.

#include <algorithm>
#include <utility>

#include "assets/images/image.h"

namespace diorama::assets {
namespace {

/// From its 10th byte on.
struct BmpHeader {
  uint32_t runs_at;
  uint32_t size;  ///< From here to the palette.
  uint32_t width;
  uint32_t height;
  uint16_t planes;
  uint16_t bits;
  uint32_t coding;
  std::array<uint32_t, 5> unused;
};
constexpr size_t header_at = 10;

/// What a run of no pixels means, by its second byte. Any other is so many pixels as they are.
enum Escape : uint8_t { end_of_row, end_of_picture, skip };

struct Canvas {
  /// `colours` holds the pixels' numbers in the palette, and repeats.
  void paint(size_t count, ByteView colours) {
    for (size_t pixel = 0; pixel < count; ++pixel, ++x) {
      const uint8_t byte = colours[pixel * bits / 8 % colours.size()];
      const size_t entry = size_t{4} * (bits == 8 ? byte : (byte >> (pixel % 2 == 0 ? 4 : 0)) & 15);
      // Some writers pad their rows.
      if (x < picture.width && y < picture.height && entry + 3 <= palette.size()) {
        std::reverse_copy(&palette[entry], &palette[entry] + 3,
                          &picture.pixels[4 * ((picture.height - 1 - y) * picture.width + x)]);
      }
    }
  }

  Picture picture;
  ByteView palette;  ///< Blue, green, red and a spare byte.
  size_t bits;
  size_t x = 0;
  size_t y = 0;  ///< From the bottom.
};

}  // namespace

bool is_run_length_bmp(ByteView file) {
  if (!text_of(file).starts_with("BM") || file.size() < header_at + sizeof(BmpHeader)) {
    return false;
  }
  const auto header = read_as<BmpHeader>(&file[header_at]);
  return header.size >= sizeof(BmpHeader) - 4 &&
         ((header.coding == 1 && header.bits == 8) || (header.coding == 2 && header.bits == 4));
}

Result<Picture> decode_run_length_bmp(ByteView file) {
  const auto header = read_as<BmpHeader>(&file[header_at]);
  const size_t palette_at = header_at + 4 + header.size;
  // Two bytes hold 255 pixels at most, though a picture may also skip some.
  const size_t most_pixels = std::max(size_t{1} << 22, 128 * file.size());
  if (header.runs_at < palette_at || header.runs_at > file.size() ||
      size_t{header.width} * header.height > most_pixels) {
    return fail("is a picture that is cut short");
  }
  Canvas canvas{DIORAMA_TRY(blank_picture(header.width, header.height)),
                file.subspan(palette_at, header.runs_at - palette_at), header.bits};
  for (size_t alpha = 3; alpha < canvas.picture.pixels.size(); alpha += 4) {
    canvas.picture.pixels[alpha] = 255;
  }
  for (ByteView left = file.subspan(header.runs_at); left.size() >= 2;) {
    const ByteView run = std::exchange(left, left.subspan(2));
    if (run[0] != 0) {
      canvas.paint(run[0], run.subspan(1, 1));
    } else if (run[1] == end_of_picture) {
      return std::move(canvas.picture);
    } else if (run[1] == end_of_row) {
      canvas.x = 0;
      ++canvas.y;
    } else {
      const size_t bytes = run[1] == skip ? 2 : 2 * divide_up<size_t>(run[1] * canvas.bits, 16);
      if (left.size() < bytes) {
        break;
      }
      if (run[1] == skip) {
        canvas.x += left[0];
        canvas.y += left[1];
      } else {
        canvas.paint(run[1], left.first(bytes));
      }
      left = left.subspan(bytes);
    }
  }
  return fail("is a picture that is cut short");
}

}  // namespace diorama::assets
