#include <algorithm>
#include <set>

#include "support/test.h"

namespace diorama::test {
namespace {

RenderOptions street_view(float z) {
  return view_from({1, 1, z - 3}, {0, 0.25F, z});
}

struct Streaming : testing::Test {
  Streaming() { make_street(scene, 30, 256); }

  static StreamingStatus status(const World& world) { return must(world.loading().streaming); }

  Draft scene;
};

TEST_F(Streaming, LoadsWhatIsLargeOnScreenAndDrawsItAsAWholeWorldWould) {
  World world = scene.play({.streaming = {.enabled = true}});
  World whole = scene.play();
  EXPECT_GT(status(world).unloaded, 15U);
  EXPECT_GT(psnr(must(world.render(street_view(250))), must(whole.render(street_view(250)))), 35);
}

TEST_F(Streaming, StaysWithinItsBudgetButForWhatIsKept) {
  constexpr size_t budget = 3'400'000;  // What one view needs, and a little more.
  scene.description.things[0].keep_loaded = true;
  World world = scene.play({.streaming = {.enabled = true, .budget = budget}});
  size_t most_parked = 0;
  for (int box = 0; box < 30; ++box) {
    RenderOptions view = street_view(10.0F * box);
    view.height = 400;
    must(world.draw(view));
    must(world.finish_loading());
    EXPECT_LE(status(world).bytes, budget) << box;
    most_parked = std::max(most_parked, status(world).parked);
  }
  EXPECT_GT(most_parked, 0U);
  EXPECT_TRUE(must(world.request_asset("0.glb")));
  EXPECT_FALSE(must(world.request_asset("2.glb")));
  EXPECT_EQ(must(world.asset("4.glb")).picture()->width, 256U) << "it is loaded on the spot";
}

TEST_F(Streaming, PreloadsAView) {
  World world = scene.play({.streaming = {.enabled = true}});
  must(world.preload_view(must(street_view(250).camera)));
  EXPECT_TRUE(world.loading().busy);
  must(world.finish_loading());
  EXPECT_TRUE(must(world.request_asset("50.glb")));
}

TEST_F(Streaming, WaitsAfterAJumpAndFadesInWhatCame) {
  Engine engine = headless_engine();
  World world =
      must(scene.start(engine, {.streaming = {.enabled = true, .wait = 600, .fade = 1e5F}}).take());
  RenderOptions close = street_view(250);
  close.fov = 10;
  const Picture fading = must(world.render(close));
  EXPECT_TRUE(must(world.request_asset("50.glb")));
  EXPECT_LT(middle_pixel(fading).r, 20);
  must(world.set_streaming({.fade = 0}));
  EXPECT_GT(middle_pixel(must(world.render(close))).r, 200);
}

TEST_F(Streaming, IsTunedByARequestThatKeepsWhatItDoesNotName) {
  World world = scene.play({.streaming = {.enabled = true}});
  answer_request(world, R"({"do": "streaming", "detail": 2, "budget": 4096})");
  answer_request(world, R"({"do": "streaming", "fade": 0})");
  EXPECT_TRUE(holds(answer_request(world, R"({"do": "loading"})"),
                    R"("budget": 4096, "detail": 2, "wait": 0.5, "fade": 0})"));
}

TEST_F(Streaming, UnderStressGivesTheSameHashAndAnswers) {
  scene.set_ground(grid_mesh({-20, -20}, {20, 320}, {4, 34}));
  scene.description.collision.by_piece = true;
  for (Thing& thing : scene.description.things) {
    thing.body.shape = Body::Shape::hull;
  }
  std::vector<std::string> games;
  for (const bool stress : {false, true}) {
    World world = scene.play({.streaming = {.stress = stress}});
    std::string& game = games.emplace_back();
    for (int box = 0; box < 30; box += 6) {
      for (const std::string& request :
           {text(R"({{"do": "teleport", "point": [1, 0, {}]}})", 10 * box - 2),
            text(R"({{"do": "push", "thing": "box-{}", "impulse": [1, 4, 0]}})", box),
            text(R"({{"do": "step", "seconds": 4}})"),
            text(R"({{"do": "ray", "from": [0, 9, {}], "direction": [0, -1, 0], "length": 20}})",
                 290 - 10 * box),
            text(R"({{"do": "standFor", "thing": "box-{}"}})", 29 - box),
            text(R"({{"do": "near", "point": [0, 0, {}], "radius": 15}})", 10 * box),
            text(R"({{"do": "hash"}})")}) {
        game += answer_request(world, request);
      }
      game += text("{}", middle_pixel(must(world.render(street_view(10.0F * box + 10)))).r);
    }
    EXPECT_TRUE(!stress || status(world).loaded == 0);
  }
  EXPECT_TRUE(holds(games[0], "\"hit\""));
  EXPECT_FALSE(games[0].contains("\"ok\": false"));
  EXPECT_EQ(games[0], games[1]);
}

TEST_F(Streaming, GivesFarThingsTheirBodiesBeforeTheyAreTouched) {
  // A row that touches, and a stack, that nothing is near at the start.
  for (int box = 0; box < 30; ++box) {
    scene.add_box(text("row-{}", box), {20, 0, 100 + 0.5F * box});
  }
  scene.add_box("top", {0, 0.5F, 200});
  scene.add_box("shot", {20, 0, 60}).body.mass = 100;
  std::vector<uint64_t> hashes;
  for (const bool streams : {false, true}) {
    World world = scene.play({.streaming = {.enabled = streams}});
    must(world.push(id_of(world, "shot"), {0, 0, 6000}));
    must(world.move(id_of(world, "box-20"), {0, 0.5F, 250}));
    must(world.advance(2s));
    EXPECT_GT(status_of(world, "row-29").position.z, 115);
    EXPECT_NEAR(status_of(world, "top").position.y, 0, 0.01F);
    EXPECT_NEAR(status_of(world, "box-20").position.y, 0.5F, 0.01F);
    hashes.push_back(must(world.hash()));
    must(world.save(scene.folder / "state"));
    World fresh = scene.play({.streaming = {.enabled = streams}});
    must(fresh.restore(scene.folder / "state"));
    must(fresh.advance(1s));
    hashes.push_back(must(fresh.hash()));
  }
  EXPECT_EQ(hashes[0], hashes[2]);
  EXPECT_EQ(hashes[1], hashes[3]);
}

TEST(SeveralPlaces, ComeAheadOfARiderAndGoWithinTheBudget) {
  constexpr float radius = 150;
  Draft scene;
  make_lap(scene, 12, 1000, radius);
  scene.description.backdrop = {.id = "backdrop", .forms = scene.description.places[0].forms};
  World world = scene.play({.places_budget = 4500});
  must(world.get_on(id_of(world, "ride")));
  must(world.set_ride_speed(25));
  std::set<std::string> seen;
  for (int round = 0; round < 450; ++round) {
    steer_lap(world, radius);
    must(world.advance(0.1s));
    const LoadStatus loading = world.loading();
    const Vec3 at = world.player().position;
    const Index under = rank_places(world.description().places, {at.x, at.z})[0].place;
    ASSERT_LE(loading.points_in, 4500U);
    ASSERT_EQ(must(loading.backdrop).state, PlaceState::in);
    ASSERT_EQ(loading.places[under].state, PlaceState::in) << round;
    ASSERT_LT(must(loading.collision).in, must(loading.collision).pieces / 10);
    seen.insert(loading.places[under].id);
  }
  EXPECT_EQ(seen.size(), 12U);
}

TEST(SeveralPlaces, KeepToTheBudgetWhenTheirRecordGivesNoCounts) {
  Draft scene;
  make_lap(scene, 6, 1000, 60);
  for (Layer& place : scene.description.places) {
    place.forms.splat.full.points = 0;
  }
  World world = scene.play({.places_budget = 2500});
  must(world.finish_loading());
  EXPECT_TRUE(world.loading().places_in);
  EXPECT_EQ(world.loading().points_in, 2000U);
}

struct GroundByPiece : testing::Test {
  GroundByPiece() {
    scene.set_ground(grid_mesh(vec2(-200), vec2(200), {40, 40}));
    scene.description.collision.by_piece = true;
  }

