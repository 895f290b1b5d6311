#include <algorithm>

#include "support/test.h"

namespace diorama::test {
namespace {

Ring square(float x, float z, float side) {
  return {{x, z}, {x + side, z}, {x + side, z + side}, {x, z + side}};
}

std::vector<Index> order_of(const std::vector<RankedPlace>& ranked) {
  std::vector<Index> order(ranked.size());
  std::ranges::transform(ranked, order.begin(), &RankedPlace::place);
  return order;
}

/// Behind, under and ahead of a rider at the origin who goes along +x.
std::vector<Layer> three_places() {
  return {{.good = {square(-30, -10, 20)}},
          {.good = {square(-10, -10, 20)}},
          {.good = {square(40, -10, 20)}}};
}

TEST(Places, HaveBudgetsForADeskAndAPhone) {
  EXPECT_EQ(desk_places_budget, 12'000'000);
  EXPECT_EQ(phone_places_budget, 1'500'000);
}

TEST(Places, ARingWithinARingIsAHole) {
  EXPECT_TRUE(inside_rings({1, 1}, std::vector<Ring>{square(0, 0, 4)}));
  EXPECT_FALSE(inside_rings({5, 1}, std::vector<Ring>{square(0, 0, 4)}));
  EXPECT_FALSE(inside_rings({2, 2}, std::vector<Ring>{square(0, 0, 4), square(1, 1, 2)}));
}

TEST(Places, AreAsFarAsTheirOwnGroundOrElseTheirBox) {
  const Layer court{.good = {square(60, 80, 20)}};
  EXPECT_EQ(place_distance(court, {70, 94}), 0);
  EXPECT_FLOAT_EQ(place_distance(court, {83, 104}), 5);
  EXPECT_FLOAT_EQ(place_distance({.bounds = Box{{0, 0, 0}, {1, 9, 1}}}, {4, 0.5F}), 3);
}

TEST(Places, TheStartIsTheOneUnderTheSpawnOrElseTheNearest) {
  Description world{.places = three_places(), .spawn = Stand{}};
  EXPECT_EQ(start_place(world), 1);
  world.spawn = Stand{{30, 0, 0}};
  EXPECT_EQ(start_place(world), 2);
  EXPECT_EQ(start_place({}), no_index);
}

TEST(Places, RankByDistanceThenPriority) {
  std::vector places = three_places();
  EXPECT_EQ(order_of(rank_places(places, {})), (std::vector{1, 0, 2}));
  places.push_back({.good = places[0].good, .priority = -1});
  EXPECT_EQ(order_of(rank_places(places, {})), (std::vector{1, 3, 0, 2}));
}

TEST(Places, RankByHowFarAlongTheRouteTheyAreReached) {
  const Route lap{
      .points = {{{0, 0, 0}}, {{50, 0, 0}}, {{50, 0, 90}}, {{-20, 0, 90}}, {{-20, 0, 0}}}};
  EXPECT_EQ(order_of(rank_places(three_places(), {}, &lap)), (std::vector{1, 2, 0}));
}

TEST(Places, AheadOfAMovingRiderComeBeforeThoseBehind) {
  EXPECT_EQ(order_of(rank_places_ahead(three_places(), ride_path({}, {20, 0}, 4))),
            (std::vector{1, 2, 0}));
}

TEST(RidePaths, GoStraightOnTenMetresApart) {
  const std::vector path = ride_path({}, {20, 0}, 4);
  ASSERT_EQ(path.size(), 9);
  for (size_t point = 0; point < path.size(); ++point) {
    EXPECT_EQ(path[point], (GroundPoint{10.0F * point, 0}));
  }
  EXPECT_EQ(ride_path({1, 2}, {0.01F, 0}, 4), (std::vector<GroundPoint>{{1, 2}}));
}

TEST(RidePaths, FollowARouteButNotAcrossIt) {
  const std::vector<Route> bend{{.points = {{{0, 0, 0}}, {{30, 0, 0}}, {{30, 0, 100}}}}};
  const GroundPoint end = ride_path({0, 1}, {20, 0}, 4, bend).back();
  EXPECT_TRUE(is_near(vec3(end.x, 0, end.z), {30, 0, 50}, 0.1F));
  EXPECT_EQ(ride_path({0, 1}, {0, 20}, 4, bend).back(), (GroundPoint{0, 81}));
}

TEST(PlaceSteps, LetAFarPlaceGoForANearOne) {
  std::vector<PlaceSlot> places{{2'500'000, PlaceState::in, 140},
                                {2'300'000, PlaceState::waiting, 12}};
  EXPECT_EQ(next_place_step(places, 500'000), (PlaceStep{.place = 1, .drop = 0}));
  EXPECT_EQ(next_place_step(places, 2'300'000), PlaceStep{1});
  places[0].keep = true;
  EXPECT_FALSE(next_place_step(places, 500'000));
}

TEST(PlaceSteps, WaitUnlessThePlaceThatIsInIsClearlyFartherAndNoneIsOnItsWay) {
  EXPECT_FALSE(next_place_step(
      std::vector<PlaceSlot>{{9, PlaceState::in, 20}, {9, PlaceState::waiting, 12}}, 0));
  EXPECT_FALSE(next_place_step(std::vector<PlaceSlot>{{9, PlaceState::loading}, {9}}, 99));
}

TEST(WorldSpheres, HoldEveryBox) {
  const Sphere sphere = world_sphere({.place = {.bounds = Box{{-3, 0, -4}, {0, 0, 0}}},
                                      .places = {{.bounds = Box{{0, 0, 0}, {3, 0, 4}}}}});
  EXPECT_TRUE(is_near(sphere.centre, vec3(0)));
  EXPECT_GE(sphere.radius, 5);
  EXPECT_LT(sphere.radius, 10);
  EXPECT_GT(world_sphere({}).radius, 100);
}

}  // namespace
}  // namespace diorama::test
