#pragma once

#include <diorama/editing.h>

#include "hosts/editor/lens.h"

namespace diorama::hosts {

/// What the handles work on: a thing's box, or the box of a cut.
struct Block {
  static Block of(const TurnedBox& box);
  static Block of(const Thing& thing);

  [[nodiscard]] Pose pose() const { return {base, yaw_turn(yaw)}; }
  [[nodiscard]] vec3 centre() const { return base + y_axis * (size.y / 2); }
  [[nodiscard]] TurnedBox box() const {
    return {to_public(Bounds{centre() - size / 2.0F, centre() + size / 2.0F}), yaw};
  }
  /// The ends of its twelve edges.
  [[nodiscard]] std::vector<vec3> edges() const;
  /// How far along a ray it is entered, or infinity.
  [[nodiscard]] float entry_of(vec3 from, vec3 way) const;
  friend bool operator==(const Block&, const Block&) = default;

  vec3 base{0};
  vec3 size{0};
  float yaw = 0;
};

struct Handle {
  enum class Kind : uint8_t {
    slide,    ///< Moves the block along `way`.
    turn,     ///< Turns it as the pointer goes sideways.
    scale,    ///< Scales it evenly as the pointer goes up.
    stretch,  ///< Moves the face that looks along `way`.
    corner,   ///< Draws out a new block over the level of `at`.
    body,     ///< Carries it over the level of `at`.
  };

  /// The block as it is once this handle has been dragged between two pixels.
  [[nodiscard]] Block drag(Block block, const Lens& lens, vec2 from, vec2 to) const;

  Kind kind = Kind::body;
  vec3 at{0};
  vec3 way{0};
  vec3 colour{1};
};

/// Their arms keep their length in the picture.
std::vector<Handle> handles_of_thing(const Block& block, const Lens& lens);
std::vector<Handle> handles_of_cut(const Block& block);
/// The nearest one that is under a pixel.
std::optional<Handle> handle_at(std::span<const Handle> handles, const Lens& lens, vec2 pixel);

}  // namespace diorama::hosts
