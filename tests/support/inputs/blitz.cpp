#include "support/inputs/blitz.h"

#include <ranges>

#include "assets/images/image.h"
#include "core/text.h"
#include "support/must.h"

namespace diorama::test {
namespace {

std::string joined(const std::vector<std::string>& entries) {
  return std::ranges::to<std::string>(std::views::join_with(entries, ','));
}

std::string file_asset(const std::string& id, const std::string& kind, const std::string& file) {
  return text(R"({{"id": "{}", "kind": "{}", "source": "{}"}})", id, kind, file);
}

}  // namespace

void BlitzWorld::add_image(const std::string& id, const std::string& kind, uint32_t side,
                           const std::function<glm::u8vec3(int, int)>& colour) {
  Picture picture{side, side};
  for (uint32_t at = 0; at < side * side; ++at) {
    append(picture.pixels,
           bytes_of_value(
               glm::u8vec4(colour(static_cast<int>(at % side), static_cast<int>(at / side)), 255)));
  }
  scene.folder.write(id + ".png", must(assets::encode_png(picture)));
  assets.push_back(file_asset(id, kind, id + ".png"));
}

void BlitzWorld::add_tone(const std::string& id, float hertz, float seconds) {
  const Index asset = scene.add_sound(AssetKind::sound, hertz, seconds);
  assets.push_back(file_asset(id, "sound", scene.description.assets[asset].file));
}

void BlitzWorld::add_model(const std::string& id, const assets::Model& model) {
  const Index asset = scene.add_model(model);
  assets.push_back(file_asset(id, "model", scene.description.assets[asset].file));
}

void BlitzWorld::add_resource(const std::string& id, const std::string& kind,
                              const std::string& json) {
  assets.push_back(text(R"({{"id": "{}", "kind": "{}", "inline": {}}})", id, kind, json));
}

void BlitzWorld::add_floor() {
  entities.emplace_back(
      R"({"id": "floor", "transform": {"position": [0, -100, 0], "scale": [100, 100, 100]},
      "components": [{"type": "primitive"}, {"type": "collision", "entityType": 9, "pickMode": "polygon"}]})");
}

std::string BlitzWorld::write() const {
  return scene.folder.write(
      "test.world",
      text(R"({{"format": "blitz3d.world", "version": 1, "id": "test", "settings": {{{}}},
      "assets": [{}], "entities": [{}], "extensions": {{{}}}}})",
           settings, joined(assets), joined(entities), extensions));
}

World BlitzWorld::play(LoadOptions options) const {
  options.patient = true;
  return must(headless_engine().load(write(), std::move(options)));
}

}  // namespace diorama::test
