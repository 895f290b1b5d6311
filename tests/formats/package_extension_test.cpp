#include <diorama/making.h>
#include <diorama/packages.h>

#include <filesystem>

#include "assets/gltf/gltf.h"
#include "support/inputs/level.h"
#include "support/test.h"

namespace diorama::test {
namespace {

struct DioramaMember : testing::Test {
  DioramaMember() {
    scene.folder.write("box.glb", must(assets::encode_glb(cube_model({}))));
    scene.add_sound(AssetKind::effect, 500, 0.25F);
  }

  /// A cube of one metre at z = 2, with these members too.
  static std::string box(std::string_view id, float x, std::string_view members) {
    return text(R"({{"id": "{}", "placement": {{"position": [{}, 0, 2]}}, "size": [1, 1, 1],
                     "forms": {{"mesh": {{"file": "box.glb"}}}}, {}}})",
                id, x, members);
  }

  /// A dim world with no place. Returns its folder.
  std::string write(std::string_view things) const {
    scene.folder.write("world.json", text(R"({{"version": 1, "id": "shed", "kind": "object",
      "place": {{"spawn": {{"position": [0, 0, -2], "facing": 0}},
                 "light": {{"sun": {{"direction": [0, -1, 0], "strength": 0.1}}}}}},
      "things": [{}]}})",
                                          things));
    return scene.folder.path();
  }

  World play(std::string_view things) {
    World world = must(engine.load(write(things), {.patient = true}));
    must(world.finish_loading());
    return world;
  }

  std::string findings(Severity severity) {
    std::string lines;
    for (const Problem& problem : validate(engine, scene.folder.path())) {
      lines += problem.severity == severity ? problem.text() + "\n" : "";
    }
    return lines;
  }

  Draft scene;
  Engine engine = headless_engine({.sound = SoundOutput::recording});
};

TEST_F(DioramaMember, TagsLooseAndFixedThings) {
  const World world =
      play(box("crate", 0, R"("diorama": {"version": 1, "tags": ["cargo", "wood"]})") + "," +
           box("beam", 3, R"("state": "fixed", "diorama": {"tags": ["wood"], "later": 1})"));
  EXPECT_EQ(world.tagged("cargo"), std::vector{id_of(world, "crate")});
  EXPECT_EQ(world.tagged("wood"), (std::vector{id_of(world, "crate"), id_of(world, "beam")}));
  EXPECT_TRUE(world.problems().empty());
}

TEST_F(DioramaMember, MakesADoorThatOpensWithAKeyThatIsPickedUp) {
  World world = play(
      box("gate", 0, R"("diorama": {"behaviour": "Door",
          "params": {"slide": [0, 2, 0], "turn": 90, "requires": "key"}})") +
      "," + box("brass", 3, R"("diorama": {"behaviour": "Pickup", "params": {"item": "key"}})"));
  const auto blocked = [&] { return must(world.ray({0, 0.5F, 0}, {0, 0, 1}, 5)).has_value(); };
  EXPECT_TRUE(fails_with(world.use(id_of(world, "gate")), "it needs the key"));
  EXPECT_TRUE(blocked());

  must(world.use(id_of(world, "brass")));
  EXPECT_EQ(world.inventory(), std::vector<std::string>{"key"});
  EXPECT_TRUE(status_of(world, "brass").removed);

  must(world.use(id_of(world, "gate")));
  must(world.advance(3s));
  EXPECT_EQ(events_of<event::Opened>(world).size(), 1U);
  EXPECT_TRUE(is_near(status_of(world, "gate").position, {0, 2, 2})) << "it does not fall";
  EXPECT_NEAR(status_of(world, "gate").yaw, 90, 0.01F);
  EXPECT_FALSE(blocked());
}

