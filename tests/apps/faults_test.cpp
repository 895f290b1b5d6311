#include <filesystem>
#include <locale>

#include "assets/gltf/gltf.h"
#include "engine/core.h"
#include "render/renderer.h"
#include "support/inputs/rooms.h"
#include "support/process.h"
#include "support/test.h"

namespace diorama::test {
namespace {

struct Faults : testing::Test {
  Folder folder;
  std::string scan = folder.write("scan.spz", assets::encode_spz(scanned_room(0.1F)));
};

TEST_F(Faults, AFullDiskOrAKillLeavesTheOldFileWhole) {
  const std::string old = folder.write("out/old.ply", "ply\nas it was");
  const Outcome full =
      run_shell(text("trap '' XFSZ; ulimit -f 8; {} convert {} {}", program(), scan, old));
  EXPECT_EQ(full.status, 1);
  EXPECT_TRUE(holds(full.messages, "old.ply: cannot be written"));
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder / "out")), 1);
  // Past that size, the system kills it in the middle of the write.
  EXPECT_GT(run_shell(text("ulimit -f 8; {} convert {} {}; exit $?", program(), scan, old)).status,
            128);
  EXPECT_EQ(folder.read("out/old.ply"), "ply\nas it was");
  EXPECT_NE(
      run_shell(text("ulimit -f 8; {} make {} -o {}; exit $?", program(), scan, folder / "made"))
          .status,
      0);
  EXPECT_FALSE(std::filesystem::exists(folder / "made"));
}

TEST_F(Faults, MemoryThatRunsOutIsAnError) {
  const std::string large =
      folder.write("large.spz", assets::encode_spz(std::vector<Splat>(8'000'000)));
  for (const std::string command : {"convert --points 1", "info"}) {
    const Outcome outcome = run_shell(text("ulimit -d 260000; {} {} {} {}", program(), command,
                                           large, command == "info" ? "" : folder / "a.ply"));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(holds(outcome.messages, "out of memory"));
  }
}

TEST_F(Faults, MemoryThatRunsOutWhileAShapeIsBuiltIsAnError) {
  folder.write(
      "ground.glb",
      must(assets::encode_glb(assets::bare_model(grid_mesh(vec2(-50), vec2(50), {1000, 1000})))));
  folder.write("world.json", R"({"version": 1, "id": "a", "place": {
      "forms": {"splat": {"file": "scan.spz"}}, "collision": {"file": "ground.glb"}}})");
  const Outcome outcome =
      run_shell(text("ulimit -d 300000; {} sim {} </dev/null", program(), folder.path()));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(holds(outcome.messages, "out of memory"));
}

TEST_F(Faults, ALostDeviceIsAnError) {
  Workers workers;
  render::Renderer renderer(workers);
  const scene::Frame frame{
      .splats = {{std::make_shared<assets::SplatCloud>(cloud_of(assets::encode_spz({{{}}})))}},
      .models = {{std::make_shared<assets::Model>(cube_model({}))}}};
  const RenderOptions options{.width = 64, .height = 64, .splats = SplatBackEnd::gpu};
  must(renderer.draw(frame, {{0, 0, 3}}, options));
  wgpuDeviceDestroy(must(renderer.gpu())->device());
  EXPECT_TRUE(fails_with(renderer.draw(frame, {{0, 0, 3}}, options), "failed"));
  EXPECT_TRUE(renderer.draw(frame, {{0, 0, 3}}, {.splats = SplatBackEnd::cpu}));
}

TEST_F(Faults, ADeviceThatIsLostAtAnySubmitOrWaitIsAnError) {
  const std::string model = folder.write("cube.glb", must(assets::encode_glb(textured_cube(8))));
  for (const std::string& what : {scan + " --splats gpu", model + " --splats gpu"}) {
    int calls = 0;
    for (;; ++calls) {
      const Outcome outcome = run_shell(
          text("{} {} render {} -o {} --exact --depth {} --size 64x64", losing_device_after(calls),
               program(), what, folder / "a.png", folder / "a.pfm"));
      if (outcome.status == 0) {
        break;
      }
      ASSERT_EQ(outcome.status, 1) << calls << outcome.messages;
      ASSERT_TRUE(holds(outcome.messages, "the device was lost"));
    }
    EXPECT_GT(calls, 2);
  }
}

