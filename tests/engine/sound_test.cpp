#include "support/test.h"

namespace diorama::test {
namespace {

struct Hearing : testing::Test {
  World play(LoadOptions options = {}) {
    World world = must(scene.start(engine, std::move(options)).take());
    must(world.finish_loading());
    return world;
  }

  vec2 heard(float hertz, Seconds last) const { return tone_level(engine, hertz, last); }

  Draft scene;
  Engine engine = headless_engine({.sound = SoundOutput::recording});
};

TEST_F(Hearing, AKnockSoundsOnItsSideAndNothingSoundsBeforeIt) {
  scene.add_box("box", {2, 1, -3}).impact_sounds = {scene.add_sound(AssetKind::effect, 500, 0.1F)};
  World world = play();
  must(world.push(id_of(world, "box"), {0, 0.1F, 0}));
  must(world.advance(0.4s));
  EXPECT_LT(heard(500, 0.4s).x, 1e-4F);
  must(world.advance(1s));
  EXPECT_GT(heard(500, 1s).x, 0.004F);
  EXPECT_GT(heard(500, 1s).x, 2 * heard(500, 1s).y)
      << "+x is on the left of one who looks along +z";
}

TEST_F(Hearing, NoImpactSoundPlaysTwiceRunning) {
  const std::vector sounds{scene.add_sound(AssetKind::effect, 500, 0.1F),
                           scene.add_sound(AssetKind::effect, 900, 0.1F)};
  scene.add_box("box", {0, 1, -1}).impact_sounds = sounds;
  World world = play();
  std::vector<bool> low;
  for (int drop = 0; drop < 8; ++drop) {
    must(world.reset());
    must(world.push(id_of(world, "box"), {0, 0.1F, 0}));
    must(world.advance(1s));
    low.push_back(heard(500, 1s).x > heard(900, 1s).x);
  }
  EXPECT_EQ(std::ranges::adjacent_find(low), low.end());
}

TEST_F(Hearing, TheRoomLoopsAtItsVolumeInTheWorldSelectedForSound) {
  scene.description.room_sounds = {scene.add_sound(AssetKind::sound, 400, 0.25F)};
  World loud = play({.room_volume = 1});
  World soft = play({.room_volume = 0.25F});
  must(loud.advance(2s));
  must(soft.advance(5s));
  const float full = heard(400, 1s).x;
  EXPECT_GT(full, 0.2F);
  must(engine.select_for_sound(soft));
  must(soft.advance(2s));
  EXPECT_NEAR(heard(400, 1s).x / full, 0.25F, 0.02F);
}

TEST_F(Hearing, GameCodePlaysAnAssetWhereItLikes) {
  scene.add_sound(AssetKind::effect, 700, 0.1F);
  World world = play();
  must(engine.play_sound(must(world.asset("0.wav")), {-2, 1.6F, -3}));
  must(world.advance(0.5s));
  EXPECT_GT(heard(700, 0.5s).y, 0.008F);
  EXPECT_GT(heard(700, 0.5s).y, 2 * heard(700, 0.5s).x);
}

}  // namespace
}  // namespace diorama::test
