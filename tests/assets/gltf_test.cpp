#include "assets/gltf/gltf.h"

#include <algorithm>
#include <filesystem>

#include "assets/gltf/reader.h"
#include "assets/images/image.h"
#include "assets/models/simplify.h"
#include "io/base64.h"
#include "io/files.h"
#include "samples/samples.h"
#include "support/inputs/encoded.h"
#include "support/test.h"

namespace diorama::test {
namespace {

Result<assets::Model> decode_glb(ByteView file) {
  static const Folder folder;
  static Workers workers(1);
  Problems problems;
  return assets::decode_gltf(file, *must(io::locate(folder.path())).source, "model.gltf", {},
                             workers, problems);
}

/// One triangle, whose corners lie 16 bytes apart. Each argument is further members.
Result<assets::Model> triangle(std::string_view accessor, std::string_view node = "",
                               std::string_view root = "") {
  const std::array<float, 12> numbers{0, 0, 0, 0, 1, 0, 0, 7, 0, 1, 0, 0};
  return decode_glb(bytes_of(text(R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}],
      "nodes": [{{"mesh": 0 {}}}], "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
      "accessors": [{{"bufferView": 0, "componentType": 5126, "type": "VEC3", {}}}],
      "bufferViews": [{{"buffer": 0, "byteLength": 48, "byteStride": 16}},
                      {{"buffer": 0, "byteLength": 48}}],
      "buffers": [{{"byteLength": 48, "uri": "data:application/octet-stream;base64,{}"}}] {}}})",
                                  node, accessor, io::to_base64(bytes_of(numbers)), root)));
}

TEST(Gltf, ReadsInterleavedDataFromADataUri) {
  const assets::Model model = must(triangle(R"("count": 3)", R"(, "scale": [-2, 1, 1])"));
  EXPECT_EQ(model.triangles, 1);
  EXPECT_TRUE(is_near(model.bounds.min, {-2, 0, 0}));
  EXPECT_TRUE(is_near(model.bounds.max, {0, 1, 0}));
}

TEST(Gltf, AppliesSparseValues) {
  const assets::Model model = must(triangle(R"("count": 3, "sparse": {"count": 1,
      "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 1, "byteOffset": 20}})"));
  EXPECT_TRUE(is_near(model.bounds.max, {1, 1, 7}));
}

TEST(Gltf, NamesThePlaceOfAFault) {
  EXPECT_TRUE(fails_with(triangle(R"("count": 30)"), "accessors[0]"));
  EXPECT_TRUE(fails_with(triangle(R"("count": 3)", R"(, "children": [0])"),
                         "nodes: has nodes that are their own"));
  EXPECT_TRUE(fails_with(triangle(R"("count": 3)", "", R"(, "extensionsRequired": ["ACME_fur"])"),
                         "ACME_fur"));
}

TEST(Gltf, KeepsSkinsAndAnimationsThroughWritingAndReading) {
  const assets::Model figure = samples::rider_figure();
  const assets::Model read = must(decode_glb(must(assets::encode_glb(figure))));
  EXPECT_EQ(read.triangles, figure.triangles);
  EXPECT_EQ(read.skins.at(0).joints.size(), figure.skins[0].joints.size());
  EXPECT_EQ(read.animations.at(0).name, "Idle");
  EXPECT_TRUE(is_near(read.bounds.max, figure.bounds.max, 1e-3F));
}

TEST(Gltf, KeepsEveryMapAndInstanceThroughWritingAndReading) {
  assets::Model cube = textured_cube(2);
  assets::Material& material = cube.materials[0];
  material.glow = {3, 1.5F, 0};
  material.maps[assets::Material::glow_map] = {
      material.maps[0].texture, 0, {0, -2, -3, 0, 0.5F, 0}, {assets::Wrap::mirror}};
  cube.nodes[0].instances = {mat4(1), Pose{{5, 0, 0}}.matrix()};
  cube.measure();
  const assets::Model read = must(decode_glb(must(assets::encode_glb(cube))));
  EXPECT_EQ(read.triangles, 24);
  EXPECT_TRUE(is_near(read.bounds.max, cube.bounds.max));
  EXPECT_TRUE(is_near(read.materials[0].glow, material.glow));
  const assets::TextureUse& glow = read.materials[0].maps[assets::Material::glow_map];
  EXPECT_EQ(glow.wrap[0], assets::Wrap::mirror);
  EXPECT_TRUE(is_near(vec3(glow.uv_transform * vec3(1), 0), {-2.5F, -2, 0}));
  EXPECT_EQ(assets::lighter(read, 24, 2).materials[0].glow, vec3(0));
}

TEST(Gltf, ThatIsSmallCannotAskForNumbersWithoutEnd) {
  EXPECT_TRUE(fails_with(
      triangle(R"("count": 3}, {"componentType": 5126, "type": "MAT4", "count": 9000000)",
               R"(, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}})"),
      "accessors[1]: takes the model past the limit"));
}

TEST(Gltf, IsRefusedAtEveryTruncatedLength) {
  const Bytes file = must(assets::encode_glb(textured_cube(16)));
  for (size_t length = 0; length < file.size(); ++length) {
    EXPECT_FALSE(decode_glb(std::span(file).first(length))) << length;
  }
}

