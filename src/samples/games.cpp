#include "samples/games.h"

#include "assets/gltf/gltf.h"
#include "assets/images/image.h"
#include "io/json/json_text.h"
#include "samples/modelling/meshes.h"
#include "samples/sounds.h"

namespace diorama::samples {
namespace {

using io::JsonText;

constexpr std::string_view type_declarations =
#include "diorama.d.ts.inc"
    ;
constexpr std::string_view starter_code =
#include "stars.js.inc"
    ;
constexpr std::string_view attic_code =
#include "index.js.inc"
    ;
constexpr std::string_view attic_screens =
#include "screens.js.inc"
    ;
constexpr std::string_view editor_settings = R"({
  "compilerOptions": {"checkJs": true, "strict": true, "noEmit": true, "target": "es2023",
    "lib": ["es2023"], "module": "es2022", "moduleResolution": "bundler"},
  "include": ["code"]
}
)";

constexpr uint32_t gold = 0xffc533;

/// A corner of a five-pointed star of radius 1. The even ones are its points, from the top.
vec2 star_corner(int corner) {
  const float angle = pi * corner / 5;
  return vec2(std::sin(angle), std::cos(angle)) * (corner % 2 == 0 ? 1 : 0.48F);
}

assets::Model star_model() {
  constexpr float radius = 0.11F;
  const vec3 middle(0, radius, 0);
  Assembly pieces;
  for (int corner = 0; corner < 20; ++corner) {
    const float side = corner < 10 ? 1 : -1;
    const auto rim = [&](int at) {
      return middle + radius * vec3(star_corner(at) * vec2(side, 1), 0);
    };
    const auto facet = [boss = middle + z_axis * (0.3F * radius * side), from = rim(corner),
                        to = rim(corner + 1)](vec2 at) {
      return glm::mix(boss, glm::mix(from, to, at.x), 0.01F + 0.99F * at.y);
    };
    pieces.push_back({{{facet}}, Plain{gold, 0.3F}});
  }
  assets::Model model;
  add_node(model, "star", pieces);
  // It has to be seen in a dark corner.
  for (assets::Material& material : model.materials) {
    material.glow = vec3(0.6F, 0.36F, 0.03F);
  }
  model.measure();
  return model;
}

Picture star_picture() {
  constexpr int side = 128;
  Picture picture{side, side};
  for (int pixel = 0; pixel < side * side; ++pixel) {
    const auto [row, column] = std::div(pixel, side);
    const vec2 point = vec2(column + 0.5F - side / 2.0F, 0.55F * side - row) / (0.5F * side);
    const int corner = static_cast<int>(std::floor(std::atan2(point.x, point.y) * 5 / pi)) + 10;
    const vec2 edge = glm::normalize(star_corner(corner + 1) - star_corner(corner));
    const float inside = glm::dot(point - star_corner(corner), vec2(edge.y, -edge.x));
    const float light = corner % 2 == 0 ? 1 : 0.86F;
    for (const uint32_t shift : {16, 8, 0}) {
      picture.pixels.push_back(static_cast<uint8_t>((gold >> shift & 255) * light));
    }
    picture.pixels.push_back(
        static_cast<uint8_t>(255 * std::clamp(0.5F + inside * side / 2, 0.0F, 1.0F)));
  }
  return picture;
}

Bytes copy_of(std::string_view words) {
  return {words.begin(), words.end()};
}

/// In the project, a game's code lies three folders below the types.
Bytes code_file(std::string_view source) {
  constexpr std::string_view way_up = "../../../types/";
  std::string code(source);
  for (size_t at = 0; (at = code.find(way_up, at)) != std::string::npos;) {
    code.replace(at, way_up.size(), "../types/");
  }
  return copy_of(code);
}

Result<io::FileSet> game_files(const std::string& id, const std::string& name,
                               const std::string& level,
                               std::map<std::string, assets::Sound> sounds = {}) {
  const JsonText record = JsonText::object(
      {{"id", id},
       {"name", name},
       {"version", "1.0.0"},
       {"levels", JsonText::list({JsonText::object({{"id", "main"}, {"path", level}})})},
       {"code", JsonText::object({{"entry", "code/index.js"}})}});
  const Bytes model = DIORAMA_TRY(assets::encode_glb(star_model()));
  const Bytes picture = DIORAMA_TRY(assets::encode_png(star_picture()));
  io::FileSet files{{"ferret.json", copy_of(record.indented())},
                    {"jsconfig.json", copy_of(editor_settings)},
                    {"types/diorama.d.ts", copy_of(type_declarations)},
                    {"media/star.glb", model},
                    {"media/star.png", picture}};
  sounds["found"] = chimes({19, 24, 28}, 0.07F);
  sounds["won"] = chimes({7, 12, 16, 19, 16, 19, 24}, 0.14F);
  for (const auto& [sound, samples] : sounds) {
    files[text("media/{}.wav", sound)] = DIORAMA_TRY(assets::encode_wav(samples));
  }
  return files;
}

}  // namespace

Result<io::FileSet> attic_game() {
  const std::map<std::string, assets::Sound> sounds{{"packed", chimes({7, 12}, 0.1F)},
                                                    {"call", chimes({28, 24}, 0.16F)},
                                                    {"lost", chimes({7, 3, 0, -5}, 0.3F)},
                                                    {"music", music_box_loop()}};
  io::FileSet files = DIORAMA_TRY(game_files("attic", "Moving Day", "world.json", sounds));
  files["code/index.js"] = code_file(attic_code);
  files["code/screens.js"] = code_file(attic_screens);
  return files;
}

Result<io::FileSet> starter_game(const std::string& name, const std::string& level) {
  // A game's id names the folder of its saves, so a name that is not Latin needs its own too.
  const std::string slug = ascii_slug_of(name);
  const std::string id =
      slug != slug_of(name) || slug == slug_of("")
          ? text("game-{:08x}", static_cast<uint32_t>(hash_bytes(bytes_of(name))))
          : slug;
  io::FileSet files = DIORAMA_TRY(game_files(id, name, level));
  files["code/index.js"] = code_file(starter_code);
  return files;
}

}  // namespace diorama::samples
