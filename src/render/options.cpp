#include <charconv>

#include "render/renderer.h"

namespace diorama {

Result<> render::check(const Camera& camera, const RenderOptions& options) {
  if (std::min(options.width, options.height) < 1 ||
      std::max(options.width, options.height) > largest_picture_side) {
    return fail("a picture's sides are from 1 to {} pixels", largest_picture_side);
  }
  if (const bool sensible = camera.fov >= 0.1F && camera.fov <= 179; !sensible) {
    return fail("the field of view is from 0.1 to 179 degrees");
  }
  if (options.fov && options.hfov) {
    return fail("give a vertical or a horizontal field of view, and not both");
  }
  if (const bool sensible = options.near >= 0.001F && options.near <= 10; !sensible) {
    return fail("the near plane is from 0.001 to 10 metres away");
  }
  // A bare model may be in any unit, so a camera goes far beyond the reach of a world.
  constexpr float wider = 1e6F;
  if (!within_reach(to_glm(camera.eye) / wider) || !within_reach(to_glm(camera.look) / wider) ||
      camera.eye == camera.look) {
    return fail("the camera needs an eye and a different point to look at, both within {:g} m",
                wider * world_reach);
  }
  return within_reach(to_glm(camera.up)) ? Result<>() : fail("the camera's up is no direction");
}

Result<> read_picture_size(std::string_view text, RenderOptions& options) {
  RenderOptions sized = options;
  const auto [cross, first] = std::from_chars(text.begin(), text.end(), sized.width);
  const bool joined =
      first == std::errc() && cross != text.end() && (*cross == 'x' || *cross == 'X');
  const auto [end, second] =
      std::from_chars(joined ? cross + 1 : text.end(), text.end(), sized.height);
  if (second != std::errc() || end != text.end()) {
    return fail("needs a width and a height, such as 1280x720");
  }
  DIORAMA_TRY(render::check(Camera(), sized));
  options = sized;
  return {};
}

Intrinsics intrinsics_of(const Camera& camera, uint32_t width, uint32_t height) {
  const float focal = render::View(camera, width, height).focal;
  return {focal, focal, width / 2.0F, height / 2.0F};
}

Quat rotation_of(const Camera& camera) {
  const render::View view(camera, 1, 1);
  return to_public(glm::quat_cast(mat3(view.right, -view.down, -view.ahead)));
}

}  // namespace diorama
