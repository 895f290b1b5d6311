#include "samples/plants.h"

#include <array>

#include "samples/modelling/noise.h"

namespace diorama::samples {
namespace {

/// One leaf in so many casts a shadow, a larger one. That dapples the ground with few triangles.
constexpr int leaves_per_shadow = 14;
constexpr int boughs = 11;
constexpr float flowering_share = 0.035F;

vec3 any_direction(Random& random) {
  const float y = random.between(-1, 1);
  const vec2 round = std::sqrt(1 - y * y) * glm::normalize(disc_point(0, 1, random.next()));
  return {round.x, y, round.y};
}

}  // namespace

void add_leaves(Scenery& scenery, const Foliage& foliage, Random& random) {
  for (int leaf = 0; leaf < foliage.leaves; ++leaf) {
    const vec3 out = any_direction(random);
    const float depth = random.between(0.45F, 1.05F);
    const vec3 centre = foliage.centre + foliage.radii * out * depth;
    const quat turn = aimed(out + 0.9F * any_direction(random));
    const float shade = (0.75F + 0.3F * out.y) * depth * random.between(0.8F, 1.4F);
    scenery.flecks.push_back(
        {centre, foliage.leaf_size * vec3(1.2F, 0.7F, 0.15F), turn, foliage.albedo * shade});
    if (leaf % leaves_per_shadow == 0) {
      TriangleMesh& casters = scenery.shadow_casters;
      for (const vec3 corner : {vec3(-1, -0.6F, 0), vec3(1, -0.6F, 0), y_axis}) {
        casters.indices.push_back(casters.positions.size());
        casters.positions.push_back(centre + turn * corner * (5 * foliage.leaf_size));
      }
    }
  }
}

void add_tree(Scenery& scenery, vec3 base, float height, int leaves, Random& random) {
  const float girth = 0.035F * height;
  const float leaf_size = 0.19F * height / std::sqrt(static_cast<float>(leaves));
  Finish bark = wood(0x6e5a45, leaf_size * vec2(1.6F, 0.5F));
  const vec3 fork = base + y_axis * (0.36F * height) + 0.03F * height * any_direction(random);
  scenery.add_solid(tube({{base - y_axis * 0.3F, 1.9F * girth},
                          {base + y_axis * (0.05F * height), girth},
                          {fork, 0.85F * girth},
                          {fork + y_axis * (0.3F * height), 0.2F * girth}}),
                    bark);
  const vec3 green = glm::mix(linear_colour(0x4f8232), linear_colour(0x8fae3c), random.next());
  for (int bough = 0; bough < boughs; ++bough) {
    const vec2 aside = disc_point(bough, boughs, base.x);
    const float rise = 0.5F - 0.36F * glm::dot(aside, aside) + random.between(-0.06F, 0.04F);
    const vec3 tip = fork + height * vec3(0.33F * aside.x, rise, 0.33F * aside.y);
    scenery.drawn.push_back(
        {tube({{fork - y_axis * (0.07F * height), 0.45F * girth}, {tip, 0.12F * girth}}), bark});
    const vec3 radii = height * random.between(0.15F, 0.21F) * vec3(1, 0.75F, 1);
    add_leaves(scenery, {tip, radii, leaf_size, leaves, green}, random);
  }
}

void add_blade(Scenery& scenery, vec3 root, vec2 size, vec3 albedo, Random& random) {
  const vec3 up = glm::normalize(y_axis + 0.45F * any_direction(random));
  scenery.flecks.push_back({root + up * (0.45F * size.y),
                            {size.x, size.x, 0.27F * size.y},
                            aimed(up),
                            albedo * random.between(0.6F, 1.55F)});
  // Flowers of a kind grow in drifts.
  const float drift = noise(root * 0.45F);
  if (random.next() < flowering_share * 3 * ramp(0.45F, 0.8F, drift)) {
    constexpr std::array<uint32_t, 4> petals{0xf7d038, 0xfaf7ee, 0xfaf7ee, 0xa583d8};
    const float kind = glm::fract(2 * noise(root * 0.2F + 9.0F) + 0.3F * random.next());
    scenery.flecks.push_back({root + up * size.y, (0.005F + size.x) * vec3(1, 0.7F, 1), no_turn,
                              linear_colour(petals[static_cast<size_t>(kind * petals.size())])});
  }
}

}  // namespace diorama::samples
