#include "assets/gltf/gltf.h"
#include "support/inputs/blitz.h"
#include "support/process.h"
#include "support/server.h"
#include "support/test.h"

namespace diorama::test {
namespace {

/// A world whose one asset nothing draws, on a slow server.
struct OptionalAssets : testing::Test {
  std::string sim(const std::string& loading, const std::string& flags, const std::string& input) {
    blitz.scene.folder.write("later.glb", must(assets::encode_glb(cube_model({}))));
    blitz.assets = {text(
        R"({{"id": "later", "kind": "model", "source": "later.glb", "loading": "{}"}})", loading)};
    blitz.write();
    return run_shell(text("XDG_CACHE_HOME={} {} sim {}/test.world {}", cache.path(), program(),
                          server.url(), flags),
                     input)
        .output;
  }

  BlitzWorld blitz;
  Folder cache;
  Server server{blitz.scene.folder.path(),
                [](const std::string&, int) { return Treatment{.pause_milliseconds = 300}; }};
};

TEST_F(OptionalAssets, AreInWhenSimAsksAgainHoweverSlowlyTheyCome) {
  const std::string output = sim("manual", "", R"({"do": "asset", "id": "later"}
      {"do": "step", "seconds": 0.1}
      {"do": "asset", "id": "later"})");
  EXPECT_TRUE(holds(output.substr(0, output.find('\n')), R"("in": false)"));
  EXPECT_TRUE(holds(output, R"("in": true)"));
}

TEST_F(OptionalAssets, DoNotStartByThemselvesWithNoStreaming) {
  const std::string step = R"({"do": "step", "seconds": 600})";
  EXPECT_TRUE(holds(sim("streaming", "--no-streaming", step), R"("ok": true)"));
  EXPECT_FALSE(std::ranges::contains(server.targets(), "/later.glb"));
  sim("streaming", "", step);
  EXPECT_TRUE(std::ranges::contains(server.targets(), "/later.glb"));
}

}  // namespace
}  // namespace diorama::test
