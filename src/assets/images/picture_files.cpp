#include <diorama/picture.h>

#include <algorithm>
#include <cmath>

#include "assets/images/image.h"
#include "io/files.h"
#include "io/output.h"

namespace diorama {
namespace {

Result<> check_size(const Picture& picture, size_t values, const std::string& file) {
  return values != 0 && values == size_t{picture.width} * picture.height
             ? Result<>()
             : fail_in(file, "cannot be written: the image does not have a value for each pixel");
}

}  // namespace

Result<> write_png(const Picture& picture, const std::string& file) {
  return guarded([&]() -> Result<> {
    DIORAMA_TRY(check_size(picture, picture.pixels.size() / 4, file));
    if (io::has_extension(file, {".jpg", ".jpeg", ".webp", ".bmp"})) {
      return fail_in(file, "cannot be written: pictures are PNG, so give a name that ends in .png");
    }
    return io::write_output(file, FileKind::png,
                            DIORAMA_TRY(in_file(file, assets::encode_png(picture))));
  });
}

Result<> write_depth(const Images& images, const std::string& file) {
  return guarded([&]() -> Result<> {
    const Picture& picture = images.colour;
    DIORAMA_TRY(check_size(picture, images.depth.size(), file));
    if (io::extension_of(file) == ".pfm") {
      Bytes bytes;
      append(bytes, bytes_of(text("Pf\n{} {}\n-1.0\n", picture.width, picture.height)));
      for (size_t row = picture.height; row-- > 0;) {
        append(bytes,
               bytes_of(std::span(images.depth).subspan(row * picture.width, picture.width)));
      }
      return io::write_output(file, FileKind::pfm, bytes);
    }
    std::vector<uint16_t> millimetres(images.depth.size());
    std::ranges::transform(images.depth, millimetres.begin(), [](float metres) {
      return std::lround(std::min(65535.0F, 1000 * metres));
    });
    return io::write_output(
        file, FileKind::png,
        DIORAMA_TRY(
            in_file(file, assets::encode_grey_png(millimetres, picture.width, picture.height))));
  });
}

Result<> write_thing_ids(const Images& images, const std::string& file) {
  return guarded([&]() -> Result<> {
    Picture picture{images.colour.width, images.colour.height};
    for (const Index thing : images.things) {
      append(picture.pixels, bytes_of_value(static_cast<uint32_t>(thing + 1) | 0xff000000));
    }
    return write_png(picture, file);
  });
}

}  // namespace diorama
