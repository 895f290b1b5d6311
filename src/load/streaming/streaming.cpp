#include "load/streaming/streaming.h"

#include "load/loader.h"
#include "scene/rules.h"

namespace diorama::load {
namespace {

/// The start view of a streaming world is taken to be 720 pixels high, at 70 degrees.
constexpr float usual_focal = 514;

}  // namespace

Streaming::Streaming(std::shared_ptr<const Scene> of, Uploader& uploader, Stopwatch started)
    : scene(std::move(of)),
      description(scene->description),
      things_as(scene->options.things_as.value_or(ThingsForm::record)),
      since_start(started),
      tasks(scene->workers()),
      store(*scene, tasks, uploader),
      ground(scene->cache, tasks),
      places(description, scene->options, store, since_start),
      streamer(scene->options.streaming, store) {
  ground.set_pieces(scene->ground);
  if (scene->streams()) {
    want_things();
  }
}

/// Tells the streamer of each thing where its record has it.
void Streaming::start_loaded(std::vector<LoadProgress> of_load) {
  for (Index thing = 0; std::cmp_less(thing, description.things.size()); ++thing) {
    if (description.things[thing].loose && description.things[thing].whole == no_index) {
      arrivals.push_back(thing);
    }
  }
  update(no_deadline);
  timings = std::move(of_load);
}

std::shared_ptr<const Scene> Streaming::scene_as_held() const {
  const auto copy = std::make_shared<Scene>(*scene);
  std::ranges::copy_n(store.slots().begin(), std::ssize(copy->assets), copy->assets.begin());
  copy->options.things_as = things_as;
  // The program's callbacks belong to the first world's thread.
  copy->options.on_progress = nullptr;
  return copy;
}

void Streaming::want_things() {
  streamer.scenery = {scene->place_asset()};
  for (const Terrain& terrain : description.terrains) {
    streamer.scenery.insert(description.things[terrain.thing].material);
  }
  const vec3 feet = to_glm(description.spawn.value_or(Stand{}).position);
  streamer.begin(std::array{Vantage{feet + y_axis * description.eye_height, usual_focal}});
  for (const Thing& thing : description.things) {
    const Bounds box = to_glm(thing.box);
    // A model whose size is not known has to be read to be measured.
    const float radius = scene::extent_of(thing) ? glm::length(box.size()) / 2 : world_reach;
    for (const Index asset :
         {drawn_asset(thing), thing.terrain == no_index ? thing.material : no_index}) {
      if (asset != no_index) {
        streamer.want_drawn(asset, box.centre(), radius, thing.keep_loaded);
      }
    }
  }
}

std::set<Index> Streaming::placed_assets() const {
  std::set<Index> placed;
  for (const Thing& thing : description.things) {
    placed.insert({drawn_asset(thing), thing.material});
    placed.insert_range(thing.impact_sounds);
    if (thing.material != no_index) {
      const Material& material = description.materials[description.assets[thing.material].material];
      placed.insert({material.normal_map, material.splat_map});
      placed.insert_range(std::views::transform(material.layers, &Material::Layer::texture));
    }
  }
  for (const Emitter& emitter : description.emitters) {
    if (const SoundDefinition& sound = description.ambience.sounds[emitter.sound]; sound.spatial) {
      placed.insert_range(sound.assets);
    }
  }
  return placed;
}

void Streaming::announce(std::string stage, size_t done, size_t total, std::string place) {
  const LoadProgress step{std::move(stage), done, total, since_start.milliseconds(),
                          std::move(place)};
  std::erase_if(timings, [&](const LoadProgress& earlier) { return earlier.stage == step.stage; });
  timings.push_back(step);
  if (scene->options.on_progress) {
    scene->options.on_progress(step);
  }
}

void Streaming::update(Deadline deadline) {
  tasks.collect(deadline);
  store.commit(deadline);
  // A progress callback may update again, and end the loader.
  if (const std::shared_ptr<Loader> loading = loader; loading && loading->update()) {
    loader = nullptr;
  }
  if (std::exchange(checked_at_, store.changes()) != store.changes()) {
    streamer.make_room();
  }
  places.update([&](const LayerStatus& layer) {
    const bool is_place = !places.backdrop() || &layer != &*places.backdrop();
    const size_t in = std::ranges::count(places.places(), PlaceState::in, &LayerStatus::state);
    announce(is_place ? "place" : "backdrop", is_place ? in : 1,
             is_place ? places.places().size() : 1, is_place ? layer.id : "");
  });
}

void Streaming::wait_for_work() {
  if (!store.uploading()) {
    tasks.wait();
  }
}

bool Streaming::busy() const {
  return tasks.out() != 0 || store.uploading();
}

Result<> Streaming::finish() {
  for (update(no_deadline); busy(); update(no_deadline)) {
    wait_for_work();
  }
  DIORAMA_TRY(loader ? loader->playable() : true);
  for (Index asset = 0; std::cmp_less(asset, description.assets.size()); ++asset) {
    if (const std::optional<Error>& error = store[asset].error;
        error && !is_sound(description.assets[asset]) &&
        (description.assets[asset].loading != Loading::streaming ||
         placed_assets().contains(asset))) {
      return std::unexpected(*error);
    }
  }
  return {};
}

Result<> Streaming::finish_places() {
  for (update(no_deadline); !places.settled(); update(no_deadline)) {
    wait_for_work();
  }
  for (const Layer& place : description.places) {
    if (const std::optional<Error>& error = store[places.asset_of(place)].error) {
      return std::unexpected(*error);
    }
  }
  return {};
}

std::shared_ptr<const assets::Sound> Streaming::sound(Index asset) {
  // A short local file is in by then, so its first playing is heard.
  const auto grace = std::chrono::milliseconds(store[asset].settled() ? 10 : 0);
  std::ignore =
      store.need(asset, Detail::full, scene->options.patient ? no_deadline : Clock::now() + grace);
  return store.get<assets::Sound>(asset);
}

Index Streaming::drawn_asset(const Thing& thing) const {
  const Forms& forms = thing.forms;
  bool mesh = forms.use == FormKind::mesh;
  if (things_as == ThingsForm::mesh) {
    mesh = forms.mesh.full.asset != no_index;
  } else if (things_as == ThingsForm::splat) {
    mesh = forms.splat.full.asset == no_index;
  }
  // Only a model can follow joints and come apart.
  mesh |= !thing.parts.empty() && forms.mesh.full.asset != no_index;
  return mesh ? copy_of(forms.mesh, scene->lite_things()).asset
              : copy_of(forms.splat, scene->options.lite).asset;
}

void Streaming::draw_things_as(ThingsForm form) {
  things_as = form;
  for (const Thing& thing : description.things) {
    store.request(scene->streams() ? no_index : drawn_asset(thing));
  }
}

}  // namespace diorama::load
