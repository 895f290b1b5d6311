#pragma once

#include <diorama/description.h>

#include <algorithm>

#include "assets/splats/splat_set.h"

namespace diorama::make::scan {

using assets::core_of;
using assets::Splat;

/// `core_of` a point, or a number, that is taken from each item.
Bounds core_by(const auto& items, const auto& point_of, float share) {
  std::vector<vec3> points(items.size());
  std::ranges::transform(items, points.begin(), [](auto point) { return vec3(point); }, point_of);
  return core_of(points, share);
}

/// At most `most` of the centres, evenly spread through the list.
std::vector<vec3> some_centres(std::span<const Splat> splats, size_t most);
/// At most `most` of the splats, picked at random.
std::vector<Splat> some_of(std::span<const Splat> splats, size_t most);

/// Picks a few million splats that cover what many more do. Large ones all stay. A small one that
/// stays stands for several, so its opacity may be above 1.
class Thinning {
 public:
  /// `some` are a fair sample of `count` splats.
  Thinning(std::span<const Splat> some, size_t count);
  /// What the opacity of the splat with this cover and number is multiplied by: 0 if it goes.
  [[nodiscard]] float weight(float cover, size_t number) const;

 private:
  float full_cover_ = 0;
};

/// What of a scan lies on surfaces: the splats with enough others round them, and not the sky.
struct Surfaces {
  std::vector<Splat> solid;  ///< Thinned.
  std::vector<Splat> some;   ///< A fair sample, which shows where the points are dense.
  size_t count = 0;          ///< About how many splats of the scan they stand for.
};

Surfaces surfaces_of(std::span<const Splat> all, Workers& workers);
/// The same from a scan that has been thinned and sampled.
Surfaces without_floaters(Surfaces surfaces, Workers& workers);
/// Removes the others, with their harmonics.
void drop_floaters(assets::SplatSet& set, Workers& workers);

/// Tells the stray splats of a scan from its surfaces and its sky. Any thread may call the result.
std::function<bool(const Splat&)> stray_test(std::span<const Splat> all);

/// A point that stands for some of a surface.
struct Sample {
  vec3 position;
  vec3 normal;  ///< Either way round. Its length says how flat the surface is, from 0 to 1.
  float area;
  float brightness = 0;
  float opacity = 0;
  float size = 0;  ///< Of its splat.
};

/// Of the scan's main body.
std::vector<Sample> sample_surfaces(const Surfaces& surfaces);
/// A shiny floor or a mirror is scanned as a fainter copy of the place behind it.
void drop_reflection(std::vector<Sample>& samples, Workers& workers);
/// The file's axes as they are tilted, and any other direction that much surface faces.
std::vector<vec3> main_directions(std::span<const Sample> samples);
/// The direction near `start` that most surface faces.
vec3 nearest_mode(std::span<const Sample> samples, vec3 start);

/// How files of a scan's format usually lie.
struct Habit {
  vec3 up = -y_axis;
  float strength = 1;      ///< What that adds to the logarithm of its odds, for a thing.
  bool is_trained = true;  ///< False for a mesh and for bare points.
};

/// Below this confidence, a choice is told to the user as a guess.
inline constexpr float sure = 0.8F;

struct Upright {
  vec3 up = y_axis;
  float floor = 0;  ///< Along `up`.
  float up_confidence = 0;
  float floor_confidence = 0;
};

/// For a place. With `given`, only the floor is looked for. An axis is still corrected for a slight
/// tilt.
Upright find_upright(std::span<const Sample> samples, std::optional<vec3> given, const Habit& habit,
                     Workers& workers);
/// The height of the floor along exactly this direction.
float floor_along(std::span<const Sample> samples, vec3 up);
/// For a thing that was scanned from outside.
Upright find_object_upright(std::span<const Sample> samples, std::optional<vec3> given,
                            const Habit& habit, Workers& workers);

/// The least turn that brings `up` to +y, after half a turn about x if it points down.
quat turn_to_upright(vec3 up);

/// No room is lower, metres.
inline constexpr float lowest_ceiling = 1.85F;

/// What an upright scan shows, in the scan's own unit.
struct Form {
  bool is_object = false;
  bool is_closed = false;  ///< It has walls and a ceiling.
  bool is_walled = false;  ///< It has a room's walls, with a ceiling or without.
  float ceiling = 0;       ///< Over the floor, or else how high the walls are.
  float across = 0;        ///< The side of a square as large as its ground.
  float outdoors = 0;      ///< The share of its ground that has nothing over it.
  float furniture = 0;     ///< How high the lower level tops are that stand on the floor, or 0.
};

Form form_of(std::span<const Sample> samples, const Upright& upright, Workers& workers);

/// A scanned thing, with the middle of its base at the origin.
struct StoodThing {
  Placement placement;  ///< What brought it there.
  vec3 size;
  TriangleMesh hull;  ///< With a flat base, so that it stays standing.
};

/// Turns, scales and moves the splats, which have no floaters. `height` wins over `scale`.
StoodThing stand_thing(assets::SplatSet& set, vec3 up, float scale, std::optional<float> height,
                       Workers& workers);

}  // namespace diorama::make::scan
