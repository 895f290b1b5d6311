#pragma once

#include "hud/sprites.h"
#include "render/gpu/gpu.h"
#include "window/screen.h"

namespace diorama::window {

/// What fills a screen behind the sprites: a picture, an image that is on the GPU, or neither.
struct Backdrop {
  const Picture* picture = nullptr;
  const render::Image* image = nullptr;  ///< Only for the painter on the GPU.
  hud::Area area;
  float light = 1;  ///< Below 1, it is dimmed.
};

/// Puts a frame and its sprites on a screen.
class Painter {
 public:
  virtual ~Painter() = default;

  virtual Result<> show(const Backdrop& backdrop, std::span<const hud::Sprite> sprites) = 0;

  double seconds_waited = 0;  ///< For the display to refresh, in the last `show`.
  bool is_refused = false;    ///< The display will not take its frames.
};

/// A painter's texture for each picture, which is kept for as long as a sprite shows it.
template <class Texture>
class SpriteTextures {
 public:
  void update(std::span<const hud::Sprite> sprites, const auto& make) {
    auto old = std::exchange(textures_, {});
    for (const hud::Sprite& sprite : sprites) {
      textures_.insert(old.extract(sprite.picture));
      if (!textures_.contains(sprite.picture)) {
        textures_.emplace(sprite.picture, make(*sprite.picture));
      }
    }
  }
  const Texture& operator[](const hud::Sprite& sprite) const {
    return textures_.at(sprite.picture);
  }

 private:
  std::map<std::shared_ptr<const Picture>, Texture> textures_;
};

Result<std::unique_ptr<Painter>> painter_on_gpu(render::Gpu& gpu, Screen& screen);

/// It needs no graphics driver.
Result<std::unique_ptr<Painter>> painter_on_cpu(Screen& screen);

}  // namespace diorama::window
