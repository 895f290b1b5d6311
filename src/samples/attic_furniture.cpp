#include <array>

#include "samples/attic.h"
#include "samples/modelling/noise.h"
#include "samples/plants.h"

namespace diorama::samples::attic {
namespace {

constexpr vec3 lamplight(1, 0.66F, 0.34F);

/// A bright point with a halo.
void add_bulb(Scenery& scenery, vec3 position, float radius) {
  scenery.glows.push_back({position, vec3(radius), no_turn, {1.2F, 1.1F, 0.85F}, 1});
  scenery.glows.push_back({position, vec3(3.2F * radius), no_turn, {1, 0.76F, 0.4F}, 0.3F});
}

Finish binding(uint32_t cloth) {
  return {[tone = linear_colour(cloth)](const Spot& spot) {
            const bool gilt = std::abs(spot.margins().x - 0.035F) < 0.007F && spot.size.y < 0.07F;
            return gilt ? linear_colour(0xd8b765) : tone;
          },
          vec2(0.013F, 0.011F)};
}

/// Fills part of a shelf, from its front left corner.
void add_books(Scenery& scenery, vec3 corner, float length, Random& random) {
  constexpr std::array<uint32_t, 7> cloths{0x8c2f2a, 0x2f5a4a, 0x2b4468, 0xc59a4a,
                                           0xd9ccb0, 0x5e3a26, 0x3f7580};
  for (float x = 0; x < length;) {
    const vec3 size{random.between(0.03F, 0.06F), random.between(0.2F, 0.3F), -0.16F};
    const vec3 start = corner + vec3(x, 0, -random.between(0.02F, 0.05F));
    scenery.add_trim(box(start, start + size),
                     binding(cloths[static_cast<size_t>(random.next() * cloths.size())]));
    x += size.x + 0.004F;
  }
}

void add_bookcase(Scenery& scenery) {
  constexpr float plank = 0.03F;
  constexpr int shelves = 4;
  const Finish walnut = wood(0x6b4429);
  const auto [low, high] = bookcase;
  add_facets(scenery.collision, box(low, high));
  for (const float x : {low.x, high.x - plank}) {
    scenery.add_trim(box({x, 0, low.z}, {x + plank, high.y, high.z}), walnut);
  }
  scenery.add_trim(sheet(low + z_axis * 0.008F, x_axis * (high.x - low.x), y_axis * high.y),
                   plain(0x4a2f1c));
  Random random{4};
  for (int shelf = 0; shelf <= shelves; ++shelf) {
    const float y = glm::mix(0.08F, high.y, static_cast<float>(shelf) / shelves);
    scenery.add_trim(box({low.x + plank, y - plank, low.z}, {high.x - plank, y, high.z}), walnut);
    if (shelf < shelves) {
      const float gap = random.between(0.02F, 0.3F);
      add_books(scenery, {low.x + 0.04F + (shelf % 2) * gap, y, high.z}, 0.96F - gap, random);
    }
  }
}

void add_table(Scenery& scenery) {
  const Finish oak = wood(0x9a6a3c, {0.04F, 0.008F});
  const auto [low, high] = table;
  const float underside = high.y - 0.035F;
  scenery.add_solid(box({low.x, underside, low.z}, high), oak);
  scenery.add_solid(box({low.x + 0.06F, underside - 0.1F, low.z + 0.06F},
                        {high.x - 0.06F, underside, high.z - 0.06F}),
                    oak);
  const Shape leg = turned({{0.016F, 0},
                            {0.026F, 0.2F},
                            {0.042F, 0.44F},
                            {0.015F, 0.49F},
                            {0.044F, 0.53F},
                            {0.03F, underside - 0.1F}});
  for (const float x : {low.x + 0.1F, high.x - 0.1F}) {
    for (const float z : {low.z + 0.1F, high.z - 0.1F}) {
      scenery.add_solid(placed(leg, {{x, 0, z}}), wood(0x8a5c34, {0.018F, 0.01F}));
    }
  }
}

/// A framed sunset over hills, on the gable.
void add_painting(Scenery& scenery, vec2 corner, vec2 size) {
  const auto paint = [](const Spot& spot) {
    const vec2 at = spot.where;
    const float hill = at.y - 0.3F * noise({4 * at.x, 0, 0});
    const vec3 sky =
        glm::mix(linear_colour(0xf5c277), linear_colour(0x6f9bb5), ramp(0.45F, 1, at.y));
    const vec3 land =
        glm::mix(linear_colour(0x3d5a36), linear_colour(0x6f8290), ramp(0.17F, 0.2F, hill));
    const float sun = 1 - ramp(0.07F, 0.09F, glm::distance(at, {0.62F, 0.62F}));
    return glm::mix(land, sky + 0.4F * sun, ramp(0.31F, 0.33F, hill));
  };
  const vec3 origin(corner, gable + 0.008F);
  const std::array sides{x_axis * size.x, y_axis * size.y};
  scenery.add_trim(sheet(origin, sides[0], sides[1]), {paint, vec2(0.01F)});
  for (int edge = 0; edge < 4; ++edge) {
    const vec3 from = origin + 0.015F * z_axis + (edge < 2 ? vec3(0) : sides[1 - edge % 2]);
    const vec3 mitre = 0.02F * glm::normalize(sides[edge % 2]);
    scenery.add_trim(beam(from - mitre, from + sides[edge % 2] + mitre, vec2(0.04F)),
                     plain(0xb98a3c));
  }
}

void add_pot_plant(Scenery& scenery, vec3 base, float height) {
  const Shape pot =
      turned_sharp({{0.3F, 0}, {0.42F, 0.75F}, {0.47F, 0.75F}, {0.47F, 0.9F}, {0, 0.85F}});
  scenery.add_solid(placed(pot, {base}, vec3(0.4F * height)),
                    mottled(0xb4623c, 0xc98058, 0.1F, 0.012F));
  Random random{scenery.flecks.size()};
  for (int stem = 0; stem < 9; ++stem) {
    const vec2 lean = 0.26F * disc_point(stem, 9, 0);
    const vec3 tip = base + height * vec3(lean.x, random.between(0.55F, 0.95F), lean.y);
    scenery.drawn.push_back({rod(base + y_axis * (0.3F * height), tip, 0.003F), plain(0x4a5a2a)});
    add_leaves(scenery,
               {tip, vec3(0.14F * height), 0.011F + 0.008F * height, 45, linear_colour(0x74b050)},
               random);
  }
}

void add_carton(Scenery& scenery, vec3 base, float yaw, vec3 size) {
  const auto paint = [](const Spot& spot) {
    const bool tape = std::abs(spot.metres().y - spot.size.y / 2) < 0.025F;
    return linear_colour(tape ? 0xd9c397 : 0xb58d5c) *
           (0.85F + 0.25F * noise(spot.position * 7.0F));
  };
  const Bounds bounds = Bounds::standing(size);
  scenery.add_solid(placed(box(bounds.min, bounds.max), {base, yaw_turn(yaw)}),
                    {paint, vec2(0.025F, 0.014F)});
}

void add_pendant(Scenery& scenery, Lighting& lighting, float z) {
  const vec3 bulb(0, 2.32F, z);
  scenery.drawn.push_back(
      {rod(bulb + y_axis * 0.12F, {0, tie_height, z}, 0.004F), plain(0x201c18)});
  scenery.drawn.push_back(
      {placed(turned({{0.17F, 0.02F}, {0.13F, 0.1F}, {0.03F, 0.12F}, {0.02F, 0.18F}}), {bulb}),
       mottled(0x2f6a58, 0x3a7a64, 0.1F, 0.008F)});
  add_bulb(scenery, bulb - y_axis * 0.015F, 0.02F);
  lighting.lamps.push_back({bulb - y_axis * 0.1F, 0.2F, lamplight * 1.3F, -y_axis});
}

/// Small bulbs on a wire that sags from rafter to rafter under a purlin.
void add_festoon(Scenery& scenery, float side) {
  constexpr int steps = 64;
  for (int step = 0; step < steps * bays / 2; ++step) {
    const float share = static_cast<float>(step % steps) / steps;
    const vec3 at(side * 1.22F, 2.04F - 0.6F * share * (1 - share), gable + 2 * bay * step / steps);
    scenery.glows.push_back({at, {0.002F, 0.003F, 0.012F}, no_turn, vec3(0.1F), 0.9F});
    if (step % 8 == 4) {
      add_bulb(scenery, at - y_axis * 0.018F, 0.0075F);
    }
  }
}

}  // namespace

void add_furniture(Scenery& scenery, Lighting& lighting) {
  scenery.add_trim(placed(sheet({-1.25F, 0.004F, 0.85F}, x_axis * 2.5F, z_axis * -1.7F),
                          {{-0.15F, 0, -3.05F}, yaw_turn(7)}),
                   oriental_rug());
  add_bookcase(scenery);
  add_table(scenery);
  add_painting(scenery, {1.05F, 1.3F}, {0.62F, 0.46F});
  add_pot_plant(scenery, {-0.42F, 0.96F, gable + 0.06F}, 0.42F);
  add_pot_plant(scenery, {1.12F, 0, gable + 0.42F}, 1.05F);
  add_carton(scenery, {2.3F, 0, gable + 0.45F}, 8, {0.7F, 0.48F, 0.55F});
  add_carton(scenery, {2.25F, 0.48F, gable + 0.42F}, -12, {0.5F, 0.36F, 0.42F});
  add_carton(scenery, {-2.4F, 0, 0.9F}, 80, {0.7F, 0.48F, 0.55F});
  for (const int rafter : {3, 7}) {
    add_pendant(scenery, lighting, gable + rafter * bay + 0.07F);
  }
  for (const float side : {-1.0F, 1.0F}) {
    add_festoon(scenery, side);
  }
}

}  // namespace diorama::samples::attic
