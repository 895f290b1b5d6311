#include <algorithm>
#include <ranges>
#include <span>

#include "formats/ferret/package.h"

namespace diorama::formats::ferret {

void warn_of_wants(const Levels& levels, Problems& problems) {
  for (const auto& level : std::views::values(levels)) {
    for (const Want& want : level ? level->wants : std::span<const Want>()) {
      if (want.list != "levelKeys") {
        problems.warn({level->record, want.path,
                       text("\"{}\" is not built in, so game code has to provide it", want.name)});
      }
    }
  }
}

void check_level_doors(const Levels& levels, Problems& problems) {
  for (const auto& [id, level] : levels) {
    if (!level) {
      continue;
    }
    for (const auto& [thing, door] : level->level_doors) {
      const std::string path = level->format == "world-package" ? text("things[{}].diorama", thing)
                                                                : text("entities[{}]", thing);
      const auto target = levels.find(door.level);
      if (target == levels.end() && !door.level.contains('/')) {
        problems.warn({level->record, path,
                       text("leads to \"{}\", which is no level of this package", door.level)});
      } else if (target != levels.end() && target->second && !door.spawn.empty() &&
                 !std::ranges::contains(target->second->spawns, door.spawn, &NamedSpawn::id)) {
        problems.warn(
            {level->record, path,
             text(R"(leads to the spawn "{}", which "{}" does not have)", door.spawn, door.level)});
      }
    }
  }
}

}  // namespace diorama::formats::ferret
