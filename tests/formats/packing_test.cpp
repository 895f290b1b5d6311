#include <filesystem>

#include "support/inputs/level.h"
#include "support/process.h"
#include "support/test.h"

namespace diorama::test {
namespace {

namespace fs = std::filesystem;

struct Packing : testing::Test {
  Packing() { level.write(); }

  /// Packs the level and unpacks it again. Returns the messages.
  std::string pack_and_unpack() const {
    const Outcome outcome =
        run_program(text("pack {} -o {}", level.folder.path(), out / "a.ferret"));
    EXPECT_EQ(outcome.status, 0) << outcome.messages;
    EXPECT_EQ(run_program(text("unpack {} -o {}", out / "a.ferret", out / "opened")).status, 0);
    return outcome.messages;
  }

  void make_private(const std::string& file) const {
    fs::permissions(level.folder / file, fs::perms::owner_read | fs::perms::owner_write);
  }

  Level level;
  Folder out;
};

TEST_F(Packing, LeavesOutKeysLeftoversAndPrivateFilesAndNamesEach) {
  must(write_keys(out / "studio"));
  const std::map<std::string, std::string> secrets{
      {"deploy/id_ed25519", "-----BEGIN OPENSSH PRIVATE KEY-----\nAAAA\n"},
      {"signing.txt", "# the studio's\n" + out.read("studio.key")},
      {"passphrase", "correct horse"},
      {"scene.glb.part", "half"},
      {"manifest.json~", "{}"}};
  for (const auto& [file, content] : secrets) {
    level.folder.write(file, content);
  }
  make_private("passphrase");
  level.folder.write("credits.txt", "Thanks");
  level.folder.write("pem.js", R"(const heading = "-----BEGIN PRIVATE KEY-----\n";)");
  const std::string messages = pack_and_unpack();
  for (const auto& [file, content] : secrets) {
    EXPECT_FALSE(fs::exists(out / ("opened/" + file))) << file;
    EXPECT_TRUE(holds(messages, file));
  }
  EXPECT_EQ(out.read("opened/credits.txt"), "Thanks");
  EXPECT_TRUE(fs::exists(out / "opened/pem.js"));
}

TEST_F(Packing, TakesPrivateFilesWhenTheRecordIsPrivateToo) {
  make_private("manifest.json");
  make_private("scene.glb");
  EXPECT_EQ(pack_and_unpack(), "");
  EXPECT_TRUE(fs::exists(out / "opened/scene.glb"));
}

}  // namespace
}  // namespace diorama::test
