// The image formation of Kerbl et al., "3D Gaussian Splatting" (2023), with nothing done for speed.

#include <algorithm>

#include "support/inputs/splats.h"
#include "support/must.h"

namespace diorama::test {
namespace {

using glm::dmat2;
using glm::dvec2;

struct Ellipse {
  float depth;
  dvec2 centre;
  dvec2 reach;
  dmat2 falloff;
  double opacity;
  vec3 colour;
};

vec3 harmonic_colour(const assets::SplatCloud& cloud, size_t splat, vec3 d) {
  const vec3 s = d * d;
  const std::array basis{-0.4886025F * d.y,
                         0.4886025F * d.z,
                         -0.4886025F * d.x,
                         1.0925484F * d.x * d.y,
                         -1.0925484F * d.y * d.z,
                         0.3153916F * (3 * s.z - 1),
                         -1.0925484F * d.x * d.z,
                         0.5462742F * (s.x - s.y),
                         0.5900436F * d.y * (s.y - 3 * s.x),
                         2.8906114F * d.x * d.y * d.z,
                         0.4570458F * d.y * (1 - 5 * s.z),
                         0.3731763F * d.z * (5 * s.z - 3),
                         0.4570458F * d.x * (1 - 5 * s.z),
                         1.4453057F * d.z * (s.x - s.y),
                         0.5900436F * d.x * (3 * s.y - s.x)};
  vec3 sum(0);
  for (size_t plane = 0; plane < size_t{3} * cloud.harmonic_terms; ++plane) {
    sum[plane % 3] +=
        basis[plane / 3] * (cloud.harmonics[plane * cloud.count + splat] / 128.0F - 1);
  }
  return sum;
}

std::vector<Ellipse> ellipses_of(const assets::SplatCloud& cloud, const RenderOptions& view,
                                 const Pose& placed, float scale) {
  const Camera camera = must(view.camera);
  const vec3 eye = to_glm(camera.eye);
  const vec3 ahead = glm::normalize(to_glm(camera.look) - eye);
  const vec3 right = glm::normalize(glm::cross(ahead, y_axis));
  const mat3 to_camera = glm::transpose(mat3(right, glm::cross(ahead, right), ahead));
  const dvec2 half(view.width / 2.0, view.height / 2.0);
  const double focal = half.y / std::tan(glm::radians(view.fov.value_or(camera.fov)) / 2);

  const std::vector<Splat> splats = splats_of(cloud);
  std::vector<Ellipse> ellipses;
  for (size_t index = 0; index < splats.size(); ++index) {
    const Splat& splat = splats[index];
    const vec3 to = placed * (splat.centre * scale) - eye;
    const vec3 seen = to_camera * to;
    const dvec2 slope = dvec2(seen) / double{seen.z};
    const dvec2 held = glm::clamp(slope, -1.3 * half / focal, 1.3 * half / focal);
    const glm::dmat3x2 jacobian = glm::dmat3x2(dvec2(1, 0), dvec2(0, 1), -held) * (focal / seen.z);
    const glm::dmat3x2 axes =
        jacobian * glm::dmat3(to_camera * mat3(Pose{{}, placed.rotation * splat.rotation}.matrix(
                                              splat.size * scale)));
    const dmat2 sharp = axes * glm::transpose(axes);
    const dmat2 spread = sharp + dmat2(0.3);
    const double kept = cloud.antialiased ? glm::determinant(sharp) / glm::determinant(spread) : 1;
    const double opacity = splat.opacity * std::sqrt(std::max(kept, 0.0));
    if (seen.z >= 0.1F && 255 * opacity > 1) {
      const vec3 towards = glm::conjugate(placed.rotation) * glm::normalize(to);
      ellipses.push_back(
          {seen.z, half + focal * slope,
           glm::sqrt(2 * std::log(255 * opacity) * dvec2(spread[0][0], spread[1][1])),
           glm::inverse(spread), opacity,
           glm::max(splat.colour + harmonic_colour(cloud, index, towards), 0.0F)});
    }
  }
  std::ranges::stable_sort(ellipses, {}, &Ellipse::depth);
  return ellipses;
}

}  // namespace

Picture reference_picture(const assets::SplatCloud& cloud, const RenderOptions& view,
                          const Pose& placed, float scale) {
  // Colour so far, and the light that is left.
  std::vector<vec4> sums(size_t{view.width} * view.height, vec4(0, 0, 0, 1));
  const dvec2 size(view.width, view.height);
  for (const Ellipse& ellipse : ellipses_of(cloud, view, placed, scale)) {
    const glm::uvec2 low = glm::clamp(ellipse.centre - ellipse.reach, dvec2(0), size);
    const glm::uvec2 high = glm::clamp(glm::ceil(ellipse.centre + ellipse.reach), dvec2(0), size);
    for (size_t y = low.y; y < high.y; ++y) {
      for (size_t x = low.x; x < high.x; ++x) {
        vec4& sum = sums[y * view.width + x];
        const dvec2 off = dvec2(x, y) + 0.5 - ellipse.centre;
        const double alpha =
            sum.a < 1e-4F ? 0
                          : ellipse.opacity * std::exp(-glm::dot(off, ellipse.falloff * off) / 2);
        if (255 * alpha >= 1) {
          sum += vec4(ellipse.colour, -1) * (sum.a * static_cast<float>(std::min(alpha, 0.99)));
        }
      }
    }
  }
  Picture picture{view.width, view.height};
  for (const vec4 sum : sums) {
    const glm::u8vec3 bytes = glm::round(255.0F * glm::min(vec3(sum), 1.0F));
    picture.pixels.insert(picture.pixels.end(), {bytes.r, bytes.g, bytes.b, 255});
  }
  return picture;
}

}  // namespace diorama::test
