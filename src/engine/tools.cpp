#include <diorama/tools.h>

#include <map>

#include "engine/core.h"
#include "formats/ferret/package.h"
#include "load/places.h"
#include "load/validation.h"
#include "make/samples.h"
#include "scene/rules.h"

namespace diorama {
namespace {

Result<std::shared_ptr<load::Fetcher>> open(Engine& engine, const std::string& address,
                                            const engine::Opening& opening, Problems& problems) {
  return guarded([&] { return engine::Core::of(engine).open(address, {}, opening, problems); });
}

/// Null if its record cannot be read.
std::shared_ptr<const Description> validate_level(Engine& engine, const std::string& address,
                                                  const engine::Opening& opening, bool has_code,
                                                  Problems& all) {
  Problems problems;
  const auto fetcher = open(engine, address, opening, problems);
  if (!fetcher) {
    problems.add(fetcher.error());
  } else if (opening.read.files || (*fetcher)->description->kind == "file") {
    // A bare file is all that there is to check.
    load::validate_files(*fetcher);
  }
  for (const Problem& problem : (fetcher ? (*fetcher)->problems : problems).list()) {
    all.add(problem, problem.severity);
  }
  for (const Want& want :
       fetcher && !has_code ? (*fetcher)->description->wants : std::span<const Want>()) {
    if (want.list != "levelKeys") {
      all.add({(*fetcher)->description->record, want.path,
               text("\"{}\" is not built in, so game code has to provide it", want.name)},
              Severity::warning);
    }
  }
  return fetcher ? (*fetcher)->description : nullptr;
}

/// These are warnings, since the game may register more levels.
void check_level_doors(const std::map<std::string, std::shared_ptr<const Description>>& levels,
                       Problems& problems) {
  for (const auto& [id, level] : levels) {
    if (!level) {
      continue;
    }
    for (const auto& [thing, door] : level->level_doors) {
      const std::string path = text("entities[{}]", thing);
      const auto target = levels.find(door.level);
      if (target == levels.end() && !door.level.contains('/')) {
        problems.add({level->record, path,
                      text("leads to \"{}\", which is no level of this package", door.level)},
                     Severity::warning);
      } else if (target != levels.end() && target->second && !door.spawn.empty() &&
                 !std::ranges::contains(target->second->spawns, door.spawn, &NamedSpawn::id)) {
        problems.add(
            {level->record, path,
             text(R"(leads to the spawn "{}", which "{}" does not have)", door.spawn, door.level)},
            Severity::warning);
      }
    }
  }
}

/// Adds up a world's files, reading each once and keeping none.
class Tally {
 public:
  Tally(load::Fetcher& fetcher, bool lite) : fetcher_(fetcher), lite_(lite) {}

  /// Returns the bounds of the form that is drawn, in its file's frame.
  Result<Bounds> add(const Forms& forms, Summary& summary) {
    const Index asset =
        load::copy_of(forms.use == FormKind::mesh ? forms.mesh : forms.splat, lite_).asset;
    if (asset != no_index && !counted_.contains(asset)) {
      const load::AssetRef data = DIORAMA_TRY(fetcher_.fetch(asset, load::Detail::small));
      if (const auto cloud = load::view_as<assets::SplatCloud>(data)) {
        counted_[asset] = {.points = cloud->count, .bounds = cloud->bounds};
      } else if (const auto model = load::view_as<assets::Model>(data)) {
        counted_[asset] = {.triangles = model->triangles, .bounds = model->bounds};
      }
    }
    const Count& count = counted_[asset];
    summary.points += count.points;
    summary.triangles += count.triangles;
    return count.bounds;
  }

  /// Returns its box in the world.
  Result<Bounds> add(const Thing& thing, Summary& summary) {
    // What is a node of the place's model has been counted with that.
    Bounds own = thing.nodes.only.empty() ? DIORAMA_TRY(add(thing.forms, summary)) : Bounds();
    if (thing.terrain != no_index) {
      const int side =
          load::view_as<assets::Relief>(
              DIORAMA_TRY(fetcher_.fetch(fetcher_.description->terrains[thing.terrain].relief)))
              ->side;
      summary.triangles += size_t{2} * side * side;
      own = {{0, 0, -side}, {side, 1, 0}};
    }
    return thing.frame && !own.empty()
               ? own.transformed(scene::pose_of(thing.placement).matrix() * scene::frame_of(thing))
               : to_glm(thing.box);
  }

 private:
  struct Count {
    size_t points = 0;
    size_t triangles = 0;
    Bounds bounds;
  };

  load::Fetcher& fetcher_;
  bool lite_;
  std::map<Index, Count> counted_;
};

}  // namespace

Result<Description> read_description(Engine& engine, const std::string& address,
                                     const std::string& root, const Keys& keys) {
  Problems problems;
  return *DIORAMA_TRY(open(engine, address, {.root = root, .keys = keys}, problems))->description;
}

std::vector<Problem> validate(Engine& engine, const std::string& address, bool files,
                              const std::string& root, const Keys& keys) {
  Problems problems;
  engine::Opening opening{.root = root, .read = {files}, .keys = keys};
  const Result<io::Location> location = engine::Core::of(engine).locate(address, opening);
  if (!location || !formats::ferret::is_package(*location)) {
    validate_level(engine, address, opening, false, problems);
  } else if (const auto package = guarded(
                 [&] { return formats::ferret::open_package(*location, keys, problems); })) {
    const PackageInfo& info = package->info;
    std::map<std::string, std::shared_ptr<const Description>> levels;
    for (const PackageLevel& level : info.levels) {
      opening.location = {package->source, level.path};
      levels[level.id] = validate_level(engine, address, opening,
                                        !info.code.empty() || !info.dependencies.empty(), problems);
    }
    check_level_doors(levels, problems);
  } else {
    problems.add(package.error());
  }
  return problems.list();
}

Result<Summary> summarise(Engine& engine, const std::string& address, bool lite,
                          const std::string& root, const Keys& keys) {
  Problems problems;
  const auto fetcher = DIORAMA_TRY(open(engine, address, {.root = root, .keys = keys}, problems));
  const Description& world = *fetcher->description;
  Summary summary{.format = world.format,
                  .id = world.id,
                  .name = world.name,
                  .kind = world.kind,
                  .places = world.places.size()};
  Tally tally(*fetcher, lite);
  Bounds bounds;
  std::vector layers = world.places;
  layers.push_back(world.place);
  for (const Layer& layer : layers) {
    const Bounds own = DIORAMA_TRY(tally.add(layer.forms, summary));
    bounds.add(own.empty() ? own : own.transformed(scene::transform_of(layer.placement)));
  }
  // The backdrop is the far distance, and no part of where the world is.
  DIORAMA_TRY(tally.add(world.backdrop.value_or(Layer()).forms, summary));
  for (const Thing& thing : world.things) {
    if (thing.whole == no_index) {
      bounds.add(DIORAMA_TRY(tally.add(thing, summary)));
      ++summary.things;
    }
  }
  summary.bounds = to_public(bounds);
  return summary;
}

Result<std::string> write_sample(Engine& engine, Sample sample, const std::string& folder) {
  Workers& workers = engine::Core::of(engine).commons.workers;
  if (sample == Sample::valley) {
    return make::write_valley(folder);
  }
  DIORAMA_TRY(sample == Sample::attic ? make::write_attic(folder, workers)
                                      : make::write_meadow(folder, workers));
  return folder;
}
}  // namespace diorama
