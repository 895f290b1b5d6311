#include "world/environment/zones.h"

#include <algorithm>

#include "scene/rules.h"

namespace diorama::world {
namespace {

/// A region reaches this far to the other side of the ground, so that what stands on it is inside.
constexpr float ground_slack = 0.5F;
/// The sun and the moon light nothing at the horizon, and all from this sine of their height.
constexpr float low_sun = 0.08F;

void mix_in(Zones::Look& look, const Environment& other, float share) {
  // Of the panoramas in play, the two with the largest shares are shown.
  std::array shares{std::pair{(1 - look.second_share) * (1 - share), look.environment.panorama},
                    std::pair{look.second_share * (1 - share), look.second_panorama},
                    std::pair{0.0F, other.panorama}};
  std::ranges::find(shares, other.panorama, &std::pair<float, Index>::second)->first += share;
  std::ranges::sort(shares, std::greater());
  look.environment = blend(look.environment, other, share);
  look.environment.panorama = shares[0].second;
  look.second_panorama = shares[1].second;
  look.second_share = shares[1].first / (shares[0].first + shares[1].first);
}

/// Puts the sun, or the moon in its place, where the clock has it.
Environment under(Environment look, const std::optional<SkyBody>& body) {
  if (body) {
    const Sun light = body->moon ? Sun{{}, look.moonlight, pi} : look.sun;
    look.sun = {to_public(-to_glm(body->towards)), light.colour,
                light.strength * glm::smoothstep(0.0F, low_sun, body->towards.y)};
  }
  return look;
}

}  // namespace

Zones::Zones(const Description& description, Bodies& bodies,
             const std::deque<LiveTerrain>& terrains, Sounds& sounds)
    : state{.hours = description.ambience.cycle.value_or(DayCycle()).start},
      ambience_(description.ambience),
      bodies_(bodies),
      things_(bodies.things),
      terrains_(terrains),
      sounds_(sounds) {
  for (Index thing = 0; std::cmp_less(thing, things_.size()); ++thing) {
    for (const std::string& tag : things_.record(thing).tags) {
      tagged_[tag].push_back(thing);
    }
  }
  for (const Viewpoint& camera : description.viewpoints) {
    if (!camera.zone_looks) {
      state.plain_cameras.insert(camera.thing);
    }
  }
}

float Zones::distance(const Zone& zone, vec3 point, float within) const {
  if (!things_.is_active(zone.thing)) {
    return infinity;
  }
  if (zone.shape == Zone::Shape::region) {
    const LiveTerrain& terrain = terrains_[things_.record(zone.terrain).terrain];
    const std::optional<vec3> own = terrain.local(point);
    if (!own || things_.is_removed(zone.terrain)) {
      return infinity;
    }
    const vec3 ground = transform_point(
        terrain.matrix(), {own->x, terrain.relief().height({own->x, own->z}), own->z});
    const float above = glm::dot(point - ground, things_[zone.terrain].pose.rotation * y_axis) *
                        (zone.height < 0 ? -1 : 1);
    const float outside = std::max({0.0F, above - std::abs(zone.height), -above - ground_slack});
    return outside <= within ? std::hypot(outside, terrain.distance_to(zone.region, point, within))
                             : infinity;
  }
  const mat3 frame(scene::frame_of(things_.record(zone.thing)));
  const vec3 scale = things_[zone.thing].scale *
                     vec3(glm::length(frame[0]), glm::length(frame[1]), glm::length(frame[2]));
  const vec3 own = things_[zone.thing].pose.inverse() * point;
  if (zone.shape == Zone::Shape::box) {
    return glm::length(glm::max(glm::abs(own) - to_glm(zone.size) * scale / 2.0F, 0.0F));
  }
  const float radii = glm::length(own / glm::max(scale * zone.radius, 1e-9F));
  return radii > 1 ? glm::length(own) * (1 - 1 / radii) : 0;
}

float Zones::weight(const Zone& zone, vec3 point) const {
  const float outside = distance(zone, point, zone.fade);
  if (outside == 0) {
    return 1;
  }
  return outside < zone.fade ? 1 - outside / zone.fade : 0;
}

Result<float> Zones::weight(Index thing, vec3 point) const {
  float most = -1;
  for (const Zone& zone : ambience_.zones) {
    most = zone.thing == thing ? std::max(most, weight(zone, point)) : most;
  }
  return most >= 0 ? Result<float>(most) : fail("\"{}\" is no zone", things_.record(thing).id);
}

Result<> Zones::set_environment(const std::string& id) {
  if (!ambience_.environment_ids.contains(id)) {
    return fail("there is no environment \"{}\"", id);
  }
  if (ambience_.cycle) {
    return fail("the world's look comes from its day cycle: set the time of day");
  }
  state.environment = id;
  return {};
}

Result<> Zones::set_looks(Index camera, bool on) {
  if (camera != no_index &&
      !std::ranges::contains(things_.scene.description.viewpoints, camera, &Viewpoint::thing)) {
    return fail("\"{}\" is no camera", things_.record(camera).id);
  }
  if (on) {
    state.plain_cameras.erase(camera);
  } else {
    state.plain_cameras.insert(camera);
  }
  return {};
}

Index Zones::strongest(Index Zone::* member, vec3 point, Index otherwise) const {
  for (const Zone& zone : ambience_.zones) {
    otherwise = zone.*member != no_index && weight(zone, point) >= 0.5F ? zone.*member : otherwise;
  }
  return otherwise;
}

std::optional<Zones::Look> Zones::look_at(vec3 eye, const Viewpoint* camera) const {
  const std::vector<Environment>& looks = ambience_.environments;
  if (ambience_.environment == no_index) {
    return std::nullopt;
  }
  Look look{looks[state.environment.empty() ? ambience_.environment
                                            : ambience_.environment_ids.at(state.environment)]};
  if (const std::optional<DayCycle>& cycle = ambience_.cycle) {
    const KeyBlend keys = keys_at(*cycle, static_cast<float>(state.hours));
    look.body = cycle->by_clock ? std::optional(sky_body(*cycle, static_cast<float>(state.hours)))
                                : std::nullopt;
    look.environment = under(looks[cycle->keys[keys.from].environment], look.body);
    mix_in(look, under(looks[cycle->keys[keys.to].environment], look.body), keys.share);
  }
  Index effects = camera != nullptr ? camera->effects : ambience_.camera_effects;
  if (!state.plain_cameras.contains(camera != nullptr ? camera->thing : no_index)) {
    effects = strongest(&Zone::effects, eye, effects);
    for (const Zone& zone : ambience_.zones) {
      if (const float share = zone.environment != no_index ? weight(zone, eye) : 0; share > 0) {
        // The sun stays on its arc, and a zone that has none has no moon either.
        Environment own = looks[zone.environment];
        own.moonlight = own.sun.strength > 0 ? own.moonlight : Vec3();
        mix_in(look, under(own, look.body), share);
      }
    }
  }
  look.effects = effects != no_index ? ambience_.effects[effects] : Effects();
  return look;
}

AudioMix Zones::sound_at(vec3 ear, std::vector<float>& weights) const {
  weights.assign(ambience_.soundscapes.size(), 0);
  const auto add = [&](Index soundscape, float share) {
    for (float& weight : weights) {
      weight *= 1 - share;
    }
    if (const Index heard = soundscape != no_index ? soundscape : ambience_.soundscape;
        heard != no_index) {
      weights[heard] += share;
    }
  };
  add(ambience_.soundscape, 1);
  if (const std::optional<DayCycle>& cycle = ambience_.cycle) {
    const KeyBlend keys = keys_at(*cycle, static_cast<float>(state.hours));
    add(cycle->keys[keys.from].soundscape, 1);
    add(cycle->keys[keys.to].soundscape, keys.share);
  }
  for (const Zone& zone : ambience_.zones) {
    add(zone.soundscape, zone.soundscape != no_index ? weight(zone, ear) : 0);
  }
  const Index mix = strongest(&Zone::mix, ear, no_index);
  return mix != no_index ? ambience_.mixes[mix] : AudioMix();
}

void Zones::act(const Zone& zone, const TriggerAction& action) {
  using enum TriggerAction::Kind;
  if (action.kind == play_sound) {
    sounds_.play(action.sound,
                 things_[action.target != no_index ? action.target : zone.thing].pose.position);
  } else if (action.kind == remove) {
    bodies_.set_flag(action.target, &ThingState::present, false);
  } else {
    const bool of_sight = action.kind == show || action.kind == hide;
    bodies_.set_flag(action.target, of_sight ? &ThingState::visible : &ThingState::enabled,
                     action.kind == show || action.kind == enable);
  }
}

void Zones::test(Index zone, Index visitor, std::optional<vec3> point, bool acts) {
  const Zone& record = ambience_.zones[zone];
  const bool inside = point && distance(record, *point, 0) == 0;
  if (!record.trigger || inside == state.inside.contains({zone, visitor})) {
    return;
  }
  const std::optional<ThingId> other =
      visitor != no_index ? std::optional(things_.id(visitor)) : std::nullopt;
  if (!inside) {
    state.inside.erase({zone, visitor});
    things_.events.emplace_back(event::Left{things_.id(record.thing), other});
  } else if (!state.spent.contains(zone)) {
    state.inside.emplace(zone, visitor);
    if (record.trigger->once && acts) {
      state.spent.insert(zone);
    }
    things_.events.emplace_back(event::Entered{things_.id(record.thing), other});
    for (const TriggerAction& action :
         acts ? record.trigger->actions : std::span<const TriggerAction>()) {
      act(record, action);
    }
  }
}

void Zones::step(vec3 player, std::span<const Index> characters) {
  if (ambience_.cycle && ambience_.cycle->day_length > 0) {
    state.hours =
        glm::mod(state.hours + 24.0 / 60 * state.speed / ambience_.cycle->day_length, 24.0);
  }
  const auto place_of = [&](Index thing) {
    return things_.is_removed(thing) ? std::nullopt : std::optional(things_[thing].pose.position);
  };
  for (Index zone = 0; std::cmp_less(zone, ambience_.zones.size()); ++zone) {
    const std::optional<Trigger>& trigger = ambience_.zones[zone].trigger;
    if (trigger && trigger->entered_by == "player") {
      test(zone, no_index, player);
    }
    // A companion must not spend what a level has set up for the player.
    if (trigger && (trigger->entered_by == "player" || trigger->entered_by == "character")) {
      for (const Index thing : characters) {
        test(zone, thing, place_of(thing), trigger->entered_by == "character");
      }
    }
    if (const auto tagged = trigger ? tagged_.find(trigger->entered_by) : tagged_.end();
        tagged != tagged_.end()) {
      for (const Index thing : tagged->second) {
        test(zone, thing, place_of(thing));
      }
    }
  }
}

}  // namespace diorama::world
