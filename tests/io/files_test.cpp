#include "io/files.h"

#include <filesystem>

#include "io/json/json.h"
#include "io/source.h"
#include "support/test.h"

namespace diorama::test {
namespace {

TEST(Files, AreReplacedWholeAndLeaveNothingBeside) {
  const Folder folder;
  folder.write("a/b.txt", "a long first text");
  folder.write("a/b.txt", "short");
  EXPECT_EQ(folder.read("a/b.txt"), "short");
  EXPECT_TRUE(fails_with(io::write_file(folder / "a", bytes_of("over a folder")), folder / "a"));
  EXPECT_EQ(std::distance(std::filesystem::recursive_directory_iterator(folder.path()), {}), 2);
}

TEST(Paths, StayInsideTheirRoot) {
  EXPECT_EQ(must(io::confined_path(R"(.\a\..\b\c.glb)")), "b/c.glb");
  EXPECT_TRUE(io::confined_path("scan at 12:30.ply"));
  for (const char* path : {"C:a", "../a", "a/../../b", "/a", R"(C:\a)", "file:///a", ""}) {
    EXPECT_FALSE(io::confined_path(path)) << path;
  }
}

TEST(Json, ThatNestsWithoutEndIsRefused) {
  Problems problems;
  EXPECT_FALSE(
      io::JsonDocument::parse(bytes_of(std::string(1'000'000, '[')), "deep.json", problems));
}

TEST(Json, InUtf16IsRefusedByName) {
  Problems problems;
  EXPECT_TRUE(
      fails_with(io::JsonDocument::parse(bytes_of(std::u16string(u"\uFEFF{}")), "a.json", problems),
                 "UTF-16"));
  for (const std::u16string wide : {u"{}", u"\u7B00\u7D00", u"\uFFFE\u7B00\u7D00"}) {
    EXPECT_TRUE(fails_with(io::JsonDocument::parse(bytes_of(wide), "a.json", problems), "UTF-16"))
        << "with no mark, or big-endian";
  }
}

TEST(Errors, CannotSteerATerminal) {
  EXPECT_EQ((Error{"a\x1b[2J", "b", "c\n"}.text()), "a [2J: b: c ");
}

}  // namespace
}  // namespace diorama::test
