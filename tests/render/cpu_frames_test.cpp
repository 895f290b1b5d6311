#include "assets/gltf/gltf.h"
#include "core/random.h"
#include "support/process.h"
#include "support/test.h"

namespace diorama::test {
namespace {

double agreement(World& world, RenderOptions view) {
  view.exact = true;
  view.splats = SplatBackEnd::cpu;
  const Picture on_cpu = must(world.render(view));
  view.splats = SplatBackEnd::gpu;
  return psnr(on_cpu, must(world.render(view)));
}

TEST(CpuAndGpu, AgreeOnEverySample) {
  Engine engine = headless_engine();
  for (const Sample sample : {Sample::attic, Sample::meadow, Sample::valley}) {
    const Folder folder;
    World world =
        must(engine.load(must(write_sample(engine, sample, folder.path())), {.patient = true}));
    must(world.finish_loading());
    EXPECT_GT(agreement(world, {.width = 480, .height = 270}), 40) << world.description().name;
    EXPECT_GT(agreement(world, {.width = 480, .height = 270, .boxes = true}), 33)
        << world.description().name;
    if (sample == Sample::meadow) {
      must(world.get_on(world.find("motorbike").value_or(ThingId())));
    }
    must(world.set_time_of_day(23));
    EXPECT_GT(agreement(world, {.width = 480, .height = 270}), 40) << world.description().name;
  }
}

TEST(CpuAndGpu, AgreeOnEveryKindOfMaterial) {
  const auto texture = [](uint64_t seed) { return textured_cube(8, seed).materials[0].maps[0]; };
  std::vector<assets::Material> materials(6, {.metallic = 0.3F, .roughness = 0.5F});
  materials[0].maps[assets::Material::normal_map] = texture(1);
  materials[1].maps[assets::Material::surface_map] = texture(2);
  materials[2].maps[assets::Material::glow_map] = texture(3);
  materials[2].glow = vec3(0.5F);
  materials[3].transmission = 0.9F;
  materials[4] = {.colour = {1, 0.5F, 0, 0.4F}, .alpha_mode = assets::AlphaMode::blend};
  materials[5].maps[assets::Material::colour_map] = texture(4);
  materials[5].maps[assets::Material::colour_map].nearest = true;
  for (const auto& [number, material] : std::views::enumerate(materials)) {
    Draft draft;
    draft.description.look.plain = PlainWorld();
    assets::Model model = textured_cube(8);
    model.materials = {material};
    draft.add_box("cube", {}, vec3(1), draft.add_model(model));
    World world = draft.play();
    EXPECT_GT(agreement(world, view_from({1.1F, 1.5F, 1.3F}, {0, 0.5F, 0})), 35) << number;
  }
}

/// Many small, uneven triangles that reach behind the camera.
void add_rough_sheet(Draft& draft, vec4 colour) {
  Random random;
  const TriangleMesh mesh = grid_mesh(vec2(-0.5F), vec2(0.5F), {150, 150});
  assets::Primitive sheet{.indices = mesh.indices};
  for (const vec3 position : mesh.positions) {
    sheet.vertices.push_back({position + 0.001F * vec3(random.next(), 0, random.next())});
  }
  assets::Material material = unlit(colour);
  material.double_sided = true;
  material.alpha_mode = colour.a < 1 ? assets::AlphaMode::blend : assets::AlphaMode::opaque;
  draft
      .add_box("sheet", {}, {40, 0.01F, 40}, draft.add_model(assets::model_of({sheet}, {material})))
      .frame = {40, 0, 0, 0, 0, 1, 0, 0, 0, 0, 40, 0, 0, 0, 0, 1};
}

TEST(CpuFrames, HaveNoCrackAndNoOverlapBetweenTriangles) {
  for (const float alpha : {1.0F, 0.5F}) {
    Draft draft;
    add_rough_sheet(draft, {1, 1, 1, alpha});
    World world = draft.play();
    RenderOptions view = view_from({0.3F, 2, 0.1F}, {1, 0, 1.4F});
    view.exact = true;
    const Picture picture = must(world.render(view));
    for (size_t at = 0; at < picture.pixels.size(); at += 4) {
      ASSERT_NEAR(picture.pixels[at], 255 * alpha, 1.5) << at / 4;
    }
  }
}

TEST(CpuFrames, AreTheSameOnAnyNumberOfThreadsAndWhateverWasDrawnBefore) {
  Draft draft;
  draft.description.look.light = {Sun{{0.6F, -0.8F, 0}, {1, 1, 1}, 3}, Probe{{{1, 1, 1}}}};
  draft.set_place(random_splats(3000, {{-3, 0, -3}, {3, 0.05F, 3}}, 0.1F));
  draft.add_box("cube", {}, vec3(1), draft.add_model(textured_cube(16)));
  const RenderOptions view = view_from({2, 2, 2}, {});
  World used = draft.play({}, 3);
  must(used.move(id_of(used, "cube"), {-2, 0, 1}));
  must(used.render(view_from({-2, 1, 4}, {})));
  must(used.reset());
  const Images again = must(used.render_images(view));
  const Images fresh = must(draft.play({}, 1).render_images(view));
  EXPECT_EQ(again.colour.pixels, fresh.colour.pixels);
  EXPECT_EQ(again.depth, fresh.depth);
}

TEST(ProgramOnTheCpu, DrawsWithoutLoadingAVulkanDriver) {
  const Folder folder;
  const std::string model = folder.write("cube.glb", must(assets::encode_glb(textured_cube(8))));
  const auto libraries = [&](std::string_view back_end) {
    const Outcome outcome =
        run_shell(text("DIORAMA_ADAPTER=software LD_DEBUG=files {} render {} -o {} --size 64x64 "
                       "--splats {} 2>&1 | grep -c libvulkan_",
                       program(), model, folder / "a.png", back_end));
    return outcome.output;
  };
  EXPECT_EQ(libraries("auto"), "0\n");
  EXPECT_NE(libraries("gpu"), "0\n");
}

}  // namespace
}  // namespace diorama::test
