#pragma once

#include "physics/space.h"

namespace diorama::physics {

struct RideInput {
  Drive drive;
  float top_speed = 10;  ///< m/s
  bool balanced = true;  ///< False lets it fall over.
};

struct WheelPose {
  float spin = 0;   ///< Degrees, rising as it rolls forward.
  float rise = 0;   ///< Metres above its place at rest.
  float steer = 0;  ///< Degrees about +y, so a right turn is negative.
};

/// Makes one body of a space drive. It must be destroyed before its body is removed.
class Ride {
 public:
  virtual ~Ride() = default;

  /// Before each step of the space.
  virtual void control(const RideInput& input) = 0;
  [[nodiscard]] virtual WheelPose wheel(size_t index) const = 0;

  [[nodiscard]] virtual Bytes save() const = 0;
  virtual void restore(ByteView saved) = 0;
};

/// The hull of `points`, cut to clear the ground at the vehicle's lean, with its weight low.
Shape ride_shape(std::vector<vec3> points, const Vehicle& vehicle);

/// `body` has a `ride_shape`. `vehicle` must outlive the ride.
std::unique_ptr<Ride> make_ride(Space& space, BodyId body, const Vehicle& vehicle);

}  // namespace diorama::physics
