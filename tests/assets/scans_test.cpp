// Scans as other people's tools write them.

#include <filesystem>

#include "assets/splat_files/ply.h"
#include "assets/splat_files/sog.h"
#include "io/file_set.h"
#include "support/inputs/rooms.h"
#include "support/server.h"
#include "support/test.h"

namespace diorama::test {
namespace {

struct Scans : testing::Test {
  /// `row` gives the values of a splat for the properties.
  std::string ply(std::span<const Splat> splats, const std::string& properties,
                  const std::function<std::string(const Splat&)>& row,
                  const std::string& comment = "a test") {
    std::string file =
        text("ply\nformat ascii 1.0\ncomment {}\nelement vertex {}\n", comment, splats.size());
    for (const auto name : std::views::split("x y z " + properties, ' ')) {
      const std::string_view word(name);
      file += text("property {} {}\n",
                   word == "red" || word == "green" || word == "blue" ? "uchar" : "float", word);
    }
    file += "end_header\n";
    for (const Splat& splat : splats) {
      file += text("{} {} {} {}\n", splat.centre.x, splat.centre.y, splat.centre.z, row(splat));
    }
    return folder.write(text("{}.ply", ++files), file);
  }

  static std::string rgb(const Splat& splat) {
    const glm::ivec3 bytes = glm::round(splat.colour * 255.0F);
    return text("{} {} {}", bytes.r, bytes.g, bytes.b);
  }

  std::string plain(const assets::SplatSet& set) {
    return folder.write(text("{}.ply", ++files), assets::encode_ply(set));
  }

  Picture picture_of(const std::string& address, SplatBackEnd by = SplatBackEnd::cpu) {
    return must(must(engine.load(address)).render(view_from({0, 0, 3}, {}, by)));
  }

