#include "assets/images/image.h"

#include <turbojpeg.h>
#include <webp/decode.h>
#include <webp/encode.h>

#include <algorithm>
#include <memory>

namespace diorama::assets {
namespace {

/// Whether the end marker follows the picture's own scan. A thumbnail or a film may have others.
bool is_whole(ByteView file) {
  constexpr uint8_t start_of_scan = 0xDA;
  size_t at = 2;
  while (at + 3 < file.size() && (file[at] != 0xFF || file[at + 1] != start_of_scan)) {
    const bool segment = file[at] == 0xFF && file[at + 1] != 0xFF && file[at + 1] != 0;
    at += segment ? 2 + (file[at + 2] << 8 | file[at + 3]) : 1;
  }
  return text_of(file).find("\xFF\xD9", at) != std::string_view::npos;
}

/// Cameras and editors write these flaws, and no pixel depends on them. Only a file's first flaw
/// is told, so it must also be seen to end.
bool is_harmless(tjhandle decoder, ByteView file) {
  constexpr auto flaws = std::to_array<std::string_view>(
      {"extraneous bytes", "Invalid SOS parameters", "unknown JFIF revision"});
  const std::string_view told = tj3GetErrorStr(decoder);
  return tj3GetErrorCode(decoder) == TJERR_WARNING &&
         std::ranges::any_of(flaws, [&](std::string_view flaw) { return told.contains(flaw); }) &&
         is_whole(file);
}

Result<Picture> decode_jpeg(ByteView file) {
  // Each scan of a progressive file is a pass over the whole picture, and real ones have about ten.
  constexpr int most_scans = 500;
  const std::unique_ptr<void, void (*)(tjhandle)> decoder(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  const auto damaged = [&] { return fail("is a damaged JPEG: {}", tj3GetErrorStr(decoder.get())); };
  const auto failed = [&](int code) { return code != 0 && !is_harmless(decoder.get(), file); };
  tj3Set(decoder.get(), TJPARAM_SCANLIMIT, most_scans);
  if (failed(tj3DecompressHeader(decoder.get(), file.data(), file.size()))) {
    return damaged();
  }
  const int width = tj3Get(decoder.get(), TJPARAM_JPEGWIDTH);
  const int height = tj3Get(decoder.get(), TJPARAM_JPEGHEIGHT);
  // A block of 64 pixels takes a bit at least.
  if (size_t{1} * width * height > 512 * file.size()) {
    return fail("is a damaged JPEG: it claims more pixels than its bytes can hold");
  }
  Picture picture = DIORAMA_TRY(blank_picture(width, height));
  if (failed(tj3Decompress8(decoder.get(), file.data(), file.size(), picture.pixels.data(), 0,
                            TJPF_RGBA))) {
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

Result<Picture> decode_image(ByteView file, Bytes* low_bytes) {
  const std::string_view start = text_of(file);
  if (start.starts_with("\x89PNG")) {
    return decode_png(file, low_bytes);
  }
  if (start.starts_with("\xFF\xD8")) {
    return decode_jpeg(file);
  }
  if (start.starts_with("RIFF") && text_of(file).substr(0, 12).ends_with("WEBP")) {
    return decode_webp(file);
  }
  return decode_bmp_or_tga(file);
}

Result<Bytes> encode_lossless_webp(const Picture& picture) {
  constexpr int effort = 2;  // Of 9. More takes many times as long, for a few percent.
  WebPConfig config;
  WebPPicture image;
  if (WebPConfigInit(&config) == 0 || WebPConfigLosslessPreset(&config, effort) == 0 ||
      WebPPictureInit(&image) == 0) {
    return fail("cannot be encoded: the WebP library is of another version");
  }
  config.exact = 1;
  WebPMemoryWriter writer;
  WebPMemoryWriterInit(&writer);
  const std::unique_ptr<WebPMemoryWriter, void (*)(WebPMemoryWriter*)> held(&writer,
                                                                            WebPMemoryWriterClear);
  image.use_argb = 1;
  image.width = static_cast<int>(picture.width);
  image.height = static_cast<int>(picture.height);
  image.writer = WebPMemoryWrite;
  image.custom_ptr = &writer;
  const bool done = WebPPictureImportRGBA(&image, picture.pixels.data(), 4 * image.width) != 0 &&
                    WebPEncode(&config, &image) != 0;
  WebPPictureFree(&image);
  return done ? Result<Bytes>(Bytes(writer.mem, writer.mem + writer.size))
              : fail("cannot be encoded as WebP");
}

}  // namespace diorama::assets
