#include "assets/images/film.h"

#include <webp/encode.h>
#include <webp/mux.h>

#include <memory>

namespace diorama::assets {

Result<Bytes> encode_animated_webp(size_t frames, uint32_t frame_rate, float quality,
                                   const std::function<Result<Picture>()>& next) {
  WebPConfig config;
  WebPConfigPreset(&config, WEBP_PRESET_PHOTO, quality);
  WebPAnimEncoderOptions options;
  WebPAnimEncoderOptionsInit(&options);
  // Each frame stands alone, since patching the last one leaves blocks behind a moving camera.
  options.kmax = 1;
  std::unique_ptr<WebPAnimEncoder, decltype(&WebPAnimEncoderDelete)> encoder(nullptr,
                                                                             WebPAnimEncoderDelete);
  const auto time_of = [&](size_t frame) { return static_cast<int>(1000 * frame / frame_rate); };
  const auto refusal = [&] {
    return fail("cannot be written as WebP: {}",
                encoder ? WebPAnimEncoderGetError(encoder.get()) : "it is too large");
  };
  for (size_t frame = 0; frame < frames; ++frame) {
    const Picture picture = DIORAMA_TRY(next());
    WebPPicture copy;
    WebPPictureInit(&copy);
    const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> owner(&copy, WebPPictureFree);
    copy.width = static_cast<int>(picture.width);
    copy.height = static_cast<int>(picture.height);
    copy.use_argb = 1;
    encoder.reset(encoder ? encoder.release()
                          : WebPAnimEncoderNew(copy.width, copy.height, &options));
    if (!encoder || WebPPictureImportRGBX(&copy, picture.pixels.data(), 4 * copy.width) == 0 ||
        WebPAnimEncoderAdd(encoder.get(), &copy, time_of(frame), &config) == 0) {
      return refusal();
    }
  }
  WebPData data{};
  const std::unique_ptr<WebPData, void (*)(WebPData*)> owner(
      &data, [](WebPData* own) { WebPDataClear(own); });
  if (!encoder || WebPAnimEncoderAdd(encoder.get(), nullptr, time_of(frames), nullptr) == 0 ||
      WebPAnimEncoderAssemble(encoder.get(), &data) == 0) {
    return refusal();
  }
  return Bytes(data.bytes, data.bytes + data.size);
}

}  // namespace diorama::assets