TEST_F(DioramaMember, MakesAPickupThatIsTakenByWalkingIntoIt) {
  World world = play(box("coin", 0, R"("diorama":
      {"components": [{"type": "Pickup", "params": {"onTouch": true}}]})"));
  must(world.advance(1s));
  EXPECT_TRUE(world.inventory().empty());
  must(world.walk({0, 0, 2}));
  must(world.advance(3s));
  EXPECT_EQ(world.inventory(), std::vector<std::string>{"coin"});
}

TEST_F(DioramaMember, MakesALevelDoorThatLeadsToAnotherLevel) {
  const Level cellar;
  Game game = start_game(engine, write(box("hatch", 0, R"("diorama":
      {"behaviour": "LevelDoor", "params": {"level": "cellar"}})")));
  must(game.add_level({.id = "cellar", .address = cellar.write()}));
  must(game.world()->finish_loading());
  must(game.world()->use(id_of(*game.world(), "hatch")));
  must(game.advance(0.1s));
  must(game.finish_travel());
  EXPECT_EQ(game.level(), "cellar");

  scene.folder.write("ferret.json", R"({"id": "shed"})");
  EXPECT_TRUE(holds(findings(Severity::warning), R"(things[0].diorama: leads to "cellar")"));
}

TEST_F(DioramaMember, GivesAGamesOwnBehaviourItsParams) {
  struct Bell : Behaviour {
    Result<> use(World& world) override { return world.set_inventory({params}); }
    std::string params;
  };
  Game game(engine, {.load = {.patient = true}});
  game.add_behaviour("Bell", [](World&, ThingId, std::string_view params) {
    auto bell = std::make_unique<Bell>();
    bell->params = params;
    return Result<std::unique_ptr<Behaviour>>(std::move(bell));
  });
  must(game.start(write(box("bell", 0, R"("diorama":
      {"components": [{"type": "Bell", "params": {"note": "007"}}]})"))));
  must(game.finish_travel());
  must(game.world()->finish_loading());
  must(game.world()->use(id_of(*game.world(), "bell")));
  must(game.advance(0.1s));
  EXPECT_EQ(game.world()->inventory(), std::vector<std::string>{R"({"note":"007"})"});
}

TEST_F(DioramaMember, MakesAKinematicBodyThatKeepsItsVelocityAndIgnoresGravity) {
  World world =
      play(box("lift", 0, R"("body": {"kind": "static"}, "diorama": {"kinematic": true})"));
  must(world.set_velocity(id_of(world, "lift"), {0.5F, 1, 0}));
  must(world.advance(2s));
  EXPECT_TRUE(is_near(status_of(world, "lift").position, {1, 2, 2}, 0.02F));
}

TEST_F(DioramaMember, LightsWhatIsNearWhileItsThingIsEnabled) {
  // The lamp stands beside the crate. Only the light's position puts it in front.
  const std::string light = R"("diorama": {"lights":
      [{"colour": [1, 0, 0], "strength": 6, "position": [-3, 0.5, -1.5]}]})";
  const std::string crate = box("crate", 0, R"("rests": "floor")") + ",";
  const RenderOptions view = view_from({0, 0.5F, -1}, {0, 0.5F, 2});
  World world = play(crate + box("lamp", 3, light));
  const glm::ivec3 lit = middle_pixel(must(world.render(view)));
  must(world.set_enabled(id_of(world, "lamp"), false));
  const glm::ivec3 dark = middle_pixel(must(world.render(view)));
  EXPECT_GT(lit.r, dark.r + 60);
  EXPECT_GT(lit.r, lit.b + 60);

  World fixed = play(crate + box("lamp", 3, R"("state": "fixed", )" + light));
  EXPECT_EQ(middle_pixel(must(fixed.render(view))), lit);
}

TEST_F(DioramaMember, EmitsASoundFromItsSideWhileItsThingIsEnabled) {
  World world = play(box("radio", 3, R"("diorama": {"emitters": [{"sounds": ["0.wav"]}]})"));
  must(world.advance(2s));
  const vec2 level = tone_level(engine, 500, 1s);
  EXPECT_GT(level.x, 0.02F);
  EXPECT_GT(level.x, 1.5F * level.y) << "+x is on the left of one who looks along +z";
  must(world.set_enabled(id_of(world, "radio"), false));
  must(world.advance(2s));
  EXPECT_LT(tone_level(engine, 500, 1s).x, 1e-4F);
}

TEST_F(DioramaMember, SurvivesAddingAndPackingWithItsSounds) {
  const std::string radio =
      box("radio", 3, R"("diorama": {/* hum */ "emitters": [{"sounds": ["0.wav"]}]})");
  must(add_thing(engine, write(radio), scene.folder / "box.glb", {.at = {-3, 0, 2}}));
  EXPECT_TRUE(holds(scene.folder.read("world.json"), radio));

  const Folder other;
  must(pack(engine, scene.folder.path(), other / "shed.ferret"));
  World world = must(engine.load(other / "shed.ferret", {.patient = true}));
  must(world.finish_loading());
  must(world.advance(2s));
  EXPECT_GT(tone_level(engine, 500, 1s).x, 0.02F);

  std::filesystem::remove(scene.folder / "0.wav");
  EXPECT_TRUE(holds(findings(Severity::error), "things[0].diorama.emitters[0].sounds[0]"));
}

TEST_F(DioramaMember, GetsAWarningWithItsPathForWhatCannotBeRead) {
  for (const auto& [member, warning] : std::vector<std::array<std::string, 2>>{
           {"7", "diorama: needs an object"},
           {R"({"version": 0, "tags": ["a"]})", "diorama.version: is 0"},
           {R"({"version": "1", "tags": ["a"]})", "diorama.version: needs a whole number"},
           {R"({"version": 2, "tags": ["a"]})", "is 2: this member was written for a newer"},
           {R"({"tags": "a"})", "diorama.tags: needs a list"},
           {R"({"kinematic": "yes"})", "diorama.kinematic: needs true or false"},
           {R"({"behaviour": 3})", "diorama.behaviour: needs text"},
           {R"({"behaviour": "Door", "params": {"slide": 1}})", "params.slide: needs a list"},
           {R"({"behaviour": "Pickup", "params": {"item": 1}})", "params.item: needs text"},
           {R"({"behaviour": "LevelDoor"})", "diorama.behaviour: needs a level"},
           {R"({"components": [{}]})", "diorama.components[0].type: is missing"},
           {R"({"lights": [{"kind": "neon"}]})", "diorama.lights[0].kind: needs one of"},
           {R"({"lights": [null]})", "diorama.lights[0]: cannot be null"},
           {R"({"emitters": [{"sounds": []}]})", "emitters[0].sounds: cannot be empty"},
           {R"({"emitters": [{"sounds": ["0.wav", 1]}]})", "sounds[1]: needs text"},
           {R"({"emitters": [{"sounds": ["0.wav"], "volume": 2}]})", "volume: needs a number"}}) {
    const World world = play(box("crate", 0, R"("diorama": )" + member));
    EXPECT_TRUE(holds(findings(Severity::warning), warning));
    EXPECT_EQ(findings(Severity::error), "") << member;
    const Description& description = world.description();
    EXPECT_TRUE(description.things[0].tags.empty() && description.lamps.empty() &&
                description.emitters.empty() && description.assets.size() == 1)
        << member;
  }
}

TEST_F(DioramaMember, CannotMoveAFixedThingOrNameAFileOutsideThePackage) {
  write(box("beam", 0, R"("state": "fixed", "diorama":
      {"behaviour": "Door", "emitters": [{"sounds": ["../0.wav"]}]})"));
  EXPECT_TRUE(holds(findings(Severity::warning), "diorama.behaviour: needs a thing whose state"));
  EXPECT_TRUE(holds(findings(Severity::error), "things[0].diorama.emitters[0].sounds[0]"));
}

TEST_F(DioramaMember, PlacesCharactersWhoFollowAndWarnsOfWhatItCannotRead) {
  World world = play(
      R"({"id": "pal", "placement": {"position": [5, 0, 5]}, "size": [0.4, 1.2, 0.4], "diorama": {"character": {"follow": "player"}}},)" +
      box("crate", -4, R"("diorama": {"character": {"follow": "nobody", "radius": 0.4}})") + "," +
      box("odd", -8, R"("diorama": {"character": {"height": "tall"}})"));
  EXPECT_EQ(must(world.body(id_of(world, "pal"))).height, 1.2F);
  EXPECT_EQ(must(world.body(id_of(world, "crate"))).radius, 0.4F);
  EXPECT_TRUE(fails_with(world.body(id_of(world, "odd")), "is no character"));
  EXPECT_TRUE(holds(findings(Severity::warning), "character.follow: names no other thing"));
  EXPECT_TRUE(holds(findings(Severity::warning), "character.height"));
  must(world.advance(6s));
  EXPECT_TRUE(is_near(status_of(world, "pal").position, {0, 0, -2}, 2));
}

}  // namespace
}  // namespace diorama::test
