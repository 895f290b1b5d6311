#include "make/check/check.h"
#include "scene/rules.h"

namespace diorama::make {
namespace {

constexpr float longest_side = 1024;

struct Canvas {
  explicit Canvas(const Bounds& shown)
      : origin(scene::ground_of(shown.min)),
        scale(longest_side / std::max(shown.size().x, shown.size().z)) {
    const glm::uvec2 size = glm::max(scene::ground_of(shown.size()) * scale, 1.0F);
    picture = {size.x, size.y, Bytes(size_t{4} * size.x * size.y)};
    fill(shown.min - 1.0F, shown.max + 1.0F, {24, 26, 30});
  }

  /// Of the rectangle, the pixels that `covers` takes. It is given their offset from its middle.
  void fill(vec3 min, vec3 max, vec3 colour, const std::function<bool(vec2)>& covers = {}) {
    const vec2 low = (scene::ground_of(min) - origin) * scale;
    const vec2 high = (scene::ground_of(max) - origin) * scale;
    const vec2 size(picture.width, picture.height);
    const glm::uvec2 first = glm::clamp(low, vec2(0), size);
    const glm::uvec2 end = glm::clamp(glm::ceil(high), vec2(0), size);
    const glm::u8vec4 pixel(colour, 255);
    for (size_t y = first.y; y < end.y; ++y) {
      for (size_t x = first.x; x < end.x; ++x) {
        if (!covers || covers(vec2(x, y) + 0.5F - (low + high) / 2.0F)) {
          std::memcpy(&picture.pixels[4 * (y * picture.width + x)], &pixel, sizeof pixel);
        }
      }
    }
  }

  void dot(vec3 at, vec3 colour) {
    for (const float radius : {10.0F, 8.0F}) {
      fill(at - radius / scale, at + radius / scale, radius > 8 ? vec3(255) : colour,
           [&](vec2 off) { return glm::length(off) < radius; });
    }
  }

  vec2 origin;
  float scale;
  Picture picture;
};

}  // namespace

Picture draw_map(const Reach& reach, std::span<const Bounds> things, vec3 spawn,
                 const Findings& findings) {
  Bounds walked{spawn, spawn};
  for (const Foothold& spot : reach.spots) {
    walked.add(spot.feet);
  }
  Bounds shown = walked;
  for (const Finding& finding : findings) {
    shown.add(to_glm(finding.position));
  }
  const float margin = 1 + 0.03F * glm::length(shown.size());
  Canvas canvas({shown.min - margin, shown.max + margin});
  for (const Foothold& spot : reach.spots) {
    const float high = (spot.feet.y - walked.min.y) / std::max(walked.size().y, 1.0F);
    canvas.fill(spot.feet - spot.cell / 2, spot.feet + spot.cell / 2,
                glm::mix(vec3(46, 125, 80), vec3(200, 240, 170), high));
  }
  for (const Bounds& box : things) {
    const vec2 inner = scene::ground_of(box.size()) * canvas.scale / 2.0F - 1.5F;
    canvas.fill(box.min, box.max, vec3(170),
                [&](vec2 off) { return std::abs(off.x) > inner.x || std::abs(off.y) > inner.y; });
  }
  canvas.dot(spawn, {50, 120, 255});
  for (const Finding& finding : findings) {
    canvas.dot(to_glm(finding.position),
               finding.severity == Severity::error ? vec3(230, 40, 40) : vec3(250, 180, 30));
  }
  return std::move(canvas.picture);
}

}  // namespace diorama::make
