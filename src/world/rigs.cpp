#include "world/rigs.h"

#include <algorithm>

#include "load/framed_bodies.h"
#include "scene/rigs.h"
#include "scene/rules.h"

namespace diorama::world {
namespace {

RigShape shape_of(const RigHelper& sensor) {
  return {.kind = sensor.size ? RigShape::Kind::box : RigShape::Kind::sphere,
          .size = sensor.size.value_or(Vec3()),
          .radius = sensor.radius};
}

/// The player counts as an upright line with the walker's radius round it.
bool holds_player(const RigHelper& sensor, const Pose& pose, const Bounds& player) {
  constexpr float radius = 0.3F;
  const vec3 nearest(player.min.x,
                     std::max(player.min.y + radius, std::min(pose.position.y, player.max.y)),
                     player.min.z);
  const vec3 own = pose.inverse() * nearest;
  return (sensor.size ? scene::bounds_of(shape_of(sensor)).distance_to(own)
                      : glm::length(own) - sensor.radius) <= radius;
}

}  // namespace

Rigs::Rigs(load::Content& content, physics::Space& space, Things& things, GroundKeeper& ground,
           std::vector<Event>& events)
    : content_(content), space_(space), things_(things), ground_(ground), events_(events) {}

Result<> Rigs::describe(const Spawned& spawned, Description& description) const {
  const SpawnOptions& options = spawned.options;
  const Rig* rig = std::get_if<Rig>(&spawned.what);
  if (things_.size() + std::max<size_t>(1, rig ? rig->ragdoll.size() : 0) > content_.most_things) {
    return fail("the world has no room for more things: raise the load's room_to_spawn");
  }
  constexpr std::array kinds{Body::Kind::immovable, Body::Kind::kinematic, Body::Kind::dynamic};
  Thing thing{.id = options.id,
              .label = options.id,
              .kind = "body",
              .loose = true,
              .placement = {options.position, options.rotation},
              .frame = scene::to_matrix(mat4(1)),
              .shows_shapes = rig != nullptr,
              .body = {.kind = kinds.at(std::to_underlying(options.motion)),
                       .shape = Body::Shape::mesh,
                       .mass = options.mass.value_or(10),
                       .material = options.material}};
  if (rig == nullptr) {
    const Index asset =
        DIORAMA_TRY(scene::asset_named(description, std::get<std::string>(spawned.what)));
    if (description.assets[asset].kind != AssetKind::model) {
      return fail("the asset \"{}\" is not a model", std::get<std::string>(spawned.what));
    }
    DIORAMA_TRY(content_.store.need(asset));
    thing.forms = {.mesh = {{asset}}, .use = FormKind::mesh};
    description.things.push_back(std::move(thing));
    return {};
  }
  Problems problems;
  scene::check_rig(*rig, "", "", "shapes", problems);
  DIORAMA_TRY(problems.status());
  if (rig->shapes.empty() && rig->ragdoll.empty()) {
    return fail("has helpers and no shapes, so no body can be made of it");
  }
  description.rigs.push_back(*rig);
  description.things.push_back(std::move(thing));
  scene::attach_rig(description, static_cast<Index>(things_.size()),
                    static_cast<Index>(description.rigs.size() - 1), options.mass);
  return {};
}

Result<Index> Rigs::spawn(Spawned spawned) {
  Description& description = content_.growing();
  const auto taken = [&](const std::string& id) {
    return std::ranges::contains(std::span(description.things).first(things_.size()), id,
                                 &Thing::id);
  };
  for (size_t number = spawned_.size() + 1; spawned.options.id.empty(); ++number) {
    spawned.options.id = taken(text("body-{}", number)) ? "" : text("body-{}", number);
  }
  const std::pair before{description.things.size(), description.rigs.size()};
  const auto make = [&]() -> Result<> {
    DIORAMA_TRY(describe(spawned, description));
    load::FramedBodies maker(content_.fetcher, true);
    for (const Thing& thing : std::span(description.things).subspan(before.first)) {
      if (taken(thing.id)) {
        return fail("there is a thing \"{}\" already", thing.id);
      }
      content_.solids.push_back(DIORAMA_TRY(maker.make(thing)));
    }
    return {};
  };
  if (const Result<> made = guarded(make); !made) {
    description.things.resize(before.first);
    description.rigs.resize(before.second);
    content_.solids.resize(before.first);
    return std::unexpected(made.error());
  }
  things_.take_new();
  spawned_.push_back(std::move(spawned));
  sizes_before_.push_back(before);
  return static_cast<Index>(before.first);
}

void Rigs::keep_first(size_t count) {
  if (count < spawned_.size()) {
    const auto [things, rigs] = sizes_before_[count];
    things_.keep_first(things);
    content_.growing().things.resize(things);
    content_.growing().rigs.resize(rigs);
    content_.solids.resize(things);
    spawned_.resize(count);
    sizes_before_.resize(count);
  }
}

const RigHelper* Rigs::helper(Index thing, Index index) const {
  if (thing < 0 || std::cmp_greater_equal(thing, things_.size())) {
    return nullptr;
  }
  const Body& body = things_.record(thing).body;
  const bool has_it = body.rig != no_index && body.bone <= 0 && index >= 0 &&
                      std::cmp_less(index, content_.description.rigs[body.rig].helpers.size());
  return has_it ? &content_.description.rigs[body.rig].helpers[index] : nullptr;
}

Result<Index> Rigs::find(Index thing, RigHelper::Kind kind, std::string_view key) const {
  for (Index index = 0; const RigHelper* found = helper(thing, index); ++index) {
    // A socket with no key goes by its UUID.
    if (found->kind == kind && (found->key.empty() ? found->id : found->key) == key) {
      return index;
    }
  }
  return fail(R"("{}" has no "{}" among its {})", things_.record(thing).id, key,
              scene::helper_lists.at(std::to_underlying(kind)));
}

Pose Rigs::pose(Index thing, Index index) const {
  const RigHelper& own = *helper(thing, index);
  return things_[thing].pose * Pose{to_glm(own.position), to_glm(own.rotation)};
}

physics::BodyTest Rigs::others(Index thing) const {
  return [this, thing](physics::BodyId body) {
    const Thing* other =
        body < things_.size() ? &things_.record(static_cast<Index>(body)) : nullptr;
    return std::cmp_not_equal(body, thing) &&
           (other == nullptr || other->body.bone == no_index || other->parent != thing);
  };
}

Result<> Rigs::fire(Index thing, Index index, float scale) {
  const RigHelper& own = *helper(thing, index);
  const Pose at = pose(thing, index);
  if (own.kind == RigHelper::Kind::force_point) {
    return things_.push(thing, at.rotation * y_axis * (own.strength * scale), at.position);
  }
  for (const Index other : things_.near(at.position, own.radius)) {
    const Bounds box = things_.box(other);
    if (others(thing)(other) && things_.record(other).body.kind == Body::Kind::dynamic &&
        things_.is_active(other)) {
      const float share = 1 - box.distance_to(at.position) / own.radius;
      DIORAMA_TRY(things_.push(
          other, unit_or(box.centre() - at.position, y_axis) * (own.strength * scale * share)));
    }
  }
  return {};
}

Result<std::optional<physics::Overlap>> Rigs::penetration(Index thing, Index index) {
  constexpr float tip = 1e-3F;
  const Pose at = pose(thing, index);
  DIORAMA_TRY(ground_.need(at.position, 1));
  const physics::Shape point =
      DIORAMA_TRY(physics::rig_shape({{{.kind = RigShape::Kind::sphere, .radius = tip}}}));
  const std::vector<physics::Overlap> found = space_.overlaps(point, at, others(thing));
  const auto deepest = std::ranges::max_element(found, {}, &physics::Overlap::second);
  if (deepest == found.end() || deepest->second <= tip) {
    return std::nullopt;
  }
  return physics::Overlap{deepest->first, deepest->second - tip};
}

void Rigs::step(const Bounds& player) {
  std::set<std::array<Index, 3>> inside;
  for (const auto& [thing, index] : sensors.active) {
    const RigHelper* sensor = helper(thing, index);
    const Result<physics::Shape> shape = sensor != nullptr && things_.is_active(thing)
                                             ? physics::rig_shape({{shape_of(*sensor)}})
                                             : fail("is off");
    if (sensor == nullptr || !shape) {
      continue;
    }
    const Pose at = pose(thing, index);
    things_.make_solid_near(at.position, glm::length(shape->bounds().size()));
    for (const auto& [body, depth] : space_.overlaps(*shape, at, others(thing))) {
      if (body < things_.size()) {
        inside.insert({thing, index, static_cast<Index>(body)});
      }
    }
    if (holds_player(*sensor, at, player)) {
      inside.insert({thing, index, no_index});
    }
  }
  const auto tell = [&]<class Told>(const auto& these, const auto& but_not, Told /*kind*/) {
    for (const auto& entry : these) {
      const auto [thing, index, other] = entry;
      if (!but_not.contains(entry) && helper(thing, index) != nullptr &&
          std::cmp_less(other, things_.size())) {
        events_.emplace_back(Told{things_.id(thing),
                                  other >= 0 ? std::optional(things_.id(other)) : std::nullopt,
                                  index});
      }
    }
  };
  tell(sensors.inside, inside, event::Left());
  tell(inside, sensors.inside, event::Entered());
  sensors.inside = std::move(inside);
}

}  // namespace diorama::world
