#include "assets/images/image.h"
#include "io/base64.h"
#include "support/test.h"

namespace diorama::test {
namespace {

/// A glTF file that is being put together. It starts with a square, 2 m across and facing +z.
struct GltfLooks : testing::Test {
  GltfLooks() {
    add("POSITION", "VEC3", {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0});
    add_to_all("NORMAL", {0, 0, 1});
    add("TEXCOORD_0", "VEC2", {0, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 0});
  }

  /// Returns the accessor's index.
  size_t accessor(const std::string& type, const std::vector<float>& numbers,
                  bool as_bytes = false) {
    const size_t width = type == "SCALAR" ? 1 : type.back() - '0';
    views += text(R"({}{{"buffer": 0, "byteOffset": {}, "byteLength": {}}})", count != 0 ? "," : "",
                  buffer.size(), numbers.size() * (as_bytes ? 1 : 4));
    accessors +=
        text(R"({}{{"bufferView": {}, "componentType": {}, "type": "{}", "count": {}}})",
             count != 0 ? "," : "", count, as_bytes ? 5121 : 5126, type, numbers.size() / width);
    append(buffer, as_bytes ? ByteView(Bytes(numbers.begin(), numbers.end())) : bytes_of(numbers));
    return count++;
  }

  size_t same_for_all(const std::vector<float>& value, bool as_bytes = false) {
    std::vector<float> numbers;
    for (int corner = 0; corner < 6; ++corner) {
      numbers.append_range(value);
    }
    return accessor(text("VEC{}", value.size()), numbers, as_bytes);
  }

  void name(const std::string& attribute, size_t index) {
    attributes += text(R"({}"{}": {})", attributes.empty() ? "" : ",", attribute, index);
  }
  void add(const std::string& attribute, const std::string& type,
           const std::vector<float>& numbers) {
    name(attribute, accessor(type, numbers));
  }
  void add_to_all(const std::string& attribute, const std::vector<float>& value) {
    name(attribute, same_for_all(value, attribute.starts_with("JOINTS")));
  }

  /// Texture 0 is one row of these pixels.
  void set_texture(const Bytes& pixels) {
    folder.write("a.png",
                 must(assets::encode_png({static_cast<uint32_t>(pixels.size() / 4), 1, pixels})));
    root += R"(, "images": [{"uri": "a.png"}], "textures": [{"source": 0}])";
  }

  std::string write() const {
    return folder.write(
        "a.gltf", text(R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}],
        "nodes": [{}], "materials": [{{{}}}], "accessors": [{}], "bufferViews": [{}],
        "meshes": [{{"primitives": [{{"material": 0, "attributes": {{{}}} {}}}]}}],
        "buffers": [{{"byteLength": {}, "uri": "data:application/octet-stream;base64,{}"}}] {}}})",
                       nodes, material, accessors, views, attributes, primitive, buffer.size(),
                       io::to_base64(buffer), root));
  }
  World load() const { return must(headless_engine().load(write(), {.patient = true})); }

  static glm::ivec3 seen(World& world, float height = 0, SplatBackEnd splats = SplatBackEnd::cpu) {
    return middle_pixel(must(world.render(view_from({0, height, 3}, {0, height, 0}, splats))));
  }
  glm::ivec3 seen(float height = 0) const {
    World world = load();
    return seen(world, height);
  }

  /// In place of the square, one wide splat whose colours are linear.
  void make_splat(float colour, float opacity) {
    attributes.clear();
    add("POSITION", "VEC3", {0, 0, 0});
    add("KHR_gaussian_splatting:SCALE", "VEC3", {1, 1, 0.01F});
    add("KHR_gaussian_splatting:ROTATION", "VEC4", {0, 0, 0, 1});
    add("KHR_gaussian_splatting:OPACITY", "SCALAR", {opacity});
    add("KHR_gaussian_splatting:SH_DEGREE_0_COEF_0", "VEC3",
        std::vector(3, (colour - 0.5F) / 0.2820948F));
    primitive = R"(, "mode": 0, "extensions": {"KHR_gaussian_splatting":
        {"kernel": "ellipse", "colorSpace": "lin_rec709_display"}})";
  }

  Folder folder;
  Bytes buffer;
  size_t count = 0;
  std::string views;
  std::string accessors;
  std::string attributes;
  std::string nodes = R"({"mesh": 0})";
  std::string material =
      R"("pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0})";
  std::string primitive;  ///< Further members, as `root` is.
  std::string root;
  const glm::ivec3 black{0};
};

