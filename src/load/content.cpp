#include "load/content.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "scene/rules.h"

namespace diorama::load {
namespace {

/// Enough to spread over the workers, and so few that plain boxes do not cost a task each.
constexpr size_t tasks_for_things = 64;
/// The ground this far round the spawn is in before a world is playable, metres.
constexpr float ground_round_spawn = 12;
/// The start view of a streaming world is taken to be 720 pixels high, at 70 degrees.
constexpr float usual_focal = 514;

bool is_sound(const Asset& asset) {
  return asset.kind == AssetKind::sound || asset.kind == AssetKind::effect;
}

struct FirstGround {
  std::vector<GroundPiece> pieces;
  Footing footing;
};

Result<FirstGround> first_ground(const std::shared_ptr<Fetcher>& fetcher) {
  const Description& description = *fetcher->description;
  TaskQueue unused(fetcher->cache.workers);
  Ground ground(fetcher, unused);
  ground.set_pieces(DIORAMA_TRY(read_ground(*fetcher)));
  const vec2 spawn = scene::ground_of(to_glm(description.spawn.value_or(Stand{}).position));
  Result<> built;
  const float reach = description.collision.tile_radii ? 0 : ground_round_spawn;
  ground.for_each_under(spawn - reach, spawn + reach,
                        [&](uint32_t piece) { built = built ? ground.need(piece) : built; });
  DIORAMA_TRY(built);
  return FirstGround{ground.pieces(), check_floor(description, ground.pieces(), fetcher->problems)};
}

/// The assets that belong to some thing, and so have a place by which to stream them.
std::set<Index> placed_assets(const Content& content) {
  const Description& world = content.description;
  std::set<Index> placed;
  for (const Thing& thing : world.things) {
    placed.insert({content.drawn_asset(thing), thing.material});
    placed.insert_range(thing.impact_sounds);
    if (thing.material != no_index) {
      const Material& material = world.materials[world.assets[thing.material].material];
      placed.insert({material.normal_map, material.splat_map});
      placed.insert_range(std::views::transform(material.layers, &Material::Layer::texture));
    }
  }
  for (const Emitter& emitter : world.emitters) {
    if (const SoundDefinition& sound = world.ambience.sounds[emitter.sound]; sound.spatial) {
      placed.insert_range(sound.assets);
    }
  }
  return placed;
}

/// Tells the streamer of each thing where its record has it.
void want_things(Content& content) {
  for (const Thing& thing : content.description.things) {
    const Bounds box = to_glm(thing.box);
    // A model whose size is not known has to be read to be measured.
    const float radius = thing.frame && !thing.extent ? world_reach : glm::length(box.size()) / 2;
    for (const Index asset :
         {content.drawn_asset(thing), thing.terrain == no_index ? thing.material : no_index}) {
      if (asset != no_index) {
        content.streamer.want_drawn(asset, box.centre(), radius, thing.keep_loaded);
      }
    }
  }
}

}  // namespace

Content::Content(std::shared_ptr<Fetcher> files, LoadOptions given, Uploader& uploader,
                 Stopwatch started)
    : fetcher(std::move(files)),
      description(*fetcher->description),
      options(std::move(given)),
      since_start(started),
      tasks(fetcher->cache.workers),
      store(fetcher, tasks, uploader),
      ground(fetcher, tasks),
      places(description, options, store, since_start),
      streamer(options.streaming, store),
      solids(description.things.size()),
      most_things(solids.size() + options.room_to_spawn),
      late_bodies(fetcher, tasks, solids),
      timings{{"record", 1, 1, started.milliseconds()}},
      has_body_(description.things.size()) {
  for (size_t index = 0; index < solids.size(); ++index) {
    const Thing& thing = description.things[index];
    solids[index].extent =
        thing.frame ? to_glm(thing.extent.value_or(Box())) : Bounds::standing(to_glm(thing.size));
  }
  await(description.look.picture, "record");
  await(place_asset(), "place");
  if (description.backdrop) {
    await(places.asset_of(*description.backdrop), "backdrop");
  }
  if (const Index start = start_place(description); start != no_index) {
    await(places.asset_of(description.places[start]), "place");
  }
  start_ground();
  await(description.look.panorama, "sky");

  std::vector<Index> first;
  for (const Thing& thing : description.things) {
    if (thing.loose && thing.whole == no_index) {
      (std::ranges::contains(options.things_first, thing.id) ? first : later_)
          .push_back(static_cast<Index>(&thing - description.things.data()));
    }
  }
  loose_things_ = first.size() + later_.size();
  start_things(first.empty() ? std::exchange(later_, {}) : first, true);
  start_streaming();
}

Content::~Content() {
  *fetcher->cancelled = true;
}

void Content::await(Index asset, std::string_view stage) {
  if (asset != no_index) {
    store.request(asset);
    awaited_.push_back({asset, stage});
    ++gates_;
  }
}

void Content::start_ground() {
  fetcher->prefetch(description.collision.tiles.empty() ? description.collision.asset : no_index);
  ++gates_;
  tasks.send([files = fetcher] { return first_ground(files); },
             [this](Result<FirstGround> first) {
               if (!first) {
                 fail_with(first.error());
                 return;
               }
               ground.set_pieces(std::move(first->pieces));
               footing = first->footing;
               ground_in_ = true;
               ++gates_open_;
               announce("collision");
             });
}

bool Content::has_late_body(const Thing& thing) const {
  const bool can_wait = !thing.frame || (thing.extent && thing.body.kind == Body::Kind::immovable &&
                                         !thing.body.pick_shape);
  return streams() && can_wait && !options.settle && thing.loose &&
         thing.body.kind != Body::Kind::none && thing.parts.empty() && thing.whole == no_index &&
         !thing.vehicle;
}

void Content::start_things(std::vector<Index> things, bool gate) {
  for (const Index thing : things) {
    coming_.push_back({thing, gate});
    gates_ += size_t{gate};
    const Thing& record = description.things[thing];
    has_body_[thing] =
        has_late_body(record) || (record.extent && record.body.kind == Body::Kind::none);
    store.request(streams() ? no_index : drawn_asset(record));
  }
  bodies_made_ += std::erase_if(things, [&](Index thing) -> bool { return has_body_[thing]; });

  const auto maker = std::make_shared<BodyMaker>(fetcher, true);
  std::set<Index> hinted;
  const size_t each = divide_up(things.size(), tasks_for_things);
  for (size_t first = 0; first < things.size(); first += each) {
    const std::vector group(things.begin() + first,
                            things.begin() + std::min(first + each, things.size()));
    for (const Index thing : group) {
      const Body& body = description.things[thing].body;
      if (const Index shape = body.hulls != no_index ? body.hulls : body.hull;
          hinted.insert(shape).second) {
        fetcher->prefetch(shape);
      }
    }
    const auto work = [maker, files = fetcher, group]() -> Result<std::vector<Solid>> {
      std::vector<Solid> made;
      made.reserve(group.size());
      for (const Index thing : group) {
        made.push_back(DIORAMA_TRY(maker->make(files->description->things[thing])));
      }
      return made;
    };
    tasks.send(work, [this, group](const Result<std::vector<Solid>>& made) {
      if (!made) {
        fail_with(made.error());
        return;
      }
      for (size_t index = 0; index < group.size(); ++index) {
        take_solid(group[index], (*made)[index]);
      }
    });
  }
}

void Content::take_solid(Index thing, const Solid& solid) {
  solids[thing] = solid;
  const Index first_piece = description.things[thing].first_piece;
  for (size_t part = 0; first_piece != no_index && part < solid.parts.size(); ++part) {
    solids[first_piece + part].shape = solid.parts[part];
  }
  has_body_[thing] = true;
  ++bodies_made_;
}

void Content::start_streaming() {
  if (streams()) {
    streamer.scenery = {place_asset()};
    for (const Terrain& terrain : description.terrains) {
      streamer.scenery.insert(description.things[terrain.thing].material);
    }
    const vec3 feet = to_glm(description.spawn.value_or(Stand{}).position);
    streamer.begin(std::array{Vantage{feet + y_axis * description.eye_height, usual_focal}});
    want_things(*this);

    for (const Index asset : streamer.request_all(Detail::small)) {
      awaited_.push_back({asset, "thing"});
      ++gates_;
    }
  }
  const std::set<Index> placed = streams() ? placed_assets(*this) : std::set<Index>();
  for (Index index = 0; std::cmp_less(index, description.assets.size()); ++index) {
    const Asset& asset = description.assets[index];
    const bool by_streamer =
        placed.contains(index) && (asset.streams || asset.kind == AssetKind::effect);
    if (asset.loading == Loading::required && !(streams() && asset.streams)) {
      await(index, "assets");
    } else if (asset.loading == Loading::streaming && options.start_streaming_assets &&
               !by_streamer) {
      store.request(index);
      if (is_sound(asset)) {
        sounds_.push_back(index);
      }
    }
  }
}

void Content::fail_with(const Error& error) {
  fetcher->problems.add(error);
  outcome_ = outcome_ ? std::unexpected(error) : outcome_;
}

void Content::announce(std::string stage, size_t done, size_t total, std::string place) {
  const LoadProgress step{std::move(stage), done, total, since_start.milliseconds(),
                          std::move(place)};
  std::erase_if(timings, [&](const LoadProgress& earlier) { return earlier.stage == step.stage; });
  timings.push_back(step);
  if (options.on_progress) {
    options.on_progress(step);
  }
}

void Content::check_assets() {
  std::erase_if(awaited_, [&](const Awaited& awaited) {
    const Slot& slot = store[awaited.asset];
    if (slot.error) {
      fail_with(*slot.error);
    } else if (slot.data && (awaited.stage == "sky" || awaited.asset == place_asset())) {
      announce(std::string(awaited.stage));
    }
    gates_open_ += size_t{slot.data != nullptr};
    return slot.data || slot.error;
  });
  if (std::erase_if(sounds_, [&](Index sound) { return store[sound].settled(); }) != 0 &&
      sounds_.empty()) {
    announce("sounds");
  }
}

void Content::check_things() {
  std::erase_if(coming_, [&](const ComingThing& coming) {
    const Thing& thing = description.things[coming.thing];
    const Index asset = has_body_[coming.thing] && !streams() ? drawn_asset(thing) : no_index;
    if (!has_body_[coming.thing] || (asset != no_index && !store[asset].settled())) {
      return false;
    }
    if (const std::optional<Error> error = asset != no_index ? store[asset].error : std::nullopt) {
      fail_with(*error);
      return true;
    }
    if (const auto model = thing.parts.empty() ? nullptr : store.get<assets::Model>(asset)) {
      check_nodes(thing, *model, fetcher->source->name_of(description.assets[asset].file),
                  fetcher->problems);
    }
    arrivals.push_back(coming.thing);
    gates_open_ += size_t{coming.gates};
    announce("thing", ++things_in_, loose_things_);
    return true;
  });
}

void Content::update(Deadline deadline) {
  if (!std::exchange(announced_record_, true) && options.on_progress) {
    options.on_progress(timings.front());
  }
  tasks.collect(deadline);
  store.commit(deadline);
  if (std::exchange(checked_at_, store.changes() + bodies_made_) !=
      store.changes() + bodies_made_) {
    check_assets();
    check_things();
    streamer.make_room();
  }
  places.update([&](const LayerStatus& layer) {
    const bool is_place = !places.backdrop() || &layer != &*places.backdrop();
    const size_t in = std::ranges::count(places.places(), PlaceState::in, &LayerStatus::state);
    announce(is_place ? "place" : "backdrop", is_place ? in : 1,
             is_place ? places.places().size() : 1, is_place ? layer.id : "");
  });
  if (!later_.empty() && gates_open_ == gates_ &&
      (!options.things_after || options.things_after())) {
    start_things(std::exchange(later_, {}), false);
    check_things();
  }
}

void Content::wait_for_work() {
  if (!store.uploading()) {
    tasks.wait();
  }
}

bool Content::busy() const {
  return tasks.out() != 0 || store.uploading();
}

Result<> Content::finish() {
  for (update(no_deadline); busy(); update(no_deadline)) {
    wait_for_work();
  }
  DIORAMA_TRY(outcome_);
  for (Index asset = 0; std::cmp_less(asset, store.size()); ++asset) {
    if (const std::optional<Error>& error = store[asset].error;
        error && !is_sound(description.assets[asset]) &&
        (description.assets[asset].loading != Loading::streaming ||
         placed_assets(*this).contains(asset))) {
      return std::unexpected(*error);
    }
  }
  return {};
}

Result<> Content::finish_places() {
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

Result<bool> Content::playable() const {
  DIORAMA_TRY(outcome_);
  return gates_open_ == gates_;
}

float Content::progress() const {
  return static_cast<float>(gates_open_) / gates_;
}

std::string_view Content::stage() const {
  if (!awaited_.empty()) {
    return awaited_.front().stage;
  }
  return ground_in_ ? "thing" : "collision";
}

Index Content::place_asset() const {
  const Forms& forms = description.place.forms;
  const Form& asked = options.place_form == FormKind::mesh ? forms.mesh : forms.splat;
  const FormKind kind = options.place_form != FormKind::none && asked.full.asset != no_index
                            ? options.place_form
                            : forms.use;
  return copy_of(kind == FormKind::mesh ? forms.mesh : forms.splat, options.lite).asset;
}

std::shared_ptr<const assets::Sound> Content::sound(Index asset) {
  // A short local file is in by then, so its first playing is heard.
  const auto grace = std::chrono::milliseconds(store[asset].settled() ? 10 : 0);
  std::ignore =
      store.need(asset, Detail::full, options.patient ? no_deadline : Clock::now() + grace);
  return store.get<assets::Sound>(asset);
}

bool Content::lite_things() const {
  return options.lite_things.value_or(options.lite || description.kind != "object");
}

Index Content::drawn_asset(const Thing& thing) const {
  const Forms& forms = thing.forms;
  bool mesh = forms.use == FormKind::mesh;
  if (options.things_as == ThingsForm::mesh) {
    mesh = forms.mesh.full.asset != no_index;
  } else if (options.things_as == ThingsForm::splat) {
    mesh = forms.splat.full.asset == no_index;
  }
  // Only a model can follow joints and come apart.
  mesh |= !thing.parts.empty() && forms.mesh.full.asset != no_index;
  return mesh ? copy_of(forms.mesh, lite_things()).asset : copy_of(forms.splat, options.lite).asset;
}

void Content::draw_things_as(ThingsForm form) {
  options.things_as = form;
  for (const Thing& thing : description.things) {
    store.request(streams() ? no_index : drawn_asset(thing));
  }
}

}  // namespace diorama::load
