#include "engine/core.h"

#include <filesystem>

#include "engine/live_world.h"
#include "engine/loading.h"
#include "formats/ferret/package.h"
#include "formats/formats.h"
#include "io/files.h"
#include "samples/samples.h"
#include "scene/check.h"

namespace diorama::engine {

namespace {

std::vector<std::string> worlds_in(const std::string& folder) {
  std::vector<std::string> files;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (io::extension_of(entry.path().string()) == ".world") {
      files.push_back(entry.path());
    }
  }
  return files;
}

/// They go into answers as they are, so each must be JSON on one line.
Result<> tidy_params(Description& description) {
  for (auto& [thing, components] : description.components) {
    for (Component& component : components) {
      Problems problems;
      const std::string place = text("components[{}].params", thing);
      const std::string given = component.params.empty() ? "{}" : component.params;
      component.params =
          DIORAMA_TRY(io::JsonDocument::parse(bytes_of(given), place, problems)).root().raw();
    }
  }
  return {};
}

}  // namespace

Core::Core(const EngineOptions& given)
    : options(given),
      cache(given.threads, given.limits),
      renderer(cache.workers),
      uploads(renderer, *cache.memory, given.splats) {}

void Core::update_loads(Seconds budget) {
  // The last piece of work starts before the deadline and ends after it, so some time is kept back.
  constexpr double share_to_start_in = 0.5;
  const load::Deadline deadline = deadline_after(budget * share_to_start_in);
  uploads.tidy();
  // Each call starts with the next one, so that a long upload starves none of the others.
  // A progress callback may add or free some, so the lists are looked at afresh each time.
  ++turn_;
  for (size_t done = 0; done < worlds.size() + loads.size(); ++done) {
    if (done != 0 && Clock::now() >= deadline) {
      break;
    }
    if (const size_t next = (turn_ + done) % (worlds.size() + loads.size()); next < worlds.size()) {
      const std::shared_ptr<world::World> world = worlds[next]->world;
      world->update(deadline);
    } else {
      loads[next - worlds.size()]->update(deadline);
    }
  }
}

Result<io::Location> Core::locate(const std::string& address, const Opening& opening) const {
  // Only a `.world` may reach above its own folder.
  const bool on_web = io::is_url(address);
  const bool reaches = io::extension_of(on_web ? address.substr(0, address.find_first_of("?#"))
                                               : address) == ".world";
  io::Location location =
      DIORAMA_TRY(io::locate(address, {options.web, options.limits.source_bytes, opening.cancelled,
                                       reaches ? opening.root : ""}));
  if (on_web || !location.file.empty() || formats::ferret::is_package(location) ||
      location.source->has(formats::record_in(location).file)) {
    return location;
  }
  const std::vector<std::string> worlds = worlds_in(address);
  return worlds.size() == 1 ? io::locate(worlds[0], {.root = opening.root}) : location;
}

Result<std::shared_ptr<load::Fetcher>> Core::open(const std::string& address,
                                                  std::optional<Description> description,
                                                  const Opening& opening, Problems& problems) {
  io::Location location =
      opening.location ? *opening.location : DIORAMA_TRY(locate(address, opening));
  if (!opening.location && !description) {
    location = DIORAMA_TRY(formats::level_at(location, opening.keys, problems));
  }
  if (description) {
    DIORAMA_TRY(scene::check(*description));
    DIORAMA_TRY(tidy_params(*description));
  } else {
    description = DIORAMA_TRY(formats::read_description(location, opening.read, problems));
  }
  auto fetcher = std::make_shared<load::Fetcher>(
      cache, location.source, std::make_shared<Description>(*std::move(description)));
  fetcher->cancelled = opening.cancelled;
  for (const Problem& problem : problems.list()) {
    fetcher->problems.add(problem, problem.severity);
  }
  return fetcher;
}

Result<world::Rider> Core::rider(const std::string& character) {
  if (character.empty()) {
    figure_ = figure_ ? figure_ : std::make_shared<assets::Model>(samples::rider_figure());
    return world::Rider::make(figure_);
  }
  Problems problems;
  const auto fetcher = DIORAMA_TRY(open(character, {}, {}, problems));
  const Description& description = *fetcher->description;
  if (description.kind != "file" || description.place.forms.use != FormKind::mesh) {
    return in_file<world::Rider>(description.record,
                                 fail("is no character: give a .glb or .gltf file"));
  }
  const load::AssetRef model = DIORAMA_TRY(fetcher->fetch(description.place.forms.mesh.full.asset));
  return in_file(description.record, world::Rider::make(load::view_as<assets::Model>(model)));
}

}  // namespace diorama::engine