TEST_F(GltfLooks, OfSpecularAndGlossinessAreThoseOfTheSameMetal) {
  material =
      R"("pbrMetallicRoughness": {"baseColorFactor": [1, 0.77, 0.34, 1], "roughnessFactor": 0.5})";
  const vec3 gold = seen();
  material =
      R"("extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0, 0, 0, 1],
      "specularFactor": [1, 0.77, 0.34], "glossinessFactor": 0.5}})";
  EXPECT_TRUE(is_near(vec3(seen()), gold, 4));
}

TEST_F(GltfLooks, AreOpaqueWhereTheTransmissionTextureIsZero) {
  const vec3 opaque = seen();
  set_texture({0, 255, 255, 255});
  material += R"(, "extensions": {"KHR_materials_transmission":
      {"transmissionFactor": 1, "transmissionTexture": {"index": 0}}})";
  EXPECT_TRUE(is_near(vec3(seen()), opaque, 4));
}

TEST_F(GltfLooks, FollowTheMorphWeightsOfANode) {
  primitive = text(R"(, "targets": [{{"POSITION": {}}}])", same_for_all({0, 10, 0}));
  nodes = R"({"mesh": 0, "weights": [1]})";
  EXPECT_EQ(seen(), black);
  EXPECT_NE(seen(10), black);
}

TEST_F(GltfLooks, FollowAnimatedMorphWeights) {
  primitive = text(R"(, "targets": [{{"POSITION": {}}}])", same_for_all({0, 10, 0}));
  const size_t times = accessor("SCALAR", {0, 2});
  root = text(R"(, "animations": [{{"name": "Rise", "samplers": [{{"input": {}, "output": {}}}],
      "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "weights"}}}}]}}])",
              times, accessor("SCALAR", {0, 1}));
  write();
  World world = must(headless_engine().load(folder.write("a.world", R"({"format": "blitz3d.world",
      "version": 1, "id": "a", "assets": [{"id": "a", "kind": "model", "source": "a.gltf"}],
      "entities": [{"id": "square", "components": [{"type": "model", "asset": "a"}]}]})")));
  const auto is_at = [&](float height) {
    const glm::ivec3 colour = seen(world, height);
    return colour.r > colour.b + 20;
  };
  EXPECT_TRUE(is_at(0));
  must(world.play_animation(id_of(world, "square"), "Rise"));
  must(world.advance(1s));
  EXPECT_FALSE(is_at(0));
  EXPECT_TRUE(is_at(5));
}

TEST_F(GltfLooks, FollowEightJoints) {
  add_to_all("JOINTS_0", {0, 0, 0, 0});
  add_to_all("WEIGHTS_0", {0.5F, 0, 0, 0});
  add_to_all("JOINTS_1", {1, 0, 0, 0});
  add_to_all("WEIGHTS_1", {0.5F, 0, 0, 0});
  nodes = R"({"children": [1, 2, 3]}, {"mesh": 0, "skin": 0}, {}, {"translation": [0, 10, 0]})";
  root = R"(, "skins": [{"joints": [2, 3]}])";
  EXPECT_EQ(seen(), black);
  EXPECT_NE(seen(5), black);
}

TEST_F(GltfLooks, LeaveOutWhatIsUnderAHiddenNode) {
  nodes =
      R"({"children": [1, 3]}, {"children": [2], "extensions": {"KHR_node_visibility": {"visible": false}}},
      {"mesh": 0}, {"mesh": 0, "translation": [0, 5, 0]})";
  EXPECT_EQ(seen(), black);
  EXPECT_NE(seen(5), black);
}

