#include <png.h>

#include <memory>

#include "assets/images/image.h"

namespace diorama::assets {
namespace {

struct Damaged {
  std::string reason;
};

/// libpng's simplified reader applies a file's gamma, which would bend normal maps.
struct PngReader {
  explicit PngReader(ByteView file) : left(file) {
    png_set_read_fn(png, this, [](png_structp from, png_bytep to, size_t count) {
      ByteView& bytes = static_cast<PngReader*>(png_get_io_ptr(from))->left;
      if (count > bytes.size()) {
        png_error(from, "it is cut short");
      }
      std::memcpy(to, bytes.data(), count);
      bytes = bytes.subspan(count);
    });
  }
  ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;

  ByteView left;
  png_structp png = png_create_read_struct(
      PNG_LIBPNG_VER_STRING, nullptr,
      [](png_structp, png_const_charp reason) { throw Damaged{reason}; },
      [](png_structp, png_const_charp) {});
  png_infop info = png_create_info_struct(png);
};

Result<Bytes> encode(uint32_t width, uint32_t height, uint32_t format, const void* pixels) {
  png_image image{.version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = format};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  Bytes file(size);
  if (png_image_write_to_memory(&image, file.data(), &size, 0, pixels, 0, nullptr) == 0) {
    return fail("the picture cannot be made into a PNG: {}", std::string_view(image.message));
  }
  file.resize(size);
  return file;
}

}  // namespace

Result<Picture> decode_png(ByteView file, Bytes* low_bytes) {
  const PngReader reader(file);
  try {
    png_read_info(reader.png, reader.info);
    if (png_get_rowbytes(reader.png, reader.info) * png_get_image_height(reader.png, reader.info) >
        deflate_at_best * file.size()) {
      return fail("is a damaged PNG: it claims more pixels than its bytes can hold");
    }
    Picture picture = DIORAMA_TRY(blank_picture(png_get_image_width(reader.png, reader.info),
                                                png_get_image_height(reader.png, reader.info)));
    png_set_expand(reader.png);
    const bool deep = low_bytes != nullptr && png_get_bit_depth(reader.png, reader.info) == 16;
    if (!deep) {
      png_set_scale_16(reader.png);
    }
    png_set_gray_to_rgb(reader.png);
    png_set_add_alpha(reader.png, 0xffff, PNG_FILLER_AFTER);
    Bytes pairs(deep ? 2 * picture.pixels.size() : 0);
    Bytes& pixels = deep ? pairs : picture.pixels;
    std::vector<png_bytep> rows(picture.height);
    for (size_t row = 0; row < rows.size(); ++row) {
      rows[row] = &pixels[row * (pixels.size() / rows.size())];
    }
    png_read_image(reader.png, rows.data());
    for (size_t at = 0; deep && at < picture.pixels.size(); ++at) {
      picture.pixels[at] = pairs[2 * at];
      low_bytes->push_back(pairs[2 * at + 1]);
    }
    return picture;
  } catch (const Damaged& damaged) {
    return fail("is a damaged PNG: {}", damaged.reason);
  }
}

Result<Bytes> encode_png(const Picture& picture) {
  if (picture.pixels.size() != size_t{picture.width} * picture.height * 4) {
    return fail("the picture's pixels do not match its size");
  }
  Bytes colours;
  bool opaque = true;
  for (size_t at = 0; opaque && at < picture.pixels.size(); at += 4) {
    append(colours, std::span(picture.pixels).subspan(at, 3));
    opaque = picture.pixels[at + 3] == 255;
  }
  return encode(picture.width, picture.height, opaque ? PNG_FORMAT_RGB : PNG_FORMAT_RGBA,
                (opaque ? colours : picture.pixels).data());
}

Result<Bytes> encode_grey_png(std::span<const uint16_t> values, uint32_t width, uint32_t height) {
  return encode(width, height, PNG_FORMAT_LINEAR_Y, values.data());
}

}  // namespace diorama::assets
