#include "make/scan/look.h"

#include <algorithm>

#include "assets/texture.h"
#include "render/lighting.h"
#include "render/probe.h"
#include "render/renderer.h"
#include "scene/rules.h"

namespace diorama::make::scan {

namespace {

constexpr uint32_t panorama_width = 2048;
constexpr uint32_t face_side = 640;

using render::direction_at;

vec3 shown_at(const Picture& picture, size_t pixel) {
  return read_as<glm::u8vec3>(&picture.pixels[4 * pixel]);
}

vec3 light_at(const Picture& picture, size_t pixel) {
  const vec3 shown = shown_at(picture, pixel) / 255.0F;
  return srgb_to_linear(shown);
}

float brightness(vec3 light) {
  return glm::dot(light, vec3(0.2126F, 0.7152F, 0.0722F));
}

/// Fills the pixels that lie nearest to one face of a cube.
void paint_face(const Picture& face, const render::View& view, Picture& panorama) {
  for (size_t pixel = 0; pixel < panorama.pixels.size() / 4; ++pixel) {
    const vec3 way = direction_at(panorama, pixel);
    const float depth = glm::dot(way, view.ahead);
    if (depth < std::max({std::abs(way.x), std::abs(way.y), std::abs(way.z)}) - 0.01F) {
      continue;
    }
    const vec2 slope =
        vec2(glm::dot(way, view.right), glm::dot(way, view.down)) / depth / view.tangent;
    const vec2 at =
        glm::clamp((slope + 1.0F) * (face_side / 2.0F) - 0.5F, 0.0F, face_side - 1.001F);
    const size_t first = static_cast<size_t>(at.y) * face_side + static_cast<size_t>(at.x);
    const auto row = [&](size_t left) {
      return glm::mix(shown_at(face, left), shown_at(face, left + 1), glm::fract(at.x));
    };
    const glm::u8vec4 colour(glm::mix(row(first), row(first + face_side), glm::fract(at.y)) + 0.5F,
                             255);
    std::memcpy(&panorama.pixels[4 * pixel], &colour, sizeof colour);
  }
}

}  // namespace

Result<Picture> panorama_of(std::shared_ptr<const assets::SplatCloud> cloud,
                            const Placement& placement, vec3 eye, Workers& workers) {
  render::Renderer renderer(workers);
  const scene::Frame frame{
      .splats = {{std::move(cloud), scene::pose_of(placement), placement.scale}}};
  Picture panorama{panorama_width, panorama_width / 2,
                   Bytes(size_t{2} * panorama_width * panorama_width)};
  for (const vec3 ahead : {x_axis, -x_axis, y_axis, -y_axis, z_axis, -z_axis}) {
    const Camera camera{to_public(eye), to_public(eye + ahead * (1 + glm::length(eye))), 94};
    DIORAMA_TRY(renderer.draw(
        frame, camera,
        {.width = face_side, .height = face_side, .splats = SplatBackEnd::cpu, .exact = true}));
    paint_face(DIORAMA_TRY(renderer.picture()), render::View(camera, face_side, face_side),
               panorama);
  }
  return panorama;
}

Light light_of(Picture panorama) {
  Picture small = assets::make_texture(std::move(panorama), true, 128).levels.front();
  const size_t pixels = small.pixels.size() / 4;
  vec4 seen(vec3(1e-3F * 128), 1e-3F);
  vec3 towards = 1e-9F * y_axis;
  vec3 bright(1e-9F);
  float weight = 1e-9F;
  for (size_t pixel = 0; pixel < pixels; ++pixel) {
    const vec3 way = direction_at(small, pixel);
    const float area = std::hypot(way.x, way.z);
    const vec3 light = light_at(small, pixel);
    seen += light != vec3(0) ? vec4(shown_at(small, pixel), 1) * area : vec4(0);
    const float pull = way.y > 0 ? area * std::pow(brightness(light), 4.0F) : 0;
    towards += way * pull;
    bright += light * pull;
    weight += pull;
  }
  for (size_t pixel = 0; pixel < pixels; ++pixel) {
    if (const glm::u8vec3 mean(seen / seen.w); shown_at(small, pixel) == vec3(0)) {
      std::memcpy(&small.pixels[4 * pixel], &mean, sizeof mean);
    }
  }
  // Light from all round is no sun, and a low sun would draw shadows that the scan does not have.
  const float focus = glm::length(towards) / weight;
  towards = glm::normalize(unit_or(towards, y_axis) + 0.7F * y_axis);
  const vec3 colour = glm::mix(bright / std::max({bright.r, bright.g, bright.b}), vec3(1), 0.5F);
  const float strength = std::clamp(3 * focus * std::sqrt(brightness(bright) / weight), 0.3F, 3.0F);
  Light light = render::light_of({.panorama = std::make_shared<assets::Texture>(
                                      assets::make_texture(std::move(small), true, 128))});
  light.sun = {to_public(-towards), to_public(colour), strength};
  return light;
}

float liveliest_heading(const Picture& panorama) {
  vec3 sum(0);
  float all = 0;
  for (size_t pixel = panorama.width * panorama.height / 3;
       pixel < panorama.width * panorama.height * 2 / 3; ++pixel) {
    const float detail = glm::distance(shown_at(panorama, pixel), shown_at(panorama, pixel + 1));
    sum += direction_at(panorama, pixel) * detail;
    all += detail;
  }
  // Where all sides are alike, the scan's own front is kept.
  return glm::length(sum * vec3(1, 0, 1)) > 0.25F * all ? std::round(heading_of(sum)) : 180;
}

}  // namespace diorama::make::scan
