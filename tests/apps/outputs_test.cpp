#include <algorithm>
#include <csignal>
#include <filesystem>

#include "assets/gltf/gltf.h"
#include "assets/sound.h"
#include "support/inputs/level.h"
#include "support/inputs/rooms.h"
#include "support/process.h"
#include "support/test.h"

namespace diorama::test {
namespace {

namespace fs = std::filesystem;

struct ProgramOutputs : testing::Test {
  ProgramOutputs() {
    folder.write("scan.spz", assets::encode_spz(scanned_room(0.1F)));
    level.write();
  }

  Outcome run(const std::string& arguments, const std::string& input = "") const {
    return run_shell(text("cd {}; {} {}", folder.path(), program(), arguments), input);
  }

  Folder folder;
  Level level;
};

TEST_F(ProgramOutputs, NeverReplaceAnInputOrAFileOfAnotherKind) {
  must(write_keys(folder / "me"));
  folder.write("notes.ferret", "no package");
  ASSERT_EQ(run("convert scan.spz scan.ply").status, 0);
  fs::create_symlink("scan.ply", folder / "link.ply");
  const std::string world = level.folder.path();
  for (const auto& [arguments, file] : std::vector<std::array<std::string, 2>>{
           {"render scan.spz -o scan.spz --size 8x8", "scan.spz"},
           {"render scan.spz -o new.png --depth me.key --size 8x8", "me.key"},
           {"sim scan.spz --audio scan.spz", "scan.spz"},
           {"navmesh " + world + " -o me.key", "me.key"},
           {"check " + world + " --map me.secret", "me.secret"},
           {"pack " + world + " -o notes.ferret", "notes.ferret"},
           {"convert scan.ply ./scan.ply", "scan.ply"},
           {"convert scan.ply link.ply", "scan.ply"}}) {
    const std::string before = folder.read(file);
    EXPECT_EQ(run(arguments).status, 1) << arguments;
    EXPECT_TRUE(folder.read(file) == before) << arguments;
    folder.write(file, before);
  }
  EXPECT_FALSE(fs::exists(folder / "new.png"));
}

TEST_F(ProgramOutputs, NeverReplaceAPictureThatAnUnloadedModelOrAnotherLevelUses) {
  level.write("", "first");
  level.folder.write("ferret.json", R"({"id": "a", "version": "1.0.0", "kind": "game",
      "levels": [{"id": "first", "path": "first"}]})");
  folder.write("a.world", R"({"format": "blitz3d.world", "version": 1, "id": "a", "entities": [],
      "assets": [{"id": "later", "kind": "model", "source": "later/a.gltf", "loading": "manual"}]})");
  for (const auto& [root, world] :
       {std::pair{&folder, folder / "a.world"}, {&level.folder, level.folder.path()}}) {
    root->write("later/a.gltf", R"({"images": [{"uri": "old%20wall.png"}]})");
    for (const auto& [name, status] : {std::pair{"later/old wall.png", 1}, {"later/shot.png", 0}}) {
      const std::string picture = root->write(name, "\x89PNG");
      EXPECT_EQ(run(text("render {} -o '{}' --size 8x8", world, picture)).status, status)
          << picture;
    }
  }
}

TEST_F(ProgramOutputs, OfRequestsFollowTheSameRule) {
  const std::string before = level.folder.read("manifest.json");
  for (const char* request : {"save", "render", "bakeNavmesh"}) {
    const std::string line =
        text(R"({{"do": "{}", "file": "{}"}})", request, level.folder / "manifest.json");
    EXPECT_TRUE(holds(run("sim " + level.folder.path(), line).output, R"("ok": false)"));
    ASSERT_EQ(level.folder.read("manifest.json"), before) << request;
  }
}

TEST_F(ProgramOutputs, ReplaceAnEmptyFileAndOneOfTheirOwnKind) {
  const std::string world = level.folder.path();
  for (const std::string& arguments :
       std::vector<std::string>{"render scan.spz --size 8x8 -o", "sim scan.spz --audio",
                                "navmesh " + world + " -o", "pack " + world + " -o"}) {
    folder.write("out.ferret", "");
    for (int round = 0; round < 2; ++round) {
      EXPECT_EQ(run(arguments + " out.ferret").status, 0) << arguments;
      EXPECT_FALSE(folder.read("out.ferret").empty());
    }
  }
}

