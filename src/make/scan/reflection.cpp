#include <algorithm>
#include <unordered_map>

#include "make/cells.h"
#include "make/scan/scan.h"

namespace diorama::make::scan {
namespace {

constexpr int slices = 96;

struct Plane {
  [[nodiscard]] float height_of(vec3 point) const { return glm::dot(point, normal) - offset; }

  vec3 normal;
  float offset;
};

/// The sheet that most surface lies in, among those with much of the scan on either side.
std::optional<Plane> middle_sheet(std::span<const Sample> samples, vec3 axis) {
  const auto height_of = [&](const Sample& each) { return glm::dot(each.position, axis); };
  const Bounds range = core_by(samples, height_of, 0.02F);
  std::array<vec2, slices> sums{};
  for (const Sample& each : samples) {
    const float slice = slices * (height_of(each) - range.min.x) / range.size().x;
    if (slice > slices / 8.0F && slice < 7 * slices / 8.0F &&
        std::abs(glm::dot(each.normal, axis)) > 0.7F) {
      sums[static_cast<size_t>(slice)] += vec2(height_of(each), 1) * each.area;
    }
  }
  const vec2 most = std::ranges::max(sums, {}, [](vec2 sum) { return sum.y; });
  return most.y > 0 ? std::optional(Plane{axis, most.x / most.y}) : std::nullopt;
}

/// Whether what lies behind the plane is a fainter copy of what lies before it.
bool reflects(std::span<const Sample> samples, const Plane& plane, float side) {
  // For each cell before the plane, how strongly it shows, and how many samples say so.
  std::unordered_map<uint64_t, vec2> before;
  for (const Sample& each : samples) {
    if (plane.height_of(each.position) > side) {
      before[cell_key(each.position, side)] += vec2(each.brightness * each.opacity, 1);
    }
  }
  size_t behind = 0;
  size_t matched = 0;
  vec2 strengths(0);
  for (const Sample& each : samples) {
    if (const float height = plane.height_of(each.position); height < -side) {
      ++behind;
      if (const auto found = before.find(cell_key(each.position - 2 * height * plane.normal, side));
          found != before.end()) {
        ++matched;
        strengths += vec2(each.brightness * each.opacity, found->second.x / found->second.y);
      }
    }
  }
  return behind > samples.size() / 50 && matched > 0.75F * behind &&
         strengths.x < 0.65F * strengths.y;
}

}  // namespace

void drop_reflection(std::vector<Sample>& samples, Workers& workers) {
  const float side =
      std::max(glm::length(core_by(samples, &Sample::position, 0.02F).size()) / 50, 1e-9F);
  const std::vector<vec3> axes = main_directions(samples);
  std::vector<std::optional<Plane>> mirrors(2 * axes.size());
  workers.for_each(mirrors.size(), [&](size_t at) {
    const auto sheet = middle_sheet(samples, at % 2 == 0 ? axes[at / 2] : -axes[at / 2]);
    mirrors[at] = sheet && reflects(samples, *sheet, side) ? sheet : std::nullopt;
  });
  for (const std::optional<Plane>& mirror : mirrors) {
    if (mirror) {
      std::erase_if(samples, [&](const Sample& each) {
        return mirror->height_of(each.position) < -side / 4;
      });
      return;
    }
  }
}

}  // namespace diorama::make::scan
