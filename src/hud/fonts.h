#pragma once

#include <pango/pangocairo.h>

#include <memory>
#include <string>

namespace diorama::hud {

using Text = std::shared_ptr<PangoLayout>;

/// Shapes and wraps text in Diorama's own font, and in the machine's for what that one lacks.
class Fonts {
 public:
  Fonts();

  /// `size` and `widest` are in pixels. `align` is 0 for the left, 1 for the middle and 2 for the
  /// right.
  [[nodiscard]] Text set(const std::string& words, float size, float widest, int align) const;

 private:
  std::shared_ptr<PangoFontMap> map_;
  std::shared_ptr<PangoContext> context_;
};

}  // namespace diorama::hud