TEST_F(GltfLooks, AreLitByTheLampsInTheFile) {
  material =
      R"("pbrMetallicRoughness": {"baseColorFactor": [0.2, 0.2, 0.2, 1], "metallicFactor": 0})";
  const glm::ivec3 unlit = seen();
  nodes = R"({"mesh": 0, "children": [1]},
      {"translation": [0, 0, 1], "extensions": {"KHR_lights_punctual": {"light": 0}}})";
  for (const char* kind : {"point", "spot", "directional"}) {
    root = text(R"(, "extensions": {{"KHR_lights_punctual": {{"lights": [
        {{"type": "{}", "color": [0, 1, 0], "intensity": 5000, "spot": {{}}}}]}}}})",
                kind);
    EXPECT_GT(seen().g, unlit.g + 40) << kind;
  }
}

TEST_F(GltfLooks, AreNeverDarkerUnderABrighterLamp) {
  material =
      R"("pbrMetallicRoughness": {"baseColorFactor": [0.2, 0.2, 0.2, 1], "metallicFactor": 0})";
  nodes = R"({"mesh": 0, "children": [1]},
      {"translation": [0, 0, 9], "extensions": {"KHR_lights_punctual": {"light": 0}}})";
  int last = 0;
  for (const int candela : {100, 199, 201, 5000}) {
    root = text(R"(, "extensions": {{"KHR_lights_punctual": {{"lights": [
        {{"type": "point", "intensity": {}}}]}}}})",
                candela);
    const int now = seen().g;
    EXPECT_GE(now, std::exchange(last, now)) << candela;
  }
}

TEST_F(GltfLooks, UseAnySetOfTextureCoordinates) {
  add_to_all("TEXCOORD_1", {0.125F, 0.5F});
  add_to_all("TEXCOORD_2", {0.875F, 0.5F});
  set_texture({255, 0, 0, 255, 255, 0, 0, 255, 255, 0, 0, 255, 0, 255, 0, 255});
  material = R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 2}},
      "extensions": {"KHR_materials_unlit": {}})";
  EXPECT_TRUE(is_near(vec3(seen()), {0, 255, 0}, 10));
}

TEST_F(GltfLooks, UseTheTangentsOfTheFile) {
  set_texture({230, 128, 204, 255});
  material += R"(, "normalTexture": {"index": 0})";
  const vec3 derived = seen();
  const std::string plain = attributes;
  add_to_all("TANGENT", {1, 0, 0, 1});
  EXPECT_TRUE(is_near(vec3(seen()), derived, 3));
  attributes = plain;
  add_to_all("TANGENT", {-1, 0, 0, 1});
  EXPECT_FALSE(is_near(vec3(seen()), derived, 10));
}

TEST_F(GltfLooks, OfLinearSplatsBlendInLinearLight) {
  make_splat(1, 0.5F);
  World world = load();
  for (const SplatBackEnd splats : {SplatBackEnd::cpu, SplatBackEnd::gpu}) {
    EXPECT_NEAR(seen(world, 0, splats).g, 188, 3);
  }
}

TEST_F(GltfLooks, OfLinearSplatsAddTheirHarmonicsInLinearLight) {
  make_splat(0.3F, 1);
  for (int term = 0; term < 3; ++term) {
    add(text("KHR_gaussian_splatting:SH_DEGREE_1_COEF_{}", term), "VEC3",
        std::vector(3, term == 1 ? 0.5F : 0));
  }
  World world = load();
  for (const SplatBackEnd splats : {SplatBackEnd::cpu, SplatBackEnd::gpu}) {
    EXPECT_NEAR(seen(world, 0, splats).g, 67, 4);
  }
}

TEST_F(GltfLooks, ThatAreNotDrawnGetOneWarningEach) {
  material +=
      R"(, "extensions": {"KHR_materials_clearcoat": {"clearcoatFactor": 1}, "ACME_fur": {}})";
  root = R"(, "extensionsUsed": ["KHR_materials_clearcoat", "ACME_fur", "KHR_materials_unlit"])";
  const World world = load();
  ASSERT_EQ(world.problems().size(), 2);
  for (const char* extension : {"KHR_materials_clearcoat", "ACME_fur"}) {
    EXPECT_TRUE(holds(world.problems()[0].text() + world.problems()[1].text(), extension));
  }
}

}  // namespace
}  // namespace diorama::test
