#pragma once

#include <diorama/picture.h>

#include "render/gpu/gpu.h"
#include "window/screen.h"

struct ImDrawData;

namespace diorama::window {

/// Draws ImGui's lists into a screen.
class Painter {
 public:
  virtual ~Painter() = default;

  /// Makes a texture of a picture, in place of the last one, and returns its id.
  virtual uint64_t take(const Picture& picture) = 0;
  virtual Result<> show(const ImDrawData& lists) = 0;

  double seconds_waited = 0;  ///< For the display to refresh, in the last `show`.
};

/// The address of any `render::Image` is also a texture's id to this one.
Result<std::unique_ptr<Painter>> painter_on_gpu(render::Gpu& gpu, Screen& screen);

/// It needs no graphics driver.
Result<std::unique_ptr<Painter>> painter_on_cpu(Screen& screen);

}  // namespace diorama::window
