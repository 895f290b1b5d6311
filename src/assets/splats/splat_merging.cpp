#include <algorithm>
#include <queue>

#include "assets/splats/splat_set.h"
#include "core/math.h"

namespace diorama::assets {
namespace {

/// A difference of 1 in a colour counts as this many gaps between merged splats.
constexpr float colour_reach = 5;
/// A merged splat's area grows by at most this much, to hide all that its members did.
constexpr float most_growth = 2;
/// The width of a pixel, in gaps, at which merged splats whose colours strayed this much look
/// right.
constexpr float pixel_per_gap = 0.6F;
constexpr float usual_stray = 0.03F;

struct Member {
  std::array<float, 8> features;  ///< Position, colour and size.
  float weight;
  uint32_t index;
};

struct Group {
  std::span<Member> members;
  float error = 0;
  float colour_error = 0;
  size_t widest = 0;
  float middle = 0;

  bool operator<(const Group& other) const { return error < other.error; }
};

Group group_of(std::span<Member> members) {
  const std::array<float, 8> origin = members.front().features;
  std::array<float, 8> sums{};
  std::array<float, 8> squares{};
  float weight = 0;
  for (const Member& member : members) {
    weight += member.weight;
    for (size_t axis = 0; axis < origin.size(); ++axis) {
      const float value = member.features[axis] - origin[axis];
      sums[axis] += member.weight * value;
      squares[axis] += member.weight * value * value;
    }
  }
  Group group{members};
  for (size_t axis = 0; axis < origin.size(); ++axis) {
    squares[axis] -= sums[axis] * sums[axis] / weight;
    group.error += squares[axis];
    group.widest = squares[axis] > squares[group.widest] ? axis : group.widest;
  }
  group.middle = origin[group.widest] + sums[group.widest] / weight;
  group.error = members.size() > 1 ? std::max(0.0F, group.error) : -1;
  group.colour_error = std::max(0.0F, squares[3] + squares[4] + squares[5]);
  return group;
}

/// What a splat spreads over when it is seen face on, with `blur` added to its variance.
float area_of(vec3 size, float blur) {
  const vec3 wide = size * size + blur;
  return std::sqrt(std::max({wide.x * wide.y, wide.y * wide.z, wide.x * wide.z}));
}

void add_merged(const SplatSet& set, std::span<const Member> members, float blur, SplatSet& out) {
  const size_t terms = set.terms();
  float weight = 0;
  Splat& whole = out.splats.emplace_back(Splat{.colour = vec3(0)});
  for (const Member& member : members) {
    weight += member.weight;
  }
  out.harmonics.resize(out.harmonics.size() + terms, vec3(0));
  const vec3 origin = set.splats[members.front().index].centre;
  mat3 spread(0);
  float thickness = 0;
  for (const Member& member : members) {
    const Splat& splat = set.splats[member.index];
    const float share = member.weight / weight;
    const vec3 offset = splat.centre - origin;
    whole.centre += share * offset;
    whole.colour += share * splat.colour;
    spread += share * (splat.covariance() + glm::outerProduct(offset, offset));
    thickness += splat.opacity * area_of(splat.size, blur);
    for (size_t term = 0; term < terms; ++term) {
      out.harmonics[out.harmonics.size() - terms + term] +=
          share * set.harmonics[member.index * terms + term];
    }
  }
  if (members.size() == 1) {
    whole = set.splats[members.front().index];
    return;
  }
  whole.set_shape(spread - glm::outerProduct(whole.centre, whole.centre));
  whole.centre += origin;
  thickness /= std::max(area_of(whole.size, blur), 1e-30F);
  whole.opacity = std::min(thickness, 1.0F);
  // What opacity cannot hold goes into size, along the surface.
  const float growth = std::clamp(std::sqrt(thickness), 1.0F, most_growth);
  for (const int axis : {0, 1}) {
    whole.size[axis] =
        std::sqrt(whole.size[axis] * whole.size[axis] * growth + blur * (growth - 1));
  }
}

/// Between `count` points that lie evenly on the surface that these do.
float gap_of(std::span<const Splat> splats, size_t count) {
  vec3 mean(0);
  mat3 spread(0);
  for (const Splat& splat : splats) {
    const vec3 offset = splat.centre - splats.front().centre;
    mean += offset / static_cast<float>(splats.size());
    spread += glm::outerProduct(offset, offset) / static_cast<float>(splats.size());
  }
  const vec3 variances =
      glm::max(principal_axes(spread - glm::outerProduct(mean, mean)).first, 0.0F);
  // Points spread evenly over a length have a twelfth of its square for their variance.
  const vec3 sides = glm::sqrt(12.0F * variances);
  return std::max({std::sqrt(sides.x * sides.y / count), sides.x / count, 1e-5F});
}

/// Also returns how far colours lie from those that they were merged into, as a root mean square.
std::pair<SplatSet, float> merge(const SplatSet& set, size_t count, float gap, float blur) {
  std::vector<Member> members;
  members.reserve(set.splats.size());
  float weight = 0;
  for (const Splat& splat : set.splats) {
    const vec3 centre = (splat.centre - set.splats.front().centre) / gap;
    const vec3 colour = splat.colour * colour_reach;
    members.push_back({{centre.x, centre.y, centre.z, colour.r, colour.g, colour.b,
                        glm::length(splat.size) / gap},
                       std::max(splat.opacity * area_of(splat.size, blur) / (gap * gap), 1e-10F),
                       static_cast<uint32_t>(members.size())});
    weight += members.back().weight;
  }
  // The group that would lose most by being merged is halved, until there are enough.
  std::priority_queue<Group> groups;
  for (groups.push(group_of(members)); groups.size() < count;) {
    const Group group = groups.top();
    groups.pop();
    const auto upper = std::ranges::partition(group.members, [&](const Member& member) {
      return member.features[group.widest] < group.middle;
    });
    const size_t lower =
        std::clamp<size_t>(group.members.size() - upper.size(), 1, group.members.size() - 1);
    groups.push(group_of(group.members.first(lower)));
    groups.push(group_of(group.members.subspan(lower)));
  }
  SplatSet out{.degree = set.degree, .antialiased = set.antialiased, .blur = set.blur};
  float colour_error = 0;
  for (; !groups.empty(); groups.pop()) {
    add_merged(set, groups.top().members, blur, out);
    colour_error += groups.top().colour_error;
  }
  return {std::move(out), std::sqrt(colour_error / (3 * weight)) / colour_reach};
}

}  // namespace

SplatSet merged(const SplatSet& set, size_t count) {
  return set.splats.size() <= count ? set : merge(set, count, gap_of(set.splats, count), 0).first;
}

SplatSet merged_for_screen(const SplatSet& set, size_t count, float& error) {
  const float gap = gap_of(set.splats, count);
  const float pixel = pixel_per_gap * gap;
  auto [fewer, stray] = merge(set, count, gap, set.antialiased ? 0 : screen_blur * pixel * pixel);
  // Merging shows less where colours are even.
  error = std::max(1.1F * error, pixel * (0.25F + 0.75F * stray / usual_stray));
  return std::move(fewer);
}

}  // namespace diorama::assets
