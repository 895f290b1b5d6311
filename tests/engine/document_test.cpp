

#include "core/random.h"
#include "support/process.h"
#include "support/test.h"

namespace diorama::test {
namespace {

/// A random value, with `gap` wherever white space can go.
// NOLINTNEXTLINE(misc-no-recursion)
std::string any_json(Random& random, int depth, const std::string& gap) {
  constexpr std::array plain{
      "0.10", "-0",   "1E+2",  "12345678901234567890123", "0.1234567890123456789", "5e-324",
      "null", "true", R"("")", R"("a\\b/é\n\u0000")"};
  const float choice = random.next();
  if (depth == 0 || choice < 0.4F) {
    return plain.at(static_cast<size_t>(random.next() * plain.size()));
  }
  const bool list = choice < 0.7F;
  std::string inner;
  for (int count = static_cast<int>(5 * random.next()); count > 0; --count) {
    inner += (list ? "" : text("\"k{}\"{}:", count, gap)) + gap + any_json(random, depth - 1, gap) +
             (count > 1 ? "," : gap);
  }
  return list ? "[" + inner + "]" : "{" + inner + "}";
}

struct Documents : testing::Test {
  Folder folder;
  std::string file = folder.write(
      "a.world",
      R"({"version":1,"format":"blitz3d.world","entities":[{"id":"b","own":1.50},{"id":"a"}]})");
};

TEST_F(Documents, LoseNothingButWhiteSpaceInBeingReadAndWritten) {
  for (uint64_t seed = 0; seed < 300; ++seed) {
    const auto made = [&](const std::string& gap) {
      Random random{seed};
      return R"({"format":"blitz3d.world","version":1,"extensions":{"x.y":{"required":true,"data":)" +
             any_json(random, 5, gap) + "}}}";
    };
    std::string written =
        must(WorldDocument::open(folder.write("a.world", made(" \r\n\t")))).text();
    EXPECT_EQ(must(WorldDocument::open(folder.write("a.world", written))).text(), written);
    std::erase_if(written, [](char letter) { return letter == ' ' || letter == '\n'; });
    ASSERT_EQ(written, made(""));
  }
}

TEST_F(Documents, AreEditedInPlace) {
  WorldDocument document = must(WorldDocument::open(file));
  must(document.set("/entities/0/transform", R"({"position": [1.0, 2, 3]})"));
  must(document.set("/entities/0/transform/position/1", "7"));
  must(document.insert("/entities/1", R"({"id": "c"})"));
  must(document.insert("/entities/-", R"({"id": "d"})"));
  must(document.remove("/entities/2"));
  EXPECT_TRUE(fails_with(document.set("/entities/9/id", "1"), "no such place"));
  EXPECT_TRUE(fails_with(document.set("/id", "{"), "not valid JSON"));
  must(document.save());

  const WorldDocument again = must(WorldDocument::open(file));
  EXPECT_EQ(again.get("/entities/0/transform/position"), "[1.0, 7, 3]");
  EXPECT_EQ(again.get("/entities/0/own"), "1.50");
  EXPECT_EQ(again.get("/entities/2/id"), "\"d\"");
  EXPECT_FALSE(again.get("/entities/3"));
}

TEST_F(Documents, KeepTextThatLooksLikeJsonAsText) {
  WorldDocument document = must(WorldDocument::open(file));
  const std::string texts = R"(["007", "null", "a\\", "[{\", : }", 7.0])";
  must(document.set("/0", texts));
  EXPECT_EQ(document.get("/0"), texts);
  must(document.insert("/0/0", "{}"));
  EXPECT_EQ(document.get("/0/1"), R"("007")");
  EXPECT_TRUE(fails_with(document.set("/0/7", "1"), "no such place"));
  EXPECT_TRUE(fails_with(document.insert("/0/0/a", "1"), "not a place in a list"));
  EXPECT_TRUE(fails_with(document.remove("/0/6"), "nothing at"));
  EXPECT_TRUE(fails_with(document.set("/0", std::string(1'000'000, '[')), "not valid JSON"));
}

TEST_F(Documents, OfANewerVersionAreLeftAlone) {
  EXPECT_TRUE(fails_with(
      WorldDocument::open(folder.write("a.world", R"({"format": "blitz3d.world", "version": 2})")),
      "knows version 1"));
}

TEST_F(Documents, StayWholeWhenTheyCannotBeWritten) {
  const std::string before = folder.read("a.world");
  WorldDocument document = must(WorldDocument::open(file));
  must(document.set("/x", R"({"a": 1, "a": 2})"));
  EXPECT_TRUE(fails_with(document.save(), "given twice"));
  EXPECT_EQ(run_shell(text("trap '' XFSZ; ulimit -f 0; {} format {} 2>/dev/null", program(), file))
                .status,
            1);
  EXPECT_EQ(folder.read("a.world"), before);
  EXPECT_EQ(run_program("format " + file).status, 0);
  EXPECT_TRUE(holds(folder.read("a.world"), "{\n  \"version\": 1,\n  \"format\""));
}

}  // namespace

}  // namespace diorama::test
