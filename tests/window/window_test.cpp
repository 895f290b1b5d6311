#include <SDL3/SDL.h>

#include <cstdlib>
#include <filesystem>
#include <thread>

#include "assets/gltf/gltf.h"
#include "assets/images/image.h"
#include "game/session.h"
#include "hosts/editor/editor.h"
#include "support/inputs/rooms.h"
#include "support/process.h"
#include "support/test.h"
#include "window/resolution.h"

namespace diorama::test {
namespace {

/// A real window on an X server of its own, with a box to push, straight ahead.
class Windows : public testing::Test {
 protected:
  void SetUp() override {
    if (run_shell("command -v Xvfb && command -v xdotool").status != 0) {
      GTEST_SKIP() << "needs Xvfb and xdotool";
    }
    scene.folder.write("display", "");
    server =
        std::make_unique<Background>(text("exec Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 "
                                          "1280x720x24 -fbdir {} >{} 2>/dev/null",
                                          scene.folder.path(), scene.folder / "display"));
    while (!scene.folder.read("display").ends_with("\n")) {
      std::this_thread::sleep_for(20ms);
    }
    setenv("DISPLAY", text(":{}", std::stoi(scene.folder.read("display"))).c_str(), 1);
    unsetenv("WAYLAND_DISPLAY");
  }

  void open() {
    window = std::make_unique<Window>(must(Window::open(
        engine, {.width = 320, .height = 240, .screenshot_folder = scene.folder.path()})));
    Load load = scene.start(engine);
    world = std::make_unique<World>(must(window->wait_for(load)));
    must(window->frame());
    // With no window manager, nothing else gives the window the keyboard.
    send("search --name Diorama windowfocus --sync");
    for (int frame = 0; frame < 5; ++frame) {
      must(window->frame());
    }
  }

  static void send(const std::string& input) { ASSERT_EQ(run_shell("xdotool " + input).status, 0); }

  static SDL_Joystick* attach_gamepad() {
    SDL_VirtualJoystickDesc pad;
    SDL_INIT_INTERFACE(&pad);
    pad.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    pad.naxes = SDL_GAMEPAD_AXIS_COUNT;
    pad.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
    return SDL_OpenJoystick(SDL_AttachVirtualJoystick(&pad));
  }

  /// Plays until this holds.
  bool comes(const std::function<bool()>& condition) const {
    for (int frame = 0; frame < 1200 && !condition() &&
                        must(played != nullptr ? window->frame(*played) : window->frame());
         ++frame) {
    }
    return condition();
  }

  Picture screenshot(int number) const {
    const std::string name = text("diorama-{:03}.png", number);
    send("key p");
    comes([&] { return std::filesystem::exists(scene.folder / name); });
    return must(assets::decode_image(bytes_of(scene.folder.read(name))));
  }