  std::vector<Splat> room = placed(scanned_room(0.08F), {{0, -1.3F, 1.5F}});
  Folder folder;
  Engine engine = headless_engine();
  int files = 0;
};

TEST_F(Scans, WithDiscsBallsOrBarePointsLookLikeThoseWithSplats) {
  const Picture expected = picture_of(plain({room}));
  const auto disc = [](const Splat& splat) {
    const quat& turn = splat.rotation;
    return text("{} {} {} {} {} {} {}", rgb(splat), std::log(splat.size.x), std::log(splat.size.y),
                turn.w, turn.x, turn.y, turn.z);
  };
  const auto ball = [](const Splat& splat) {
    return text("{} {}", rgb(splat),
                std::log(splat.centre.z < 0 ? splat.size.z / 2 : splat.size.x));
  };
  EXPECT_GT(
      psnr(picture_of(ply(room, "red green blue scale_0 scale_1 rot_0 rot_1 rot_2 rot_3", disc)),
           expected),
      38);
  EXPECT_GT(psnr(picture_of(ply(room, "red green blue scale_0", ball)), expected), 25);
  EXPECT_GT(psnr(picture_of(ply(room, "red green blue", rgb)), expected), 25);
}

TEST_F(Scans, KeepTheirDetailAndTheirFramingBesideAStrayPoint) {
  const std::string clean = plain({room});
  room.push_back({.centre = {3e5F, 0, 0}});
  const std::string stray = plain({room});
  EXPECT_TRUE(
      holds(must(convert(engine, stray, folder / "a.spz")).warnings.at(0).message, "1 stray"));
  EXPECT_GT(psnr(picture_of(folder / "a.spz"), picture_of(clean)), 40);
  const RenderOptions framed{.width = 96, .height = 64};
  EXPECT_GT(psnr(must(must(engine.load(stray)).render(framed)),
                 must(must(engine.load(clean)).render(framed))),
            25);
}

TEST_F(Scans, AreBlurredAsTheirTrainerBlurredThem) {
  const std::vector<Splat> speck(1);
  const auto brightness = [&](const std::string& comment, float filter, SplatBackEnd by) {
    const std::string file = ply(
        speck,
        filter > 0 ? "red green blue scale_0 scale_1 scale_2 filter_3D"
                   : "red green blue scale_0 scale_1 scale_2",
        [&](const Splat&) {
          return filter > 0 ? text("255 255 255 -4.5 -4.5 -4.5 {}", filter)
                            : "255 255 255 -4.5 -4.5 -4.5";
        },
        comment);
    RenderOptions view = view_from({0, 0, 3}, {}, by);
    view.width = view.height = 65;
    view.exact = true;
    return middle_pixel(must(must(engine.load(file)).render(view))).g / 255.0F;
  };
  // The variance on screen, in pixels², at a field of view of 70 degrees.
  const float own = std::pow(std::exp(-4.5F) / 3 * 32.5F / std::tan(glm::radians(35.0F)), 2.0F);
  for (const SplatBackEnd by : {SplatBackEnd::cpu, SplatBackEnd::gpu}) {
    EXPECT_GT(brightness("none", 0, by), 0.98F);
    EXPECT_NEAR(brightness("postshot.anti_aliasing=1", 0, by), own / (own + 0.3F), 0.01F);
    EXPECT_NEAR(brightness("SplatRenderMode: mip", 0, by), own / (own + 0.1F), 0.01F);
    EXPECT_NEAR(brightness("none", std::exp(-4.5F), by),
                2 * own / (2 * own + 0.1F) / std::sqrt(8.0F), 0.01F);
  }
}

TEST_F(Scans, KeepBrightColoursAndStrongHarmonicsAndTellWhenAnSpzCannot) {
  const std::string bright = plain({{{.size = vec3(1), .colour = vec3(3), .opacity = 0.25F}}});
  const std::string shiny = plain(
      {{{.size = vec3(1), .colour = vec3(0), .opacity = 0.5F}}, 1, {vec3(0), vec3(-3), vec3(0)}});
  for (const SplatBackEnd by : {SplatBackEnd::cpu, SplatBackEnd::gpu}) {
    EXPECT_NEAR(middle_pixel(picture_of(bright, by)).g, 191, 2);
    EXPECT_NEAR(middle_pixel(picture_of(shiny, by)).g, 255 * 0.5F * 3 * 0.4886F, 4);
  }
  EXPECT_TRUE(
      holds(must(convert(engine, bright, folder / "a.spz")).warnings.at(0).message, "clipped"));
  EXPECT_TRUE(must(convert(engine, bright, folder / "a.sog")).warnings.empty());
  EXPECT_NEAR(middle_pixel(picture_of(folder / "a.sog")).g, 191, 2);
}

TEST_F(Scans, WithSparksTreeShowItsLeaves) {
  const std::vector<Splat> tree{{.size = vec3(1), .colour = x_axis},
                                {.size = vec3(0.5F), .colour = y_axis, .opacity = 0.4F}};
  Bytes file = assets::plain_spz(tree, {.version = 2});
  file[offsetof(assets::SpzHeader, flags)] = 0x80;
  EXPECT_TRUE(
      fails_with(engine.load(folder.write("cut.spz", assets::gzipped_spz(file))), "cut short"));
  append(file, bytes_of(std::array<uint16_t, 6>{1, 0, 1}));
  EXPECT_TRUE(
      is_near(vec3(middle_pixel(picture_of(folder.write("a.spz", assets::gzipped_spz(file))))),
              {0, 204, 0}, 3));
}

TEST_F(Scans, InKsplatOpenAtEachLevelOfCompression) {
  const assets::SplatSet set{random_splats(5, {vec3(-0.9F), vec3(0.9F)}, 0.4F), 1,
                             std::vector(15, vec3(0.5F, 0, -0.25F))};
  for (const uint16_t level : std::array<uint16_t, 3>{0, 1, 2}) {
    EXPECT_GT(
        psnr(picture_of(folder.write("a.ksplat", ksplat_of(set, level))), picture_of(plain(set))),
        40)
        << level;
  }
}

TEST_F(Scans, KeepTheirPictureThroughSogWhichReplacesOnlyItsOwnKind) {
  assets::SplatSet set{random_splats(3000, {vec3(-1), vec3(1)}, 0.1F), 2};
  for (const Splat& other : random_splats(8 * set.splats.size(), {vec3(-0.3F), vec3(0.3F)}, 1, 2)) {
    set.harmonics.push_back(other.centre);
  }
  const std::string ply = plain(set);
  must(convert(engine, ply, folder / "a.sog"));
  must(convert(engine, ply, folder / "a.sog"));
  EXPECT_GT(psnr(picture_of(folder / "a.sog"), picture_of(ply)), 38);
  const std::string other = folder.write("b.sog", must(io::encode_zip({{"thesis.tex", {1}}})));
  EXPECT_TRUE(fails_with(convert(engine, ply, other), "not replaced"));
}

TEST_F(Scans, WithFacesAreModels) {
  const std::string file =
      folder.write("a.ply",
                   "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float "
                   "y\nproperty float z\nproperty uchar red\n"
                   "property uchar green\nproperty uchar blue\nelement face 1\nproperty list uchar "
                   "int vertex_indices\nproperty int tag\nend_header\n"
                   "-1 -1 0 255 0 0\n1 -1 0 255 0 0\n1 1 0 255 0 0\n-1 1 0 255 0 0\n4 0 1 2 3 7\n");
  must(convert(engine, file, folder / "a.spz", {.points = 2000}));
  EXPECT_TRUE(is_near(vec3(middle_pixel(picture_of(folder / "a.spz"))), {255, 0, 0}, 5));
}

/// Levels of 700, 300 and 100 points, the first in two files, and 9 points of surroundings.
struct StreamedScans : Scans {
  StreamedScans() {
    for (const auto& [name, count] :
         {std::pair{"0_0", 450}, {"0_1", 300}, {"1_0", 300}, {"2_0", 100}}) {
      for (const auto& [file, bytes] : must(io::decode_zip(sog_of(count)))) {
        folder.write(text("flat/{}/{}", name, file), bytes);
      }
    }
    folder.write("flat/environment.sog", sog_of(9));
    folder.write("flat/lod-meta.json", record);
  }

