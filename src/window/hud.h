#pragma once

#include <diorama/picture.h>
#include <diorama/status.h>

#include <memory>
#include <optional>

#include "window/painter.h"
#include "window/screen.h"

struct ImGuiContext;

namespace diorama::window {

struct Label {
  std::string text;
  vec2 at;  ///< Shares of the window's width and height, from its top left.
};

enum class Keys : uint8_t { walking, riding, flying };

/// What is written over a frame of a world.
struct Overlay {
  std::string timing;
  std::string prompt;  ///< What the thing in view is, and what can be done with it.
  std::string notice;
  Keys keys = Keys::walking;
  bool help = false;
  std::vector<std::string> inventory;
  std::vector<Label> labels;
  std::optional<LoadStatus> loading;
};

/// Fills a screen with a frame and its overlay, or with the progress of a load.
class Hud {
 public:
  Hud(Screen& screen, Painter& painter);

  /// `frame` is the id of one of the painter's textures.
  Result<> show_world(uint64_t frame, const Overlay& overlay);
  Result<> show_loading(const std::shared_ptr<const Picture>& picture, const std::string& stage,
                        float progress);

 private:
  void begin();
  Result<> end();

  Screen& screen_;
  Painter& painter_;
  std::shared_ptr<ImGuiContext> context_;
  std::weak_ptr<const Picture> uploaded_;
  uint64_t picture_ = 0;
};

}  // namespace diorama::window
