#include <filesystem>

#include "assets/gltf/gltf.h"
#include "assets/splat_files/spz.h"
#include "core/random.h"
#include "io/files.h"
#include "make/cutting/points.h"
#include "support/making.h"
#include "support/process.h"

namespace diorama::test {
namespace {

namespace fs = std::filesystem;
using As = CutOptions::As;

/// Each file with its hash, and each folder.
std::map<std::string, uint64_t> contents_of(const std::string& folder) {
  std::map<std::string, uint64_t> all;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    all[entry.path().lexically_relative(folder)] =
        entry.is_directory() ? 0 : hash_bytes(must(io::read_file(entry.path())));
  }
  return all;
}

struct Editing : Making {
  void make_room(std::vector<Splat> splats = scanned_room()) {
    make(std::move(splats), {}, {.up = Vec3{0, 1, 0}, .scale = 1});
  }

  Result<EditReport> cut(const CutOptions& options) const {
    return edit_world(engine, made, [&](WorldEditor& editor) { return editor.cut(options); });
  }

  /// One of every kind of edit. It may fail.
  Result<EditReport> edit_at_random(WorldEditor& editor, Random& random) const {
    const auto any = [&](size_t count) {
      return static_cast<size_t>(random.next() * count) % count;
    };
    const std::string id = std::array{"crate", "table", "cube"}.at(any(3));
    const Vec3 at{3 * random.next() - 2, 1, 1.5F * random.next()};
    const std::vector<std::function<Result<EditReport>()>> edits{
        [&] { return editor.cut({.box = crate, .id = "crate"}); },
        [&] { return editor.cut({.box = table, .as = static_cast<As>(any(3)), .id = "table"}); },
        [&] {
          return editor.cut(
              {.box = {{{-2.8F, -1, -3}, {2.5F, 3, 3}}}, .as = As::nothing, .outside = true});
        },
        [&] { return editor.add(folder / "cube.glb", {.at = at, .height = 0.2F}); },
        [&] { return editor.place(id, {.at = at, .yaw = 90 * random.next()}); },
        [&] { return editor.duplicate(id); },
        [&] { return editor.change(id, {.label = "Ящик \"1\"", .mass = 3}); },
        [&] { return editor.remove(id); },
        [&] { return editor.set_spawn({at, 30}); },
        [&] { return editor.rescale(1.02F); },
        [&] { return editor.clean(); }};
    return edits[any(edits.size())]();
  }

  /// Lifts an object out of the attic, and looks at it before and after it is taken away.
  void expect_lifted(const Box& box, const RenderOptions& view, vec3 size) {
    const Picture before = must(play().render(view));
    must(cut({.box = {box}, .id = "it"}));
    EXPECT_TRUE(must(check_world(engine, made)).findings.empty());
    World world = play();
    const Thing thing = world.description().things.at(0);
    EXPECT_TRUE(is_near(thing.size, size, 0.08F));
    EXPECT_GT(psnr(must(world.render(view)), before), 30);
    must(world.remove(id_of(world, "it")));
    const vec3 base = to_glm(thing.placement.position);
    for (int spot = 0; spot < 25; ++spot) {
      const auto [row, column] = std::div(spot, 5);
      const vec3 over = base + size * vec3(0.15F * (row - 2), 1, 0.15F * (column - 2));
      EXPECT_NEAR(height_at(world, over), 0, 0.04) << "at spot " << spot;
    }
    RenderOptions from_above =
        view_from(to_public(base + vec3(0, size.y + 0.3F, 0.01F)), to_public(base));
    from_above.fov = 25;
    from_above.width = from_above.height = 48;
    const Images seen = must(world.render_images(from_above));
    EXPECT_GT(std::ranges::min(seen.depth), size.y + 0.25F) << "a ghost";
    EXPECT_LT(std::ranges::max(seen.depth), size.y + 0.45F) << "a hole";
    EXPECT_GT(std::ranges::min(std::views::stride(seen.colour.pixels, 4)), 40) << "a black spot";
    must(undo_edit(engine, made));
  }