TEST_F(Faults, AWorldLoadsAndPlaysOnAfterItsDeviceIsLost) {
  Engine engine = must(Engine::create({.splats = SplatBackEnd::gpu}));
  wgpuDeviceDestroy(must(engine::Core::of(engine).renderer.gpu())->device());
  Draft scene;
  scene.add_box("box", {}, vec3(1), scene.add_model(textured_cube(8)));
  World world = must(scene.start(engine, {.patient = true}).take());
  must(world.advance(1s));
  EXPECT_TRUE(fails_with(world.render(), "failed"));
}

TEST_F(Faults, ThreadsThatCannotStartAreAnError) {
  const Outcome outcome = run_shell(
      text("ulimit -d 200000; timeout 60 {} sim {} --threads 1024 </dev/null", program(), scan));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(holds(outcome.messages, "a thread cannot be started"));
}

TEST_F(Faults, AKillLeavesAnOldRecordingWhole) {
  const std::string old = folder.write("old.wav", "RIFF....WAVE as it was");
  const Outcome outcome = run_shell(
      text("mkfifo {2}; {0} sim {1} --audio {3} <{2} >{2}.out & exec 3>{2}; echo '{{}}' >&3; "
           "until [ -s {2}.out ]; do sleep 0.1; done; kill -9 $!; cat {2}.out",
           program(), scan, folder / "in", old));
  EXPECT_TRUE(holds(outcome.output, "ok"));
  EXPECT_EQ(folder.read("old.wav"), "RIFF....WAVE as it was");
}

TEST_F(Faults, AFileOverItsLimitIsRefusedUnread) {
  for (const auto& [name, limit] : {std::pair{"big.world", "128 MiB"}, {"big.spz", "limit 1000"}}) {
    const std::string file = folder.write(name, "");
    std::filesystem::resize_file(file, size_t{3} << 30);
    const Outcome outcome = run_shell(text(
        "ulimit -d 400000; DIORAMA_ASYNC_SOURCE_BYTES=1000 {} sim {} </dev/null", program(), file));
    EXPECT_TRUE(holds(outcome.messages, limit));
  }
}

TEST_F(Faults, ASmallFileThatStandsForTooManyTrianglesIsRefused) {
  assets::Model model = cube_model({});
  model.meshes[0][0].indices.resize(300'000);
  model.nodes.resize(600, model.nodes[0]);
  EXPECT_TRUE(
      fails_with(headless_engine().load(folder.write("a.glb", must(assets::encode_glb(model)))),
                 "the limit is 50000000"));
}

TEST_F(Faults, NumbersKeepTheirPointInALocaleOfCommasAndLabelsStayText) {
  struct Commas : std::numpunct<char> {
   protected:
    char do_decimal_point() const override { return ','; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale(), new Commas));
  folder.write(
      "world.json",
      R"({"version": 1.0, "id": "a", "name": "\u001b[31m%s\"", "place": {"forms": {"splat": {"file": "scan.spz"}}},
      "things": [{"id": "b", "box": {"min": [0, 0, 0], "max": [9.5, 1, 1]}}]})");
  Engine engine = headless_engine();
  const std::string json = to_json(must(summarise(engine, folder.path())));
  std::locale::global(before);
  EXPECT_TRUE(holds(json, "[9.5, "));
  EXPECT_TRUE(holds(json, R"("\u001B[31m%s\"")"));
  EXPECT_FALSE(run_program("info " + folder.path()).output.contains('\x1b'));
}

}  // namespace

}  // namespace diorama::test