  Draft scene;
  std::unique_ptr<Background> server;
  Engine engine = headless_engine();
  std::unique_ptr<World> world;
  std::unique_ptr<Window> window;
  Game* played = nullptr;
};

TEST_F(Windows, EndWithAnErrorWhenTheDeviceIsLost) {
  const std::string scan = scene.folder.write("a.spz", assets::encode_spz({{{}}}));
  for (int calls = 0; calls < 40; calls += 3) {
    const Outcome outcome = run_shell(text("{} timeout 60 {} play {} --size 64x64 --splats gpu",
                                           losing_device_after(calls), program(), scan));
    EXPECT_EQ(outcome.status, 1) << calls;
    EXPECT_TRUE(holds(outcome.messages, "the device was lost"));
  }
}

TEST_F(Windows, GoOnShowingFramesWhenASwapchainIsRefused) {
  scene.set_place(std::vector<Splat>{{{0, 0, 0}, vec3(1), no_turn, vec3(1), 1}});
  for (const int refusals : {1, 1000}) {
    const OnMockCard card("REFUSALS", refusals);
    engine = must(Engine::create({.splats = SplatBackEnd::gpu}));
    open();
    const hosts::Stage& stage = hosts::Playtest::stage_of(*window);
    EXPECT_TRUE(stage.on_gpu);
    send("search --name Diorama windowsize --sync 400 300");
    ASSERT_TRUE(comes([&] { return stage.screen->pixels().x == 400; }));
    for (int frame = 0; frame < 30; ++frame) {
      must(window->frame());
    }
    EXPECT_EQ(stage.on_gpu, refusals == 1);
    EXPECT_EQ(stage.adapter, "Mock card");
    window = nullptr;
    world = nullptr;
  }
}

TEST_F(Windows, PassOnWhatAScriptTellsAsItStarts) {
  const std::string scan = scene.folder.write("a.spz", assets::encode_spz({{{}}}));
  const std::string script =
      scene.folder.write("a.js", R"(export function install() { console.log("At the start"); })");
  // Losing the device is what ends it.
  EXPECT_TRUE(holds(run_shell(text("{} timeout 60 {} play {} --size 64x64 --splats gpu --script {}",
                                   losing_device_after(100), program(), scan, script))
                        .messages,
                    "At the start"));
}

TEST_F(Windows, WalkLookJumpPushAndReset) {
  scene.add_box("box", {0, 1.3F, -1});
  open();
  send("click 1");
  EXPECT_TRUE(comes([&] { return status_of(*world, "box").position.z > -0.5F; }));
  send("key r");
  EXPECT_TRUE(comes([&] { return status_of(*world, "box").position == Vec3{0, 1.3F, -1}; }));
  send("keydown d");
  EXPECT_TRUE(comes([&] { return world->player().position.x < -0.5F; }));
  send("keyup d keydown shift keydown w");
  EXPECT_TRUE(comes([&] { return world->player().velocity.z > 4; }));
  send("keyup w keyup shift key space");
  EXPECT_TRUE(comes([&] { return world->player().position.y > 0.3F; }));
  send("mousemove_relative -- -100 0");
  EXPECT_TRUE(comes([&] { return world->player().facing > 5 && world->player().facing < 90; }));
}

TEST_F(Windows, ShowOutlinesTakeScreenshotsResizeAndClose) {
  scene.add_box("box", {0, 1.3F, -1});
  open();
  const Picture plain = screenshot(1);
  send("key b");
  const Picture boxes = screenshot(2);
  send("key b key c key l key h");
  const Picture collision = screenshot(3);
  EXPECT_LT(psnr(plain, boxes), 50);
  EXPECT_LT(psnr(plain, collision), 50);
  EXPECT_LT(psnr(boxes, collision), 50);
  send("search --name Diorama windowsize --sync 500 200");
  EXPECT_EQ(screenshot(4).width, 500U);
  send("key Escape key Escape");
  comes([] { return false; });
  EXPECT_FALSE(must(window->frame()));
}

TEST_F(Windows, ShowTheGpusFrames) {
  engine = headless_engine({.splats = SplatBackEnd::gpu});
  scene.add_box("box", {0, 1.3F, -1}, vec3(0.5F), scene.add_model(cube_model(unlit({1, 0, 0, 1}))));
  open();
  EXPECT_NE(must(engine.adapter()), "CPU");
  send("key w");
  EXPECT_TRUE(comes([&] { return world->player().position.z != 0; }));
}

TEST_F(Windows, AreFilledToTheirCornersByEitherBackEnd) {
  scene.add_box("wall", {0, -20, 23}, vec3(40), scene.add_model(cube_model(unlit({1, 0, 0, 1}))));
  for (const SplatBackEnd back_end : {SplatBackEnd::cpu, SplatBackEnd::gpu}) {
    Engine own = headless_engine({.splats = back_end});
    const World shown = must(scene.start(own, {.patient = true}).take());
    window = std::make_unique<Window>(must(Window::open(own, {.least_frame_rate = 0})));
    const auto is_red = [&](size_t x, size_t y) {
      const std::string screen = scene.folder.read("Xvfb_screen0");
      const ByteView pixel =
          bytes_of(screen).last(size_t{4} * 1280 * 720).subspan(4 * (1280 * y + x));
      return pixel[2] > 150 && pixel[0] < 80;
    };
    bool is_filled = false;
    for (int frame = 0; frame < 10 && !is_filled && must(window->frame()); ++frame) {
      is_filled = is_red(2, 2) && is_red(1277, 2) && is_red(1277, 400) && is_red(2, 450);
    }
    EXPECT_TRUE(is_filled) << must(own.adapter());
    window = nullptr;
  }
}

TEST_F(Windows, CarryThrowAndShowThePlayerFromBehind) {
  scene.add_box("box", {0, 1.3F, -1});
  open();
  send("key q");
  ASSERT_TRUE(comes([&] { return world->player().holding.has_value(); }));
  send("key v");
  EXPECT_TRUE(comes([&] { return world->camera().eye.z < world->player().position.z - 2; }));
  send("click 1");
  EXPECT_TRUE(
      comes([&] { return !world->player().holding && status_of(*world, "box").position.z > 1; }));
}

TEST_F(Windows, AreRiddenByKeyboardAndGamepad) {
  scene.add_vehicle(Vehicle::Kind::monowheel);
  open();
  send("key e");
  ASSERT_TRUE(comes([&] { return world->player().riding.has_value(); }));

  SDL_Joystick* stick = attach_gamepad();
  ASSERT_NE(stick, nullptr) << SDL_GetError();
  must(window->frame());
  SDL_SetJoystickVirtualAxis(stick, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, SDL_JOYSTICK_AXIS_MAX);
  EXPECT_TRUE(comes([&] { return world->player().velocity.z > 3; }));
  SDL_SetJoystickVirtualAxis(stick, SDL_GAMEPAD_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
  EXPECT_TRUE(comes([&] { return world->player().velocity.x < -1; }));
  SDL_SetJoystickVirtualButton(stick, SDL_GAMEPAD_BUTTON_WEST, true);
  EXPECT_TRUE(comes([&] { return !world->player().riding; }));
  SDL_CloseJoystick(stick);
}

TEST_F(Windows, RunAGamesMenuByKeysMouseAndGamepad) {
  scene.add_box("box", {0, 1.3F, -1});
  Game game(engine, {.data_folder = scene.folder / "data", .autosave = 1min});
  must(game.add_level({"one", scene.folder.path(), scene.description}));
  must(game.travel("one"));
  const engine::Session* session = &engine::Session::of(game);
  played = &game;
  window = std::make_unique<Window>(must(Window::open(engine, {.width = 640, .height = 360})));
  ASSERT_TRUE(comes([&] { return game.world() != nullptr; }));
  send("search --name Diorama windowfocus --sync");
  const auto focus_comes_to = [&](const std::string& button) {
    return comes([&] { return session->interface.menu && session->interface.focused() == button; });
  };
  send("keydown d");
  ASSERT_TRUE(comes([&] { return game.world()->player().position.x < -0.5F; }));
  send("keyup d key Escape");
  ASSERT_TRUE(focus_comes_to("resume"));
  const Vec3 saved_at = game.world()->player().position;
  send("key Down");
  ASSERT_TRUE(focus_comes_to("save"));
  send("key Return");
  ASSERT_TRUE(focus_comes_to("save/slot 1"));
  send("key space");
  ASSERT_TRUE(
      comes([&] { return std::filesystem::exists(scene.folder / "data/saves/slot 1.json"); }));
  send("key Escape keydown d");
  ASSERT_TRUE(comes([&] { return game.world()->player().position.x < saved_at.x - 0.5F; }));
  send("keyup d key Escape");
  ASSERT_TRUE(focus_comes_to("resume"));

  send("search --name Diorama mousemove --window %1 20 20");
  ASSERT_TRUE(comes([&] { return session->interface.pointer.x < 0.1F; }));
  send("search --name Diorama mousemove --window %1 320 196");
  ASSERT_TRUE(focus_comes_to("load"));
  send("click 1");
  ASSERT_TRUE(focus_comes_to("load/slot 1"));
  send("key Return");
  ASSERT_TRUE(comes([&] { return !session->interface.menu; }));
  EXPECT_NEAR(game.world()->player().position.x, saved_at.x, 0.2);

  SDL_Joystick* stick = attach_gamepad();
  const auto press = [&](SDL_GamepadButton button) {
    for (const bool down : {true, false}) {
      SDL_SetJoystickVirtualButton(stick, button, down);
      std::ignore = must(window->frame(game));
    }
  };
  must(window->frame(game));
  for (const SDL_GamepadButton button :
       {SDL_GAMEPAD_BUTTON_START, SDL_GAMEPAD_BUTTON_DPAD_UP, SDL_GAMEPAD_BUTTON_DPAD_UP,
        SDL_GAMEPAD_BUTTON_SOUTH, SDL_GAMEPAD_BUTTON_SOUTH}) {
    press(button);
  }
  EXPECT_TRUE(holds(scene.folder.read("data/settings.json"), R"("volume": 0)"));
  for (const SDL_GamepadButton button :
       {SDL_GAMEPAD_BUTTON_START, SDL_GAMEPAD_BUTTON_DPAD_UP, SDL_GAMEPAD_BUTTON_SOUTH}) {
    press(button);
  }
  SDL_CloseJoystick(stick);
  EXPECT_FALSE(must(window->frame(game)));
}

/// The editor, on a room that has a crate.
struct EditorWindows : Windows {
  void open_editor() {
    must(make_world(engine, scene.folder.write("scan.spz", assets::encode_spz(scanned_room())),
                    made, {.up = Vec3{0, 1, 0}, .scale = 1}));
    editor = must(hosts::Editor::open(engine, made, {.width = 640, .height = 360}));
    editor->flight = {{0.9F, 1.7F, 1}, 180, -35};
    must(editor->frame());
    send("search --name Diorama windowfocus --sync");
  }

  bool shows(const std::function<bool()>& condition) const {
    for (int frame = 0; frame < 300 && !condition() && must(editor->frame()); ++frame) {
    }
    return condition();
  }

  /// Sends input, and lets the editor see it.
  void act(const std::string& input) const {
    send(input + " sleep 0.05");
    std::ignore = must(editor->frame());
  }

  void point_at(vec3 point) const {
    const glm::ivec2 pixel = editor->lens().pixel_of(point).value_or(vec2(0));
    act(text("search --name Diorama mousemove --window %1 {} {}", pixel.x, pixel.y));
  }

  void drag(vec3 from, vec3 to) const {
    point_at(from);
    act("mousedown 1");
    point_at(to);
    act("mouseup 1");
  }

  [[nodiscard]] const std::vector<Thing>& things() const { return editor->described.things; }
  [[nodiscard]] std::vector<Thing> saved_things() {
    return must(engine.load(made)).description().things;
  }

  std::string made = scene.folder / "made";
  std::unique_ptr<hosts::Editor> editor;
};

TEST_F(EditorWindows, CutSelectMoveUndoSaveAndAskBeforeClosing) {
  open_editor();
  act("key b");
  drag({0.45F, 0, -0.7F}, {1.35F, 0, -1.7F});
  ASSERT_TRUE(shows([&] { return editor->preview.size() > 300; }));
  EXPECT_TRUE(is_near(Bounds::of(editor->preview).size(), {0.6F, 0.5F, 0.6F}, 0.06F));
  act("key Return");
  ASSERT_TRUE(shows([&] { return things().size() == 1; })) << editor->status;
  act("key Escape");
  ASSERT_TRUE(shows([&] { return editor->selected.empty(); }));
  point_at({0.9F, 0.5F, -1.2F});
  act("click 1");
  ASSERT_TRUE(shows([&] { return editor->selected == "object"; }));

  const vec3 handle = editor->handles().at(2).at;
  const auto is_at = [&](float z) {
    return std::abs(things().at(0).placement.position.z - z) < 0.06F;
  };
  drag(handle, handle + 0.4F * z_axis);
  ASSERT_TRUE(shows([&] { return is_at(-0.8F); })) << editor->status;
  EXPECT_NEAR(status_of(editor->world, "object").position.z, -0.8F, 0.06F);
  act("key ctrl+z");
  ASSERT_TRUE(shows([&] { return is_at(-1.2F); }));
  act("key ctrl+y");
  ASSERT_TRUE(shows([&] { return is_at(-0.8F); }));
  EXPECT_TRUE(saved_things().empty());
  act("key ctrl+s");
  ASSERT_TRUE(shows([&] { return !editor->edits.has_unsaved_edits(); }));
  EXPECT_NEAR(saved_things().at(0).placement.position.z, -0.8F, 0.06F);

  act("key Tab");
  ASSERT_TRUE(shows([&] { return editor->played.has_value(); }));
  act("key Tab");
  ASSERT_TRUE(shows([&] { return !editor->played; }));
  act("key l");
  act("key B o y BackSpace x Return");
  ASSERT_TRUE(shows([&] { return things().at(0).label == "Box"; })) << things().at(0).label;
  act("key ctrl+q");
  ASSERT_TRUE(shows([&] { return editor->question.has_value(); }));
  act("key Return");
  EXPECT_FALSE(must(editor->frame()));
  EXPECT_EQ(saved_things().at(0).label, "Box");
}

TEST_F(EditorWindows, TakeADroppedModelASpawnAndAScale) {
  open_editor();
  const std::string model =
      scene.folder.write("cube.glb", must(assets::encode_glb(cube_model(unlit({1, 0, 0, 1})))));
  const vec2 pixel = editor->lens().pixel_of({-0.2F, 0, -1}).value_or(vec2(0));
  SDL_Event dropped{
      .drop = {.type = SDL_EVENT_DROP_FILE, .x = pixel.x, .y = pixel.y, .data = model.c_str()}};
  SDL_PushEvent(&dropped);
  ASSERT_TRUE(shows([&] { return things().size() == 1; })) << editor->status;
  EXPECT_TRUE(is_near(things()[0].placement.position, {-0.2F, 0, -1}, 0.1F));
  act("key Delete");
  act("key p");
  point_at({1, 0, -0.2F});
  act("click 1");
  ASSERT_TRUE(shows([&] {
    return is_near(editor->described.spawn.value_or(Stand()).position, {1, 0, -0.2F}, 0.1F);
  })) << editor->status;
  act("key m");
  for (const float x : {0.3F, 1.3F}) {
    point_at({x, 0, -0.3F});
    act("click 1");
  }
  act("key 2 Return");
  EXPECT_TRUE(shows([&] { return std::abs(editor->described.place.placement.scale - 2) < 0.1F; }))
      << editor->status;
}

TEST(Resolution, FallsUntilTheRateIsHeldAndRisesWhenThereIsRoom) {
  window::Resolution resolution(30);
  const auto frame_after_a_while = [&](double full_drawing) {
    double frame = 0;
    for (int count = 0; count < 300; ++count) {
      frame = 0.004 + full_drawing * resolution.scale() * resolution.scale();
      resolution.measure(frame, frame - 0.004);
    }
    return frame;
  };
  EXPECT_NEAR(frame_after_a_while(0.1), 0.028, 0.005);
  frame_after_a_while(0.01);
  EXPECT_EQ(resolution.scale(), 1);
  resolution.measure(1, 1);
  EXPECT_EQ(resolution.scale(), 1) << "one hitch does not count";
  for (int count = 0; count < 100; ++count) {
    resolution.measure(0.055, 0.005);
  }
  EXPECT_EQ(resolution.scale(), 1) << "it is not the drawing that is slow";
}

}  // namespace
}  // namespace diorama::test
