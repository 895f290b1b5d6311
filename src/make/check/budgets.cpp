#include <algorithm>

#include "make/check/check.h"

namespace diorama::make {
namespace {

constexpr size_t desk_triangles = 5'000'000;
constexpr size_t phone_triangles = 1'000'000;

}  // namespace

void check_budgets(const Description& world, const Summary& desk, const Summary& phone,
                   Findings& findings) {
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
