#include "assets/image.h"

#include <turbojpeg.h>
#include <webp/decode.h>
#include <webp/encode.h>

#include <memory>

namespace diorama::assets {
namespace {

Result<Picture> decode_jpeg(ByteView file) {
  const std::unique_ptr<void, void (*)(tjhandle)> decoder(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  const auto damaged = [&] { return fail("is a damaged JPEG: {}", tj3GetErrorStr(decoder.get())); };
  if (tj3DecompressHeader(decoder.get(), file.data(), file.size()) != 0) {
    return damaged();
  }
  const int width = tj3Get(decoder.get(), TJPARAM_JPEGWIDTH);
  const int height = tj3Get(decoder.get(), TJPARAM_JPEGHEIGHT);
  // A block of 64 pixels takes a bit at least.
  if (size_t{1} * width * height > 512 * file.size()) {
    return fail("is a damaged JPEG: it claims more pixels than its bytes can hold");
  }
  Picture picture = DIORAMA_TRY(blank_picture(width, height));
  if (tj3Decompress8(decoder.get(), file.data(), file.size(), picture.pixels.data(), 0,
                     TJPF_RGBA) != 0) {
    return damaged();
  }
  return picture;
}

Result<Picture> decode_webp(ByteView file) {
  int width = 0;
  int height = 0;
  if (WebPGetInfo(file.data(), file.size(), &width, &height) == 0) {
    return fail("is a damaged WebP");
  }
  Picture picture = DIORAMA_TRY(blank_picture(width, height));
  if (WebPDecodeRGBAInto(file.data(), file.size(), picture.pixels.data(), picture.pixels.size(),
                         width * 4) == nullptr) {
    return fail("is a WebP that is damaged, cut short or animated");
  }
  return picture;
}

}  // namespace

Result<Picture> blank_picture(uint32_t width, uint32_t height) {
  if (width == 0 || height == 0 || width > largest_image_side || height > largest_image_side) {
    return fail("is {} by {} pixels; a side is from 1 to {}", width, height, largest_image_side);
  }
  return Picture{width, height, Bytes(size_t{width} * height * 4)};
}

Result<Picture> decode_image(ByteView file) {
  const std::string_view start = text_of(file);
  if (start.starts_with("\x89PNG")) {
    return decode_png(file);
  }
  if (start.starts_with("\xFF\xD8")) {
    return decode_jpeg(file);
  }
  if (start.starts_with("RIFF")) {
    return decode_webp(file);
  }
  return decode_bmp_or_tga(file);
}

Result<Bytes> encode_webp(const Picture& picture) {
  constexpr float quality = 85;
  const auto width = static_cast<int>(picture.width);
  uint8_t* data = nullptr;
  const size_t size = WebPEncodeRGBA(picture.pixels.data(), width, static_cast<int>(picture.height),
                                     4 * width, quality, &data);
  const std::unique_ptr<void, void (*)(void*)> held(data, WebPFree);
  return size != 0 ? Result<Bytes>(Bytes(data, data + size)) : fail("cannot be encoded as WebP");
}

}  // namespace diorama::assets
