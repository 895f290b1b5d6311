#include "samples/props.h"

#include <array>

#include "samples/modelling/noise.h"

namespace diorama::samples {
namespace {

constexpr Plain brass = metal(0xd9ac55);
constexpr Plain iron = metal(0x4a4744, 0.5F);
constexpr std::array both_sides{-1.0F, 1.0F};

Prop whole(Prop prop, Assembly pieces) {
  prop.parts = {{"body", std::move(pieces)}};
  return prop;
}

/// Blue and white: bands at the foot and the neck, and a scroll of flowers between.
vec3 porcelain(const Spot& spot) {
  const float height = spot.position.y;
  const float round = std::atan2(spot.position.z, spot.position.x);
  const vec2 from_flower((glm::fract(round * 3 / pi) - 0.5F) * 0.125F, height - 0.19F);
  const float petal = 0.036F + 0.012F * std::cos(6 * std::atan2(from_flower.y, from_flower.x));
  const float away = glm::length(from_flower);
  const float scroll = std::abs(std::abs(from_flower.y) - 0.068F - 0.012F * std::cos(6 * round));
  const bool blue = height < 0.05F || height > 0.405F || std::abs(height - 0.315F) < 0.012F ||
                    (away < petal && away > 0.011F) || scroll < 0.006F;
  return linear_colour(blue ? 0x1f459c : 0xf1f0ea);
}

}  // namespace

Prop chest() {
  constexpr vec3 half(0.46F, 0.4F, 0.26F);  // Its y is the height of the rim.
  constexpr float wall = 0.025F;
  constexpr float dome = 0.17F;
  const Finish planks = boards(0x8a5630, 0.1F, {0.04F, 0.007F});
  // Half a drum, lying along x on the rim.
  const auto arch = [&](float from, float to, float proud) {
    const float radius = half.z + proud;
    return placed(portion(turned_sharp({{0, from}, {radius, from}, {radius, to}, {0, to}}), {0, 0},
                          {1, 0.5F}),
                  {y_axis * half.y, glm::quat_cast(mat3(z_axis, x_axis, y_axis))},
                  {1, 1, (dome + proud) / radius});
  };
  Assembly body{{box({-half.x, 0, -half.z}, {half.x, wall, half.z}), Plain{0x3a2416}},
                {blob({0, 0.33F, half.z}, {0.05F, 0.055F, 0.012F}, 4), brass}};
  Assembly lid{{arch(-half.x, half.x, 0), planks},
               {blob({0, 0.41F, half.z}, {0.022F, 0.05F, 0.018F}, 4), brass}};
  for (const float side : both_sides) {
    const float face = side * half.z;
    const float end = side * half.x;
    body.push_back({box({-half.x, wall, face}, {half.x, half.y, face - side * wall}), planks});
    body.push_back(
        {box({end, wall, wall - half.z}, {end - side * wall, half.y, half.z - wall}), planks});
    body.push_back({placed(ring(0.045F, 0, vec2(0.007F)),
                           {{end + side * 0.007F, 0.26F, 0}, turn_about(z_axis, 90)}),
                    brass});
    for (const float x : {side * 0.2F, side * 0.44F}) {
      lid.push_back({arch(x - 0.025F, x + 0.025F, 0.005F), iron});
      for (const float z : {-half.z, half.z}) {
        body.push_back({box({x - 0.025F, 0, z - 0.005F}, {x + 0.025F, half.y, z + 0.005F}), iron});
        for (const float y : {0.05F, 0.15F, 0.25F, 0.35F}) {
          body.push_back({blob({x, y, z}, vec3(0.012F)), brass});
        }
      }
    }
  }
  const PropJoint hinge{"lid-hinge", "hinge", {0, half.y, -half.z}, -x_axis, vec2(0, 100)};
  return {"oak chest", "chest", "wood", 16, "box", {{"body", body}, {"lid", lid, "body", hinge}}};
}

Prop vase() {
  const Shape outside = turned({{0.07F, 0},
                                {0.062F, 0.03F},
                                {0.115F, 0.12F},
                                {0.14F, 0.23F},
                                {0.085F, 0.31F},
                                {0.036F, 0.35F},
                                {0.042F, 0.4F},
                                {0.068F, 0.43F}});
  const Finish glaze{.paint = porcelain, .detail = vec2(0.004F), .roughness = 0.3F};
  const auto shard = [&](const std::string& id, vec2 from, vec2 to) {
    return PropPart{id,
                    {{portion(outside, from, to), glaze}},
                    "foot",
                    {id + "-break", "break", outside.front().at(from), y_axis}};
  };
  constexpr float belly = 0.2F;
  constexpr float neck = 0.62F;
  constexpr int shards = 4;
  Prop prop{"porcelain vase", "vase", "ceramic", 1.8F};
  prop.parts = {{"foot",
                 {{portion(outside, {0, 0}, {belly, 1}), glaze},
                  {turned({{0, 0}, {0.07F, 0}}), Plain{0xd8d2c2}}}},
                shard("neck", {neck, 0}, {1, 1})};
  for (int index = 0; index < shards; ++index) {
    prop.parts.push_back(shard("shard-" + std::to_string(index + 1),
                               {belly, static_cast<float>(index) / shards},
                               {neck, (index + 1.0F) / shards}));
  }
  return prop;
}

Prop ball() {
  constexpr float radius = 0.15F;
  constexpr std::array<uint32_t, 6> gores{0xd6402f, 0xf2e9d4, 0x2b6cb0,
                                          0xf2e9d4, 0xf0b429, 0xf2e9d4};
  const Shape sphere = blob(y_axis * radius, vec3(radius));
  Assembly pieces;
  for (size_t gore = 0; gore < gores.size(); ++gore) {
    const vec2 turns = vec2(gore, gore + 1) / static_cast<float>(gores.size());
    pieces.push_back({portion(sphere, {0, turns.x}, {1, turns.y}), Plain{gores[gore], 0.3F}});
  }
  return whole({"striped ball", "ball", "rubber", 0.4F}, pieces);
}

Prop stool() {
  const Finish paint = mottled(0x3f7a78, 0x5f9690, 0.06F, 0.02F);
  constexpr float top = 0.46F;
  Assembly pieces{
      {turned_sharp(
           {{0, top - 0.04F}, {0.17F, top - 0.04F}, {0.18F, top - 0.02F}, {0.17F, top}, {0, top}}),
       mottled(0xa8763f, 0xc4935a, 0.05F, 0.02F)}};
  for (int leg = 0; leg < 4; ++leg) {
    const Pose round{{}, yaw_turn(90.0F * leg)};
    pieces.push_back({placed(tube({{0.14F, 0.003F, 0.14F, 0.014F},
                                   {0.115F, 0.22F, 0.115F, 0.026F},
                                   {0.09F, top - 0.03F, 0.09F, 0.016F}}),
                             round),
                      paint});
    pieces.push_back({placed(rod({0.14F, 0, 0.14F}, {0.14F, 0.01F, 0.14F}, 0.016F), round), paint});
    pieces.push_back(
        {placed(rod({0.12F, 0.17F, 0.12F}, {-0.12F, 0.17F, 0.12F}, 0.01F), round), paint});
  }
  return whole({"painted stool", "stool", "wood", 3}, pieces);
}

Prop globe() {
  const Pose axis{{0, 0.27F, 0}, turn_about(z_axis, 23)};
  const auto map = [](const Spot& spot) {
    const float land = layered_noise(spot.position * 11.0F, 4);
    const vec3 shore =
        glm::mix(linear_colour(0xe2c88a), linear_colour(0x9a8a45), ramp(0.55F, 0.7F, land));
    return glm::mix(linear_colour(0x3f8296), shore, ramp(0.51F, 0.53F, land));
  };
  const Pose upright{axis.position, turn_about(x_axis, 90)};
  return whole({"globe", "globe", "wood", 1.5F},
               {{placed(blob({}, vec3(0.14F)), axis), {map, vec2(0.006F), 0.3F}},
                {placed(rod(y_axis * -0.155F, y_axis * 0.155F, 0.005F), axis), brass},
                {placed(ring(0.155F, 0, {0.008F, 0.004F}), upright), brass},
                {turned_sharp({{0, 0},
                               {0.1F, 0},
                               {0.1F, 0.015F},
                               {0.03F, 0.035F},
                               {0.012F, 0.07F},
                               {0.022F, 0.09F},
                               {0.008F, 0.115F}}),
                 Plain{0x4a2a18, 0.3F}}});
}

Prop suitcase() {
  constexpr vec3 half(0.32F, 0.21F, 0.1F);
  constexpr vec3 middle(0, half.y + 0.004F, 0);
  constexpr Plain trim{0x54301a, 0.5F};
  Assembly pieces{{blob(middle, half, 12), mottled(0x2f5a4a, 0x417058, 0.12F, 0.025F)},
                  {blob(middle, {half.x + 0.003F, half.y + 0.003F, 0.008F}, 12), brass},
                  {tube({{-0.07F, 0.42F, 0, 0.008F},
                         {-0.06F, 0.47F, 0, 0.012F},
                         {0.06F, 0.47F, 0, 0.012F},
                         {0.07F, 0.42F, 0, 0.008F}}),
                   trim}};
  for (const float side : both_sides) {
    const vec3 strap = middle + x_axis * (0.18F * side);
    pieces.push_back({blob(strap, {0.022F, middle.y, half.z + 0.005F}, 12), trim});
    pieces.push_back({blob(strap + vec3(0, 0.1F, half.z), {0.028F, 0.02F, 0.01F}, 6), brass});
  }
  return whole({"green suitcase", "suitcase", "leather", 5}, pieces);
}

Prop barrel() {
  constexpr float height = 0.74F;
  const Shape staves = turned({{0.22F, 0}, {0.33F, height / 2}, {0.22F, height}});
  Assembly pieces{{staves, boards(0x9a6b3e, 0.096F, {0.05F, 0.008F})}};
  for (const float end : {0.02F, height - 0.02F}) {
    pieces.push_back({turned({{0.225F, end}, {0, end}}), mottled(0x7d5632, 0xa07547, 0.1F, 0.04F)});
  }
  for (const float share : {0.02F, 0.24F, 0.7F, 0.92F}) {
    pieces.push_back(
        {placed(portion(staves, {share, 0}, {share + 0.06F, 1}), {}, {1.02F, 1, 1.02F}), iron});
  }
  return whole({"barrel", "barrel", "wood", 14}, pieces);
}

Prop milk_churn() {
  const Finish tin = metal(0xc5cacc, 0.4F);
  Assembly pieces{{turned_sharp({{0, 0},
                                 {0.17F, 0},
                                 {0.17F, 0.42F},
                                 {0.095F, 0.54F},
                                 {0.095F, 0.6F},
                                 {0.12F, 0.63F},
                                 {0, 0.66F}}),
                   tin}};
  for (const float side : both_sides) {
    pieces.push_back({ring(0.17F, 0.22F + 0.19F * side, {0.007F, 0.018F}), tin});
    pieces.push_back(
        {placed(ring(0.04F, 0, vec2(0.007F)), {{0.13F * side, 0.52F, 0}, turn_about(x_axis, 90)}),
         tin});
  }
  return whole({"milk churn", "churn", "metal", 7}, pieces);
}

Prop traffic_cone() {
  constexpr Plain orange{0xf2611d, 0.5F};
  const Shape cone = turned({{0.125F, 0.03F}, {0.022F, 0.52F}});
  return whole({"traffic cone", "cone", "plastic", 1.5F},
               {{box({-0.17F, 0, -0.17F}, {0.17F, 0.03F, 0.17F}), orange},
                {portion(cone, {0, 0}, {0.42F, 1}), orange},
                {portion(cone, {0.42F, 0}, {0.68F, 1}), Plain{0xf4f4f0, 0.5F}},
                {portion(cone, {0.68F, 0}, {1, 1}), orange}});
}

Prop crate(float side) {
  constexpr float batten = 0.05F;
  const float half = side / 2;
  const float edge = half - batten / 2;
  const float inner = half - 0.015F;
  const Finish frame = wood(0xc79c62, {0.06F, 0.008F});
  Assembly pieces{{box({-inner, half - inner, -inner}, {inner, half + inner, inner}),
                   boards(0xa67c4a, side / 5, {0.06F, 0.008F})}};
  for (int face = 0; face < 4; ++face) {
    const auto add = [&](const Shape& shape) {
      pieces.push_back({placed(shape, {{}, yaw_turn(90.0F * face)}), frame});
    };
    add(box({half - batten, 0, half - batten}, {half, side, half}));
    for (const float y : {0.0F, side - batten}) {
      add(box({batten - half, y, half - batten}, {half - batten, y + batten, half}));
    }
    add(beam({-edge, half - edge, inner}, {edge, half + edge, inner}, {0.022F, batten}));
  }
  return whole({"wooden crate", "crate", "wood", 60 * side * side * side, "box"}, pieces);
}

}  // namespace diorama::samples
