#include <array>

#include "samples/games.h"
#include "samples/modelling/noise.h"
#include "samples/package.h"
#include "samples/plants.h"
#include "samples/samples.h"
#include "samples/sounds.h"

namespace diorama::samples {
namespace {

// Measures are in metres. The ridge runs along z, and the window is in the gable at -z.

constexpr float half_width = 2.88F;
constexpr float eaves = 1.04F;
constexpr float ridge = 3.52F;
constexpr float bay = 0.68F;  ///< From one rafter to the next.
constexpr int bays = 10;
constexpr float gable = -7.5F * bay;
constexpr float rear = gable + bays * bay;
constexpr float tie_height = 2.72F;

constexpr Bounds bookcase{{-2.05F, 0, gable}, {-0.95F, 1.56F, gable + 0.3F}};
constexpr Bounds table{{1.45F, 0, -3.75F}, {2.25F, 0.72F, -2.65F}};

constexpr vec2 window_low(-0.672F, 0.96F);
constexpr vec2 window_high(0.672F, 2.4F);
constexpr float reveal = 0.14F;

// The skylights are in the slope at -x, between these shares of the way up it.
constexpr std::array skylight_bays{1, 3};
constexpr float skylight_foot = 0.14F;
constexpr float skylight_head = 0.44F;
constexpr float purlin_share = 0.5F;

constexpr vec3 daylight(0.86F, 0.93F, 1);
constexpr vec3 lamplight(1, 0.66F, 0.34F);
constexpr vec3 floor_glow(1, 0.62F, 0.34F);

Finish timber() {
  return wood(0x7d5535, {0.07F, 0.011F});
}

Finish paintwork() {
  return {mottled(0xe6dfcf, 0xd6cdb8, 0.2F, 0).paint, vec2(0.03F, 0.008F)};
}

/// A point `share` of the way up the slope on one side of x, and `inset` metres in from it.
vec3 on_slope(float side, float share, float z, float inset = 0) {
  const vec3 inward = glm::normalize(vec3(-side * (ridge - eaves), -half_width, 0));
  return vec3(side * half_width * (1 - share), glm::mix(eaves, ridge, share), z) + inset * inward;
}

/// A surface that runs along z between two points of the room's section, and faces in.
Shape lengthwise(float side, vec3 low, vec3 high, float length) {
  return side < 0 ? sheet(high, z_axis * length, low - high)
                  : sheet(low, z_axis * length, high - low);
}

/// A frame, and glazing bars that part it into panes.
void add_sash(Scenery& scenery, vec3 corner, vec3 along, vec3 up, glm::ivec2 panes) {
  const auto add_bars = [&](vec3 run, vec3 apart, int count) {
    for (int bar = 0; bar <= count; ++bar) {
      const vec3 from = corner + apart * (static_cast<float>(bar) / count);
      const float width = bar % count == 0 ? 0.08F : 0.024F;
      scenery.add_trim(beam(from, from + run, vec2(width)), paintwork());
    }
  };
  add_bars(up, along, panes.x);
  add_bars(along, up, panes.y);
  add_facets(scenery.collision, sheet(corner, along, up));
}

/// The light of an opening: the sky's, the glow off the floor where the sun lands, and the dust
/// that the sun lights on the way.
void add_daylight(Scenery& scenery, Lighting& lighting, vec3 corner, vec3 along, vec3 up) {
  const vec3 sun = lighting.sun_direction;
  const vec3 inward = glm::cross(along, up);
  const float area = glm::length(inward);
  const vec3 middle = corner + (along + up) / 2.0F;
  const auto path_from = [&](vec3 point) { return sun * (point.y / -sun.y); };
  lighting.lamps.push_back({middle + inward * (0.18F / area), 0.45F * std::sqrt(area),
                            daylight * area * 1.25F, inward / area});
  lighting.lamps.push_back(
      {middle + path_from(middle) + y_axis * 0.05F, 0.5F, floor_glow * area * 0.8F, y_axis});

  Random random{scenery.glows.size()};
  for (int wisp = 0; wisp < static_cast<int>(130 * area); ++wisp) {
    const vec3 start =
        corner + along * random.between(0.1F, 0.9F) + up * random.between(0.1F, 0.9F);
    scenery.glows.push_back({start + path_from(start) * random.between(0.2F, 0.8F),
                             {0.045F, 0.045F, 0.3F},
                             aimed(sun),
                             {1, 0.9F, 0.7F},
                             0.012F});
  }
}

void add_slope(Scenery& scenery, Lighting& lighting, float side) {
  const Finish lining = boards(0xb98f62, 0.144F, {0.06F, 0.012F});
  const auto add_lining = [&](float foot, float head, float from, float to) {
    scenery.add_solid(
        lengthwise(side, on_slope(side, foot, from), on_slope(side, head, from), to - from),
        lining);
  };
  add_lining(0, skylight_foot, gable, rear);
  add_lining(skylight_head, 1, gable, rear);
  float lined_to = gable;
  for (const int index : side < 0 ? std::span(skylight_bays) : std::span<const int>()) {
    const float from = gable + index * bay;
    add_lining(skylight_foot, skylight_head, lined_to, from);
    lined_to = from + bay;
    const vec3 corner = on_slope(side, skylight_foot, lined_to, 0.04F);
    const vec3 up = on_slope(side, skylight_head, lined_to, 0.04F) - corner;
    add_sash(scenery, corner, z_axis * -bay, up, {2, 2});
    add_daylight(scenery, lighting, corner, z_axis * -bay, up);
  }
  add_lining(skylight_foot, skylight_head, lined_to, rear);

  for (int rafter = 0; rafter <= bays; ++rafter) {
    const float z = gable + rafter * bay;
    scenery.add_solid(
        beam(on_slope(side, 0, z, 0.06F), on_slope(side, 1, z, 0.06F), {0.08F, 0.13F}), timber());
  }
  scenery.add_solid(beam(on_slope(side, purlin_share, gable, 0.2F),
                         on_slope(side, purlin_share, rear, 0.2F), {0.14F, 0.17F}),
                    timber());
}

void add_knee_wall(Scenery& scenery, float side) {
  const float x = side * half_width;
  scenery.add_solid(lengthwise(side, {x, 0, gable}, {x, eaves, gable}, rear - gable),
                    mottled(0xe2d6bf, 0xcdbda0, 0.5F, 0.035F));
  scenery.add_solid(box({x, eaves - 0.12F, gable}, {x - side * 0.13F, eaves, rear}), timber());
  scenery.add_trim(box({x, 0, gable}, {x - side * 0.025F, 0.12F, rear}), timber());
  for (int stud = 0; stud <= bays; stud += 2) {
    const float z = gable + stud * bay;
    scenery.add_solid(box({x, 0, z - 0.05F}, {x - side * 0.08F, eaves - 0.12F, z + 0.05F}),
                      timber());
  }
}

void add_window_gable(Scenery& scenery, Lighting& lighting) {
  const auto add_bricks = [&](vec2 low, vec2 high) {
    scenery.add_solid(sheet({low, gable}, x_axis * (high.x - low.x), y_axis * (high.y - low.y)),
                      brickwork());
  };
  add_bricks({-half_width, 0}, {window_low.x, ridge});
  add_bricks({window_high.x, 0}, {half_width, ridge});
  add_bricks({window_low.x, 0}, {window_high.x, window_low.y});
  add_bricks({window_low.x, window_high.y}, {window_high.x, ridge});

  const vec2 size = window_high - window_low;
  const float outer = gable - reveal;
  for (const float x : {window_low.x, window_high.x}) {
    scenery.add_solid(
        box({x - 0.03F, window_low.y, outer}, {x + 0.03F, window_high.y, gable + 0.02F}),
        paintwork());
  }
  scenery.add_solid(box({window_low.x - 0.1F, window_low.y - 0.05F, outer},
                        {window_high.x + 0.1F, window_low.y, gable + 0.16F}),
                    paintwork());
  scenery.add_solid(box({window_low.x - 0.22F, window_high.y, outer},
                        {window_high.x + 0.22F, window_high.y + 0.16F, gable + 0.04F}),
                    timber());
  const vec3 corner(window_low, outer + 0.04F);
  for (const float casement : {0.0F, size.x / 2}) {
    add_sash(scenery, corner + x_axis * casement, x_axis * (size.x / 2), y_axis * size.y, {2, 4});
  }
  add_daylight(scenery, lighting, corner, x_axis * size.x, y_axis * size.y);
}

void add_door_gable(Scenery& scenery) {
  scenery.add_solid(sheet({half_width, 0, rear}, x_axis * (-2 * half_width), y_axis * ridge),
                    mottled(0xe2d6bf, 0xcdbda0, 0.5F, 0.035F));
  scenery.add_trim(sheet({-0.42F, 0, rear - 0.008F}, y_axis * 2.0F, x_axis * 0.84F),
                   boards(0x55787a, 0.14F, {0.07F, 0.014F}));
  for (const float x : {-0.46F, 0.46F}) {
    scenery.add_trim(beam({x, 0, rear - 0.02F}, {x, 2, rear - 0.02F}, {0.1F, 0.05F}), timber());
  }
  scenery.add_trim(box({-0.56F, 2, rear - 0.05F}, {0.56F, 2.12F, rear}), timber());
  scenery.add_trim(blob({0.32F, 1, rear - 0.05F}, vec3(0.03F)), Plain{0xd9ac55});
}

/// Floor, walls, roof and windows, and the daylight that the windows let in.
void add_room(Scenery& scenery, Lighting& lighting) {
  scenery.in_sight = [](vec3 point) {
    // Surfaces run a little way past the roof, so that no crack opens where they meet it.
    const float roof = glm::mix(ridge, eaves, std::abs(point.x) / half_width) + 0.03F;
    return point.y > 0 && point.y < roof && std::abs(point.x) < half_width && point.z < rear &&
           point.z > gable - (point.y < window_high.y ? reveal : 0);
  };
  scenery.add_solid(
      sheet({-half_width, 0, gable}, z_axis * (rear - gable), x_axis * (2 * half_width)),
      boards(0xa97a4e, 0.16F, {0.05F, 0.01F}));
  for (const float side : {-1.0F, 1.0F}) {
    add_slope(scenery, lighting, side);
    add_knee_wall(scenery, side);
  }
  scenery.add_solid(beam({0, ridge - 0.14F, gable}, {0, ridge - 0.14F, rear}, {0.1F, 0.22F}),
                    timber());
  const float reach = half_width * (ridge - tie_height) / (ridge - eaves);
  for (int rafter = 1; rafter < bays; rafter += 2) {
    const float z = gable + rafter * bay + 0.07F;
    scenery.add_solid(beam({-reach, tie_height, z}, {reach, tie_height, z}, {0.06F, 0.15F}),
                      timber());
  }
  add_window_gable(scenery, lighting);
  add_door_gable(scenery);
}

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
                   Plain{0x4a2f1c});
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
                     Plain{0xb98a3c});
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
    scenery.drawn.push_back({rod(base + y_axis * (0.3F * height), tip, 0.003F), Plain{0x4a5a2a}});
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
      {rod(bulb + y_axis * 0.12F, {0, tie_height, z}, 0.004F), Plain{0x201c18}});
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

