#include "hud/sprites.h"
#include "support/games.h"

namespace diorama::test {
namespace {

struct Hud : SmallGame {
  void set(std::string_view id, std::string_view element) {
    ask(text(R"({{"do": "hud.set", "id": "{}", "element": {}}})", id, element));
  }

  /// The box of the pixels that the HUD has changed.
  Bounds covered(uint32_t width = 800, uint32_t height = 450) const {
    const Picture plain = must(world().render({.width = width, .height = height}));
    const Picture whole = must(game->render({.width = width, .height = height}));
    Bounds box;
    for (size_t at = 0; at < plain.pixels.size(); ++at) {
      const auto [row, column] = std::ldiv(static_cast<long>(at / 4), width);
      if (plain.pixels[at] != whole.pixels[at]) {
        box.add(vec3(column, row, 0));
      }
    }
    return box;
  }

  Picture picture_of(std::string_view words) {
    set("words", text(R"({{"text": "{}", "size": 80, "width": 400, "height": 150}})", words));
    return must(game->render({.width = 320, .height = 180}));
  }
};

TEST_F(Hud, GivesBackEachElementAsItWasSetUntilItGoes) {
  write_code(R"(ctx.hud.set("score", {text: "3 ducks", anchor: "top-left"});
    ctx.hud.set("brief", {text: 7, seconds: 0.5});
    ctx.after(2, () => ctx.hud.remove("score"));)");
  start();
  EXPECT_EQ(shown("score"), R"({"text":"3 ducks","anchor":"top-left"})");
  step(0.4F);
  EXPECT_NE(shown("brief"), "");
  step(1.5F);
  EXPECT_EQ(shown("brief"), "");
  EXPECT_NE(shown("score"), "");
  step(0.1F);
  EXPECT_EQ(shown("score"), "");
}

TEST_F(Hud, RefusesAFaultyElementAndNamesThePlace) {
  start();
  for (const auto& [element, part] :
       {std::pair{R"({"txet": "a"})", "element.txet: is not a member"},
        {R"({"anchor": "middle"})", "element.anchor: needs"},
        {R"({"items": [{"colour": "red"}]})", "element.items[0].colour"},
        {R"({"image": "none.png"})", "none.png"},
        {R"({"image": "ferret:small/../secret.png"})", "outside"}}) {
    EXPECT_TRUE(
        holds(said(text(R"({{"do": "hud.set", "id": "a", "element": {}}})", element)), part));
  }
  EXPECT_EQ(shown("a"), "");
}

TEST_F(Hud, IsAnchoredAndScalesWithThePicture) {
  start();
  ask(R"({"do": "look", "facing": 180})");
  set("a", R"({"image": "ferret:small/dot.png", "width": 72, "anchor": "bottom-right"})");
  const Bounds small = covered();
  EXPECT_NEAR(small.size().x, 45, 2);
  EXPECT_TRUE(is_near(small.max, {787, 437, 0}, 2));
  EXPECT_NEAR(covered(1600, 900).size().x, 90, 2);
}

TEST_F(Hud, PutsALabelOverItsThingWhileThatIsInView) {
  start();
  ask(R"({"do": "controls", "builtIn": false})");
  set("a", R"({"text": "Box", "thing": "box"})");
  const Bounds box = covered();
  EXPECT_NEAR(box.centre().x, 400, 3);
  EXPECT_NEAR(box.max.y, 225 - 321 * 0.35 / 2, 4);
  ask(R"({"do": "look", "facing": 180})");
  EXPECT_TRUE(covered().empty());
}

TEST_F(Hud, DrawsOtherScriptsAndTakesNoTextForMarkup) {
  start();
  EXPECT_NE(picture_of("Жук").pixels, picture_of("Дом").pixels);
  EXPECT_NE(picture_of("漢字").pixels, picture_of("文学").pixels);
  EXPECT_NE(picture_of("<b>a</b>").pixels, picture_of("<i>a</i>").pixels);
  EXPECT_NE(picture_of("a\\nb").pixels, picture_of("a b").pixels);
}

TEST_F(Hud, HasButtonsThatAreChosenByActionsAndHoldThePlayerStill) {
  start();
  set("ask", R"({"items": [{"text": "Well?"}, {"button": "Yes"}, {"button": "No", "id": "no"}]})");
  hold("forward", true);
  step(0.3F);
  EXPECT_NEAR(world().player().position.z, 0, 1e-3);
  EXPECT_EQ(ask(R"({"do": "hud"})")["focus"].view(), "Yes");
  tap("next");
  EXPECT_TRUE(holds(tap("accept"), R"({"kind":"button","id":"no"})"));
  EXPECT_TRUE(holds(said(R"({"do": "hud.press", "id": "Maybe"})"), "no button"));
  ask(R"({"do": "hud.remove"})");
  step(0.3F);
  EXPECT_GT(world().player().position.z, 0.1F);
}

TEST(HudLayout, KeepsElementsApartAndInsideASmallWindow) {
  std::vector<hud::Element> elements(
      18, {.text = "A line of some length, which has to be wrapped to fit"});
  for (size_t index = 0; index < elements.size(); ++index) {
    elements[index].anchor = static_cast<hud::Anchor>(index % 9);
    elements[index].text.resize(index < 9 ? 54 : 12);
  }
  elements.resize(12);
  hud::Sprites sprites;
  const std::span<const hud::Sprite> placed = sprites.lay_out(elements, {800, 450}, "");
  ASSERT_EQ(placed.size(), elements.size());
  for (const hud::Sprite& one : placed) {
    const vec2 end = one.area.corner + one.area.size;
    EXPECT_TRUE(hud::Area({0, 0}, {800, 450}).holds(one.area.corner) && end.x <= 800 &&
                end.y <= 450);
    for (const hud::Sprite& other : placed) {
      const vec2 shared = glm::min(end, other.area.corner + other.area.size) -
                          glm::max(one.area.corner, other.area.corner);
      EXPECT_TRUE(&one == &other || std::min(shared.x, shared.y) <= 0);
    }
  }
}

}  // namespace
}  // namespace diorama::test
