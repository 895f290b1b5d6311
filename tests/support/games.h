#pragma once

#include <diorama/requests.h>

#include <list>

#include "assets/gltf/gltf.h"
#include "assets/images/image.h"
#include "assets/sound.h"
#include "io/json/json.h"
#include "io/json/json_text.h"
#include "support/inputs/level.h"
#include "support/test.h"

namespace diorama::test {

/// A game of two levels on endless floors. In the first, a box floats ahead of the player's eyes.
struct SmallGame : testing::Test {
  SmallGame() {
    folder.write("game/cube.glb", must(assets::encode_glb(cube_model(unlit({1, 0, 0, 1})))));
    folder.write("game/place.spz", assets::encode_spz(random_splats(9, {vec3(50), vec3(51)}, 1)));
    folder.write("game/dot.png", must(assets::encode_png({1, 1, {0, 255, 0, 255}})));
    assets::Sound tone;
    for (uint32_t frame = 0; frame < tone.rate; ++frame) {
      tone.samples.push_back(assets::to_sample(0.5F * std::sin(2 * pi * 500 * frame / tone.rate)));
    }
    folder.write("game/tone.wav", must(assets::encode_wav(tone)));
    write_level("one", 2);
    write_level("two", 5);
    folder.write("game/ferret.json", R"({"id": "small", "code": {"entry": "code/index.js"},
      "levels": [{"id": "one", "path": "one.json"}, {"id": "two", "path": "two.json"}]})");
    write_code("");
  }

  void write_level(const std::string& id, float box_z) const {
    folder.write(text("game/{}.json", id), text(R"({{"version": 1, "id": "{}", "kind": "open",
      "place": {{"forms": {{"splat": {{"file": "place.spz"}}}}, "spawn": {{"position": [0, 0, 0], "facing": 0}},
        "collision": {{"shape": "plane"}}}},
      "things": [{{"id": "box", "state": "loose", "placement": {{"position": [0, 1.3, {}]}},
        "size": [0.6, 0.6, 0.6], "forms": {{"mesh": {{"file": "cube.glb"}}}},
        "body": {{"kind": "dynamic", "shape": "box", "mass": 2}}}}]}})",
                                                id, box_z));
  }

  /// `body` is that of `install(ctx)`.
  void write_code(const std::string& body, const std::string& imports = "") const {
    folder.write("game/code/index.js", imports + "export function install(ctx) {\n" + body + "\n}");
  }

  void start(GameOptions options = {}, const std::string& address = "game") {
    options.data_folder = folder / "data";
    game = nullptr;
    game = std::make_unique<Game>(start_game(engine, folder / address, std::move(options)));
  }

  /// The answer, which may be a refusal.
  std::string said(std::string_view request) const { return answer_request(*game, request); }

  /// The answer to a request that has to succeed.
  io::Json ask(std::string_view request) {
    const std::string answer = said(request);
    EXPECT_TRUE(holds(answer, R"({"ok": true)")) << request;
    documents.push_back(must(io::JsonDocument::parse(bytes_of(answer), "", problems)));
    return documents.back().root();
  }

  /// Returns the events.
  std::string step(float seconds) {
    return ask(text(R"({{"do": "step", "seconds": {}}})", seconds))["events"].raw();
  }
  std::string hold(std::string_view action, bool down) {
    return ask(text(R"({{"do": "input", "action": "{}", "down": {}}})", action, down))["events"]
        .raw();
  }
  std::string tap(std::string_view action) {
    const std::string pressed = hold(action, true);
    return pressed + hold(action, false);
  }
  std::string press(std::string_view button) {
    return ask(text(R"({{"do": "hud.press", "id": "{}"}})", button))["events"].raw();
  }
  std::string shown(std::string_view id) { return ask(R"({"do": "hud"})")["hud"][id].raw(); }
  [[nodiscard]] World& world() const { return *game->world(); }

  Folder folder;
  Engine engine = headless_engine({.sound = SoundOutput::recording});
  std::unique_ptr<Game> game;
  Problems problems;
  std::list<io::JsonDocument> documents;
};

}  // namespace diorama::test
