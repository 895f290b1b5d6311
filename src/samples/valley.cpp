#include "assets/gltf/gltf.h"
#include "assets/images/image.h"
#include "core/random.h"
#include "io/files.h"
#include "io/json/json_text.h"
#include "samples/modelling/meshes.h"
#include "samples/modelling/noise.h"
#include "samples/samples.h"
#include "samples/sounds.h"

namespace diorama::samples {
namespace {

// Points of the ground are Blitz3D's (x, z), metres, with the spawn at the origin.

constexpr uint32_t side = 512;
constexpr float tallest = 48;
constexpr float floor_height = 4;
constexpr vec2 cave_at(6, 30);
constexpr vec2 marsh_at(-34, 8);

float marsh(vec2 at) {
  return ramp(17, 13, glm::distance(at, marsh_at) + 14 * (noise({at / 9.0F, 3}) - 0.5F));
}

float path(vec2 at) {
  const float off = std::abs(at.x - cave_at.x * ramp(0, cave_at.y, at.y) -
                             1.5F * std::sin(at.y / 6) * ramp(26, 14, at.y));
  return ramp(2.2F, 0.8F, off + noise({at, 1}) - 0.5F) * ramp(-14, -8, at.y) *
         ramp(cave_at.y + 6, cave_at.y + 4, at.y);
}

float height(vec2 at) {
  const float hills =
      ramp(42, 150, glm::length(at - vec2(0, 10))) * layered_noise({at / 70.0F, 0}, 5);
  return std::min(tallest, floor_height + 62 * hills * hills + 10 * hills);
}

Result<> write_image(const std::string& file, uint32_t size,
                     const std::function<vec3(vec2)>& display_at) {
  Picture picture{size, size};
  for (uint32_t pixel = 0; pixel < size * size; ++pixel) {
    const uint32_t row = pixel / size;
    const glm::u8vec3 colour(
        glm::clamp(display_at({pixel % size, size - 1 - row}), 0.0F, 1.0F) * 255.0F + 0.5F);
    picture.pixels.append_range(std::array<uint8_t, 4>{colour.r, colour.g, colour.b, 255});
  }
  return io::write_file(file, DIORAMA_TRY(assets::encode_png(picture)));
}

Result<> write_texture(const std::string& file, vec3 dark, vec3 light) {
  return write_image(file, 256, [&](vec2 pixel) {
    // Noise along two circles, so that it tiles.
    const vec2 angle = pixel * (2 * pi / 256);
    const float out = 2 + std::cos(angle.y);
    const vec3 at =
        vec3(out * std::cos(angle.x), out * std::sin(angle.x), std::sin(angle.y)) * 3.0F;
    return glm::mix(dark, light, 0.7F * layered_noise(at, 4) + 0.3F * cell_noise({pixel, 0}));
  });
}

Result<> write_images(const std::string& folder) {
  const auto map = [&](const char* name, const std::function<vec3(vec2)>& at) {
    return write_image(folder + name, side, [&](vec2 pixel) { return at(pixel - side / 2.0F); });
  };
  DIORAMA_TRY(map("/heights.png", [](vec2 at) { return vec3(height(at) / tallest); }));
  DIORAMA_TRY(map("/marsh.png", [](vec2 at) { return vec3(std::round(marsh(at))); }));
  DIORAMA_TRY(map("/layers.png", [](vec2 at) {
    const float steep =
        ramp(0.5F, 0.9F,
             glm::length(vec2(height(at + vec2(2, 0)), height(at + vec2(0, 2))) - height(at)) / 2);
    const float earth = std::max(path(at), 0.8F * marsh(at));
    return vec3((1 - steep) * (1 - earth), steep, earth);
  }));
  DIORAMA_TRY(write_texture(folder + "/grass.png", {0.2F, 0.36F, 0.12F}, {0.48F, 0.6F, 0.22F}));
  DIORAMA_TRY(write_texture(folder + "/rock.png", {0.3F, 0.29F, 0.28F}, {0.62F, 0.59F, 0.54F}));
  return write_texture(folder + "/earth.png", {0.33F, 0.25F, 0.17F}, {0.62F, 0.51F, 0.36F});
}

Assembly pine() {
  Assembly pieces{{rod({0, -0.5F, 0}, {0, 2, 0}, 0.22F), Plain{0x5a4030}}};
  for (const float tier : {0.0F, 1.0F, 2.0F, 3.0F}) {
    const float base = 1.6F + 1.5F * tier;
    pieces.push_back({turned_sharp({{0, base}, {2.1F - 0.42F * tier, base}, {0, base + 2.7F}}),
                      Plain{0x2c5a30, 0.9F}});
  }
  return pieces;
}

/// Boulders heaped into a vault, with its mouth towards the spawn.
Assembly cave() {
  Assembly pieces;
  Random random{5};
  for (int boulder = 0; boulder < 9 * 7 + 9; ++boulder) {
    const int ring = boulder / 9;
    const float angle = pi * (boulder % 9) / 8;
    const vec2 arch = vec2(4.6F * std::cos(angle), 5 * std::sin(angle)) * (ring == 7 ? 0.4F : 1);
    const vec3 radii(random.between(1.4F, 2), random.between(1.3F, 1.8F),
                     random.between(1.4F, 1.9F));
    const Pose pose{
        {arch, 6 - 1.9F * ring},
        turn_about(glm::normalize(vec3(random.next(), 1, random.next())), 360 * random.next())};
    pieces.push_back(
        {placed(blob(vec3(0), radii, 2.8F), pose), mottled(0x55534f, 0x8d887c, 0.7F, 0.45F)});
  }
  return pieces;
}

Result<> write_models_and_sounds(const std::string& folder) {
  for (const auto& [name, pieces] : {std::pair{"/pine.glb", pine()}, {"/cave.glb", cave()}}) {
    assets::Model model;
    add_node(model, "all", pieces);
    DIORAMA_TRY(io::write_file(folder + name, DIORAMA_TRY(assets::encode_glb(model))));
  }
  for (const auto& [name, sound] : {std::pair{"/birds.wav", meadow_loop()},
                                    {"/wind.wav", wind_loop()},
                                    {"/drip.wav", impact_sound("ceramic", 0.05F, 0)},
                                    {"/chime.wav", impact_sound("metal", 1, 0)}}) {
    DIORAMA_TRY(io::write_file(folder + name, DIORAMA_TRY(assets::encode_wav(sound))));
  }
  return {};
}

std::string tree_entities() {
  std::string entities;
  Random random{11};
  for (int tree = 0; tree < 420; ++tree) {
    const vec2 at =
        glm::round(vec2(random.between(-1, 1), random.between(-1, 1)) * random.between(20, 170));
    if (glm::length(at) > 9 && path(at) == 0 && marsh(at) == 0 && glm::distance(at, cave_at) > 11 &&
        std::abs(at.x - 3) + std::abs(at.y - 15) > 14) {
      entities += text(
          R"(, {{"id": "pine-{0}", "name": "pine", "transform": {{"position": [{1}, {2:.1f}, {3}], "scale": [{4:.1f}, {4:.1f}, {4:.1f}]}},
          "components": [{{"type": "model", "asset": "pine"}}, {{"type": "collision", "entityType": 2, "pickMode": "polygon"}}]}})",
          tree, at.x, height(at), at.y, random.between(0.8F, 1.5F));
    }
  }
  return entities;
}

constexpr std::string_view record =
#include "valley.world.inc"
    ;

}  // namespace

Result<std::string> write_valley(const std::string& folder) {
  DIORAMA_TRY(write_images(folder));
  DIORAMA_TRY(write_models_and_sounds(folder));
  std::string json(record);
  json.insert(json.rfind(']'), tree_entities());
  std::erase(json, '\n');
  std::string file = folder + "/valley.world";
  DIORAMA_TRY(io::write_file(file, bytes_of(io::JsonText::raw(json).indented())));
  return file;
}

}  // namespace diorama::samples
