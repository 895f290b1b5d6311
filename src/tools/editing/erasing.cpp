// The edits that erase splats all over a place.

#include <algorithm>
#include <ranges>

#include "make/cutting/solids.h"
#include "make/scan/scan.h"
#include "tools/editing/place_files.h"

namespace diorama::editing {
namespace {

using io::JsonText;
using namespace make::cutting;

constexpr float player_room = 0.35F;

/// Of the floor in a box, a spot that is well inside it, and that could be walked to from the
/// spawn.
Result<vec3> spot_within(const Workspace& space, const Region& region) {
  constexpr int across = 9;
  const World world = DIORAMA_TRY(space.load_solids());
  const Vec3 spawn = world.player().position;
  std::optional<vec3> best;
  float least = infinity;
  for (int next = 0; next < across * across; ++next) {
    const vec3 cell(glm::ivec3(next % across, 0, next / across) - across / 2);
    const vec3 over = region.pose * (region.half * cell * vec3(2, 0, 2) / float{across});
    const float level = std::clamp(spawn.y, over.y - region.half.y, over.y + region.half.y);
    const std::optional<Vec3> spot = DIORAMA_TRY(world.snap({over.x, level, over.z}));
    const float beyond = spot ? region.beyond({spot->x, over.y, spot->z}) : 0;
    if (spot && beyond < -player_room && beyond < least) {
      const float cost = beyond + (DIORAMA_TRY(world.distance(spawn, *spot)) ? 0 : world_reach);
      best = cost < least ? to_glm(*spot) : best;
      least = std::min(least, cost);
    }
  }
  return best ? Result<vec3>(*best) : fail("the box holds no floor with room for the player");
}

}  // namespace

Result<> crop(Workspace& space, PlaceFiles& files, const Region& region, EditReport& report) {
  files.drop_where([&](const Splat& splat) { return region.beyond(splat.centre) > 0; });
  report.points = files.changes[0].dropped.size();
  report.summary = text("cropped the place, erasing {} points", report.points);
  const Description& world = files.world;
  const auto is_outside = [&](Vec3 point, float margin) {
    return region.beyond({point.x, region.pose.position.y, point.z}) > -margin;
  };
  if (is_outside(world.spawn.value_or(Stand()).position, player_room)) {
    const vec3 feet = rounded(DIORAMA_TRY(spot_within(space, region)));
    DIORAMA_TRY(space.put({"place", "spawn", "position"}, feet));
    report.summary += text(", and moved the spawn to {:g},{:g},{:g}", feet.x, feet.y, feet.z);
  }
  const bool is_fenced =
      world.collision.kind == Collision::Kind::mesh && world.collision.tiles.empty();
  DIORAMA_TRY(files.write(report, [&] {
    return is_fenced
               ? mend_meshes(space, world,
                             [&](const TriangleMesh& mesh) { return fenced_in(mesh, region); })
               : Result<>();
  }));
  if (!is_fenced) {
    const float radius = std::min(region.half.x, region.half.z);
    DIORAMA_TRY(
        space.put({"place", "walk"},
                  JsonText::object({{"shape", "radius"},
                                    {"centre", rounded(region.pose.position * vec3(1, 0, 1))},
                                    {"radius", radius}})));
  }
  if (const std::optional<Box>& old = world.place.bounds) {
    const Bounds box = region.bounds(0);
    DIORAMA_TRY(
        space.put({"place", "bounds"},
                  to_public(Bounds{rounded(glm::clamp(to_glm(old->min), box.min, box.max)),
                                   rounded(glm::clamp(to_glm(old->max), box.min, box.max))})));
  }
  for (const Thing& thing : world.things) {
    if (thing.whole == no_index && is_outside(thing.placement.position, 0)) {
      report.warnings.push_back(
          text("\"{}\" is outside what is left: place it again, or remove it", thing.id));
    }
  }
  return {};
}

Result<> clean(Workspace& space, EditReport& report) {
  PlaceFiles files = DIORAMA_TRY(PlaceFiles::of(space));
  const Points& all = *files.points[0];
  files.drop_where(make::scan::stray_test(
      all.some({std::from_range, std::views::iota(0U, static_cast<uint32_t>(all.size()))}).splats));
  report.points = files.changes[0].dropped.size();
  report.summary = text("erased {} floaters of {} points", report.points, all.size());
  return report.points == 0 ? Result<>() : files.write(report, [] { return Result<>(); });
}

}  // namespace diorama::editing
