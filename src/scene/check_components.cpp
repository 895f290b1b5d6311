#include <algorithm>

#include "scene/check.h"
#include "scene/rigs.h"
#include "scene/rules.h"

namespace diorama::scene {
namespace {

bool usable(std::initializer_list<float> numbers, float least = 0) {
  return std::ranges::all_of(numbers,
                             [&](float number) { return number >= least && number <= 1e9F; });
}

bool usable(std::initializer_list<Vec3> vectors) {
  return std::ranges::all_of(vectors, [](Vec3 vector) { return within_reach(to_glm(vector)); });
}

/// Each function says whether an entry's indices are in range and its numbers finite.
struct Soundness {
  bool is_thing(Index index) const { return in(index, world.things.size()); }
  bool is_sound(Index index) const { return in(index, ambience.sounds.size()); }

  bool asset(Index index, AssetKind kind) const {
    return index == no_index ||
           (in(index, world.assets.size()) && world.assets[index].kind == kind);
  }
  bool required(Index index, AssetKind kind) const {
    return index != no_index && asset(index, kind) &&
           world.assets[index].loading == Loading::required && !world.assets[index].streams;
  }

  bool operator()(const Asset& given) const {
    return (given.kind != AssetKind::material || in(given.material, world.materials.size())) &&
           (!given.primitive || given.kind == AssetKind::model);
  }

  bool operator()(const Material& given) const {
    const auto fits = [&](const Material::Layer& layer) {
      return asset(layer.texture, AssetKind::texture) &&
             usable({layer.repeats[0], layer.repeats[1]});
    };
    return given.layers.size() <= (given.splat_map != no_index ? 4 : 1) &&
           std::ranges::all_of(given.layers, fits) && asset(given.normal_map, AssetKind::texture) &&
           asset(given.splat_map, AssetKind::texture) && usable({given.colour, given.glow}) &&
           usable({given.opacity, given.roughness, given.metallic});
  }

  bool operator()(const Terrain& given) const {
    const auto fits = [&](const RegionMap& map) {
      return required(map.image, AssetKind::texture) && map.regions.size() <= UINT8_MAX;
    };
    return is_thing(given.thing) &&
           world.things[given.thing].terrain == &given - world.terrains.data() &&
           required(given.relief, AssetKind::relief) &&
           std::ranges::all_of(given.level_ranges, [](float range) { return usable({range}); }) &&
           std::ranges::all_of(given.region_maps, fits);
  }

  bool operator()(const Lamp& given) const {
    return is_thing(given.thing) && usable({given.colour, given.direction, given.offset}) &&
           usable({given.strength, given.inner, given.outer}) && usable({given.range}, 1e-6F);
  }

  bool operator()(const Emitter& given) const {
    return is_thing(given.thing) && is_sound(given.sound) && usable({given.volume});
  }

  bool operator()(const Particles& given) const {
    return is_thing(given.thing) &&
           usable({given.rate, given.life, given.speed, given.spread, given.opacity[0],
                   given.opacity[1]}) &&
           usable({given.size[0], given.size[1]}, 1e-6F) &&
           usable({given.acceleration, given.colour[0], given.colour[1]});
  }

  bool operator()(const Viewpoint& given) const {
    return is_thing(given.thing) && in_or_none(given.effects, ambience.effects.size());
  }

  bool operator()(const AnimationGraph& given) const {
    return std::ranges::all_of(given.states,
                               [](const auto& state) {
                                 return usable({state.from, state.to.value_or(0), state.speed});
                               }) &&
           std::ranges::all_of(given.transitions, [&](const auto& step) {
             return in_or_none(step.from, given.states.size()) &&
                    in(step.to, given.states.size()) && usable({step.blend});
           });
  }

  bool operator()(const Environment& given) const {
    return asset(given.panorama, AssetKind::image) &&
           usable({given.sun.strength, given.stars, given.fog.start, given.fog.rate,
                   given.fog.density}) &&
           usable({given.ambient, given.sun.direction, given.sun.colour, given.moonlight,
                   given.zenith, given.horizon, given.fog.colour});
  }

