#include <array>

#include "samples/props.h"

namespace diorama::samples {
namespace {

using io::JsonText;

constexpr float mass = 190;
constexpr float wheel_radius = 0.33F;
constexpr float tyre_width = 0.13F;
constexpr vec3 front_axle(0, wheel_radius, 0.71F);
constexpr vec3 rear_axle(0, wheel_radius, -0.71F);
constexpr vec3 swing_pivot(0, 0.38F, -0.24F);
/// Up the forks, which are raked by 26 degrees.
constexpr vec3 fork_axis(0, 0.8988F, -0.4384F);
constexpr float steering_limit = 28;
/// How far a wheel may rise and drop from where it rests, metres.
constexpr vec2 travel(0.07F, 0.04F);

// Where a rider meets it; the pairs are given on the left.
constexpr vec3 seat(0, 0.82F, -0.24F);
constexpr vec3 grip(0.32F, 1.05F, 0.28F);
constexpr vec3 peg(0.24F, 0.35F, -0.08F);

constexpr std::array sides{-1.0F, 1.0F};

constexpr Plain enamel{0xb5201c, 0.25F};
constexpr Plain chrome = metal(0xe8eaee, 0.25F);
constexpr Plain alloy = metal(0xa9acb0, 0.45F);
constexpr Plain black{0x1e1e20, 0.45F};

vec3 up_forks(float distance, float x = 0) {
  return front_axle + fork_axis * distance + x_axis * x;
}

vec3 on_side(vec3 point, float side) {
  return {point.x * side, point.y, point.z};
}

/// Takes a shape that is round about y to one that is round about an axle.
Shape on_axle(Shape shape, vec3 axle) {
  return placed(std::move(shape), {axle, turn_about(z_axis, 90)});
}

/// Angles are in turns over the wheel: 0 is the top, and a quarter is the front.
Shape mudguard(vec3 axle, float from, float to) {
  const Shape hoop =
      turned({{0.335F, -0.075F}, {0.395F, -0.06F}, {0.395F, 0.06F}, {0.335F, 0.075F}});
  return on_axle(portion(hoop, {0, from}, {1, to}), axle);
}

Assembly wheel(vec3 axle) {
  constexpr float tyre_depth = 0.052F;
  constexpr float rim = wheel_radius - 2 * tyre_depth;
  constexpr int spokes = 28;
  Assembly pieces{
      {ring(wheel_radius - tyre_depth, 0, {tyre_depth, tyre_width / 2}), Plain{0x242322, 0.85F}},
      {ring(rim, 0, {0.016F, 0.038F}), chrome},
      {rod(y_axis * -0.05F, y_axis * 0.05F, 0.055F), alloy},
      {rod(y_axis * 0.055F, y_axis * 0.06F, 0.12F), alloy}};
  for (int spoke = 0; spoke < spokes; ++spoke) {
    const float side = sides[spoke % 2];
    pieces.push_back({placed(rod({0.04F, 0.045F * side, 0.035F * side}, x_axis * rim, 0.003F),
                             {{}, yaw_turn(360.0F * spoke / spokes)}),
                      chrome});
  }
  for (Piece& piece : pieces) {
    piece.shape = on_axle(piece.shape, axle);
  }
  return pieces;
}

void add_engine(Assembly& pieces) {
  pieces.push_back({blob({0, 0.35F, 0.02F}, {0.14F, 0.115F, 0.24F}, 4), alloy});
  const Pose cylinders{{0, 0.45F, 0.1F}, turn_about(x_axis, 14)};
  pieces.push_back({placed(blob(y_axis * 0.1F, {0.11F, 0.12F, 0.07F}, 5), cylinders), black});
  for (int fin = 0; fin < 8; ++fin) {
    pieces.push_back(
        {placed(blob(y_axis * (0.03F + 0.024F * fin), {0.145F, 0.005F, 0.1F}, 5), cylinders),
         alloy});
  }
  for (const float side : sides) {
    pieces.push_back({blob({0.14F * side, 0.34F, 0.08F}, {0.035F, 0.085F, 0.1F}, 2.5F), chrome});
    pieces.push_back({tube({{0.07F * side, 0.6F, 0.2F, 0.022F},
                            {0.1F * side, 0.58F, 0.36F, 0.022F},
                            {0.14F * side, 0.24F, 0.32F, 0.022F},
                            {0.17F * side, 0.24F, 0, 0.022F},
                            {0.18F * side, 0.26F, -0.32F, 0.022F},
                            {0.19F * side, 0.29F, -0.42F, 0.052F},
                            {0.2F * side, 0.37F, -0.86F, 0.052F},
                            {0.2F * side, 0.385F, -0.94F, 0.025F}}),
                      chrome});
  }
}

Assembly body() {
  const Shape tank = tube({{0, 0.8F, -0.08F, 0},
                           {0, 0.8F, -0.07F, 0.08F},
                           {0, 0.83F, 0.14F, 0.135F},
                           {0, 0.85F, 0.36F, 0.125F},
                           {0, 0.85F, 0.385F, 0}});
  Assembly pieces{
      {placed(tank, {}, {1.2F, 1, 1}), enamel},
      {rod({0, 0.95F, 0.22F}, {0, 0.975F, 0.22F}, 0.032F), chrome},
      {blob({0, seat.y - 0.05F, -0.41F}, {0.135F, 0.055F, 0.35F}, 3.5F), Plain{0x6a3d20, 0.55F}},
      {blob({0, 0.6F, -0.24F}, {0.115F, 0.1F, 0.13F}, 4), enamel},
      {mudguard(rear_axle + y_axis * 0.02F, -0.2F, 0.12F), enamel},
      {blob({0, 0.68F, -0.97F}, {0.05F, 0.028F, 0.035F}, 3), Plain{0xff3018, 0.25F}},
      {rod(up_forks(0.52F), up_forks(0.68F), 0.028F), black}};
  add_engine(pieces);
  for (const float side : sides) {
    const float x = 0.11F * side;
    constexpr float bore = 0.016F;
    pieces.push_back(
        {blob({0.143F * side, 0.84F, 0.19F}, {0.016F, 0.045F, 0.1F}), Plain{0xf0e6cc, 0.25F}});
    pieces.push_back({tube({{up_forks(0.56F), bore},
                            {x, 0.23F, 0.29F, bore},
                            {x, 0.22F, 0.1F, bore},
                            {x, 0.22F, -0.26F, bore},
                            {x, 0.5F, -0.27F, bore},
                            {x, 0.72F, -0.5F, bore}}),
                      black});
    pieces.push_back({rod({x, 0.71F, 0.1F}, {x, 0.71F, -0.76F}, bore), black});
    const vec3 foot = on_side(peg, side) - y_axis * bore;
    pieces.push_back({rod({x, foot.y, foot.z}, foot + x_axis * (0.05F * side), bore), black});
    const vec3 top(0.135F * side, 0.72F, -0.55F);
    const vec3 bottom(top.x, 0.36F, -0.66F);
    pieces.push_back({rod(bottom, top, 0.014F), black});
    for (int coil = 2; coil < 12; ++coil) {
      const Pose turn{glm::mix(bottom, top, coil / 13.0F), turn_about(x_axis, 17)};
      pieces.push_back({placed(ring(0.026F, 0, vec2(0.006F)), turn), chrome});
    }
  }
  return pieces;
}

Assembly handlebars() {
  const vec3 lamp = up_forks(0.6F) + z_axis * 0.13F;
  Assembly pieces{{blob(lamp, {0.09F, 0.09F, 0.085F}), chrome},
                  {blob(lamp + z_axis * 0.055F, {0.074F, 0.074F, 0.04F}), Plain{0xfff6d8, 0.25F}}};
  for (const float distance : {0.52F, 0.69F}) {
    pieces.push_back(
        {beam(up_forks(distance, -0.12F), up_forks(distance, 0.12F), {0.06F, 0.025F}), alloy});
  }
  for (const float side : sides) {
    const vec3 hand = on_side(grip, side);
    const vec3 out = x_axis * side;
    const vec3 mirror = hand + vec3(0, 0.16F, 0.08F) - 0.03F * out;
    constexpr float bore = 0.012F;
    pieces.insert(
        pieces.end(),
        {{rod(up_forks(0.22F, 0.095F * side), up_forks(0.71F, 0.095F * side), 0.019F), chrome},
         {tube({{up_forks(0.72F), bore},
                {up_forks(0.72F, 0.12F * side), bore},
                {hand - 0.15F * out, bore},
                {hand, bore}}),
          chrome},
         {rod(hand - 0.06F * out, hand + 0.065F * out, 0.018F), black},
         {rod(hand - 0.08F * out, hand + 0.06F * out + z_axis * 0.08F, 0.006F), alloy},
         {rod(hand - 0.1F * out, mirror, 0.005F), chrome},
         {blob(mirror, {0.048F, 0.038F, 0.012F}), chrome},
         {rod(up_forks(0.68F, 0.05F * side) + z_axis * 0.07F,
              up_forks(0.74F, 0.05F * side) + z_axis * 0.07F, 0.04F),
          black}});
  }
  return pieces;
}

Assembly fork_legs() {
  Assembly pieces{{mudguard(front_axle, -0.22F, 0.13F), enamel}};
  for (const float side : sides) {
    pieces.push_back(
        {rod(up_forks(-0.03F, 0.095F * side), up_forks(0.32F, 0.095F * side), 0.027F), alloy});
  }
  return pieces;
}

Assembly swing_arm() {
  Assembly pieces;
  for (const float side : sides) {
    const vec3 aside = x_axis * (0.1F * side);
    pieces.push_back(
        {beam(swing_pivot + aside, rear_axle + aside - z_axis * 0.04F, {0.03F, 0.05F}), black});
  }
  return pieces;
}

JsonText wheel_record(const std::string& end, vec3 axle, bool steers) {
  return JsonText::object({{"part", end + "-wheel"},
                           {"axle", axle},
                           {"radius", wheel_radius},
                           {"width", tyre_width},
                           {"spin", end + "-spin"},
                           {"travel", end + "-travel"},
                           {"steer", steers ? JsonText("steering") : JsonText()},
                           {"driven", !steers},
                           {"rise", JsonText::object({{"up", travel.x}, {"down", travel.y}})}});
}

JsonText rider_record() {
  const auto spot = [](const char* part, vec3 position, const char* aim, vec3 direction) {
    return JsonText::object(
        {{"part", part}, {"position", position}, {aim, direction}, {"up", y_axis}});
  };
  return JsonText::object({{"seat", spot("body", seat, "forward", z_axis)},
                           {"gripLeft", spot("handlebars", grip, "along", x_axis)},
                           {"gripRight", spot("handlebars", on_side(grip, -1), "along", -x_axis)},
                           {"footLeft", spot("body", peg, "forward", z_axis)},
                           {"footRight", spot("body", on_side(peg, -1), "forward", z_axis)}});
}

}  // namespace

Prop motorbike() {
  const vec2 stroke(-travel.y, travel.x);
  const vec2 swing = glm::degrees(stroke / (swing_pivot.z - rear_axle.z));
  const JsonText vehicle =
      JsonText::object({{"kind", "motorbike"},
                        {"mass", mass},
                        {"wheelbase", front_axle.z - rear_axle.z},
                        {"steeringLimit", steering_limit},
                        {"wheels", JsonText::list({wheel_record("front", front_axle, true),
                                                   wheel_record("rear", rear_axle, false)})}});
  return {
      .label = "red motorbike",
      .kind = "vehicle",
      .material = "metal",
      .mass = mass,
      .parts =
          {{"body", body()},
           {"handlebars",
            handlebars(),
            "body",
            {"steering", "hinge", up_forks(0.6F), fork_axis, steering_limit * vec2(-1, 1)}},
           {"fork-legs",
            fork_legs(),
            "handlebars",
            {"front-travel", "slide", front_axle, fork_axis, stroke / fork_axis.y}},
           {"front-wheel", wheel(front_axle), "fork-legs", {"front-spin", "hinge", front_axle}},
           {"swing-arm", swing_arm(), "body", {"rear-travel", "hinge", swing_pivot, x_axis, swing}},
           {"rear-wheel", wheel(rear_axle), "swing-arm", {"rear-spin", "hinge", rear_axle}}},
      .more = {{"rider", rider_record()}, {"vehicle", vehicle}}};
}

}  // namespace diorama::samples
