#include "world/environment/ground_keeper.h"

#include <algorithm>

#include "scene/rules.h"

namespace diorama::world {
namespace {

using scene::ground_of;

// Metres of ground kept round a box.
constexpr float wide_band = 12;
constexpr float narrow_band = 2;
constexpr float contact_margin = 1;
constexpr float seconds_ahead = 1.5F;
/// Ground that nothing has wanted for this many steps is let go.
constexpr uint64_t linger_steps = 180;

/// How far along a ray it enters a piece's square; infinity if it never does.
float entry_distance(const load::GroundPiece& piece, vec3 from, vec3 direction) {
  const vec2 min = piece.min - contact_margin;
  const vec2 max = piece.max + contact_margin;
  return Bounds{{min.x, -infinity, min.y}, {max.x, infinity, max.y}}.entry_of(from, direction);
}

}  // namespace

GroundKeeper::GroundKeeper(load::Ground& ground, Bodies& bodies)
    : footing(bodies.things.scene.footing),
      scene_(bodies.things.scene),
      ground_(ground),
      space_(bodies.space),
      bodies_(bodies),
      things_(bodies.things),
      wanted_at_(ground_.pieces().size()) {
  moving_.reserve(things_.size());
  bodies.late.make_solid_near(footing.feet(), wide_band);
  for (uint32_t piece = 0; piece < wanted_at_.size(); ++piece) {
    add_body(piece);
  }
  if (scene_.description.collision.kind == Collision::Kind::things) {
    lift_spawn();
  }
}

void GroundKeeper::lift_spawn() {
  constexpr float above_all = 1e4F;
  std::optional<Stand>& spawn = footing.spawn;
  const auto floor_from = [&](vec3 point) {
    return cast_solid(point, -y_axis, 2 * above_all).value_or(std::nullopt);
  };
  if (spawn) {
    const vec3 feet = to_glm(spawn->position);
    const std::optional<physics::RayHit> floor =
        floor_from(feet + y_axis * scene_.description.eye_height).or_else([&] {
          return floor_from(feet + y_axis * above_all);
        });
    spawn->position.y = std::max(feet.y, floor ? floor->point.y : feet.y);
  }
}

Result<std::optional<physics::RayHit>> GroundKeeper::cast_solid(vec3 from, vec3 direction,
                                                                float length, Index ignore) {
  return cast(from, direction, length, bodies_.solid_but(ignore));
}

void GroundKeeper::add_body(uint32_t piece) {
  const load::GroundPiece& ground = ground_.pieces()[piece];
  if (ground.shape && !space_.has(scene_.most_things() + piece)) {
    const Collision& collision = scene_.description.collision;
    physics::BodyOptions options{
        .shape = ground.shape, .surface = collision.surface, .material = collision.material};
    if (collision.by_piece && !collision.tile_radii) {
      options.seams = Bounds{{ground.min.x, 0, ground.min.y}, {ground.max.x, 0, ground.max.y}};
    }
    space_.add(scene_.most_things() + piece, options);
  }
}

Result<> GroundKeeper::need_piece(uint32_t piece) {
  wanted_at_[piece] = round_;
  DIORAMA_TRY(ground_.need(piece));
  add_body(piece);
  return {};
}

bool GroundKeeper::keep_under(const Bounds& box, vec3 velocity, float band) {
  const auto under = [&](float seconds, float margin, const auto& visit) {
    const vec2 way = ground_of(velocity) * seconds;
    ground_.for_each_under(ground_of(box.min) + glm::min(way, 0.0F) - margin,
                           ground_of(box.max) + glm::max(way, 0.0F) + margin, std::cref(visit));
  };
  under(seconds_ahead, band, [&](uint32_t piece) {
    wanted_at_[piece] = round_;
    ground_.request(piece);
    add_body(piece);
  });
  bool in = true;
  under(2 * scene::step_seconds, contact_margin, [&](uint32_t piece) {
    if (scene_.options.patient && outcome_) {
      outcome_ = need_piece(piece);
    }
    // One that cannot be read never comes, so it is a hole.
    in &= space_.has(scene_.most_things() + piece) || ground_.pieces()[piece].failed;
  });
  return in;
}

void GroundKeeper::keep_within(vec3 walker, Range radii) {
  const vec2 at = ground_of(walker);
  ground_.for_each_under(at - radii.max, at + radii.max, [&](uint32_t piece) {
    const load::GroundPiece& ground = ground_.pieces()[piece];
    const float away = glm::distance(at, glm::clamp(at, ground.min, ground.max));
    wanted_at_[piece] = away <= radii.max ? round_ : wanted_at_[piece];
    if (away <= radii.min && scene_.options.patient && outcome_) {
      outcome_ = need_piece(piece);
    } else if (away <= radii.min) {
      ground_.request(piece);
      add_body(piece);
    }
  });
}

float GroundKeeper::band_for(Index thing) const {
  const auto sees = [&](vec3 eye) {
    return glm::distance(eye, things_[thing].pose.position) <= near_within;
  };
  return things_.record(thing).vehicle && (eyes.empty() || std::ranges::any_of(eyes, sees))
             ? wide_band
             : narrow_band;
}

void GroundKeeper::let_go(uint64_t linger) {
  for (uint32_t piece = 0; piece < wanted_at_.size(); ++piece) {
    const load::GroundPiece& ground = ground_.pieces()[piece];
    if (ground.shape && ground.can_be_built_again() && round_ - wanted_at_[piece] > linger) {
      space_.remove(scene_.most_things() + piece);
      ground_.release(piece);
    }
  }
}

Result<bool> GroundKeeper::keep(vec3 walker, vec3 walker_velocity) {
  if (!scene_.description.collision.by_piece) {
    return true;
  }

  const auto has_ground = [&](Index thing) {
    return keep_under(things_.box(thing), bodies_.motion(thing).velocity, band_for(thing));
  };
  std::erase_if(held_, [&](Index thing) {
    if (things_[thing].held && has_ground(thing)) {
      bodies_.free(thing);
    }
    return !things_[thing].held;
  });
  moving_.clear();
  space_.for_each_awake([&](physics::BodyId body) { moving_.push_back(static_cast<Index>(body)); });
  std::ranges::sort(moving_);
  for (const Index thing : moving_) {
    if (!has_ground(thing)) {
      bodies_.hold(thing);
      held_.push_back(thing);
    }
  }
  const std::optional<Range>& radii = scene_.description.collision.tile_radii;
  const bool walker_has_ground = keep_under({walker, walker}, radii ? vec3(0) : walker_velocity,
                                            radii ? contact_margin : wide_band);
  if (radii) {
    keep_within(walker, *radii);
    let_go(0);
  }
  if (++round_ % 30 == 0) {
    let_go(linger_steps);
  }
  DIORAMA_TRY(std::exchange(outcome_, {}));
  return walker_has_ground;
}

bool GroundKeeper::keep_for(vec3 walker, vec3 walker_velocity) {
  return !scene_.description.collision.by_piece ||
         keep_under({walker, walker}, walker_velocity, narrow_band);
}

void GroundKeeper::find_held() {
  held_.clear();
  for (Index thing = 0; std::cmp_less(thing, things_.size()); ++thing) {
    if (things_[thing].held) {
      held_.push_back(thing);
    }
  }
}

Result<> GroundKeeper::need(vec3 point, float reach) {
  bodies_.late.make_solid_near(point, reach);
  Result<> outcome;
  ground_.for_each_under(ground_of(point) - reach, ground_of(point) + reach,
                         [&](uint32_t piece) { outcome = outcome ? need_piece(piece) : outcome; });
  return outcome;
}

Result<std::optional<physics::RayHit>> GroundKeeper::cast(vec3 from, vec3 direction, float length,
                                                          const physics::BodyTest& counts) {
  std::optional<physics::RayHit> hit = space_.cast(from, direction, length, counts);
  const vec2 start = ground_of(from);
  const vec2 end = ground_of(from + direction * (hit ? hit->distance : length));
  std::vector<std::pair<float, uint32_t>> absent;
  ground_.for_each_under(glm::min(start, end) - contact_margin,
                         glm::max(start, end) + contact_margin, [&](uint32_t piece) {
                           if (!space_.has(scene_.most_things() + piece)) {
                             absent.emplace_back(
                                 entry_distance(ground_.pieces()[piece], from, direction), piece);
                           }
                         });
  std::ranges::sort(absent);
  for (const auto& [distance, piece] : absent) {
    if (distance > (hit ? hit->distance : length)) {
      break;
    }
    DIORAMA_TRY(need_piece(piece));
    hit = space_.cast(from, direction, length, counts);
  }
  while (bodies_.late.make_first_solid(from, direction, hit ? hit->distance : length)) {
    hit = space_.cast(from, direction, length, counts);
  }
  return hit;
}

}  // namespace diorama::world
