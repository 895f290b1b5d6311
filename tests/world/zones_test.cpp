#include "assets/sound.h"
#include "support/inputs/blitz.h"
#include "support/test.h"

namespace diorama::test {
namespace {

struct Zones : testing::Test {
  Zones() { blitz.add_floor(); }

  void add_zone(const std::string& id, const std::string& transform, const std::string& members) {
    blitz.entities.push_back(
        text(R"({{"id": "{}", "transform": {}, "components": [{{"type": "zone", {}}}]}})", id,
             transform, members));
  }
  /// Told apart by their stars, which blend as plain numbers.
  void add_look(const std::string& id, float stars) {
    blitz.add_resource(id, "environment", text(R"({{"sky": {{"stars": {}}}}})", stars));
  }

  BlitzWorld blitz;
};

TEST_F(Zones, WeighOneInsideAndFallAcrossTheirFadeInWorldUnits) {
  add_zone("box", R"({"rotation": [0, 1, 0, 1], "scale": [2, 1, 1]})", R"("fade": 4)");
  add_zone("ball", R"({"position": [50, 0, 0], "scale": [2, 2, 2]})", R"("shape": "sphere")");
  World world = blitz.play();
  const auto weight = [&](const char* zone, Vec3 point) {
    return must(world.zone_weight(id_of(world, zone), point));
  };
  // The box is 10 across x, 4 high and, turned and scaled, 20 along z.
  EXPECT_EQ(weight("box", {4.9F, 1.9F, 9.9F}), 1);
  EXPECT_NEAR(weight("box", {6, 0, 0}), 0.75F, 1e-4F);
  EXPECT_NEAR(weight("box", {0, 0, 13}), 0.25F, 1e-4F);
  EXPECT_NEAR(weight("box", {6.2F, 3.6F, 0}), 0.5F, 1e-4F);
  EXPECT_EQ(weight("box", {0, 6.1F, 0}), 0);
  EXPECT_NEAR(weight("ball", {50, 0, 10.5F}), 0.75F, 1e-4F);
  must(world.set_visible(id_of(world, "box"), false));
  EXPECT_EQ(weight("box", {}), 0);
}

TEST_F(Zones, OfARegionFollowItsGroundAndItsPaint) {
  blitz.add_image("hills", "heightmap", 32,
                  [](int column, int) { return glm::u8vec3(5 * column); });
  blitz.add_image("map", "texture", 32, [](int column, int) {
    return glm::u8vec3(column >= 10 && column < 20 ? 255 : 0);
  });
  blitz.entities.emplace_back(
      R"({"id": "land", "transform": {"scale": [2, 51, 2]}, "components": [{"type": "terrain", "heightmap": "hills", "regionMaps": [{"id": "bog", "texture": "map"}]}]})");
  const std::string region =
      R"("shape": "region", "terrain": {"entity": "land"}, "region": "bog", "fade": 4, "height": )";
  add_zone("over", R"({"position": [500, 0, 0]})", region + "6");
  add_zone("under", "{}", region + "-6");
  World world = blitz.play();
  const auto weight = [&](const char* zone, float x, float above) {
    return must(world.zone_weight(id_of(world, zone), {x, x / 2 + above, -30}));
  };
  EXPECT_EQ(weight("over", 22, -0.4F), 1);
  EXPECT_EQ(weight("over", 38, 5.9F), 1);
  EXPECT_NEAR(weight("over", 30, 7), 0.75F, 1e-3F);
  EXPECT_NEAR(weight("over", 17, 1), 0.25F, 1e-3F);
  EXPECT_EQ(weight("under", 30, -5), 1);
  EXPECT_NEAR(weight("under", 30, 2.5F), 0.5F, 1e-3F);

  must(world.paint_region(id_of(world, "land"), "bog", {8, 0, -30}, 3));
  EXPECT_EQ(must(world.region_at(id_of(world, "land"), {8, 0, -30})), "bog");
  EXPECT_EQ(weight("over", 8, 1), 1);
  must(world.remove(id_of(world, "land")));
  EXPECT_EQ(weight("over", 30, 1), 0);
}

TEST_F(Zones, MixTheirLooksInAfterTheTimeOfDayAndByPriority) {
  add_look("dawn", 0);
  add_look("dusk", 0.4F);
  add_look("forest", 0.6F);
  add_look("cave", 1);
  blitz.settings =
      R"("cycle": {"dayLength": 24, "start": 6, "keys": [{"time": 18, "environment": "dusk"}, {"time": 6, "environment": "dawn"}]})";
  add_zone("cave", "{}", R"("environment": "cave", "priority": 1)");
  add_zone("forest", "{}", R"("environment": "forest", "size": [40, 9, 40])");
  World world = blitz.play();
  const auto stars = [&](float x) { return must(world.environment({x, 0, 0})).stars; };
  must(world.advance(3s));
  EXPECT_NEAR(world.time_of_day(), 9, 1e-4F);
  EXPECT_NEAR(stars(99), 0.1F, 1e-4F);
  EXPECT_NEAR(stars(21), 0.35F, 1e-4F);
  EXPECT_NEAR(stars(6), 0.8F, 1e-4F);
  EXPECT_NEAR(stars(0), 1, 1e-4F);
  must(world.set_time_of_day(3));
  must(world.set_time_speed(0));
  must(world.advance(3s));
  EXPECT_NEAR(stars(99), 0.1F, 1e-4F) << "round midnight";
}

TEST_F(Zones, TheSunAndMoonTravelTheirArc) {
  add_look("day", 0);
  blitz.settings =
      R"("cycle": {"sunrise": 6, "sunset": 20, "sunPath": {"azimuth": 90, "tilt": 30}, "keys": [{"time": 0, "environment": "day"}]})";
  World world = blitz.play();
  const auto sun_at = [&](float hours) {
    must(world.set_time_of_day(hours));
    return must(world.environment({})).sun;
  };
  // A yaw of 90 faces Blitz3D's -x. To the right of that is its +z, which is the runtime's -z.
  const vec3 noon(0, std::sqrt(0.75F), -0.5F);
  EXPECT_TRUE(is_near(sun_at(6).direction, x_axis));
  EXPECT_TRUE(is_near(sun_at(9.5F).direction, (x_axis - noon) * std::sqrt(0.5F)));
  EXPECT_TRUE(is_near(sun_at(13).direction, -noon));
  EXPECT_TRUE(is_near(sun_at(1).direction, -noon));
  EXPECT_LT(sun_at(1).colour.x * sun_at(1).strength, 0.2F * sun_at(13).strength);
  EXPECT_NEAR(sun_at(20).strength, 0, 1e-4F);
}

TEST_F(Zones, InACycleOfLooksEachKeyFadesInAndThenHolds) {
  add_look("day", 0);
  add_look("night", 1);
  blitz.settings =
      R"("cycle": {"mode": "looks", "keys": [{"time": 6, "environment": "day"}, {"time": 23, "environment": "night", "fade": 4}]})";
  World world = blitz.play();
  for (const auto& [hours, stars] : {std::pair{22.0F, 0.0F}, {1, 0.5F}, {5, 1}, {6.25F, 0.75F}}) {
    must(world.set_time_of_day(hours));
    EXPECT_NEAR(must(world.environment({})).stars, stars, 1e-4F) << hours;
    EXPECT_TRUE(
        is_near(must(world.environment({})).sun.direction, to_glm(Environment().sun.direction)));
  }
}

TEST_F(Zones, GiveACameraTheirEffectsFromHalfWayIn) {
  blitz.add_resource("dark", "postfx", R"({"exposure": 0})");
  add_zone("cave", "{}", R"("postfx": "dark")");
  blitz.entities.emplace_back(
      R"({"id": "eye", "transform": {"position": [0, 1, 0]}, "components": [{"type": "camera", "zoneLooks": false}]})");
  World world = blitz.play();
  const auto seen = [&](float x) {
    return middle_pixel(must(world.render(view_from({x, 1, 0}, {x, 2, 1})))).b;
  };
  EXPECT_EQ(seen(5.9F), 0);
  EXPECT_GT(seen(6.1F), 100);
  EXPECT_GT(middle_pixel(must(world.render({.through = "eye", .width = 9, .height = 9}))).b, 50);
}

TEST_F(Zones, LeaveACameraOnALookThatGameCodePicksAndThatIsSaved) {
  add_look("cave", 1);
  blitz.add_image("red", "texture", 4, [](int, int) { return glm::u8vec3(255, 0, 0); });
  blitz.add_resource("dusk", "environment", R"({"sky": {"stars": 0.5, "texture": "red"}})");
  for (std::string& asset : std::span(blitz.assets).last(2)) {
    asset.insert(1, R"("loading": "manual", )");
  }
  add_zone("cave", "{}", R"("environment": "cave")");
  World world = blitz.play();
  const auto stars = [&](float x) { return must(world.environment({x, 0, 0})).stars; };
  answer_request(world, R"({"do": "environment", "id": "dusk"})");
  EXPECT_EQ(vec2(stars(0), stars(50)), vec2(1, 0.5F));
  answer_request(world, R"({"do": "zoneLooks", "on": false})");
  must(world.save(blitz.scene.folder / "state"));
  world = blitz.play();
  must(world.restore(blitz.scene.folder / "state"));
  EXPECT_EQ(stars(0), 0.5F);
  const auto sky = middle_pixel(must(world.render(view_from({0, 1, 0}, {0, 2, 1}))));
  EXPECT_GT(sky.r, 3 * sky.b);
  must(world.set_zone_looks({}, true));
  EXPECT_EQ(stars(0), 1);
  EXPECT_TRUE(fails_with(world.set_environment("noon"), "noon"));
  EXPECT_TRUE(fails_with(world.set_zone_looks(id_of(world, "cave"), false), "no camera"));
}

TEST_F(Zones, RunTheirActionsForWhatComesInsideWithTheTag) {
  for (const char* id : {"a", "b", "c", "d", "e"}) {
    blitz.entities.push_back(
        text(R"({{"id": "{}", "visible": {}, "enabled": {}}})", id, *id != 'b', *id != 'd'));
  }
  blitz.entities.emplace_back(R"({"id": "cart", "metadata": {"tags": "cart"}})");
  add_zone(
      "gate", R"({"position": [20, 0, 0]})",
      R"("trigger": {"actions": [{"do": "hide", "target": {"entity": "a"}}, {"do": "show", "target": {"entity": "b"}},
      {"do": "disable", "target": {"entity": "c"}}, {"do": "enable", "target": {"entity": "d"}}, {"do": "remove", "target": {"entity": "e"}}]})");
  add_zone("depot", R"({"position": [20, 0, 0]})",
           R"("trigger": {"enteredBy": "cart", "once": true})");
  World world = blitz.play();
  const auto crossings = [&](float player, float cart) {
    must(world.teleport({player, 0, 0}));
    must(world.move(id_of(world, "cart"), {cart, 0, 0}));
    must(world.advance(0.1s));
    return std::pair{events_of<event::Entered>(world).size(), events_of<event::Left>(world).size()};
  };
  using Counts = std::pair<size_t, size_t>;
  EXPECT_EQ(crossings(14, 0), Counts(0, 0)) << "the fade does not count";
  EXPECT_EQ(crossings(16, 0), Counts(1, 0));
  EXPECT_TRUE(!status_of(world, "a").visible && status_of(world, "b").visible);
  EXPECT_TRUE(!status_of(world, "c").enabled && status_of(world, "d").enabled &&
              status_of(world, "e").removed);
  EXPECT_EQ(crossings(0, 20), Counts(1, 1));
  EXPECT_EQ(events_of<event::Entered>(world).at(0).other, id_of(world, "cart"));
  must(world.save(blitz.scene.folder / "state"));
  world = blitz.play();
  must(world.restore(blitz.scene.folder / "state"));
  EXPECT_FALSE(status_of(world, "a").visible);
  EXPECT_EQ(crossings(0, 0), Counts(0, 1));
  EXPECT_EQ(crossings(20, 20), Counts(1, 0)) << "the depot's was for once";
}

