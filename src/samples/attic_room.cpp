#include <array>

#include "core/random.h"
#include "samples/attic.h"

namespace diorama::samples::attic {
namespace {

constexpr vec2 window_low(-0.672F, 0.96F);
constexpr vec2 window_high(0.672F, 2.4F);
constexpr float reveal = 0.14F;

// The skylights are in the slope at -x, between these shares of the way up it.
constexpr std::array skylight_bays{1, 3};
constexpr float skylight_foot = 0.14F;
constexpr float skylight_head = 0.44F;
constexpr float purlin_share = 0.5F;

constexpr vec3 daylight(0.86F, 0.93F, 1);
constexpr vec3 floor_glow(1, 0.62F, 0.34F);

Finish timber() {
  return wood(0x7d5535, {0.07F, 0.011F});
}

Finish paintwork() {
  Finish finish = mottled(0xe6dfcf, 0xd6cdb8, 0.2F, 0);
  finish.detail = vec2(0.03F, 0.008F);
  return finish;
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
  scenery.add_trim(blob({0.32F, 1, rear - 0.05F}, vec3(0.03F)), plain(0xd9ac55));
}

}  // namespace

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

}  // namespace diorama::samples::attic
