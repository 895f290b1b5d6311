// Things that hang from other things, and that can be hidden, disabled and removed.

#include <algorithm>

#include "scene/rules.h"
#include "world/things.h"

namespace diorama::world {
namespace {

/// A sliding thing keeps this far from what it slides along, metres.
constexpr float gap = 0.002F;
constexpr int most_slides = 4;

}  // namespace

std::vector<Index> Things::family(Index thing) const {
  std::vector all{thing};
  for (size_t next = 0; next < all.size(); ++next) {
    all.append_range(live_[all[next]].children);
  }
  return all;
}

void Things::inherit(Index thing) {
  const ThingState& state = states_[thing];
  Live& live = live_[thing];
  const Index parent = record(thing).parent;
  live.present = state.present && (parent == no_index || live_[parent].present);
  live.shown = live.present && state.visible && (parent == no_index || live_[parent].shown);
  live.enabled = live.present && state.enabled && (parent == no_index || live_[parent].enabled);
}

void Things::inherit_all() {
  for (Index root = 0; std::cmp_less(root, size()); ++root) {
    if (record(root).parent == no_index) {
      std::ranges::for_each(family(root), [&](Index thing) { inherit(thing); });
    }
  }
}

void Things::set_flag(Index thing, bool ThingState::* flag, bool value) {
  states_[thing].*flag = value;
  for (const Index member : family(thing)) {
    const bool was_active = is_active(member);
    inherit(member);
    if (was_active != is_active(member) && is_in(member)) {
      reshape(member);
    }
  }
}

void Things::reshape(Index thing) {
  wake_neighbours(thing);
  ++states_[thing].generation;
  make_body(thing, motion(thing), true);
}

void Things::carry_children(Index thing, const Pose& before, bool all) {
  if (live_[thing].children.empty()) {
    return;
  }
  const Pose change = states_[thing].pose * before.inverse();
  carried_ = live_[thing].children;
  while (!carried_.empty()) {
    const Index child = carried_.back();
    carried_.pop_back();
    const Body::Kind kind = record(child).body.kind;
    if (kind == Body::Kind::dynamic && !all) {
      continue;
    }
    Pose pose = change * states_[child].pose;
    pose.rotation = glm::normalize(pose.rotation);
    if (all) {
      place(child, pose, true);
    } else {
      shift(child, pose);
    }
    carried_.append_range(live_[child].children);
  }
}

void Things::shift(Index thing, const Pose& pose) {
  live_[thing].before = states_[thing].pose;
  live_[thing].moved_at = steps;
  set_pose(thing, pose);
  if (space_.has(thing)) {
    space_.wake_neighbours(thing);
    space_.place(thing, pose);
    space_.wake_neighbours(thing);
  }
}

void Things::glide(Index thing, const Pose& pose) {
  const Pose before = states_[thing].pose;
  shift(thing, pose);
  carry_children(thing, before, false);
}

Result<> Things::slide(Index thing, vec3 way) {
  DIORAMA_TRY(check_movable(thing));
  const Body& body = record(thing).body;
  const std::vector<CollisionRule>& rules = content_.description.collision_rules;
  const auto rule_for = [&](physics::BodyId other) {
    return std::ranges::find_if(rules, [&](const CollisionRule& rule) {
      return other < size() && std::cmp_not_equal(other, thing) && rule.source == body.type &&
             rule.destination == record(static_cast<Index>(other)).body.type;
    });
  };
  Pose pose = states_[thing].pose;
  make_solid_near(pose.position, glm::length(way) + body.radius);
  for (int round = 0; round < most_slides && glm::length(way) > 1e-6F; ++round) {
    const auto hit = space_.sweep(pose.position, body.radius, way, [&](physics::BodyId other) {
      return rule_for(other) != rules.end();
    });
    if (!hit) {
      pose.position += way;
      break;
    }
    const vec3 gone = glm::normalize(way) * hit->distance;
    pose.position += gone + hit->normal * gap;
    events_.emplace_back(event::Collided{id(thing), id(static_cast<Index>(hit->body)),
                                         to_public(hit->point), to_public(hit->normal)});
    const CollisionRule::Response response = rule_for(hit->body)->response;
    way = response == CollisionRule::Response::stop ? vec3(0) : way - gone;
    if (response == CollisionRule::Response::slide_without_slipping && hit->normal.y > 0) {
      way.y = std::max(way.y, 0.0F);
    }
    way -= hit->normal * std::min(0.0F, glm::dot(way, hit->normal));
  }
  glide(thing, {glm::clamp(pose.position, -world_reach, world_reach), pose.rotation});
  tell_moved(thing);
  return {};
}

}  // namespace diorama::world