struct Soundscapes : Zones {
  void start() { world.push_back(must(engine.load(blitz.write()))); }

  /// The level of each tone over `time` with the player at x, after half a second there.
  vec3 heard_at(float x, Seconds time = 0.5s) {
    must(world[0].teleport({x, 0, 0}));
    must(world[0].advance(0.5s + time));
    return {tone_level(engine, 400, time).x, tone_level(engine, 800, time).x,
            tone_level(engine, 1200, time).x};
  }

  Engine engine = headless_engine({.sound = SoundOutput::recording});
  std::vector<World> world;
};

TEST_F(Soundscapes, CrossfadeByTheZonesWeightAndChangeTheirMusicHalfWay) {
  blitz.add_tone("wind", 400, 0.25F);
  blitz.add_tone("drips", 800, 0.25F);
  blitz.add_tone("tune", 1200, 0.25F);
  blitz.add_resource("open", "soundscape", R"({"beds": ["wind"]})");
  blitz.add_resource("cave", "soundscape", R"({"beds": ["drips"], "music": "tune"})");
  blitz.settings = R"("soundscape": "open")";
  add_zone("cave", "{}", R"("soundscape": "cave", "fade": 8)");
  start();
  const vec3 inside = heard_at(0);
  EXPECT_GT(inside.y, 0.1F);
  EXPECT_TRUE(is_near(inside / inside.y, {0, 1, 1}, 0.02F));
  EXPECT_TRUE(is_near(heard_at(7) / inside.y, {0.25F, 0.75F, 1}, 0.02F));
  heard_at(11);
  EXPECT_TRUE(is_near(heard_at(11) / inside.y, {0.75F, 0.25F, 0}, 0.02F));
}

