#pragma once

#include "render/view.h"
#include "scene/frame.h"

namespace diorama::render {

/// The frame's own light, or else its panorama's, or else an even studio's; times its gain.
Light light_of(const scene::Frame& frame);

/// What the camera's tint and exposure multiply display values by.
vec3 gain_of(const Effects& effects);

struct ShadowBox {
  mat4 matrix{1};   ///< From the world to x and y in -1..1, and depth in 0..1.
  float texel = 0;  ///< Metres; 0 when there is no shadow.
};

/// Fits a shadow map of `side` texels round the casters, or round those near the eye.
ShadowBox fit_shadow(const Sun& sun, const Bounds& casters, const View& view, uint32_t side,
                     float within);

}  // namespace diorama::render
