#include <diorama/editing.h>

#include <filesystem>

#include "game/play/user_data.h"
#include "io/files.h"
#include "support/games.h"

namespace diorama::test {
namespace {

/// Has a copy of the stored files, since playing and undoing write to them.
struct LaterFormats : SmallGame {
  LaterFormats() {
    std::filesystem::copy(DIORAMA_SOURCES "/tests/stored/later", folder.path(),
                          std::filesystem::copy_options::recursive);
    std::filesystem::copy(DIORAMA_SOURCES "/tests/stored/release-1", folder / "first",
                          std::filesystem::copy_options::recursive);
  }
};

TEST_F(LaterFormats, ASavedGameHasItsScriptsStateItsTimerAndItsHud) {
  start({}, "first/yard");
  must(game->run_script(folder / "counter.js"));
  EXPECT_EQ(ask(R"({"do": "command", "name": "tell"})")["result"].raw(), "[0,2]");
  must(game->load("one"));
  EXPECT_EQ(ask(R"({"do": "command", "name": "tell"})")["result"].raw(), "[2,2]");
  EXPECT_TRUE(is_near(world().player().position, {1, 0, -2}, 0.01F));
  EXPECT_TRUE(holds(shown("score"), "Счёт"));
  EXPECT_FALSE(holds(step(0.9F), "bell"));
  EXPECT_TRUE(holds(step(0.2F), "bell"));
}

TEST_F(LaterFormats, SettingsAreAsThePlayerLeftThem) {
  engine::UserData data(folder / "data");
  EXPECT_EQ(data.settings.get("invertMouse"), "true");
  EXPECT_FALSE(data.settings.trouble);
}

TEST_F(LaterFormats, AnEditIsUndone) {
  EXPECT_TRUE(must(engine.load(folder / "den")).things().empty());
  EXPECT_TRUE(holds(must(undo_edit(engine, folder / "den")), "crate"));
  for (const std::string file : {"world.json", "things/crate/thing.glb", "things/crate/hull.glb"}) {
    EXPECT_EQ(folder.read("den/" + file), folder.read("first/den/" + file));
  }
}

TEST_F(LaterFormats, ASnapshotTakenInARideRidesOn) {
  World yard = must(engine.load(folder / "first/yard", {.patient = true}));
  must(yard.restore_snapshot(must(io::read_file(folder / "riding.snapshot"))));
  EXPECT_EQ(yard.player().riding, id_of(yard, "bike"));
  EXPECT_NEAR(status_of(yard, "bike").speed, 4.6276F, 1e-3F);
  must(yard.advance(8s));
  EXPECT_NEAR(yard.player().position.z, 79.27F, 0.1F);
}

}  // namespace
}  // namespace diorama::test
