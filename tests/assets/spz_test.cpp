#include "io/files.h"
#include "support/test.h"

namespace diorama::test {
namespace {

constexpr Splat one{{1.5F, -2, 0.25F},
                    {0.1F, 0.02F, 0.3F},
                    quat(0.5F, 0.1F, 0.7F, -0.5F),
                    {0.2F, 0.5F, 0.9F},
                    0.6F};

Result<assets::SplatCloud> decode(Bytes file) {
  static Workers workers(1);
  return assets::decode_spz(std::move(file), workers);
}

/// An unpacked file of one splat at (1.5, 0, 0), whose version 1 stores half floats.
Bytes by_hand(uint32_t version) {
  Bytes file;
  append(file,
         bytes_of_value(assets::SpzHeader{.version = version, .count = 1, .fraction_bits = 12}));
  append(file, version == 1 ? Bytes{0, 0x3e, 0, 0, 0, 0} : Bytes{0, 0x18, 0, 0, 0, 0, 0, 0, 0});
  append(file, Bytes{255, 128, 128, 128, 160, 160, 160, 128, 128, 128});
  return file;
}

TEST(Spz, KeepsASplatThroughEachVersionWithAndWithoutHarmonics) {
  const std::vector<vec3> harmonics(3, vec3(0.5F, -0.25F, 0));
  for (const uint32_t version : {2, 3, 4}) {
    for (const uint32_t degree : {0, 1}) {
      const assets::SplatCloud cloud = must(decode(assets::encode_spz(
          {{one}}, {version, false, degree, std::span(harmonics).first(3 * size_t{degree})})));
      const Splat found = splats_of(cloud).at(0);
      EXPECT_TRUE(is_near(found.centre, one.centre, 1e-3F));
      EXPECT_TRUE(is_near(found.size / one.size, vec3(1), 0.06F));
      EXPECT_TRUE(is_near(found.colour, one.colour, 0.01F));
      EXPECT_NEAR(found.opacity, one.opacity, 0.003);
      EXPECT_NEAR(std::abs(glm::dot(found.rotation, one.rotation)), 1, 1e-3);
      ASSERT_EQ(cloud.harmonic_terms, 3 * degree);
      EXPECT_TRUE(degree == 0 || (cloud.harmonics[0] == 192 && cloud.harmonics[1] == 96));
    }
  }
}

TEST(Spz, ReadsTheHalfFloatsOfVersionOne) {
  for (const uint32_t version : {1, 2}) {
    const Splat found = splats_of(must(decode(by_hand(version)))).at(0);
    EXPECT_TRUE(is_near(found.centre, {1.5F, 0, 0}));
    EXPECT_TRUE(is_near(found.size, vec3(1)));
  }
}

TEST(Spz, RefusesVersionFiveByName) {
  EXPECT_TRUE(fails_with(decode(by_hand(5)), "version 5"));
}

TEST(Spz, KeepsAPointThatIsKilometresAway) {
  const Bytes file = assets::encode_spz({{{.centre = {2500, 0, -2500}}}});
  EXPECT_TRUE(is_near(splats_of(must(decode(file))).at(0).centre, {2500, 0, -2500}, 0.01F));
}

TEST(Spz, IsRefusedAtEveryTruncatedLength) {
  for (const uint32_t version : {3, 4}) {
    const Bytes file = assets::encode_spz(random_splats(20, {vec3(0), vec3(1)}, 1), {version});
    for (size_t length = 0; length < file.size(); ++length) {
      EXPECT_FALSE(decode({file.begin(), file.begin() + length})) << version << " " << length;
    }
  }
}

TEST(Spz, ThatClaimsMorePointsThanItHoldsIsRefused) {
  Bytes file = by_hand(2);
  file[11] = 5;
  EXPECT_FALSE(decode(file));
}

TEST(Spz, FromOtherWritersOpens) {
  NEEDS_REAL_DATA();
  for (const std::string name :
       {"tiny/minimal-v2", "tiny/minimal-v3", "tiny/minimal-v4", "tiny/minimal-raw", "spz/biker"}) {
    EXPECT_GT(must(decode(must(io::read_file(real_data("data/splats/" + name + ".spz"))))).count,
              0);
  }
  EXPECT_EQ(must(decode(must(io::read_file(real_data("data/splats/unitSh3/unitSh3_SPZ.spz")))))
                .harmonic_terms,
            15);
}

}  // namespace
}  // namespace diorama::test
