#pragma once

#include <diorama/description.h>

#include <cstdint>
#include <variant>
#include <vector>

namespace diorama {

/// A thing of one world. Another world refuses it, and so does its own once `restore` has taken
/// a spawned thing away.
struct ThingId {
  std::uint32_t index = 0;  ///< In `Description::things`.
  std::uint32_t world = 0;
  std::uint32_t generation = 0;

  friend bool operator==(const ThingId&, const ThingId&) = default;
};

namespace event {

/// The world is playable. Always its first event.
struct Loaded {};

/// The world was taken out with `World::unload`. Always its last.
struct Unloaded {};

struct Hit {
  ThingId thing;
  float strength = 0;  ///< 0 to 1.
};

struct Moved {
  ThingId thing;
  Vec3 position;  ///< The middle of its base.
  Quat rotation;
};

/// A joint with limits stands somewhere new.
struct JointMoved {
  ThingId thing;
  Index joint = no_index;
  float value = 0;
};

struct Broken {
  ThingId thing;
  std::vector<ThingId> pieces;  ///< Those that came off just now.
  bool gone = false;            ///< Nothing of the thing holds together any more.
};

struct Mended {
  ThingId thing;
  std::vector<ThingId> pieces;
};

/// The ground under a thing is not in yet. It waits, and keeps its speed for when it is freed.
struct Held {
  ThingId thing;
};

struct Freed {
  ThingId thing;
};

/// Something has come inside the zone of `thing`, or inside one of its sensors.
struct Entered {
  ThingId thing;
  std::optional<ThingId> other;  ///< Nothing for the player.
  Index sensor = no_index;       ///< Among its rig's helpers.
};

struct Left {
  ThingId thing;
  std::optional<ThingId> other;
  Index sensor = no_index;
};

/// `World::slide` has brought a thing up against another.
struct Collided {
  ThingId thing;
  ThingId other;
  Vec3 point;
  Vec3 normal;
};

/// `World::use` has reached a thing's behaviours.
struct Used {
  ThingId thing;
};

/// A door has come to the end of its way.
struct Opened {
  ThingId thing;
};

struct Closed {
  ThingId thing;
};

struct PickedUp {
  ThingId thing;
};

/// A `World::go_to` has ended.
struct Arrived {
  bool reached = false;  ///< Otherwise the player is as near as they could get.
};

}  // namespace event

/// Later releases add kinds at the end, so a visitor needs a case for all others.
using Event = std::variant<event::Loaded, event::Unloaded, event::Hit, event::Moved,
                           event::JointMoved, event::Broken, event::Mended, event::Held,
                           event::Freed, event::Entered, event::Left, event::Collided, event::Used,
                           event::Opened, event::Closed, event::PickedUp, event::Arrived>;

}  // namespace diorama