  TurnedBox crate{{{0.45F, -0.05F, -1.65F}, {1.35F, 0.65F, -0.75F}}};
  TurnedBox table{{{-2.35F, 0, -1.55F}, {-0.85F, 0.9F, -0.45F}}};
};

TEST_F(Editing, LiftsTheAtticsTableAndPlantAndLeavesAWholeFloor) {
  must(write_sample(engine, Sample::attic, folder / "attic"));
  must(make_world(engine, folder / "attic/place/place.spz", made));
  const std::vector<ScanObject> found = must(find_objects(engine, made));
  for (const vec3 inside : {vec3(1.85F, 0.4F, -3.2F), vec3(1.12F, 0.5F, -4.68F)}) {
    EXPECT_EQ(std::ranges::count_if(found,
                                    [&](const ScanObject& each) {
                                      return to_glm(each.box.box).distance_to(inside) == 0;
                                    }),
              1);
  }
  expect_lifted({{1.35F, 0, -3.85F}, {2.35F, 0.85F, -2.55F}},
                view_from({0, 1.6F, -1.2F}, {1.8F, 0.4F, -3.2F}), {0.8F, 0.72F, 1.1F});
  expect_lifted({{0.7F, 0, -5.05F}, {1.55F, 1.2F, -4.25F}},
                view_from({0, 1.4F, -3}, {1.1F, 0.5F, -4.7F}), {0.7F, 1.1F, 0.66F});
}

TEST_F(Editing, GivesAThingThatCanBeKickedAndKeepsTheOtherPointsExactly) {
  make_room();
  Workers workers(1);
  const auto points_in = [&](const std::string& file) {
    const auto points =
        must(make::cutting::Points::read(*must(io::locate(made)).source, file, {}, workers));
    std::multiset<std::string> all;
    for (const Splat& splat : points.within({vec3(-9), vec3(0, 9, 9)}).splats) {
      all.emplace(text_of(bytes_of_value(splat)));
    }
    return all;
  };
  const auto before = points_in("place/place.spz");
  std::string record = folder.read("made/world.json");
  folder.write("made/world.json", record.insert(1, " // mine\n  \"later\": 1.50,"));
  EXPECT_EQ(must(cut({.box = crate, .label = "Old crate"})).thing, "old-crate");
  EXPECT_TRUE(folder.read("made/world.json").starts_with("{ // mine\n  \"later\": 1.50,"));
  EXPECT_TRUE(points_in("place/place-2.spz") == before);
  EXPECT_TRUE(validate(engine, made).empty());
  World world = play();
  const Thing& thing = world.description().things.at(0);
  EXPECT_TRUE(thing.stand.has_value());
  must(world.push(id_of(world, thing.id), {0, thing.body.mass, 4 * thing.body.mass}));
  must(world.advance(3s));
  EXPECT_GT(status_of(world, thing.id).position.z, -0.4F);
  EXPECT_NEAR(height_at(world, {0.9F, 1, -1.3F}), 0, 0.03);
  EXPECT_TRUE(goes_to(world, {0.9F, 0, -1.3F}));
}

TEST_F(Editing, NamesErasesCropsAndCleans) {
  std::vector<Splat> splats = scanned_room();
  add_floaters(splats, 60);
  make_room(splats);
  EXPECT_GT(must(edit_world(engine, made, &WorldEditor::clean)).points, 20U);
  must(cut({.box = table, .as = As::fixed, .id = "table"}));
  const Box named = play().description().things.at(0).box;
  EXPECT_TRUE(is_near(named.min, {-2.2F, 0, -1.4F}, 0.05F));
  EXPECT_TRUE(is_near(named.max, {-1, 0.75F, -0.6F}, 0.05F));
  must(cut({.box = crate, .as = As::nothing}));
  EXPECT_NEAR(height_at(play(), {0.9F, 1, -1.2F}), 0, 0.03);
  must(cut({.box = {{{-3.2F, -1, -3}, {0, 3, 3}}}, .as = As::nothing, .outside = true}));
  EXPECT_LT(must(summarise(engine, made)).bounds.max.x, 0.01F);
  World world = play();
  EXPECT_LT(Bounds::of(roam(world, 10)).max.x, 0);
}

TEST_F(Editing, DropsWhatStoodOnAnErasedThingAndMovesTheSpawnIntoACrop) {
  make_room();
  const std::string cube =
      folder.write("cube.glb", must(assets::encode_glb(cube_model(unlit({1, 0, 0, 1})))));
  must(cut({.box = table, .as = As::fixed, .id = "table"}));
  must(add_thing(engine, made, cube, {.at = {-2, 1, -1}, .height = 0.2F}));
  must(cut({.box = table, .as = As::nothing}));
  ASSERT_EQ(play().description().things.size(), 1U);
  EXPECT_NEAR(status_of(play(), "cube").position.y, 0, 0.03);
  must(
      edit_world(engine, made, [](WorldEditor& editor) { return editor.set_spawn({{-1, 0, 1}}); }));
  must(cut({.box = {{{0.5F, -1, -3}, {3.5F, 3, 3}}}, .as = As::nothing, .outside = true}));
  EXPECT_GT(play().player().position.x, 0.8F);
  EXPECT_NEAR(play().player().position.y, 0, 0.05);
}

TEST_F(Editing, RefusesWhatCannotBeDoneAndChangesNothing) {
  make_room();
  const auto before = contents_of(made);
  EXPECT_TRUE(
      fails_with(cut({.box = {{{0, 1, 0}, {0.5F, 1.5F, 0.5F}}}}), "none of the place's points"));
  EXPECT_TRUE(fails_with(cut({.box = {{{0, -0.1F, 0}, {0.5F, 0.5F, 0.5F}}}}), "no object"));
  EXPECT_TRUE(fails_with(cut({.box = crate, .id = "Not An Id"}), "lower-case"));
  EXPECT_TRUE(fails_with(undo_edit(engine, made), "no edit to undo"));
  EXPECT_EQ(contents_of(made), before);
  WorldEditor editor = must(WorldEditor::open(engine, made));
  must(editor.set_spawn({{1, 0, 1}}));
  must(cut({.box = crate}));
  EXPECT_TRUE(fails_with(editor.save(), "changed by something else"));
  folder.write("made/world.json", folder.read("made/world.json") + "\n");
  EXPECT_TRUE(fails_with(undo_edit(engine, made), "would lose the change"));
}

TEST_F(Editing, IsUndoneToTheSameBytesAfterAnyRunOfEdits) {
  make_room(scanned_room(0.06F));
  folder.write("cube.glb", must(assets::encode_glb(cube_model(unlit({1, 0, 0, 1})))));
  size_t made_edits = 0;
  for (uint64_t seed = 1; seed <= 6; ++seed) {
    Random random{seed};
    std::vector versions{contents_of(made)};
    for (int edit = 0; edit < 12; ++edit) {
      const auto report = edit_world(
          engine, made, [&](WorldEditor& editor) { return edit_at_random(editor, random); });
      if (auto now = contents_of(made); now != versions.back()) {
        ASSERT_TRUE(report.has_value()) << "a failed edit has left something, with seed " << seed;
        ASSERT_TRUE(validate(engine, made).empty()) << report->summary;
        versions.push_back(std::move(now));
      }
    }
    for (versions.pop_back(); !versions.empty(); versions.pop_back(), ++made_edits) {
      const std::string undone = must(undo_edit(engine, made));
      ASSERT_EQ(contents_of(made), versions.back()) << undone << ", with seed " << seed;
    }
  }
  EXPECT_GT(made_edits, 25U);
}

TEST_F(Editing, LeavesAWorldThatOpensWhereverItIsKilled) {
  make_room(scanned_room(0.06F));
  const auto before = contents_of(made);
  const auto is_killed = [&](const std::string& command, int calls) {
    return run_shell(text("{} {} {}", killed_after(calls), program(), command)).status != 0;
  };
  const auto expect_first_version = [&](int calls) {
    EXPECT_TRUE(validate(engine, made).empty()) << calls;
    std::ignore = undo_edit(engine, made);
    // A kill may leave a part of a file under a name of its own.
    const auto now = contents_of(made);
    EXPECT_TRUE(std::ranges::includes(now, before)) << calls;
  };
  int calls = 0;
  for (; is_killed(text("cut {} --box 0.45,0,-1.65,1.35,0.65,-0.75 --as loose", made), calls) &&
         calls < 99;
       ++calls) {
    expect_first_version(calls);
  }
  EXPECT_TRUE(calls > 8 && calls < 99) << calls;
  for (calls = 0; is_killed("undo " + made, calls) && calls < 99; ++calls) {
    expect_first_version(calls);
    must(cut({.box = crate}));
  }
  EXPECT_TRUE(calls > 2 && calls < 99) << calls;
}

TEST_F(Editing, KeepsItsHistoryOutOfAPackage) {
  make_room(scanned_room(0.06F));
  must(cut({.box = crate}));
  folder.write("made/ferret.json",
               R"({"id": "room", "levels": [{"id": "main", "path": "world.json"}]})");
  ASSERT_EQ(run_program(text("pack {} -o {}", made, folder / "a.ferret")).status, 0);
  ASSERT_EQ(run_program(text("unpack {} -o {}", folder / "a.ferret", folder / "out")).status, 0);
  EXPECT_TRUE(fs::exists(folder / "made/.diorama-history"));
  EXPECT_FALSE(fs::exists(folder / "out/.diorama-history"));
  EXPECT_TRUE(validate(engine, folder / "out").empty());
}

}  // namespace
}  // namespace diorama::test
