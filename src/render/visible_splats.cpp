#include "render/visible_splats.h"

#include <algorithm>
#include <cmath>

namespace diorama::render {
namespace {

/// An opaque splat fades to 1/255 at this many standard deviations.
constexpr float reach_in_sizes = 3.33F;
constexpr float blur_reach_pixels = 2;

/// The near plane and the four sides of the view, in an object's frame.
class Frustum {
 public:
  Frustum(const ObjectView& object, const View& view) : eye_(object.eye) {
    planes_[0] = {-object.ahead, 0, splat_near / object.object->scale};
    for (int side = 0; side < 4; ++side) {
      const float tangent = view.tangent[side / 2];
      const vec3 outward = (side < 2 ? object.right : object.down) * (side % 2 ? -1.0F : 1.0F);
      planes_[side + 1] = {outward - object.ahead * (tangent + blur_reach_pixels / view.focal),
                           reach_in_sizes * std::hypot(1.0F, stretch_limit * tangent), 0};
    }
  }

  bool may_show(const assets::SplatChunk& chunk) const {
    const vec3 middle = (chunk.centres.min + chunk.centres.max) * 0.5F - eye_;
    const vec3 half = (chunk.centres.max - chunk.centres.min) * 0.5F + chunk.step;
    return std::ranges::all_of(planes_, [&](const Plane& plane) {
      const float nearest =
          glm::dot(middle, plane.outward) - glm::dot(half, glm::abs(plane.outward));
      return nearest + plane.inset <= plane.reach * chunk.largest_size;
    });
  }

 private:
  struct Plane {
    vec3 outward;
    float reach;  ///< How far outside a centre may be, for each unit of its size.
    float inset;
  };

  vec3 eye_;
  std::array<Plane, 5> planes_{};
};

}  // namespace

void VisibleSplats::find(std::span<const scene::SplatObject> splats, const View& view) {
  objects.clear();
  chunks.clear();
  slots = 0;
  for (const scene::SplatObject& object : splats) {
    const Pose back = object.pose.inverse();
    ObjectView local{&object,
                     back * view.eye / object.scale,
                     back.rotation * view.right,
                     back.rotation * view.down,
                     back.rotation * view.ahead,
                     static_cast<uint32_t>(chunks.size())};
    const Frustum frustum(local, view);
    for (const assets::SplatChunk& chunk : object.cloud->chunks) {
      if (frustum.may_show(chunk)) {
        chunks.push_back({chunk.centres.min, chunk.step, chunk.first, chunk.count, slots,
                          static_cast<uint32_t>(objects.size())});
        slots += chunk.count;
        ++local.chunk_count;
      }
    }
    if (local.chunk_count != 0) {
      objects.push_back(local);
    }
  }
}

}  // namespace diorama::render
