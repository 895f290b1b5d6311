#include <algorithm>
#include <ranges>

#include "formats/blitz/reader.h"
#include "formats/jolt_authoring/authoring.h"

namespace diorama::formats::blitz {
namespace {

Index read_material(Reader& reader, Entry& entry) {
  const Json& json = entry.definition;
  Material material{.colour = read_colour(json["color"], {1, 1, 1}),
                    .opacity = json["alpha"].number(1, 0, 1),
                    .roughness = json["roughness"].number(0.9F, 0, 1),
                    .metallic = json["metallic"].number(0, 0, 1),
                    .glow = read_colour(json["emissive"], {}),
                    .unlit = json["fullbright"].boolean(),
                    .double_sided = json["twoSided"].boolean(),
                    .masked = json["masked"].boolean(),
                    .layers = {{reader.assets.texture(json["texture"])}},
                    .normal_map = reader.assets.texture(json["normalMap"])};
  const vec2 scale = json["textureScale"].positive_pair();
  material.layers[0].repeats = {1 / scale.x, 1 / scale.y};
  const Index asset = reader.assets.file(&entry, AssetKind::material);
  reader.description.assets[asset].material =
      add_to(reader.description.materials, std::move(material));
  return asset;
}

Fog read_fog(const Json& json, Vec3 horizon) {
  Fog fog{read_colour(json["color"], horizon), json["near"].number(0, 0, world_reach), 0,
          json["density"].number(0, 0, 1000)};
  const float far = json["far"].number(world_reach, 0, world_reach);
  if (json["far"].expect(far > fog.start, "needs to be above near")) {
    fog.rate = 1 / std::max(far - fog.start, 1e-3F);
  }
  return fog;
}

Environment read_environment(Reader& reader, const Json& json) {
  Environment look = plain_environment(reader);
  const Json sun = json["sun"];
  const Json sky = json["sky"];
  look.ambient = read_colour(json["ambient"], look.ambient);
  look.sun = {
      to_public(from_blitz(sun["direction"].direction(from_blitz(to_glm(look.sun.direction))))),
      read_colour(sun["color"], look.sun.colour),
      read_strength(sun["intensity"], look.sun.strength)};
  look.moonlight = read_colour(json["moonlight"], look.moonlight);
  look.zenith = read_colour(sky["zenith"], look.zenith);
  look.horizon = read_colour(sky["horizon"], look.horizon);
  look.stars = sky["stars"].number(0, 0, 1);
  look.panorama =
      reader.assets.file(reader.assets.use(sky["texture"], Kind::texture), AssetKind::image, false);
  look.fog = read_fog(json["fog"], look.horizon);
  return look;
}

SoundDefinition read_definition(Reader& reader, const Json& json) {
  SoundDefinition sound = read_sound_settings(json);
  for (const Json& id : json.required("sounds").filled_items()) {
    sound.assets.push_back(reader.assets.sound(id, sound.spatial));
  }
  std::erase(sound.assets, no_index);
  return sound;
}

Soundscape read_soundscape(Reader& reader, const Json& json) {
  Soundscape soundscape{.music = use_sound(reader, json["music"], Bus::music)};
  for (const Json& bed : json["beds"].items()) {
    soundscape.beds.push_back(use_sound(reader, bed, Bus::ambience));
  }
  for (const Json& shot : json["oneShots"].items()) {
    soundscape.one_shots.push_back({use_sound(reader, shot.required("sound")),
                                    shot["every"].positive(10),
                                    shot["distance"].number(8, 0, world_reach)});
  }
  std::erase(soundscape.beds, no_index);
  std::erase_if(soundscape.one_shots, [](const auto& shot) { return shot.sound == no_index; });
  return soundscape;
}

AudioMix read_mix(const Json& json) {
  const auto share = [&](const char* key, float fallback) {
    return json[key].number(fallback, 0, 1);
  };
  return {{share("effects", 1), share("ambience", 1), share("music", 1)},
          share("reverb", 0),
          json["decay"].number(1.5F, 0.1F, 20),
          share("muffle", 0)};
}

AnimationGraph read_animset(const Json& json) {
  AnimationGraph graph;
  const std::vector<Json> clips = json.required("clips").filled_items();
  for (const Json& clip : clips) {
    graph.states.push_back({clip.required("name").name(), clip["animation"].string(),
                            clip["from"].number(0, 0, world_reach),
                            clip["to"] ? std::optional(clip["to"].positive(1)) : std::nullopt,
                            clip["speed"].number(1, 0, 1000), clip["loop"].boolean(!clip["next"])});
  }
  for (Index state = 0; std::cmp_less(state, clips.size()); ++state) {
    const Json next = clips[state]["next"];
    const auto found = std::ranges::find(graph.states, next.view(), &AnimationGraph::State::name);
    if (found != graph.states.end()) {
      graph.transitions.push_back({state, static_cast<Index>(found - graph.states.begin())});
    } else if (next) {
      next.fail("names no clip of this set");
    }
  }
  return graph;
}

Index read_physics(Reader& reader, const Json& json) {
  if (json["format"].view() == jolt_authoring::format_name) {
    return add_to(reader.description.rigs,
                  jolt_authoring::read(json.strict(), json.file(), reader.problems));
  }
  if (json) {
    json.fail("is not a Jolt authoring document");
  }
  return no_index;
}

Index read_resource(Reader& reader, Entry& entry) {
  Description& world = reader.description;
  const Json& json = entry.definition;
  switch (entry.kind) {
    case Kind::material:
      return read_material(reader, entry);
    case Kind::physics:
      return read_physics(reader, json);
    case Kind::particles:
      read_particles(json);
      break;
    case Kind::environment:
      return world.ambience.environment_ids[entry.id] =
                 add_to(world.ambience.environments, read_environment(reader, json));
    case Kind::postfx:
      return add_to(world.ambience.effects,
                    read_effects(json, read_colour(json["tint"], {1, 1, 1})));
    case Kind::sound_definition: {
      SoundDefinition sound = read_definition(reader, json);
      return sound.assets.empty() ? no_index : add_to(world.ambience.sounds, std::move(sound));
    }
    case Kind::soundscape:
      return add_to(world.ambience.soundscapes, read_soundscape(reader, json));
    case Kind::audiomix:
      return add_to(world.ambience.mixes, read_mix(json));
    case Kind::animset: {
      AnimationGraph graph = read_animset(json);
      return json && !json.unreadable() ? add_to(world.animation_graphs, std::move(graph))
                                        : no_index;
    }
    default:
      // Terrain definitions and prefabs are read with the entities.
      break;
  }
  return no_index;
}

}  // namespace

Environment plain_environment(const Reader& reader) {
  Environment look;
  look.ambient = read_colour(reader.settings["ambient"], look.ambient);
  return look;
}

Particles read_particles(const Json& json) {
  const Vec3 colour = read_colour(json["color"], {1, 1, 1});
  const float size = json["size"].positive(0.2F, 1000);
  return {.rate = json["rate"].number(20, 0, 10'000),
          .life = json["life"].positive(2, 100),
          .speed = json["speed"].number(1, 0, 1000),
          .spread = json["spread"].number(15, 0, 180),
          .acceleration = to_public(from_blitz(json["acceleration"].vector())),
          .size = {size, json["endSize"].positive(size, 1000)},
          .colour = {colour, read_colour(json["endColor"], colour)},
          .opacity = {json["alpha"].number(1, 0, 1), json["endAlpha"].number(0, 0, 1)}};
}

Index use_sound(Reader& reader, const Json& id, Bus bus) {
  if (!reader.assets.is(id, Kind::sound)) {
    return reader.assets.resource(id, Kind::sound_definition);
  }
  // Music and beds come from no one place, so a plain sound is kept in stereo for them.
  const bool spatial = bus == Bus::effects;
  return add_to(reader.description.ambience.sounds,
                {.assets = {reader.assets.sound(id, spatial)}, .spatial = spatial, .bus = bus});
}

void read_resources(Reader& reader) {
  std::vector order(
      std::from_range,
      reader.assets.entries | std::views::transform([](Entry& entry) { return &entry; }));
  std::ranges::stable_sort(order, {}, &Entry::kind);
  for (Entry* entry : order) {
    reader.assets.consumer = entry;
    entry->index = read_resource(reader, *entry);
  }
  reader.assets.consumer = nullptr;
}

}  // namespace diorama::formats::blitz
