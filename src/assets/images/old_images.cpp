// BMP and TGA.

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#include <stb_image.h>

#include <memory>

#include "assets/images/image.h"

namespace diorama::assets {

Result<Picture> decode_bmp_or_tga(ByteView file) {
  if (is_run_length_bmp(file)) {
    return decode_run_length_bmp(file);
  }
  const auto length = static_cast<int>(std::min<size_t>(file.size(), INT_MAX));
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(file.data(), length, &width, &height, nullptr) == 0) {
    return fail("is not a PNG, JPEG, WebP, BMP or TGA picture");
  }
  // At best, a TGA packs 128 pixels into two bytes.
  if (static_cast<size_t>(width) * std::abs(height) > 64 * file.size()) {
    return fail("is a picture that is cut short");
  }
  Picture picture = DIORAMA_TRY(blank_picture(width, std::abs(height)));
  // The library would fill in what a short file lacks, so each read that finds nothing is noted.
  struct Input {
    ByteView left;
    bool ran_out = false;
  } input{file};
  const stbi_io_callbacks reading{
      [](void* from, char* to, int wanted) {
        auto& [left, ran_out] = *static_cast<Input*>(from);
        const size_t count = std::min<size_t>(wanted, left.size());
        // Its buffer is filled 128 bytes at a time; any other amount is all needed.
        ran_out |= count == 0 || (wanted != 128 && std::cmp_less(count, wanted));
        std::copy_n(std::exchange(left, left.subspan(count)).begin(), count, to);
        return static_cast<int>(count);
      },
      [](void* from, int count) {
        ByteView& left = static_cast<Input*>(from)->left;
        left = left.subspan(std::min<size_t>(count, left.size()));
      },
      [](void* from) { return int{static_cast<Input*>(from)->left.empty()}; }};
  const std::unique_ptr<uint8_t, void (*)(void*)> decoded(
      stbi_load_from_callbacks(&reading, &input, &width, &height, nullptr, 4), stbi_image_free);
  if (input.ran_out) {
    return fail("is a picture that is cut short");
  }
  if (!decoded) {
    return fail("is a damaged or compressed BMP or TGA: {}", stbi_failure_reason());
  }
  std::copy_n(decoded.get(), picture.pixels.size(), picture.pixels.begin());
  return picture;
}

}  // namespace diorama::assets
