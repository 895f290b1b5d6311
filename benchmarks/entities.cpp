#include <diorama/tools.h>

#include "core/clock.h"
#include "core/text.h"
#include "measuring.h"
#include "support/inputs/blitz.h"
#include "support/must.h"

namespace diorama::benchmark {

using namespace test;

/// Solid, tagged models in families of ten.
void entities(Report& report) {
  std::array<BlitzWorld, 2> worlds;
  std::array<std::string, 2> files;
  for (size_t size = 0; size < 2; ++size) {
    worlds[size].add_model("cube", cube_model({}));
    for (int entity = 0; entity < (size == 0 ? 10'000 : 100'000); ++entity) {
      const bool head = entity % 10 == 0;
      worlds[size].entities.push_back(text(
          R"({{"id": "e{}", {} "transform": {{"position": [{}, 0, {}]}}, "metadata": {{"tags": "crate"}},
          "components": [{{"type": "model", "asset": "cube"}}, {{"type": "collision", "entityType": 2}}]}})",
          entity, head ? "" : text(R"("parent": "e{}",)", entity - 1), head ? entity % 1000 * 2 : 2,
          head ? entity / 1000 * 2 : 0));
    }
    files[size] = worlds[size].write();
  }
  std::array<std::vector<double>, 2> validating;
  std::array<std::vector<double>, 2> loading;
  for (size_t round = 0; round < 18; ++round) {
    Engine engine = headless_engine();
    Stopwatch watch;
    const size_t problems = validate(engine, files[round % 2]).size();
    validating[round % 2].push_back(problems == 0 ? watch.lap() : NAN);
    const World world = must(engine.load(files[round % 2]));
    loading[round % 2].push_back(watch.lap());
  }
  for (const auto& [what, times] : {std::pair{"validating", validating}, {"loading", loading}}) {
    Report::note(text("{} 100,000 entities, ms", what), percentile(times[1], 0.5));
    report.at_most("times what 10,000 take", percentile(times[1], 0.5) / percentile(times[0], 0.5),
                   12);
  }
}

}  // namespace diorama::benchmark