  static Bytes sog_of(size_t count) {
    Workers workers;
    return must(assets::encode_sog({random_splats(count, {vec3(-1), vec3(1)}, 0.1F)}, workers));
  }

  size_t points_played(const std::string& address, size_t budget) {
    World world = must(engine.load(address, {.places_budget = budget}));
    return must(world.draw(view_from({0, 0, 9}, {}))).splats_in_view;
  }

  std::string record = R"({"lodLevels": 3, "environment": null,
      "filenames": ["0_0/meta.json", "2_0/meta.json", "1_0/meta.json", "0_1/meta.json"], "tree": {"children": [
      {"lods": {"0": {"file": 0, "offset": 50, "count": 400}, "1": {"file": 2, "offset": 0, "count": 200}}},
      {"lods": {"0": {"file": 3, "offset": 0, "count": 300}, "1": {"file": 2, "offset": 200, "count": 100},
                "2": {"file": 1, "offset": 0, "count": 100}}}]}})";
};

TEST_F(StreamedScans, PlayAtTheFinestLevelWithinTheBudgetAndReadNoOther) {
  EXPECT_EQ(points_played(folder / "flat", 0), 709U);
  EXPECT_EQ(points_played(folder / "flat/lod-meta.json", 50), 109U);
  const Server server(folder.path());
  EXPECT_EQ(points_played(server.url() + "/flat/", 699), 309U);
  for (const std::string& target : server.targets()) {
    EXPECT_FALSE(target.contains("/0_") || target.contains("/2_")) << target;
  }
}

TEST_F(StreamedScans, ConvertAtTheFinestLevelAndServeAsAPlace) {
  EXPECT_EQ(must(convert(engine, folder / "flat", folder / "a.spz")).points, 709U);
  EXPECT_TRUE(
      fails_with(convert(engine, folder / "flat", folder / "flat/environment.sog"), "inputs"));
  folder.write(
      "world.json",
      R"({"version": 1, "id": "a", "place": {"forms": {"splat": {"file": "flat/lod-meta.json"}}}})");
  EXPECT_EQ(must(summarise(engine, folder.path())).points, 709U);
}

TEST_F(StreamedScans, NameTheFileThatIsAtFault) {
  folder.write("flat/lod-meta.json", std::string(record).replace(record.find("400"), 3, "401"));
  EXPECT_TRUE(fails_with(engine.load(folder / "flat"), "0_0/meta.json: has 450 points"));
  folder.write("flat/lod-meta.json", std::string(record).replace(record.find("0_0"), 3, "../x"));
  EXPECT_TRUE(fails_with(engine.load(folder / "flat"), "filenames[0]"));
  folder.write("flat/lod-meta.json", record);
  std::filesystem::remove(folder / "flat/0_1/quats.webp");
  EXPECT_TRUE(fails_with(engine.load(folder / "flat"), "quats.webp"));
}

}  // namespace
}  // namespace diorama::test
