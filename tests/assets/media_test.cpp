#include <algorithm>

#include "assets/images/image.h"
#include "assets/images/relief.h"
#include "assets/sound.h"
#include "io/files.h"
#include "support/inputs/encoded.h"
#include "support/test.h"

namespace diorama::test {
namespace {

TEST(Images, KeepTheirPixelsThroughPng) {
  const Picture picture{2, 1, {1, 2, 3, 255, 250, 128, 0, 40}};
  EXPECT_EQ(must(assets::decode_image(must(assets::encode_png(picture)))).pixels, picture.pixels);
}

TEST(Images, ThatAreCutShortOrOfAnotherKindAreRefused) {
  const Bytes file = must(assets::encode_png({8, 8, Bytes(256, 7)}));
  EXPECT_FALSE(assets::decode_image(std::span(file).first(file.size() / 2)));
  EXPECT_TRUE(fails_with(assets::decode_image(bytes_of("GIF89a, and so on")), "PNG"));
}

TEST(Images, ThatClaimMorePixelsThanTheirBytesHoldAreRefusedAtOnce) {
  const Bytes file = must(assets::encode_png({1000, 1000, Bytes(4'000'000)}));
  EXPECT_TRUE(assets::decode_image(file));
  EXPECT_TRUE(fails_with(assets::decode_image(std::span(file).first(200)), "claims more pixels"));
}

TEST(Images, AreReadFromBmpAndTga) {
  // Two pixels, one above the other. Both formats start at the bottom, with blue.
  const Bytes tga{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 24, 0, 3, 2, 1, 6, 5, 4};
  Bytes bmp{'B', 'M'};
  append(bmp, bytes_of(std::array<uint32_t, 15>{62, 0, 54, 40, 1, 2, 1 | 24 << 16, 0, 8, 0, 0, 0, 0,
                                                0x010203, 0x040506}));
  for (const Bytes& file : {tga, bmp}) {
    EXPECT_EQ(must(assets::decode_image(file)).pixels, (Bytes{4, 5, 6, 255, 1, 2, 3, 255}));
    for (size_t length = 0; length + 1 < file.size(); ++length) {
      EXPECT_FALSE(assets::decode_image(std::span(file).first(length))) << length;
    }
  }
}

TEST(Images, AreReadFromRunLengthBmp) {
  for (const Bytes& file : {run_length_bmp(4), run_length_bmp(8)}) {
    const Picture picture = must(assets::decode_image(file));
    EXPECT_EQ(pixel(picture, 2, 1), glm::ivec3(255, 0, 0));
    EXPECT_EQ(pixel(picture, 1, 0), glm::ivec3(255, 0, 0));
    EXPECT_EQ(pixel(picture, 2, 0), glm::ivec3(0, 255, 0));
    for (size_t length = 0; length + 2 < file.size(); ++length) {
      EXPECT_FALSE(assets::decode_image(std::span(file).first(length))) << length;
    }
  }
}

TEST(Textures, AreAveragedAsLightAndHalvedToFit) {
  const Picture stripes{2, 1, {0, 0, 0, 255, 255, 255, 255, 255}};
  EXPECT_NEAR(assets::make_texture(stripes, true, 8).levels.at(1).pixels[0], 188, 1);
  EXPECT_NEAR(assets::make_texture(stripes, false, 8).levels.at(1).pixels[0], 128, 1);
  EXPECT_EQ(assets::make_texture({16, 4, Bytes(256)}, true, 5).levels[0].width, 4);
}

TEST(Sounds, KeepTheirSamplesThroughWavAndMixDownToMono) {
  const assets::Sound stereo{22050, 2, {1000, 3000, -400, -600}};
  const Bytes file = must(assets::encode_wav(stereo));
  EXPECT_EQ(must(assets::decode_sound(file, false)).samples, stereo.samples);
  EXPECT_EQ(must(assets::decode_sound(file, true)).samples, (std::vector<int16_t>{2000, -500}));
  EXPECT_FALSE(assets::decode_sound(bytes_of("not a sound at all"), true));
}

TEST(Sounds, ThatAreLongKeepTheirFileInPlaceOfSamples) {
  const auto loaded = [](size_t seconds) {
    const assets::Sound sound{1000, 1, std::vector<int16_t>(1000 * seconds)};
    return must(assets::load_sound(must(assets::encode_wav(sound)), true));
  };
  EXPECT_EQ(loaded(29).samples.size(), 29'000U);
  EXPECT_TRUE(loaded(30).samples.empty());
  EXPECT_EQ(loaded(30).frames(), 30'000U);
}

TEST(Media, FromOtherWritersOpen) {
  NEEDS_REAL_DATA();
  const auto file = [](const std::string& name) { return must(io::read_file(real_data(name))); };
  for (const char* name : {"data/images/arcade-pano.png", "data/images/equirect_ruined_room.jpg",
                           "data/gltf/features/webp-undeclared/CesiumLogoFlat.webp"}) {
    EXPECT_GT(must(assets::decode_image(file(name))).height, 100);
  }
  for (const char* name : {"data/sounds/land.ogg", "data/sounds/moth-flap-7.wav",
                           "worlds/kitchen/sounds/room-1.mp3"}) {
    EXPECT_GT(must(assets::decode_sound(file(name), true)).frames(), 1000);
  }
}

TEST(Images, InJpegOpenWithHarmlessFlawsButNotCutShort) {
  const Bytes clean = must(io::read_file(DIORAMA_SOURCES "/tests/assets/attic.jpg"));
  Bytes padded = clean;
  padded.insert(padded.begin() + text_of(clean).find("\xFF\xDB"), 2, 0);
  padded.insert(padded.end() - 2, 16, 0);
  append(padded, bytes_of("a film \xFF\xDA"));
  EXPECT_EQ(must(assets::decode_image(padded)).pixels, must(assets::decode_image(clean)).pixels);
  for (const Bytes& file : {clean, padded}) {
    EXPECT_TRUE(
        fails_with(assets::decode_image(std::span(file).first(file.size() / 2)), "damaged"));
  }
}

TEST(Images, OfHeightsKeepSixteenBits) {
  const std::array<uint16_t, 4> levels{0, 1, 0x1234, 65535};
  const assets::Relief deep =
      must(assets::decode_relief(must(assets::encode_grey_png(levels, 2, 2))));
  EXPECT_EQ(deep.pixels, (std::vector<float>{0, 1 / 65535.0F, 0x1234 / 65535.0F, 1}));
  const Bytes shallow = must(assets::encode_png({2, 2, Bytes(16, 77)}));
  EXPECT_EQ(must(assets::decode_relief(shallow)).pixels[0], 77 / 255.0F);
}

TEST(Sounds, OfOverAnHourAreRefused) {
  const Bytes file = must(assets::encode_wav({1000, 1, std::vector<int16_t>(3'600'001)}));
  EXPECT_TRUE(fails_with(assets::load_sound(file, true), "limit of 3600 seconds"));
}

TEST(Sounds, ThatAreStreamsGiveTheirStartOrAnErrorAtEveryTruncatedLength) {
  size_t opened = 0;
  for (const SoundFormat format : {SoundFormat::vorbis, SoundFormat::mp3}) {
    const Bytes file = small_sound(format);
    const assets::Sound whole = must(assets::load_sound(file, true));
    EXPECT_EQ(whole.frames(), 8000U);
    for (size_t length = 0; length < file.size(); ++length) {
      if (const auto cut = assets::load_sound({file.begin(), file.begin() + length}, true)) {
        EXPECT_TRUE(std::ranges::mismatch(cut->samples, whole.samples).in1 == cut->samples.end())
            << length;
        ++opened;
      }
    }
  }
  EXPECT_GT(opened, 100U);
}

TEST(Sounds, InWavOpenWithOneSizeWrongButNotCutShortBehindALongChunk) {
  const Bytes clean = must(assets::encode_wav({8000, 1, std::vector<int16_t>(100)}));
  const size_t data = text_of(clean).find("data");
  Bytes wrong = clean;
  wrong[data + 4] += 36;
  EXPECT_EQ(must(assets::decode_sound(wrong, true)).frames(), 100U);

  Bytes padded = clean;
  padded.insert_range(padded.begin() + data, std::string("JUNK\0\1\0\0", 8) + std::string(256, 0));
  std::ranges::copy(bytes_of_value(static_cast<uint32_t>(padded.size() - 8)), padded.begin() + 4);
  EXPECT_EQ(must(assets::decode_sound(padded, true)).frames(), 100U);
  padded.resize(padded.size() - 50);
  EXPECT_TRUE(fails_with(assets::decode_sound(padded, true), "cut short"));
}

TEST(Sounds, InWavThatWereWrittenToAPipeOpenButNotThoseCutShort) {
  Bytes file = must(assets::encode_wav({8000, 1, {1, 2, 3, 4}}));
  EXPECT_TRUE(
      fails_with(assets::decode_sound(std::span(file).first(file.size() - 2), true), "cut short"));
  std::fill_n(file.begin() + 4, 4, 255);
  std::fill_n(file.begin() + text_of(file).find("data") + 4, 4, 255);
  EXPECT_EQ(must(assets::decode_sound(file, true)).frames(), 4U);
}

}  // namespace
}  // namespace diorama::test
