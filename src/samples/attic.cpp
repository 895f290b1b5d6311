#include "samples/attic.h"

#include "samples/package.h"
#include "samples/samples.h"
#include "samples/sounds.h"

namespace diorama::samples {

Result<> write_attic(const std::string& folder, Workers& workers) {
  constexpr float big_crate = 0.52F;
  const float table_top = attic::table.max.y;
  Sample sample{
      .id = "attic",
      .name = "Sunlit attic",
      .about = "A timber attic on a summer afternoon.",
      .kind = "room",
      .lighting = {.sun_direction = glm::normalize(vec3(0.2F, -0.62F, 0.76F)),
                   .sunlight = {6.5F, 5.4F, 3.9F},
                   .from_above = {0.36F, 0.33F, 0.31F},
                   .from_below = {0.36F, 0.28F, 0.21F},
                   .occlusion_reach = 1},
      .probe_at = {0, 0.7F, -2.2F},
      .sun_on_things = 0.1F,
      .loose = {{"chest", chest(), {-1.85F, 0, -3.05F}, 52},
                {"vase", vase(), {1.66F, table_top, -2.88F}, 0, "on:table"},
                {"globe", globe(), {1.75F, table_top, -3.5F}, -30, "on:table"},
                {"ball", ball(), {-0.5F, 0, -2.9F}, 20},
                {"stool", stool(), {1.08F, 0, -3.75F}, 25},
                {"suitcase", suitcase(), {-0.3F, 0, -4.7F}, 10},
                {"crate", crate(big_crate), {-2.3F, 0, -4.1F}, 12},
                {"small-crate", crate(0.36F), {-2.28F, big_crate, -4.1F}, -14, "on:crate"},
                {"barrel", barrel(), {2.35F, 0, -2.1F}}},
      .fixed = {{"table", "oak table", attic::table}, {"bookcase", "bookcase", attic::bookcase}},
      .loop = attic_loop()};
  attic::add_room(sample.scenery, sample.lighting);
  attic::add_furniture(sample.scenery, sample.lighting);
  return write_package(std::move(sample), folder, workers);
}

}  // namespace diorama::samples
