#include "make/check/check.h"

#include <algorithm>
#include <future>

#include "view/viewer.h"

namespace diorama::make {

Result<CheckReport> check(world::World& world) {
  const vec3 spawn = world.player.position();
  const Description& description = world.scene.description;
  scene::Frame frame;
  if (const RenderOptions options{.place_only = true, .exact = true};
      description.collision.kind != Collision::Kind::things) {
    view::Viewer viewer(world);
    DIORAMA_TRY(viewer.fill(viewer.camera_for(options, 1), options, 1, frame));
  }
  const auto floor = DIORAMA_TRY(world.ground.cast_solid(spawn + y_axis * 0.2F, -y_axis, 3));
  Workers& workers = world.scene.workers();
  std::future<Drawn> drawn = std::async(std::launch::async, [&] {
    return Drawn(frame, floor ? floor->point : spawn, description.kind == "room", workers);
  });
  const Reach reach = DIORAMA_TRY(Reach::of(world));
  std::vector<Bounds> boxes;
  for (Index thing = 0; std::cmp_less(thing, world.things.size()); ++thing) {
    if (world.bodies.status(thing).visible && world.things.record(thing).terrain == no_index) {
      boxes.push_back(world.things.box(thing));
    }
  }
  CheckReport report{.walkable_area = reach.area()};
  check_place(world, reach, drawn.get(), report.findings);
  DIORAMA_TRY(check_things(world, reach, report.findings));
  DIORAMA_TRY(check_falls(world, reach, report.findings));
  if (reach.spots.size() >= Reach::most_spots) {
    report.findings.push_back({Severity::warning, "unchecked", to_public(reach.spots.back().feet),
                               "", "the search for walkable ground reached its limit here",
                               "give the world a walk radius, or check it in parts"});
  }
  report.map = draw_map(reach, boxes, spawn, report.findings);
  return report;
}

void check_budgets(const Description& world, const Summary& desk, const Summary& phone,
                   Findings& findings) {
  constexpr size_t desk_triangles = 5'000'000;
  constexpr size_t phone_triangles = 1'000'000;
  const auto hold = [&](size_t count, size_t most, std::string_view what, bool lite) {
    if (count > most) {
      findings.push_back({Severity::warning, "budget", world.spawn.value_or(Stand()).position, "",
                          text("a {} would draw {} {}, and its budget is {}",
                               lite ? "phone" : "desktop", count, what, most),
                          lite ? "give the largest files lite copies, as `make` and `add` do"
                               : "cut the world into several places, or use lighter files"});
    }
  };
  for (const bool lite : {false, true}) {
    const Summary& summary = lite ? phone : desk;
    // Several places come and go within the budget, so each need only fit by itself.
    size_t points = world.places.empty() ? summary.points : 0;
    for (const Layer& place : world.places) {
      points = std::max(points, load::copy_of(place.forms.splat, lite).points);
    }
    hold(points, lite ? phone_places_budget : desk_places_budget, "points", lite);
    hold(summary.triangles, lite ? phone_triangles : desk_triangles, "triangles", lite);
  }
}

}  // namespace diorama::make