TEST_F(Soundscapes, ThatAreLongPlayFromTheirFileLoopAndEnd) {
  blitz.add_tone("short", 400, 0.25F);
  blitz.add_tone("long", 800, 31);
  blitz.add_tone("once", 1200, 31);
  blitz.add_resource("speech", "sound-definition", R"({"sounds": ["once"], "spatial": false})");
  blitz.add_resource("open", "soundscape", R"({"beds": ["short", "long"]})");
  blitz.settings = R"("soundscape": "open")";
  add_zone("hall", "{}", R"("trigger": {"actions": [{"do": "playSound", "sound": "speech"}]})");
  start();
  EXPECT_NEAR(must(world[0].asset("long")).seconds(), 31, 1e-3);
  const vec3 first = heard_at(0, 29s);
  EXPECT_TRUE(is_near(first / first.x, vec3(1), 0.02F));
  const vec3 over_the_seam = heard_at(0, 2s);
  EXPECT_NEAR(over_the_seam.y / first.x, 1, 0.02F);
  EXPECT_TRUE(is_near(heard_at(0) / first.x, {1, 1, 0}, 0.02F));
}

TEST_F(Soundscapes, OfAnotherWorldGiveOnlyTheFlatSoundsOfItsTriggers) {
  blitz.add_tone("low", 400, 2);
  blitz.add_tone("high", 800, 2);
  blitz.add_resource("placed", "sound-definition", R"({"sounds": ["low"]})");
  blitz.add_resource("flat", "sound-definition", R"({"sounds": ["high"], "spatial": false})");
  add_zone("hall", R"({"position": [12, 0, 0]})", R"("trigger": {"actions": [
      {"do": "playSound", "sound": "placed"}, {"do": "playSound", "sound": "flat"}]})");
  start();
  start();
  must(world[1].teleport({12, 0, 0}));
  must(world[1].advance(0.1s));
  const vec3 heard = heard_at(5);
  EXPECT_LT(heard.x, 1e-3F);
  EXPECT_GT(heard.y, 0.1F);
}

