#include <diorama/tools.h>

#include <filesystem>

#include "formats/ferret/package.h"
#include "support/inputs/blitz.h"
#include "support/inputs/level.h"
#include "support/process.h"
#include "support/server.h"
#include "support/test.h"

namespace diorama::test {

namespace {

namespace ferret = formats::ferret;
namespace fs = std::filesystem;

struct Packages : testing::Test {
  Packages() {
    level.write();
    must(write_keys(out / "mine"));
    must(write_keys(out / "other"));
  }

  std::string packed(const PackOptions& options = {}) {
    must(pack(engine, level.folder.path(), file, options));
    return out.read("game.ferret");
  }
  /// The error of the archive once its files have been changed.
  std::string error_after(const std::function<void(io::FileSet&)>& change) {
    io::FileSet files = must(io::decode_zip(bytes_of(packed({.sign = out / "mine.key"}))));
    change(files);
    return error_of(verify(engine, out.write("changed.ferret", must(io::encode_zip(files)))));
  }

  Level level;
  Folder out;
  std::string file = out / "game.ferret";
  Engine engine = headless_engine();
};

TEST_F(Packages, AreRefusedOrUnchangedWhicheverByteIsChanged) {
  const std::string whole = packed({.sign = out / "mine.key"});
  const auto open = [&](const std::string& bytes) -> Result<io::FileSet> {
    Problems problems;
    io::FileSet files = DIORAMA_TRY(io::decode_zip(bytes_of(bytes)));
    const PackageInfo info = DIORAMA_TRY(ferret::check_package(files, "", {}, true, problems));
    EXPECT_EQ(info.signature, Signature::unchecked);
    return files;
  };
  const io::FileSet original = must(open(whole));
  size_t refused = 0;
  for (size_t at = 0; at < whole.size(); ++at) {
    for (const int bits : {0x01, 0x80, 0xff}) {
      std::string changed = whole;
      changed[at] ^= bits;
      const Result<io::FileSet> files = open(changed);
      ASSERT_TRUE(!files || *files == original) << at;
      refused += files ? 0 : 1;
    }
    EXPECT_FALSE(open(whole.substr(0, at))) << at;
  }
  EXPECT_GT(refused, 2 * whole.size());
}

TEST_F(Packages, AreRefusedForEachKindOfTampering) {
  EXPECT_TRUE(
      holds(error_after([](auto& files) { files["scene.glb"][30] ^= 1; }), "does not match"));
  EXPECT_TRUE(holds(error_after([](auto& files) { files["extra"]; }), "does not list"));
  EXPECT_TRUE(holds(error_after([](auto& files) { files.erase("scene.glb"); }), "does not hold"));
  EXPECT_TRUE(holds(error_after([](auto& files) { files.erase("ferret.sig"); }), "taken out"));
  EXPECT_TRUE(
      holds(error_after([](auto& files) { files["ferret.json"].push_back(' '); }), "not valid"));
  for (const char* path : {"../up", "/etc/up", "a/../b", "a\\b", "c:/up"}) {
    EXPECT_TRUE(holds(error_after([&](auto& files) { files[path]; }), "not a plain path")) << path;
  }
  std::string twice(text_of(must(io::encode_zip({{"one", {}}, {"two", {}}}))));
  for (size_t at = 0; (at = twice.find("two")) != std::string::npos;) {
    twice.replace(at, 3, "one");
  }
  EXPECT_TRUE(fails_with(io::decode_zip(bytes_of(twice)), "twice"));

  // Its size, in the entry's two headers.
  Bytes bomb = must(io::encode_zip({{"zeros", Bytes(1000)}}));
  bomb[22 + 3] = bomb[text_of(bomb).find("PK\1\2") + 24 + 3] = 0x70;
  EXPECT_TRUE(fails_with(io::decode_zip(bomb), "expands past the limit"));
}

TEST_F(Packages, SayWhoSignedThemAndWhichKeyIsWrong) {
  packed({.sign = out / "mine.key", .encrypt = out / "mine.secret"});
  EXPECT_TRUE(holds(signature_text(must(verify(engine, file))), "only that nothing has changed"));
  EXPECT_EQ(must(verify(engine, file, {{out / "other.pub", out / "mine.pub"}})).signature,
            Signature::trusted);
  EXPECT_TRUE(fails_with(verify(engine, file, {{out / "other.pub"}}), "not a trusted key"));
  EXPECT_TRUE(fails_with(verify(engine, file, {{out / "mine.key"}}), "give the .pub"));
  EXPECT_TRUE(fails_with(engine.load(file), "is encrypted"));
  EXPECT_TRUE(fails_with(engine.load(file, {.keys = {{}, out / "other.secret"}}), "the wrong key"));
  out.write("mailed", "\xEF\xBB\xBF" + out.read("mine.secret") + "\r\n");
  EXPECT_EQ(
      must(engine.load(file, {.keys = {{out / "mine.pub"}, out / "mailed"}})).description().name,
      "Test");
  EXPECT_FALSE(text_of(must(io::decode_zip(bytes_of(out.read("game.ferret")))).at("manifest.json"))
                   .contains("spawns"));

  packed();
  EXPECT_TRUE(fails_with(engine.load(file, {.keys = {{out / "mine.pub"}}}), "is not signed"));
  EXPECT_TRUE(fails_with(engine.load(level.folder.path(), {.keys = {{out / "mine.pub"}}}),
                         "not a package"));
}

TEST_F(Packages, KeepPrivateKeysPrivate) {
  for (const char* name : {"mine.key", "mine.secret"}) {
    EXPECT_EQ(fs::status(out / name).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  }
  EXPECT_TRUE(fails_with(write_keys(out / "mine"), "never replaced"));
  must(write_keys(level.folder / "inside"));
  EXPECT_FALSE(packed().contains("inside.key"));
}

TEST_F(Packages, AreTheSameBytesEachTimeAndAfterUnpacking) {
  level.folder.write("café ü/notes.txt", "x");
  const std::string first = packed({.sign = out / "mine.key"});
  fs::last_write_time(level.folder / "scene.glb", fs::file_time_type::clock::now() - 99h);
  EXPECT_EQ(packed({.sign = out / "mine.key"}), first);
  must(unpack(engine, file, out / "again"));
  EXPECT_EQ(out.read("again/scene.glb"), level.folder.read("scene.glb"));
  EXPECT_TRUE(fails_with(unpack(engine, file, out / "again"), "not empty"));
  must(pack(engine, out / "again", file, {.sign = out / "mine.key"}));
  EXPECT_EQ(out.read("game.ferret"), first);
}

TEST_F(Packages, HoldAWorldOfAnyFormatAndOpenFromAUrl) {
  const BlitzWorld blitz;
  blitz.write();
  level.folder.write("package/world.json",
                     R"({"version": 1, "id": "bare", "name": "Bare", "kind": "object",
    "place": {"forms": {}, "collision": {"shape": "plane"}, "spawn": {"position": [0, 0, 0]}}, "things": []})");
  const Server server(out.path());
  for (const auto& [folder, format] : {std::pair{blitz.scene.folder.path(), "blitz3d.world"},
                                       {level.folder / "package", "world-package"},
                                       {level.folder.path(), "ferret-level"}}) {
    must(pack(engine, folder, file));
    EXPECT_EQ(must(engine.load(server.url() + "/game.ferret")).description().format, format);
  }
  fs::remove(level.folder / "scene.glb");
  EXPECT_TRUE(fails_with(pack(engine, level.folder.path(), file), "scene.glb"));
}

TEST_F(Packages, GiveEachLevelItsOwnIdWhateverItsFileIsCalled) {
  const BlitzWorld blitz;
  const fs::path world = blitz.write();
  fs::copy(world, world.parent_path() / "лес.world");
  fs::rename(world, world.parent_path() / "город.world");
  must(pack(engine, blitz.scene.folder.path(), file));
  const PackageInfo info = must(verify(engine, file));
  ASSERT_EQ(info.levels.size(), 2U);
  EXPECT_EQ(info.levels[0].id, "город");
  EXPECT_EQ(info.levels[1].id, "лес");
}

TEST_F(Packages, AreMadeAndPlayedByTheProgram) {
  const auto run = [&](const std::string& arguments) {
    return run_program(arguments, R"({"do": "levels"})");
  };
  EXPECT_EQ(run("keygen -o " + out / "new").status, 0);
  EXPECT_EQ(run(text("pack {} -o {} --sign {}", level.folder.path(), file, out / "new.key")).status,
            0);
  EXPECT_TRUE(
      holds(run(text("verify {} --trust {}", file, out / "new.pub")).output, "trusted key"));
  EXPECT_EQ(run(text("verify {} --trust {}", file, out / "mine.pub")).status, 1);
  EXPECT_TRUE(
      holds(run(text("sim --trust {} {}", out / "new.pub", file)).output, R"("levels": ["main"])"));
  EXPECT_EQ(run(text("unpack {} -o {}", file, out / "open")).status, 0);
  EXPECT_EQ(run(text("navmesh {0} -o {0}/navmesh.bin", out / "open")).status, 0);
  EXPECT_EQ(run("validate " + out / "open").status, 0);
}

TEST(Versions, FitRangesAsNpmHasThem) {
  for (const char* range : {"", "*", "1", "1.x", "1.4.2", "^1.2", "~1.4.0", ">=1.4.2 <2", "> 1.3",
                            "<=1.4", "0.1 || ^1.0.0", "1.0.0 - 1.4"}) {
    EXPECT_EQ(ferret::fits("1.4.2", range), true) << range;
  }
  for (const char* range : {"2", "1.4.1", "^1.5", "~1.3", "^0.9", ">1.4", "<1.4.2", ">=1 <1.2"}) {
    EXPECT_EQ(ferret::fits("1.4.2", range), false) << range;
  }
  EXPECT_EQ(ferret::fits("0.3.0", "^0.2.1"), false);
  EXPECT_EQ(ferret::fits("2.0.0-beta", "^1.0.0"), false);
  EXPECT_EQ(ferret::fits("1.5.0-beta", "^1.0.0"), false);
  EXPECT_EQ(ferret::fits("1.0.0", "1.0.0-alpha"), false);
  EXPECT_EQ(ferret::fits("1.0.0-alpha", ">=1.0.0-rc.1"), false);
  EXPECT_EQ(ferret::fits("1.0.0-rc.10", "^1.0.0-rc.9"), true);
  EXPECT_EQ(ferret::fits("1.0.0", "newest"), std::nullopt);
}

}  // namespace

}  // namespace diorama::test
