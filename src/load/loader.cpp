#include "load/loader.h"

#include <algorithm>
#include <set>

#include "scene/rules.h"

namespace diorama::load {
namespace {

/// Enough to spread over the workers, and so few that plain boxes do not cost a task each.
constexpr size_t tasks_for_things = 64;
/// The ground this far round the spawn is in before a world is playable, metres.
constexpr float ground_round_spawn = 12;

struct FirstGround {
  std::vector<GroundPiece> pieces;
  Footing footing;
};

Result<FirstGround> first_ground(const std::shared_ptr<SceneCache>& cache) {
  Fetcher* fetcher = cache->fetcher.get();
  const Description& description = *fetcher->description;
  TaskQueue unused(fetcher->cache.workers);
  Ground ground(cache, unused);
  ground.set_pieces(DIORAMA_TRY(read_ground(*fetcher)));
  const vec2 spawn = scene::ground_of(to_glm(description.spawn.value_or(Stand{}).position));
  Result<> built;
  const float reach = description.collision.tile_radii ? 0 : ground_round_spawn;
  ground.for_each_under(spawn - reach, spawn + reach,
                        [&](uint32_t piece) { built = built ? ground.need(piece) : built; });
  DIORAMA_TRY(built);
  return FirstGround{ground.pieces(), check_floor(description, ground.pieces(), fetcher->problems)};
}

}  // namespace

Loader::Loader(std::shared_ptr<Scene> scene, Streaming& streaming)
    : scene_(std::move(scene)),
      description_(scene_->description),
      streaming_(streaming),
      store_(streaming.store),
      has_body_(description_.things.size()) {
  await(description_.look.picture, "record");
  await(scene_->place_asset(), "place");
  if (description_.backdrop) {
    await(streaming_.places.asset_of(*description_.backdrop), "backdrop");
  }
  if (const Index start = start_place(description_); start != no_index) {
    await(streaming_.places.asset_of(description_.places[start]), "place");
  }
  start_ground();
  await(description_.look.panorama, "sky");

  std::vector<Index> first;
  for (const Thing& thing : description_.things) {
    if (thing.loose && thing.whole == no_index) {
      (std::ranges::contains(scene_->options.things_first, thing.id) ? first : later_)
          .push_back(static_cast<Index>(&thing - description_.things.data()));
    }
  }
  loose_things_ = first.size() + later_.size();
  start_things(first.empty() ? std::exchange(later_, {}) : first, true);
  start_assets();
}

void Loader::await(Index asset, std::string_view stage) {
  if (asset != no_index) {
    store_.request(asset);
    awaited_.push_back({asset, stage});
    ++gates_;
  }
}

void Loader::start_ground() {
  scene_->fetcher->prefetch(description_.collision.tiles.empty() ? description_.collision.asset
                                                                 : no_index);
  ++gates_;
  streaming_.tasks.send([cache = scene_->cache] { return first_ground(cache); },
                        [this](Result<FirstGround> first) {
                          if (!first) {
                            fail_with(first.error());
                            return;
                          }
                          scene_->ground = std::move(first->pieces);
                          streaming_.ground.set_pieces(scene_->ground);
                          scene_->footing = first->footing;
                          ground_in_ = true;
                          ++gates_open_;
                          streaming_.announce("collision");
                        });
}

void Loader::start_things(std::vector<Index> things, bool gate) {
  for (const Index thing : things) {
    coming_.push_back({thing, gate});
    gates_ += size_t{gate};
    const Thing& record = description_.things[thing];
    has_body_[thing] =
        scene_->has_late_body(record) || (record.extent && record.body.kind == Body::Kind::none);
    store_.request(scene_->streams() ? no_index : streaming_.drawn_asset(record));
  }
  bodies_made_ += std::erase_if(things, [&](Index thing) -> bool { return has_body_[thing]; });

  const auto maker = std::make_shared<BodyMaker>(scene_->fetcher, true);
  std::set<Index> hinted;
  const size_t each = divide_up(things.size(), tasks_for_things);
  for (size_t first = 0; first < things.size(); first += each) {
    const std::vector group(things.begin() + first,
                            things.begin() + std::min(first + each, things.size()));
    for (const Index thing : group) {
      const Body& body = description_.things[thing].body;
      if (const Index shape = body.hulls != no_index ? body.hulls : body.hull;
          hinted.insert(shape).second) {
        scene_->fetcher->prefetch(shape);
      }
    }
    const auto work = [maker, files = scene_->fetcher, group]() -> Result<std::vector<Solid>> {
      std::vector<Solid> made;
      made.reserve(group.size());
      for (const Index thing : group) {
        made.push_back(DIORAMA_TRY(maker->make(files->description->things[thing])));
      }
      return made;
    };
    streaming_.tasks.send(work, [this, group](const Result<std::vector<Solid>>& made) {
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

void Loader::take_solid(Index thing, const Solid& solid) {
  scene_->solids[thing] = solid;
  const Index first_piece = description_.things[thing].first_piece;
  for (size_t part = 0; first_piece != no_index && part < solid.parts.size(); ++part) {
    scene_->solids[first_piece + part].shape = solid.parts[part];
  }
  has_body_[thing] = true;
  ++bodies_made_;
}

void Loader::start_assets() {
  for (const Index asset : streaming_.streamer.request_all(Detail::small)) {
    awaited_.push_back({asset, "thing"});
    ++gates_;
  }
  const std::set<Index> placed = scene_->streams() ? streaming_.placed_assets() : std::set<Index>();
  for (Index index = 0; std::cmp_less(index, description_.assets.size()); ++index) {
    const Asset& asset = description_.assets[index];
    const bool by_streamer =
        placed.contains(index) && (asset.streams || asset.kind == AssetKind::effect);
    if (asset.loading == Loading::required && !(scene_->streams() && asset.streams)) {
      await(index, "assets");
    } else if (asset.loading == Loading::streaming && scene_->options.start_streaming_assets &&
               !by_streamer) {
      store_.request(index);
      if (is_sound(asset)) {
        sounds_.push_back(index);
      }
    }
  }
}

void Loader::fail_with(const Error& error) {
  scene_->fetcher->problems.add(error);
  outcome_ = outcome_ ? std::unexpected(error) : outcome_;
}

void Loader::check_assets() {
  std::erase_if(awaited_, [&](const Awaited& awaited) {
    const Slot& slot = store_[awaited.asset];
    if (slot.error) {
      fail_with(*slot.error);
    } else if (slot.data && (awaited.stage == "sky" || awaited.asset == scene_->place_asset())) {
      streaming_.announce(std::string(awaited.stage));
    }
    gates_open_ += size_t{slot.data != nullptr};
    return slot.data || slot.error;
  });
  if (std::erase_if(sounds_, [&](Index sound) { return store_[sound].settled(); }) != 0 &&
      sounds_.empty()) {
    streaming_.announce("sounds");
  }
}

void Loader::check_things() {
  std::erase_if(coming_, [&](const ComingThing& coming) {
    const Thing& thing = description_.things[coming.thing];
    const Index asset =
        has_body_[coming.thing] && !scene_->streams() ? streaming_.drawn_asset(thing) : no_index;
    if (!has_body_[coming.thing] || (asset != no_index && !store_[asset].settled())) {
      return false;
    }
    if (const std::optional<Error> error = asset != no_index ? store_[asset].error : std::nullopt) {
      fail_with(*error);
      return true;
    }
    if (const auto model = thing.parts.empty() ? nullptr : store_.get<assets::Model>(asset)) {
      check_nodes(thing, *model, scene_->fetcher->source->name_of(description_.assets[asset].file),
                  scene_->fetcher->problems);
    }
    streaming_.arrivals.push_back(coming.thing);
    gates_open_ += size_t{coming.gates};
    streaming_.announce("thing", ++things_in_, loose_things_);
    return true;
  });
}

void Loader::start_later_things() {
  start_things(std::exchange(later_, {}), false);
  check_things();
}

bool Loader::update() {
  const size_t changes = store_.changes() + bodies_made_;
  if (std::exchange(checked_at_, changes) != changes) {
    check_assets();
    check_things();
  }
  const bool is_playable = gates_open_ == gates_;
  if (!later_.empty() && is_playable &&
      (!scene_->options.things_after || scene_->options.things_after())) {
    start_later_things();
  }
  return is_playable && outcome_ && has_all_things() && sounds_.empty();
}

Result<bool> Loader::playable() const {
  DIORAMA_TRY(outcome_);
  return gates_open_ == gates_;
}

float Loader::progress() const {
  return static_cast<float>(gates_open_) / gates_;
}

std::string_view Loader::stage() const {
  if (!awaited_.empty()) {
    return awaited_.front().stage;
  }
  return ground_in_ ? "thing" : "collision";
}

}  // namespace diorama::load
