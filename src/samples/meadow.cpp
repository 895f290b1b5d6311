#include "samples/modelling/noise.h"
#include "samples/package.h"
#include "samples/plants.h"
#include "samples/samples.h"
#include "samples/sounds.h"

namespace diorama::samples {
namespace {

// Points of the ground are (x, z), metres.

constexpr float walk_radius = 28;
constexpr float ground_radius = 54;
constexpr float tile = 4;
constexpr vec2 bike_at(0.4F, -3.8F);
/// Along the track where it stands.
constexpr float bike_yaw = 222;
/// The ground is level this far round the spawn, for the loose things to stand on.
constexpr float level_radius = 11;
constexpr float track_half_width = 1.15F;
constexpr int blades = 125'000;
constexpr int trees = 30;

vec3 on_ground(vec2 at) {
  const float away = glm::length(at);
  const float swell = 2.4F * (noise({at / 15.0F, 3}) - 0.45F) * ramp(level_radius, 26, away);
  // A rise all round hides the edge of the ground.
  const float rim = 3 * noise({at / 22.0F, 8}) * ramp(walk_radius, ground_radius, away);
  return {at.x, swell + rim, at.y};
}

/// The middle of the track where it crosses `z`.
float track_x(float z) {
  return bike_at.x + 8 * std::sin((z - bike_at.y) / 9);
}

float from_track(vec2 at) {
  const float slope = track_x(at.y + 0.5F) - track_x(at.y - 0.5F);
  return std::abs(at.x - track_x(at.y)) / std::sqrt(1 + slope * slope);
}

/// 1 on bare earth and 0 on grass, which also grows thinly between the ruts.
float bareness(vec2 at) {
  const float aside = from_track(at) + 0.5F * (layered_noise({at * 1.6F, 0}, 3) - 0.5F);
  return (1 - ramp(track_half_width - 0.25F, track_half_width + 0.1F, aside)) *
         (0.55F + 0.45F * ramp(0, 0.3F, aside));
}

vec3 grass_colour(vec2 at) {
  static const vec3 lush = linear_colour(0x55822e);
  static const vec3 dry = linear_colour(0x9ca848);
  return glm::mix(lush, dry, ramp(0.3F, 0.75F, layered_noise({at * 0.22F, 5}, 4)));
}

vec3 ground_colour(const Spot& spot) {
  static const vec3 earth = linear_colour(0xb4966c);
  const vec2 at(spot.position.x, spot.position.z);
  const float speckle = cell_noise(spot.position * 40.0F);
  const float ruts = 0.78F + 0.4F * noise({from_track(at) * 9, at.y * 0.5F, 0});
  return glm::mix(grass_colour(at) * (0.6F + 0.4F * speckle),
                  earth * ruts * (0.82F + 0.36F * speckle), bareness(at));
}

/// Splats and blades are finest round the spawn and grow with the distance from it.
float coarseness(vec2 at) {
  return 1 + 0.25F * glm::distance(at, bike_at / 2.0F);
}

void add_ground(Scenery& scenery) {
  const int reach = static_cast<int>(ground_radius / tile) + 1;
  for (int row = -reach; row < reach; ++row) {
    for (int column = -reach; column < reach; ++column) {
      const vec2 corner = vec2(column, row) * tile;
      const vec2 middle = corner + tile / 2;
      if (glm::length(middle) < ground_radius) {
        const Shape patch{
            {[=](vec2 where) { return on_ground(corner + tile * vec2(where.y, where.x)); },
             {4, 4}}};
        // It is too gentle to shade itself.
        scenery.drawn.push_back({patch, {ground_colour, vec2(0.033F * coarseness(middle))}});
        add_facets(scenery.collision, patch);
      }
    }
  }
}

vec2 any_point(float nearest, float farthest, Random& random) {
  const vec2 direction = glm::normalize(disc_point(0, 1, random.next()));
  return direction * random.between(nearest, farthest);
}

void add_grass(Scenery& scenery, Random& random) {
  for (int blade = 0; blade < blades; ++blade) {
    const float reach = (walk_radius + 8) * std::sqrt(random.next());
    const vec2 at = bike_at / 2.0F + any_point(0, reach, random);
    const float bare = bareness(at);
    if (random.next() > 1.5F * bare) {
      const float height = (0.1F + 0.22F * noise({at * 0.9F, 2})) * (1 - bare);
      add_blade(scenery, on_ground(at), {0.0026F * coarseness(at), height}, grass_colour(at),
                random);
    }
  }
}

void add_trees(Scenery& scenery, Random& random) {
  // The near ones frame the view from the spawn.
  for (const vec3 tree : {vec3(8.5F, -10, 8), vec3(-12.5F, -7.5F, 7), vec3(1.5F, -21, 7.5F)}) {
    add_tree(scenery, on_ground(tree), tree.z, 800, random);
  }
  for (int planted = 0; planted < trees;) {
    const vec2 at = any_point(walk_radius - 2, ground_radius - 5, random);
    if (from_track(at) > 4) {
      add_tree(scenery, on_ground(at), random.between(6, 10), 130, random);
      ++planted;
    }
  }
}

/// Posts and rails along the side of the track that is away from the spawn.
void add_fence(Scenery& scenery) {
  const auto foot = [](int post) {
    const float z = -1.7F * post;
    return on_ground({track_x(z) + 3.6F, z - 0.8F});
  };
  constexpr int posts = 14;
  for (int post = -2; post < posts; ++post) {
    const vec3 base = foot(post);
    const Finish weathered = wood(0x9c8a70, vec2(0.04F, 0.009F) * coarseness({base.x, base.z}));
    scenery.add_solid(beam(base - y_axis * 0.1F, base + y_axis * 1.15F, vec2(0.11F)), weathered);
    for (const float height : {0.5F, 0.95F}) {
      if (post + 1 < posts) {
        scenery.add_solid(
            beam(base + y_axis * height, foot(post + 1) + y_axis * height, {0.04F, 0.1F}),
            weathered);
      }
    }
  }
}

void add_boulder(Scenery& scenery, vec2 at, float radius) {
  Shape stone = blob({}, radius * vec3(1, 0.7F, 0.85F), 2.6F);
  stone[0].at = [round = stone[0].at, base = on_ground(at), radius](vec2 where) {
    const vec3 point = round(where);
    return base + point * (0.7F + 0.6F * layered_noise(base + point * (1.4F / radius), 2));
  };
  // Its foot is in the ground.
  scenery.add_solid(portion(stone, {0.42F, 0}, {1, 1}),
                    mottled(0x6f7266, 0xb0aca0, 0.25F, 0.012F * coarseness(at)));
}

}  // namespace

Result<> write_meadow(const std::string& folder, Workers& workers) {
  constexpr float crate_side = 0.55F;
  Sample sample{.id = "meadow",
                .name = "Summer meadow",
                .about = "A dirt track through a meadow, and a motorbike to ride along it.",
                .kind = "open",
                .lighting = {.sun_direction = glm::normalize(vec3(0.62F, -0.62F, -0.42F)),
                             .sunlight = {1.45F, 1.27F, 0.98F},
                             .from_above = {0.36F, 0.44F, 0.56F},
                             .from_below = {0.24F, 0.26F, 0.14F},
                             .occlusion_reach = 1.5F},
                .probe_at = y_axis,
                .walk_radius = walk_radius,
                .loose = {{"bike", motorbike(), on_ground(bike_at), bike_yaw},
                          {"crate", crate(crate_side), {-4.6F, 0, -4.6F}, 20},
                          {"top-crate", crate(0.42F), {-4.6F, crate_side, -4.6F}, 48, "on:crate"},
                          {"barrel", barrel(), {-5.5F, 0, -5.1F}},
                          {"churn", milk_churn(), {3.2F, 0, -3.9F}, 30},
                          {"near-cone", traffic_cone(), {-0.9F, 0, -7.3F}, 15},
                          {"far-cone", traffic_cone(), {-2.5F, 0, -9.4F}, 40}},
                .loop = meadow_loop()};
  Random random{5};
  add_ground(sample.scenery);
  // The walk radius does not hold a rider, who would go on over the edge of the ground.
  constexpr float rim = ground_radius - tile;
  add_facets(sample.scenery.collision, turned({{rim, -3}, {rim, 12}}));
  add_trees(sample.scenery, random);
  add_grass(sample.scenery, random);
  add_fence(sample.scenery);
  for (const vec3 boulder : {vec3(5.6F, -6.4F, 0.8F), vec3(6.5F, -5.7F, 0.4F),
                             vec3(-9, -4.5F, 0.9F), vec3(-6, 8, 1.1F), vec3(13, 6, 0.8F)}) {
    add_boulder(sample.scenery, boulder, boulder.z);
  }
  return write_package(std::move(sample), folder, workers);
}

}  // namespace diorama::samples
