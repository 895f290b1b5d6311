#include "make/scan/look.h"

#include <algorithm>
#include <ranges>

#include "assets/images/texture.h"
#include "render/lighting.h"
#include "render/probe.h"
#include "render/renderer.h"
#include "scene/rules.h"

namespace diorama::make::scan {

namespace {

constexpr uint32_t panorama_width = 512;
constexpr uint32_t face_side = 192;

using render::direction_at;

vec3 shown_at(const Picture& picture, size_t pixel) {
  return read_as<glm::u8vec3>(&picture.pixels[4 * pixel]);
}

float brightness(vec3 light) {
  return glm::dot(light, vec3(0.2126F, 0.7152F, 0.0722F));
}

/// The view is drawn on black.
bool is_seen(vec3 shown) {
  return shown.r + shown.g + shown.b > 6;
}

/// The mean display colour of what was seen between two sines of height.
vec3 mean_between(const Picture& view, float low, float high) {
  vec4 sum(vec3(0.5F), 1);
  for (size_t pixel = 0; pixel < view.pixels.size() / 4; ++pixel) {
    const vec3 way = direction_at(view, pixel);
    if (way.y >= low && way.y <= high && is_seen(shown_at(view, pixel))) {
      sum += vec4(shown_at(view, pixel) / 255.0F, 1) * std::hypot(way.x, way.z);
    }
  }
  return vec3(sum) / sum.w;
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
    Images face;
    DIORAMA_TRY(renderer.draw(frame, camera,
                              {.width = face_side,
                               .height = face_side,
                               .splats = SplatBackEnd::cpu,
                               .exact = true,
                               .sensors = {true, false, false}},
                              &face));
    paint_face(face.colour, render::View(camera, face_side, face_side), panorama);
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
    const vec3 light = srgb_to_linear(shown_at(small, pixel) / 255.0F);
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

float fullest_heading(const Picture& panorama, std::span<const float> depths) {
  const size_t count = depths.size();
  std::vector<float> worths(count);
  for (size_t pixel = panorama.width * panorama.height * 3 / 10;
       pixel < panorama.width * panorama.height * 7 / 10; ++pixel) {
    const size_t at =
        std::lround((heading_of(direction_at(panorama, pixel)) + 360) / 360 * count) % count;
    const float detail = glm::distance(shown_at(panorama, pixel), shown_at(panorama, pixel + 1));
    // A wall before one's nose fills the view, and shows little.
    worths[at] += is_seen(shown_at(panorama, pixel))
                      ? (2 + std::sqrt(detail)) * std::sqrt(std::min(depths[at], 5.0F))
                      : 0;
  }
  const auto worth_of = [&](float heading) {
    constexpr float half_view = 55;
    float sum = 0;
    for (size_t at = 0; at < count; ++at) {
      const float off = std::remainder(360.0F * at / count - heading, 360.0F) / half_view;
      sum += worths[at] * std::max(0.0F, 1 - off * off);
    }
    return sum;
  };
  const float best = std::ranges::max(
      std::views::iota(-35, 37) | std::views::transform([](int step) { return 5.0F * step; }), {},
      worth_of);
  // Where all sides are alike, the scan's own front is kept.
  return worth_of(best) > 1.08F * worth_of(180) ? best : 180;
}

Picture backdrop_for(const Picture& view, bool has_sky) {
  constexpr uint32_t width = 512;
  constexpr vec3 zenith(0.42F, 0.6F, 0.86F);
  constexpr vec3 haze(0.8F, 0.86F, 0.92F);
  const vec3 below = mean_between(view, -1, -0.2F);
  const vec3 above = mean_between(view, -0.2F, 1);
  // A scan that was taken at dusk gets a dim sky.
  const float day = std::clamp(std::max(brightness(below), brightness(above)) / 0.25F, 0.4F, 1.0F);
  const auto muted = [](vec3 colour) {
    return glm::clamp(glm::mix(colour, vec3(brightness(colour)), 0.4F), 0.2F, 0.85F);
  };
  const vec3 horizon = has_sky ? day * haze : muted(above);
  Picture picture{width, width / 2, Bytes(size_t{2} * width * width)};
  for (size_t pixel = 0; pixel < picture.pixels.size() / 4; ++pixel) {
    const float rise = direction_at(picture, pixel).y;
    const vec3 colour =
        rise > 0 ? glm::mix(horizon, has_sky ? day * zenith : horizon, 1 - std::exp(-3 * rise))
                 : glm::mix(horizon, muted(below), 1 - std::exp((has_sky ? 12 : 2) * rise));
    const glm::u8vec4 texel(colour * 255.0F + 0.5F, 255);
    std::memcpy(&picture.pixels[4 * pixel], &texel, sizeof texel);
  }
  return picture;
}

Light daylight() {
  return render::light_of({});
}

}  // namespace diorama::make::scan