  bool operator()(const Effects& given) const {
    return usable({given.tint}) &&
           usable({given.exposure, given.saturation, given.contrast, given.vignette});
  }
  bool operator()(const AudioMix& given) const {
    return usable({given.volumes[0], given.volumes[1], given.volumes[2], given.reverb, given.decay,
                   given.muffle});
  }
  bool operator()(const Look& given) const {
    const Sun sun = given.light.sun.value_or(Sun());
    const PlainWorld plain = given.plain.value_or(PlainWorld());
    return usable({sun.direction, sun.colour, given.background}) &&
           usable({sun.strength, given.shadow_reach, std::abs(plain.height), plain.floor_from,
                   plain.floor_to, plain.fog_near, plain.fog_far}) &&
           plain.floor_from > 0 && plain.floor_from < plain.floor_to &&
           std::ranges::all_of(
               given.light.probe.value_or(Probe()), [](Vec3 term) { return usable({term}); });
  }
  bool operator()(const SoundDefinition& given) const {
    const auto is_file = [&](Index index) {
      return index != no_index &&
             (asset(index, AssetKind::sound) || asset(index, AssetKind::effect));
    };
    return std::ranges::all_of(given.assets, is_file) &&
           usable({given.volume, given.pitch, given.full_within, given.reach}) &&
           given.bus <= Bus::music;
  }

  bool operator()(const Soundscape& given) const {
    return in_or_none(given.music, ambience.sounds.size()) &&
           std::ranges::all_of(given.beds, [&](Index bed) { return is_sound(bed); }) &&
           std::ranges::all_of(given.one_shots, [&](const Soundscape::OneShot& shot) {
             return is_sound(shot.sound) && usable({shot.every, shot.distance});
           });
  }

  bool operator()(const DayKey& given) const {
    return in(given.environment, ambience.environments.size()) &&
           in_or_none(given.soundscape, ambience.soundscapes.size()) &&
           usable({given.time, given.fade});
  }

  bool operator()(const TriggerAction& given) const {
    return given.kind == TriggerAction::Kind::play_sound
               ? is_sound(given.sound) && in_or_none(given.target, world.things.size())
               : is_thing(given.target);
  }

  bool operator()(const Zone& given) const {
    return is_thing(given.thing) && usable({given.size}) &&
           usable({given.radius, given.fade, std::abs(given.height)}) &&
           (given.shape != Zone::Shape::region ||
            (is_thing(given.terrain) && world.things[given.terrain].terrain != no_index)) &&
           in_or_none(given.environment, ambience.environments.size()) &&
           in_or_none(given.effects, ambience.effects.size()) &&
           in_or_none(given.mix, ambience.mixes.size()) &&
           in_or_none(given.soundscape, ambience.soundscapes.size()) &&
           std::ranges::all_of(given.trigger.value_or(Trigger()).actions, *this);
  }

  bool rigged(const Thing& given) const {
    const Body& body = given.body;
    if (!given.frame || !in(body.rig, world.rigs.size()) ||
        !in_or_none(body.bone, world.rigs[body.rig].ragdoll.size())) {
      return body.shape != Body::Shape::rig && body.pick_shape != Body::Shape::rig &&
             body.rig == no_index && body.bone == no_index;
    }
    const size_t bones = world.rigs[body.rig].ragdoll.size();
    return body.bone > 0
               ? given.parent != no_index
               : body.bone == no_index ||
                     (body.next_bones >= 0 && body.next_bones + bones - 1 <= world.things.size());
  }

  bool operator()(const Thing& given) const {
    const Box extent = given.extent.value_or(Box());
    const Box box = given.body.box.value_or(Box());
    const Surface surface = given.body.surface.value_or(Surface());
    return in_or_none(given.parent, world.things.size()) &&
           asset(given.material, AssetKind::material) &&
           in_or_none(given.animation_graph, world.animation_graphs.size()) &&
           (given.terrain == no_index || (in(given.terrain, world.terrains.size()) && given.frame &&
                                          given.material != no_index && !moves(given.body))) &&
           std::ranges::all_of(given.frame.value_or(Matrix()),
                               [](float number) { return std::abs(number) <= world_reach; }) &&
           usable({extent.min, extent.max, box.min, box.max}) &&
           usable({given.body.radius}, 1e-6F) && usable({surface.friction, surface.restitution}) &&
           rigged(given);
  }

  template <class Behaviour>
  bool operator()(const std::pair<const Index, Behaviour>& given) const {
    bool sound = is_thing(given.first) && world.things[given.first].loose;
    if constexpr (std::same_as<Behaviour, Door>) {
      sound &= usable({given.second.slide}) && usable({std::abs(given.second.turn)}) &&
               usable({given.second.seconds}, 1e-6F);
    }
    return sound;
  }

  bool operator()(const NamedSpawn& given) const {
    return usable({given.stand.position}) && usable({std::abs(given.stand.facing)});
  }

  bool operator()(const MaterialPair& given) const {
    return usable({given.friction.value_or(0), given.restitution.value_or(0)});
  }

  bool operator()(const Box& given) const { return usable({given.min, given.max}); }