  Draft scene;
  Engine engine = headless_engine();
};

TEST_F(GroundByPiece, HoldsAThingThatOutrunsItAndFreesItAtItsSpeed) {
  scene.add_box("box", vec3(0));
  World world = must(scene.start(engine).take());
  must(world.push(id_of(world, "box"), {40, 5, 0}));
  must(world.advance(3s));
  ASSERT_EQ(events_of<event::Held>(world).size(), 1U);
  const ThingStatus held = status_of(world, "box");
  EXPECT_TRUE(held.held);
  EXPECT_GT(held.position.y, 0);
  EXPECT_GT(held.velocity.x, 35);

  must(world.finish_loading());
  must(world.advance(1.0s / 60));
  EXPECT_EQ(events_of<event::Freed>(world).size(), 1U);
  EXPECT_NEAR(status_of(world, "box").velocity.x, held.velocity.x, 0.1F);
}

TEST_F(GroundByPiece, IsANarrowBandUnderAVehicleFarFromEveryEye) {
  scene.add_vehicle(Vehicle::Kind::motorbike);
  std::vector<size_t> pieces;
  for (const float within : {60.0F, 1.0F}) {
    World world = must(scene.start(engine).take());
    must(world.set_eyes(std::array{Vec3{100, 0, 120}}, within));
    must(world.move(id_of(world, "ride"), {104, 0, 104}));
    must(world.advance(1.0s / 60));
    must(world.finish_loading());
    pieces.push_back(must(world.loading().collision).in);
  }
  EXPECT_EQ(pieces[0], pieces[1] + 8);
}

}  // namespace
}  // namespace diorama::test
