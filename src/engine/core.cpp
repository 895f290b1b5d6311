#include "engine/core.h"

#include "engine/live_world.h"
#include "engine/loading.h"
#include "samples/samples.h"

namespace diorama::engine {

Core::Core(const EngineOptions& given)
    : options(given),
      cache(given.threads, given.limits),
      renderer(cache.workers),
      uploads(renderer, *cache.memory, given.splats) {}

Result<> Core::for_each(size_t count, const std::function<Result<>(size_t)>& work) {
  std::vector<Result<>> outcomes(count);
  cache.workers.for_each(count, [&](size_t index) { outcomes[index] = work(index); });
  const auto failed = std::ranges::find(outcomes, false, &Result<>::has_value);
  return failed != outcomes.end() ? *failed : Result<>();
}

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
      worlds[next]->update(deadline);
    } else {
      loads[next - worlds.size()]->update(deadline);
    }
  }
}

Result<io::Location> Core::locate(const std::string& address, const load::Opening& opening) const {
  return load::locate(address, options.web, options.limits.source_bytes, opening);
}

Result<std::shared_ptr<load::Fetcher>> Core::open(const std::string& address,
                                                  std::optional<Description> description,
                                                  const load::Opening& opening, Problems& problems,
                                                  LoadOptions* options_of_load) {
  io::Location location =
      opening.location ? *opening.location : DIORAMA_TRY(locate(address, opening));
  const auto read = std::make_shared<Description>(
      DIORAMA_TRY(load::describe(location, std::move(description), opening, problems)));
  DIORAMA_TRY(options_of_load != nullptr ? load::adapt(*read, *options_of_load) : Result<>());
  auto fetcher = std::make_shared<load::Fetcher>(cache, location.source, read);
  fetcher->cancelled = opening.cancelled;
  for (const Problem& problem : problems.list()) {
    fetcher->problems.add(problem, problem.severity);
  }
  return fetcher;
}

Result<std::shared_ptr<const assets::Model>> Core::character_model(const std::string& file) {
  if (file.empty()) {
    const std::scoped_lock lock(figure_mutex_);
    figure_ = figure_ ? figure_ : std::make_shared<assets::Model>(samples::rider_figure());
    return figure_;
  }
  return load::view_as<assets::Model>(DIORAMA_TRY(read_model(file)));
}

Result<load::AssetRef> Core::read_model(const std::string& address, const load::Opening& opening) {
  Problems problems;
  const auto fetcher = DIORAMA_TRY(open(address, {}, opening, problems));
  const Description& description = *fetcher->description;
  if (description.kind != "file" || description.place.forms.use != FormKind::mesh) {
    return fail_in(description.record, "is no model of triangles: give a .glb or .gltf file");
  }
  return fetcher->fetch(description.place.forms.mesh.full.asset);
}

}  // namespace diorama::engine
