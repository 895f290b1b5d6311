#pragma once

#include "samples/modelling/baker.h"
#include "samples/modelling/scenery.h"

/// The attic's measures, metres. The ridge runs along z, and the window is in the gable at -z.
namespace diorama::samples::attic {

inline constexpr float half_width = 2.88F;
inline constexpr float eaves = 1.04F;
inline constexpr float ridge = 3.52F;
inline constexpr float bay = 0.68F;  ///< From one rafter to the next.
inline constexpr int bays = 10;
inline constexpr float gable = -7.5F * bay;
inline constexpr float rear = gable + bays * bay;
inline constexpr float tie_height = 2.72F;

inline constexpr Bounds bookcase{{-2.05F, 0, gable}, {-0.95F, 1.56F, gable + 0.3F}};
inline constexpr Bounds table{{1.45F, 0, -3.75F}, {2.25F, 0.72F, -2.65F}};

/// Floor, walls, roof and windows, and the daylight that the windows let in.
void add_room(Scenery& scenery, Lighting& lighting);
/// What stands and hangs in the room and does not move, and the light of its lamps.
void add_furniture(Scenery& scenery, Lighting& lighting);

}  // namespace diorama::samples::attic
