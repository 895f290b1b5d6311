#include "view/scenery.h"

#include <algorithm>

#include "assets/splat_files/spz.h"
#include "core/random.h"

namespace diorama::view {
namespace {

constexpr size_t most_particles = 50'000;

vec3 on_level_ground(const Environment& environment) {
  const Sun& sun = environment.sun;
  return to_glm(environment.ambient) +
         to_glm(sun.colour) * sun.strength * std::max(0.0F, -sun.direction.y) / pi;
}

void add_cloud(const Particles& kind, const Pose& pose, double seconds,
               std::vector<assets::Splat>& splats) {
  // It has always been running.
  const auto newest = static_cast<int64_t>(seconds * kind.rate);
  for (int64_t number = newest; kind.rate > 0 && splats.size() < most_particles; --number) {
    const auto age = static_cast<float>(seconds - number / double{kind.rate});
    if (age >= kind.life) {
      break;
    }
    Random random{hash_bytes(bytes_of(std::array<int64_t, 2>{number, kind.thing}))};
    const quat round = yaw_turn(360 * random.next());
    const vec3 way = pose.rotation * round *
                     glm::angleAxis(glm::radians(kind.spread) * std::sqrt(random.next()), x_axis) *
                     y_axis;
    const float share = age / kind.life;
    const vec3 light = glm::mix(to_glm(kind.colour[0]), to_glm(kind.colour[1]), share);
    const vec3 centre = pose.position + way * (kind.speed * random.between(0.7F, 1.3F) * age) +
                        to_glm(kind.acceleration) * (age * age / 2);
    splats.push_back({.centre = glm::clamp(centre, -world_reach, world_reach),
                      .size = vec3(glm::mix(kind.size[0], kind.size[1], share) / 4),
                      .colour = linear_to_srgb(vec3(light)),
                      .opacity = glm::mix(kind.opacity[0], kind.opacity[1], share)});
  }
}

void add_own_lamps(const scene::ModelObject& object, std::vector<scene::PlacedLamp>& lamps) {
  for (auto [node, lamp] : object.model->lamps) {
    const mat4 matrix =
        object.matrix * (object.nodes.empty() ? object.model->rest : object.nodes)[node];
    if ((object.chosen.empty() || object.chosen[node]) && within_reach(matrix[3])) {
      lamp.direction = to_public(unit_or(-vec3(matrix[2]), -z_axis));
      lamps.push_back({lamp, matrix[3], true});
    }
  }
}

}  // namespace

void add_look(const world::Zones::Look& look, const load::Streaming& streaming,
              scene::Frame& frame) {
  const Environment& environment = look.environment;
  // A little more from above than from below, so that forms show in the shade.
  const vec3 ambient = to_glm(environment.ambient) / constant_term;
  frame.light = {environment.sun, Probe{to_public(ambient), to_public(0.2F * ambient)}};
  frame.panorama = streaming.store.get<assets::Texture>(environment.panorama);
  frame.sky = {to_glm(environment.zenith),
               to_glm(environment.horizon),
               environment.stars,
               look.body && look.body->moon,
               streaming.store.get<assets::Texture>(look.second_panorama),
               look.second_share};
  frame.fog = environment.fog;
  frame.effects = look.effects;
  // Splats carry the light of the world's brightest look, and darken as level ground does from
  // there.
  const Ambience& ambience = streaming.description.ambience;
  vec3 brightest = on_level_ground(ambience.environments[ambience.environment]);
  if (const std::optional<DayCycle>& cycle = ambience.cycle) {
    brightest = vec3(0);
    for (const DayKey& key : cycle->keys) {
      const vec3 light = on_level_ground(ambience.environments[key.environment]);
      brightest = glm::length(light) > glm::length(brightest) ? light : brightest;
    }
  }
  frame.splats_made_in = brightest;
  frame.splat_light = glm::min((on_level_ground(environment) + 1e-6F) / (brightest + 1e-6F), 1.0F);
}

void add_lamps(const world::World& world, vec3 eye, scene::Frame& frame) {
  const Description& description = world.scene.description;
  const world::Things& things = world.things;
  std::vector<Lamp> lamps = description.lamps;
  lamps.append_range(world.spawner.parts(&Prefab::lamps));
  for (Lamp& lamp : lamps) {
    if (!things.is_active(lamp.thing)) {
      continue;
    }
    const Pose& pose = things[lamp.thing].pose;
    lamp.direction = to_public(pose.rotation * to_glm(lamp.direction));
    if (lamp.kind == Lamp::Kind::sun && !description.ambience.cycle &&
        frame.light.sun.value_or(Sun{.strength = 0}).strength == 0) {
      frame.light.sun = {lamp.direction, lamp.colour, lamp.strength};
    } else {
      frame.lamps.push_back({lamp, pose * (to_glm(lamp.offset) * things[lamp.thing].scale)});
    }
  }
  for (const scene::ModelObject& object : frame.models) {
    add_own_lamps(object, frame.lamps);
  }
  std::ranges::stable_sort(frame.lamps, {}, [&](const scene::PlacedLamp& placed) {
    return placed.lamp.kind == Lamp::Kind::sun
               ? 0
               : glm::distance(placed.position, eye) / placed.lamp.range;
  });
  frame.lamps.resize(std::min(frame.lamps.size(), scene::most_lamps));
}

void add_particles(const world::World& world, vec3 eye, scene::Frame& frame) {
  const world::Things& things = world.things;
  std::vector<Particles> kinds = world.scene.description.particles;
  kinds.append_range(world.spawner.parts(&Prefab::particles));
  std::vector<assets::Splat> splats;
  for (const Particles& kind : kinds) {
    const Pose& pose = things[kind.thing].pose;
    const float seen_within = 2000 * std::max(kind.size[0], kind.size[1]) + kind.speed * kind.life;
    if (things.is_active(kind.thing) && glm::distance(pose.position, eye) < seen_within) {
      add_cloud(kind, pose, things.steps / 60.0, splats);
    }
  }
  if (!splats.empty()) {
    frame.splats.push_back({.cloud = std::make_shared<assets::SplatCloud>(
                                assets::make_cloud(splats, {}, things.scene.workers())),
                            .lit = false});
  }
}

}  // namespace diorama::view