TEST(Gltf, FromRealExportersOpensAndDrawsSomething) {
  NEEDS_REAL_DATA();
  Engine engine = headless_engine();
  for (const auto& entry : std::filesystem::recursive_directory_iterator(real_data("data/gltf"))) {
    if (entry.path().extension() == ".glb" || entry.path().extension() == ".gltf") {
      World world = must(engine.load(entry.path()));
      RenderOptions view{.camera = world.camera(), .width = 400, .height = 400};
      if (entry.path().stem() == "one_face_123_mirror") {
        // Mirrored, its one face looks along -z.
        EXPECT_EQ(psnr(must(world.render(view)), must(assets::blank_picture(400, 400))), 100);
        view.camera->eye.z *= -1;
      }
      const auto lit = std::ranges::count_if(must(world.render(view)).pixels,
                                             [](uint8_t value) { return value > 16; });
      EXPECT_GT(lit - 400L * 400, 100) << entry.path();
    }
  }
}

TEST(Gltf, StopsDecodingImagesAtTheLimitOnDecodedBytes) {
  const Folder folder;
  const std::string file = folder.write("a.glb", must(assets::encode_glb(textured_cube(256))));
  Engine engine = headless_engine({.limits = {.decoded_bytes = 100'000}});
  EXPECT_TRUE(fails_with(engine.load(file), "images: are over the limit on decoded bytes"));
}

TEST(Gltf, HoldsAllItsMeshoptViewsTogetherToTheLimitOnExpansion) {
  const std::string view =
      R"({"buffer": 0, "byteLength": 4, "extensions": {"EXT_meshopt_compression":
      {"buffer": 0, "byteLength": 3, "byteStride": 4, "count": 700, "mode": "ATTRIBUTES"}}})";
  const Folder folder;
  const std::string file = folder.write("a.gltf", text(R"({{"asset": {{"version": "2.0"}},
      "buffers": [{{"byteLength": 3, "uri": "data:;base64,AAAA"}}], "bufferViews": [{0}, {0}]}})",
                                                       view));
  Problems problems;
  const Bytes bytes = must(io::read_file(file));
  const auto document = must(io::JsonDocument::parse(bytes, file, problems));
  const io::Location at = must(io::locate(file));
  assets::gltf::Reader reader{*at.source, at.file, problems, document.root()};
  reader.read_views({});
  EXPECT_EQ(reader.views.at(0).bytes.size(), 2800U);
  EXPECT_TRUE(reader.views.at(1).bytes.empty());
}

TEST(Gltf, CannotNameItsPackedSplatsWithoutEnd) {
  const Bytes packed = assets::encode_spz(std::vector<Splat>(100'000));
  const auto splats_in = [&](int primitives) {
    std::string list;
    for (int next = 0; next < primitives; ++next) {
      list += text(
          R"({}{{"mode": 0, "attributes": {{}}, "extensions": {{"{}": {{"extensions": {{"{}": {{"bufferView": 0}}}}}}}}}})",
          next == 0 ? "" : ",", assets::gltf::splat_extension,
          assets::gltf::packed_splat_extension);
    }
    const Folder folder;
    folder.write("a.bin", packed);
    Workers workers(1);
    Problems problems;
    return assets::decode_gltf_splats(
        bytes_of(text(R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}],
        "nodes": [{{"mesh": 0}}], "meshes": [{{"primitives": [{0}]}}],
        "bufferViews": [{{"buffer": 0, "byteLength": {1}}}],
        "buffers": [{{"byteLength": {1}, "uri": "a.bin"}}]}})",
                      list, packed.size())),
        *must(io::locate(folder.path())).source, "a.gltf", workers, problems);
  };
  EXPECT_EQ(must(splats_in(2)).splats.size(), 200'000U);
  EXPECT_TRUE(fails_with(splats_in(1000), "more often than its bytes can account for"));
}

TEST(Gltf, CountsItsSideFilesTogetherAgainstTheLimitOnSourceBytes) {
  const Folder folder;
  folder.write("a.bin", Bytes(3000));
  folder.write("b.bin", Bytes(3000));
  const std::string file = folder.write("a.gltf", R"({"asset": {"version": "2.0"},
      "buffers": [{"byteLength": 3000, "uri": "a.bin"}, {"byteLength": 3000, "uri": "b.bin"}]})");
  EXPECT_TRUE(fails_with(headless_engine({.limits = {.source_bytes = 5000}}).load(file),
                         "b.bin: is over the limit on source bytes"));
}

TEST(Gltf, OpensADracoGridOfTwoMillionTrianglesInAFewKilobytes) {
  const TriangleMesh grid = grid_mesh(vec2(0), vec2(2047), {1024, 1024});
  const Bytes packed = draco_mesh(grid);
  EXPECT_LT(packed.size(), 200'000U);
  const std::string file =
      text(R"({{"asset": {{"version": "2.0"}}, "nodes": [{{"mesh": 0}}],
      "accessors": [{{"componentType": 5126, "type": "VEC3", "count": {0}}},
                    {{"componentType": 5125, "type": "SCALAR", "count": {1}}}],
      "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "indices": 1, "extensions":
        {{"KHR_draco_mesh_compression": {{"bufferView": 0, "attributes": {{"POSITION": 0}}}}}}}}]}}],
      "bufferViews": [{{"buffer": 0, "byteLength": {2}}}],
      "buffers": [{{"byteLength": {2}, "uri": "data:;base64,{3}"}}]}})",
           grid.positions.size(), grid.indices.size(), packed.size(), io::to_base64(packed));
  EXPECT_EQ(must(decode_glb(bytes_of(file))).triangles, grid.indices.size() / 3);
}

}  // namespace
}  // namespace diorama::test
