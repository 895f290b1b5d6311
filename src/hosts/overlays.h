#pragma once

#include "game/play/interface.h"

// What the window shows beside a game's own HUD.
namespace diorama::hosts {

/// The keys that work now. `has_menu` says what Esc does.
hud::Element help_for(const World& world, const engine::Interface& interface, bool has_menu);
/// The names of the things that are near the camera.
std::vector<hud::Element> labels_for(const World& world, const RenderOptions& view);
/// A spot of this width, at these shares of the picture's width and height. It makes way for
/// nothing.
hud::Element dot_at(vec2 place, vec4 colour, float width);
hud::Element streaming_panel(const LoadStatus& status);
/// `stage` may be empty.
hud::Element progress_panel(const std::string& stage, float progress);

}  // namespace diorama::hosts