/// What stands and hangs in the room and does not move, and the light of its lamps.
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

}  // namespace

Result<> write_attic(const std::string& folder, Workers& workers) {
  constexpr float big_crate = 0.52F;
  const float table_top = table.max.y;
  Sample sample{
      .id = "attic",
      .name = "Sunlit attic",
      .about = "A timber attic on a summer afternoon.",
      .kind = "room",
      .lighting = {.sun_direction = glm::normalize(vec3(0.2F, -0.62F, 0.76F)),
                   .sunlight = {6.5F, 5.4F, 3.9F},
                   .from_above = {0.36F, 0.33F, 0.31F},
                   .from_below = {0.36F, 0.28F, 0.21F},
                   .occlusion_reach = 1},
      .probe_at = {0, 0.7F, -2.2F},
      .sun_on_things = 0.1F,
      .loose = {{"chest", chest(), {-1.85F, 0, -3.05F}, 52},
                {"vase", vase(), {1.66F, table_top, -2.88F}, 0, "on:table"},
                {"globe", globe(), {1.75F, table_top, -3.5F}, -30, "on:table"},
                {"ball", ball(), {-0.5F, 0, -2.9F}, 20},
                {"stool", stool(), {1.08F, 0, -3.75F}, 25},
                {"suitcase", suitcase(), {-0.3F, 0, -4.7F}, 10},
                {"crate", crate(big_crate), {-2.3F, 0, -4.1F}, 12},
                {"small-crate", crate(0.36F), {-2.28F, big_crate, -4.1F}, -14, "on:crate"},
                {"barrel", barrel(), {2.35F, 0, -2.1F}}},
      .fixed = {{"table", "oak table", table}, {"bookcase", "bookcase", bookcase}},
      .loop = attic_loop(),
      .companion = Stand{{1.0F, 0, 0.6F}, 200}};
  add_room(sample.scenery, sample.lighting);
  add_furniture(sample.scenery, sample.lighting);
  DIORAMA_TRY(io::write_files(folder, DIORAMA_TRY(attic_game())));
  return write_package(std::move(sample), folder, workers);
}

}  // namespace diorama::samples