TEST_F(Soundscapes, HaveEmittersOneShotsTriggersAndMixes) {
  blitz.add_tone("hum", 400, 0.25F);
  blitz.add_tone("drip", 800, 0.02F);
  blitz.add_tone("bell", 1200, 2);
  blitz.add_resource("chime", "sound-definition",
                     R"({"sounds": ["bell"], "spatial": false, "bus": "music"})");
  blitz.add_resource("cave", "soundscape",
                     R"({"oneShots": [{"sound": "drip", "every": 0.1, "distance": 1}]})");
  blitz.add_resource("hushed", "audiomix", R"({"effects": 0})");
  blitz.entities.emplace_back(
      R"({"id": "fridge", "components": [{"type": "sound-emitter", "sound": "hum"}]})");
  add_zone("cave", R"({"position": [90, 0, 0]})", R"("soundscape": "cave")");
  add_zone(
      "hall", R"({"position": [-12, 0, 0]})",
      R"("audioMix": "hushed", "trigger": {"actions": [{"do": "playSound", "sound": "chime"}]})");
  start();
  EXPECT_GT(heard_at(2).x, 4 * heard_at(20).x);
  const vec3 cave = heard_at(90, 2s);
  EXPECT_LT(cave.x, 1e-3F);
  EXPECT_GT(cave.y, 2e-3F);
  const vec3 hall = heard_at(-12);
  EXPECT_LT(hall.x, 1e-3F);
  EXPECT_GT(hall.z, 0.1F);
}

}  // namespace

}  // namespace diorama::test
