#include <algorithm>

#include "formats/package/reader.h"

namespace diorama::formats::package {
namespace {

Wheel read_wheel(const Json& json, const Thing& thing) {
  Wheel wheel{.part = find_id(json["part"], thing.parts, "part"),
              .axle = read_point(json.required("axle")),
              .radius = json.required("radius").number(0.35F, 0.02F, 20),
              .spin = find_id(json["spin"], thing.joints, "joint"),
              .travel = find_id(json["travel"], thing.joints, "joint"),
              .steer = find_id(json["steer"], thing.joints, "joint"),
              .driven = json["driven"].boolean(),
              .up = json["rise"]["up"].number(0, 0, 5),
              .down = json["rise"]["down"].number(0, 0, 5)};
  wheel.width = json["width"].number(wheel.radius / 2, 0.005F, 20);
  for (const Json& joint : json["steerAlso"].items()) {
    wheel.steer_also.push_back(find_id(joint, thing.joints, "joint"));
  }
  return wheel;
}

void complete_motorbike(const Json& json, Vehicle& vehicle) {
  std::ranges::sort(vehicle.wheels, std::greater(),
                    [](const Wheel& wheel) { return wheel.axle.z; });
  const float apart = vehicle.wheels.front().axle.z - vehicle.wheels.back().axle.z;
  json["wheels"].expect(apart >= 0.05F, "needs one axle in front of the other, along z");
  vehicle.wheelbase = vehicle.wheelbase > 0 ? vehicle.wheelbase : apart;
  constexpr float usual_steering = 30;
  vehicle.steering_limit = vehicle.steering_limit > 0 ? vehicle.steering_limit : usual_steering;
}

}  // namespace

std::optional<Vehicle> read_vehicle(const Json& json, const Thing& thing) {
  const Json kind = json.required("kind");
  const bool motorbike = kind.view() == "motorbike";
  if (!motorbike && kind.view() != "monowheel") {
    if (kind.is_string()) {
      kind.warn(R"(is neither "motorbike" nor "monowheel", so the thing does not drive)");
    }
    return std::nullopt;
  }
  Vehicle vehicle{.kind = motorbike ? Vehicle::Kind::motorbike : Vehicle::Kind::monowheel,
                  .mass = json["mass"].positive(std::max(1.0F, thing.body.mass)),
                  .wheelbase = json["wheelbase"].number(0, 0, 100),
                  .steering_limit = json["steeringLimit"].number(0, 0, 80),
                  .lean = json["lean"].number(0, 0, 80),
                  .tread = std::clamp(json["tread"].number(1), 0.2F, 1.0F)};
  for (const Json& wheel : json.required("wheels").items()) {
    vehicle.wheels.push_back(read_wheel(wheel, thing));
  }
  if (vehicle.wheels.size() != (motorbike ? 2 : 1)) {
    json["wheels"].warn(text("a {} has {}, so this thing does not drive", kind.view(),
                             motorbike ? "two wheels" : "one wheel"));
    return std::nullopt;
  }
  if (motorbike) {
    complete_motorbike(json, vehicle);
  }
  if (!std::ranges::any_of(vehicle.wheels, &Wheel::driven)) {
    vehicle.wheels.back().driven = true;
  }
  for (const Json& control : json["controls"].items()) {
    const auto share = [&](std::string_view wish) {
      return control[wish].number(0, -world_reach, world_reach);
    };
    vehicle.controls.push_back({find_id(control.required("joint"), thing.joints, "joint"),
                                share("steer"), share("throttle"), share("brake")});
  }
  if (thing.body.kind != Body::Kind::dynamic) {
    json.warn("needs a dynamic body, so the thing does not drive");
    return std::nullopt;
  }
  return vehicle;
}

}  // namespace diorama::formats::package