TEST_F(ProgramOutputs, AreNotWrittenWhenTheNameOfAKeyIsEmpty) {
  for (const char* flag : {"--sign", "--encrypt"}) {
    EXPECT_EQ(run(text("pack {} -o a.ferret {} ''", level.folder.path(), flag)).status, 2);
    EXPECT_FALSE(fs::exists(folder / "a.ferret"));
  }
  EXPECT_EQ(run("info scan.spz --trust ''").status, 2);
}

TEST_F(ProgramOutputs, ThatStandardOutputCannotTakeAreAnError) {
  for (const char* command : {"info --json", "check --json", "sim"}) {
    const Outcome outcome =
        run(text("{} {} >/dev/full", command, level.folder.path()), R"({"do": "hash"})");
    EXPECT_EQ(outcome.status, 1) << command;
    EXPECT_TRUE(holds(outcome.messages, "standard output")) << command;
  }
}

TEST_F(ProgramOutputs, AreOneJsonValueEvenWhenTheLoadFails) {
  for (const char* command : {"info", "check", "bench"}) {
    const Outcome outcome = run(text("{} --json absent.spz", command));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(outcome.output.starts_with(R"({"ok": false, "error": "absent.spz)")) << command;
    EXPECT_EQ(std::ranges::count(outcome.output, '\n'), 1);
  }
}

TEST_F(ProgramOutputs, AreAllThreeKeysOrNone) {
  // The name leaves room for `.key` and `.pub`, and none for `.secret`.
  for (size_t length = 220; length < 252; ++length) {
    const Folder keys;
    const bool written = run("keygen -o " + keys / std::string(length, 'k')).status == 0;
    EXPECT_EQ(std::ranges::distance(fs::directory_iterator(keys.path())), written ? 3 : 0);
  }
}

TEST_F(ProgramOutputs, HoldTheRecordingSoFarAfterAnInterrupt) {
  // A shell has its background jobs ignore this signal.
  const Outcome outcome = run_shell(text(
      R"(cd {}; mkfifo in; env --default-signal {} sim scan.spz --audio a.wav <in >out & exec 3>in
         echo '{{"do": "step", "seconds": 1}}' >&3; until [ -s out ]; do sleep 0.1; done
         kill -INT $!; wait $!)",
      folder.path(), program()));
  EXPECT_EQ(outcome.status, 128 + SIGINT);
  EXPECT_EQ(must(assets::decode_sound(bytes_of(folder.read("a.wav")), false)).frames(), 48'000U);
}

TEST_F(ProgramOutputs, ThatHaveNoPlaceToGoGiveTheTrueCause) {
  const Outcome outcome = run("make scan.spz -o scan.spz/worlds/room");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(holds(outcome.messages, "Not a directory"));
  // Nothing can be made there, as on a read-only disk.
  EXPECT_FALSE(run("make scan.spz -o /sys/worlds/room").messages.contains("No such file"));
}

TEST_F(ProgramOutputs, OfSeveralAddsAtOnceAreAllKept) {
  folder.write("cube.glb", must(assets::encode_glb(cube_model({}))));
  ASSERT_EQ(run("make scan.spz -o room --up y").status, 0);
  const Outcome outcome = run_shell(
      text("cd {}; for n in 1 2 3 4 5 6; do {} add room cube.glb --id cube-$n --height 0.1 "
           "--at -1.$n$n,1,0 & done; wait",
           folder.path(), program()));
  EXPECT_EQ(must(headless_engine().load(folder / "room")).things().size(), 6) << outcome.messages;
}

TEST_F(ProgramOutputs, HoldNoCharacterThatSteersATerminal) {
  folder.write("world.json", R"({"version": 1, "id": "a", "name": "one\u009b2Jtwo\u202ethree",
      "place": {"forms": {"splat": {"file": "scan.spz"}}},
      "things": [{"id": "b", "label": "\u009b\u202e", "box": {"min": [0, 0, 0], "max": [1, 1, 1]}}]})");
  for (const char* command : {"info .", "info --json .", "sim ."}) {
    const std::string output = run(command, R"({"do": "things"})").output;
    EXPECT_FALSE(output.empty());
    EXPECT_FALSE(output.contains("\xc2\x9b") || output.contains("\x80\xae")) << output;
  }
}

}  // namespace
}  // namespace diorama::test
