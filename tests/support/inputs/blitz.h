#pragma once

#include "support/inputs/scenes.h"

namespace diorama::test {

/// A `.world` file that is being put together from the JSON of its lists' entries.
struct BlitzWorld {
  /// Writes a square image, from the colour of each column and row.
  void add_image(const std::string& id, const std::string& kind, uint32_t side,
                 const std::function<glm::u8vec3(int, int)>& colour);
  void add_tone(const std::string& id, float hertz, float seconds);
  void add_model(const std::string& id, const assets::Model& model);
  void add_resource(const std::string& id, const std::string& kind, const std::string& json);
  /// A solid cube 200 m across, whose top is at 0.
  void add_floor();

  /// Returns the file's path.
  std::string write() const;
  World play(LoadOptions options = {}) const;

  Draft scene;
  std::string settings;
  std::vector<std::string> assets;
  std::vector<std::string> entities;
  std::string extensions =
      R"("environment-blending-v1": {"required": true}, "region-zones-v1": {"required": true})";
};

}  // namespace diorama::test
