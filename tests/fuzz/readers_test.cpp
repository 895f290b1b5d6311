#include "support/readers.h"

#include <algorithm>
#include <filesystem>

#include "core/random.h"
#include "io/files.h"
#include "support/inputs/encoded.h"
#include "support/process.h"
#include "support/test.h"

namespace diorama::test {
namespace {

struct Readers : testing::TestWithParam<Reader> {
  /// Whatever the bytes, it gives a value or a message.
  static bool takes(ByteView bytes) {
    const Result<> outcome = GetParam().read(Bytes(bytes.begin(), bytes.end()));
    EXPECT_TRUE(outcome || !outcome.error().message.empty());
    return outcome.has_value();
  }
};

TEST_P(Readers, RefuseAFileThatIsCutShortAtAnyLength) {
  for (const Bytes& sample : GetParam().samples()) {
    must(GetParam().read(sample));
    size_t taken = 0;
    for (size_t length = 0; length < sample.size(); ++length) {
      taken += size_t{takes(std::span(sample).first(length))};
    }
    // What ends in white space, a checksum of no content or a PNG's end mark may lose those.
    EXPECT_LE(taken, text_of(sample).starts_with("\x89PNG") ? 12U : 2U);
  }
}

TEST_P(Readers, SurviveSeededDamage) {
  constexpr auto words = std::to_array<std::string_view>(
      {"1e38", "-1", "0", "null", "[]", "\"\"", "4294967296", "1e-40", "\xff\xff\xff\x7f"});
  Random random{1};
  const auto below = [&](size_t count) { return static_cast<size_t>(random.next() * count); };
  size_t refused = 0;
  for (const Bytes& sample : GetParam().samples()) {
    for (int round = 0; round < 150; ++round) {
      std::string bytes(text_of(sample));
      const size_t digit = bytes.find_first_of("0123456789", below(bytes.size()));
      if (round % 2 == 0 && digit != std::string::npos) {
        bytes.replace(digit, 1, words[below(words.size())]);
      } else if (round % 10 == 1) {
        bytes.erase(below(bytes.size()), 1);
      } else {
        bytes[below(bytes.size())] = static_cast<char>(below(256));
      }
      refused += size_t{!takes(bytes_of(bytes))};
    }
  }
  EXPECT_GT(refused, 0U);
}

INSTANTIATE_TEST_SUITE_P(Of, Readers, testing::ValuesIn(readers()),
                         [](const auto& run) { return run.param.name; });

TEST(Draco, ThatClaimsMoreThanItHoldsIsRefusedWithoutTakingTheMemory) {
  // After the header and the kind of traversal: the counts of vertices, faces, attributes, symbols.
  constexpr size_t counts_at = 12;
  Bytes packed = draco_mesh(cube_model({}).surface());
  const std::string hundred_million = "\x80\xC2\xD7\x2F";
  packed.erase(packed.begin() + counts_at, packed.begin() + counts_at + 4);
  packed.insert_range(packed.begin() + counts_at,
                      hundred_million + hundred_million + '\0' + hundred_million);
  const std::vector<Reader> all = readers();
  const size_t before = peak_bytes_with_children();
  EXPECT_TRUE(fails_with(std::ranges::find(all, "draco", &Reader::name)->read(packed),
                         "KHR_draco_mesh_compression: holds Draco data that is damaged"));
  EXPECT_LT(peak_bytes_with_children() - before, size_t{64} << 20);
}

TEST(Fuzzing, WhatItHasFoundStaysMended) {
  const std::vector<Reader> all = readers();
  for (const auto& entry :
       std::filesystem::directory_iterator(DIORAMA_SOURCES "/tests/fuzz/found")) {
    const std::string name = entry.path().filename().string();
    const auto reader = std::ranges::find(all, name.substr(0, name.find('-')), &Reader::name);
    ASSERT_NE(reader, all.end()) << name;
    const Result<> outcome = reader->read(must(io::read_file(entry.path().string())));
    EXPECT_EQ(outcome.has_value(), name.contains("-taken-")) << name;
  }
}

}  // namespace

}  // namespace diorama::test