  bool operator()(const TurnedBox& given) const {
    return (*this)(given.box) && usable({std::abs(given.yaw)});
  }

  bool operator()(const NavigationRules& given) const {
    return asset(given.baked, AssetKind::navmesh) && usable({given.cell}, 0.02F) &&
           given.cell <= 10 && given.agent_radius <= 4 &&
           usable({given.agent_radius, given.agent_height.value_or(0), given.climb.value_or(0),
                   given.slope.value_or(0)}) &&
           std::ranges::all_of(given.bounds, *this) && std::ranges::all_of(given.excluded, *this);
  }

  bool operator()(const Movement& given) const {
    return usable({given.walk_speed, given.run_speed, given.jump_speed, given.step_height,
                   given.steepest_slope, given.gravity.value_or(0)});
  }

  const Description& world;
  const Ambience& ambience = world.ambience;
};

/// Whether every thing can be reached from one that has no parent.
bool has_no_ring(const std::vector<Thing>& things) {
  std::vector<Index> reached_from(things.size(), no_index);
  for (Index start = 0; std::cmp_less(start, things.size()); ++start) {
    Index at = start;
    for (; at != no_index && reached_from[at] == no_index; at = things[at].parent) {
      reached_from[at] = start;
    }
    if (at != no_index && reached_from[at] == start) {
      return false;
    }
  }
  return true;
}

}  // namespace

Result<> check_components(const Description& description) {
  Problems problems;
  const Ambience& ambience = description.ambience;
  const auto expect = [&](bool holds, std::string path) {
    if (!holds) {
      problems.add(
          {description.record, std::move(path), "has an index or a number that is out of range"});
    }
  };
  const auto each = [&](std::string_view name, const auto& list) {
    const auto unsound = std::ranges::find_if_not(list, Soundness{description});
    expect(unsound == list.end(), text("{}[{}]", name, std::distance(list.begin(), unsound)));
  };
  each("assets", description.assets);
  each("things", description.things);
  for (const auto& [index, thing] : std::views::enumerate(description.things)) {
    if (const std::optional<CharacterRecord>& character = thing.character) {
      expect(check_body(character->body) &&
                 usable({character->follow_distance, character->wander_radius}) && thing.loose &&
                 thing.parent == no_index && thing.parts.empty() && !thing.vehicle &&
                 thing.terrain == no_index && thing.body.kind == Body::Kind::none,
             text("things[{}].character", index));
    }
  }
  each("materials", description.materials);
  each("terrains", description.terrains);
  each("lamps", description.lamps);
  each("emitters", description.emitters);
  each("particles", description.particles);
  each("viewpoints", description.viewpoints);
  each("animation_graphs", description.animation_graphs);
  each("ambience.environments", ambience.environments);
  each("ambience.effects", ambience.effects);
  each("ambience.mixes", ambience.mixes);
  each("ambience.sounds", ambience.sounds);
  each("ambience.soundscapes", ambience.soundscapes);
  each("ambience.zones", ambience.zones);
  each("doors", description.doors);
  each("pickups", description.pickups);
  each("level_doors", description.level_doors);
  each("components", description.components);
  each("spawns", description.spawns);
  each("material_pairs", description.material_pairs);
  expect(Soundness{description}(description.look), "look");
  expect(Soundness{description}(description.navigation), "navigation");
  expect(Soundness{description}(description.movement) && usable({description.drag}), "movement");
  if (const std::optional<DayCycle>& cycle = ambience.cycle) {
    each("ambience.cycle.keys", cycle->keys);
    expect(!cycle->keys.empty() &&
               usable({cycle->day_length, cycle->start, cycle->sunrise, cycle->sunset,
                       std::abs(cycle->tilt), std::abs(cycle->rises_towards)}),
           "ambience.cycle");
  }
  expect(in_or_none(ambience.environment, ambience.environments.size()) &&
             in_or_none(ambience.soundscape, ambience.soundscapes.size()) &&
             in_or_none(ambience.camera_effects, ambience.effects.size()),
         "ambience");
  for (const auto& [id, environment] : ambience.environment_ids) {
    expect(in(environment, ambience.environments.size()) && ambience.environment != no_index,
           "ambience.environment_ids");
  }
  expect(usable({description.gravity}), "gravity");
  for (size_t rig = 0; rig < description.rigs.size(); ++rig) {
    check_rig(description.rigs[rig], description.record, text("rigs[{}].", rig), "shapes",
              problems);
  }
  DIORAMA_TRY(problems.status());
  expect(has_no_ring(description.things), "things");
  return problems.status();
}

}  // namespace diorama::scene
