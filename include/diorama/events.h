#pragma once

#include <diorama/description.h>

#include <cstdint>
#include <variant>
#include <vector>

namespace diorama {

/// A handle to a thing in one world. Other worlds refuse it. A spawned thing's handle stops being
/// valid when `restore` takes the thing away or a later spawn reuses its slot.
struct ThingId {
  std::uint32_t index = 0;       ///< The index in `Description::things`.
  std::uint32_t world = 0;       ///< Identifies the world that the thing belongs to.
  std::uint32_t generation = 0;  ///< Tells apart spawned things that have used the same index.

  friend bool operator==(const ThingId&, const ThingId&) = default;
};

/// Names a character by its thing. An empty one is the player.
struct Who {
  Who() = default;
  Who(ThingId character) : thing(character) {}

  std::optional<ThingId> thing;
};

namespace event {

/// The world is playable. This is always its first event.
struct Loaded {};

/// `World::unload` has ended the world. This is always its last event.
struct Unloaded {};

/// A thing's velocity has changed suddenly, as in an impact. `MotionTuning` sets the thresholds.
struct Hit {
  ThingId thing;
  float strength = 0;  ///< From 0 to 1.
};

/// A thing has moved. This is raised at intervals while it moves, and when it comes to rest.
struct Moved {
  ThingId thing;
  Vec3 position;  ///< The middle of its base.
  Quat rotation;
};

/// A joint that has limits has moved to a new value.
struct JointMoved {
  ThingId thing;
  Index joint = no_index;  ///< The index in `Thing::joints`.
  float value = 0;         ///< Degrees for a hinge, metres for a slide.
};

/// Pieces have come off a thing.
struct Broken {
  ThingId thing;
  std::vector<ThingId> pieces;  ///< The pieces that came off just now.
  bool gone = false;            ///< True if no piece is left attached.
};

/// A broken thing has been reset, and its pieces are attached again.
struct Mended {
  ThingId thing;
  std::vector<ThingId> pieces;
};

/// The ground under a thing has not loaded yet. The thing is frozen until `Freed`, and keeps its
/// velocity for then.
struct Held {
  ThingId thing;
};

/// A thing that was `Held` can move again.
struct Freed {
  ThingId thing;
};

/// Something has entered the zone of `thing`, or one of its sensors.
struct Entered {
  ThingId thing;
  std::optional<ThingId> other;  ///< What entered. It is empty for the player.
  Index sensor = no_index;       ///< The index in `Rig::helpers`, or `no_index` for a zone.
};

/// Something has left a zone or a sensor. The members are the same as in `Entered`.
struct Left {
  ThingId thing;
  std::optional<ThingId> other;
  Index sensor = no_index;
};

/// `World::slide` has moved `thing` into contact with `other`.
struct Collided {
  ThingId thing;
  ThingId other;
  Vec3 point;
  Vec3 normal;
};

/// The player has used a thing.
struct Used {
  ThingId thing;
};

/// A door has finished opening.
struct Opened {
  ThingId thing;
};

/// A door has finished closing.
struct Closed {
  ThingId thing;
};

/// The player has picked a thing up, and its item is in the inventory.
struct PickedUp {
  ThingId thing;
};

/// A walk that `World::go_to` started for the player has ended.
struct Arrived {
  bool reached = false;  ///< If false, the player is as near to the goal as they could get.
};

/// The same as `Arrived`, for another character.
struct CharacterArrived {
  ThingId who;
  bool reached = false;
};

/// The same as `Used`, for a character other than the player.
struct CharacterUsed {
  ThingId who;
  ThingId thing;
};

/// The same as `PickedUp`, for a character other than the player.
struct CharacterPickedUp {
  ThingId who;
  ThingId thing;
};

/// A character has lost hold of a thing that it was carrying, without putting it down or throwing
/// it.
struct Dropped {
  ThingId thing;
  std::optional<ThingId> other;  ///< The character. It is empty for the player.
};

}  // namespace event

/// Any event of a world. Later releases add kinds at the end, so give a visitor a default case.
using Event =
    std::variant<event::Loaded, event::Unloaded, event::Hit, event::Moved, event::JointMoved,
                 event::Broken, event::Mended, event::Held, event::Freed, event::Entered,
                 event::Left, event::Collided, event::Used, event::Opened, event::Closed,
                 event::PickedUp, event::Arrived, event::CharacterArrived, event::CharacterUsed,
                 event::CharacterPickedUp, event::Dropped>;

}  // namespace diorama
