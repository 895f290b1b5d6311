#include "scene/check.h"

#include <algorithm>
#include <utility>

#include "scene/rules.h"

namespace diorama::scene {
namespace {

bool usable(float number) {
  return std::abs(number) <= world_reach;
}
bool positive(float number) {
  return number > 0 && usable(number);
}
bool usable(Vec3 vector) {
  return within_reach(to_glm(vector));
}
bool usable(GroundPoint point) {
  return usable(point.x) && usable(point.z);
}
bool usable(const Box& box) {
  return usable(box.min) && usable(box.max);
}
bool is_unit(float length) {
  return std::abs(length - 1) < 1e-3F;
}
bool usable(const Placement& placement) {
  return usable(placement.position) && positive(placement.scale) &&
         is_unit(glm::length(to_glm(placement.rotation)));
}

class Checker {
 public:
  explicit Checker(const Description& description) : description_(description) {}

  Result<> run() {
    layer(description_.place, "place");
    if (description_.backdrop) {
      scenery(*description_.backdrop, "backdrop");
    }
    each(description_.places, "places", &Checker::scenery);
    each(description_.things, "things", &Checker::thing);
    collision(description_.collision);
    asset(description_.look.panorama, {AssetKind::image}, "look.panorama");
    asset(description_.look.picture, {AssetKind::image}, "look.picture");
    sounds(description_.room_sounds, "room_sounds");
    for (const AssetName& name : description_.asset_names) {
      expect(in(name.asset, description_.assets.size()), "asset_names", "names no asset");
    }
    for (const Route& route : description_.routes) {
      expect(std::ranges::all_of(route.points,
                                 [](const RoutePoint& point) { return usable(point.position); }),
             "routes");
    }
    const Stand spawn = description_.spawn.value_or(Stand());
    expect(usable(spawn.position) && usable(spawn.facing), "spawn");
    expect(positive(description_.eye_height), "eye_height");
    if (const std::optional<WalkLimit>& limit = description_.walk_limit) {
      expect(usable(limit->centre) && positive(limit->radius) && usable(limit->fade_from),
             "walk_limit");
    }
    return problems_.status();
  }

 private:
  void expect(bool holds, const std::string& path,
              std::string_view otherwise = "has a number that is not finite, or is out of range") {
    if (!holds) {
      problems_.add({description_.record, path, std::string(otherwise)});
    }
  }

  template <class Item>
  void each(const std::vector<Item>& items, std::string_view path,
            void (Checker::*check)(const Item&, const std::string&)) {
    for (size_t index = 0; index < items.size(); ++index) {
      (this->*check)(items[index], text("{}[{}]", path, index));
    }
  }

  void asset(Index index, std::initializer_list<AssetKind> kinds, const std::string& path) {
    expect(index == no_index || (in(index, description_.assets.size()) &&
                                 std::ranges::contains(kinds, description_.assets[index].kind)),
           path, "names no asset of the right kind");
  }

  void shapes(std::initializer_list<Index> indices, const std::string& path) {
    for (const Index index : indices) {
      asset(index, {AssetKind::model, AssetKind::shape}, path);
    }
  }

  void sounds(const std::vector<Index>& indices, const std::string& path) {
    for (const Index index : indices) {
      expect(index != no_index, path, "names no asset");
      asset(index, {AssetKind::sound, AssetKind::effect}, path);
    }
  }

  void forms(const Forms& given, const std::string& path) {
    for (const auto copy : {&Form::full, &Form::lite}) {
      asset((given.mesh.*copy).asset, {AssetKind::model}, path + ".forms.mesh");
      asset((given.splat.*copy).asset, {AssetKind::splats}, path + ".forms.splat");
    }
  }

  void layer(const Layer& given, const std::string& path) {
    forms(given.forms, path);
    expect(usable(given.placement) && usable(given.bounds.value_or(Box())), path);
    for (const Ring& ring : given.good) {
      expect(std::ranges::all_of(ring, [](GroundPoint point) { return usable(point); }),
             path + ".good");
    }
  }

  void scenery(const Layer& given, const std::string& path) {
    layer(given, path);
    expect(given.forms.splat.full.asset != no_index, path, "needs a splat form");
  }

  void collision(const Collision& given) {
    using Kind = Collision::Kind;
    expect(usable(given.placement) && usable(given.height), "collision");
    const bool needs_file =
        given.kind == Kind::heights || (given.kind == Kind::mesh && given.tiles.empty());
    expect(given.asset != no_index || !needs_file, "collision.asset", "is needed");
    if (given.kind == Kind::heights) {
      asset(given.asset, {AssetKind::heights}, "collision.asset");
      expect(is_usable(given.grid), "collision.grid");
    } else {
      shapes({given.asset}, "collision.asset");
    }
    expect(given.tiles.empty() || given.by_piece, "collision.tiles", "need by_piece");
    for (const auto& [model, nodes] : given.extras) {
      expect(model != no_index, "collision.extras");
      shapes({model}, "collision.extras");
    }
    expect(usable(given.surface.friction) && usable(given.surface.restitution) &&
               usable(given.tile_radii.value_or(Range()).min) &&
               usable(given.tile_radii.value_or(Range()).max),
           "collision");
    for (const CollisionTile& tile : given.tiles) {
      expect(tile.asset != no_index && usable(tile.min) && usable(tile.max), "collision.tiles");
      shapes({tile.asset}, "collision.tiles");
    }
  }

  void parts(const Thing& given, const std::string& path) {
    const size_t count = given.parts.size();
    for (size_t index = 0; index < count; ++index) {
      const Part& part = given.parts[index];
      const std::string at = text("{}.parts[{}]", path, index);
      expect(in_or_none(part.parent, index) && in_or_none(part.joint, given.joints.size()), at,
             "needs an earlier part as its parent, and a joint of its thing");
      expect(positive(part.mass) && usable(part.box.value_or(Box())), at);
      shapes({part.hull, part.hulls}, at);
      sounds(part.impact_sounds, at);
    }
    for (const Joint& joint : given.joints) {
      const Range range = joint.limits.value_or(Range());
      expect(in_or_none(joint.parent, count) && in_or_none(joint.child, count) &&
                 usable(joint.at) && is_unit(glm::length(to_glm(joint.axis))) &&
                 usable(joint.rest) && usable(range.min) && usable(range.max) &&
                 range.min <= range.max,
             path + ".joints");
    }
    for (const RiderSpot& spot : given.rider) {
      expect(in_or_none(spot.part, count) && usable(spot.position) && usable(spot.up) &&
                 usable(spot.forward.value_or(Vec3())) && usable(spot.along.value_or(Vec3())),
             path + ".rider");
    }
  }

  void vehicle(const Vehicle& given, size_t joints, const std::string& path) {
    expect(given.wheels.size() == (given.kind == Vehicle::Kind::motorbike ? 2 : 1), path,
           "needs two wheels for a motorbike, and one for a monowheel");
    expect(positive(given.mass) && positive(given.tread) && usable(given.lean) &&
               usable(given.steering_limit) && usable(given.wheelbase),
           path);
    expect(given.kind != Vehicle::Kind::motorbike ||
               (positive(given.wheelbase) && positive(given.steering_limit) &&
                std::ranges::any_of(given.wheels, &Wheel::driven)),
           path, "needs a wheelbase, a steering_limit and a driven wheel");
    for (const Wheel& wheel : given.wheels) {
      expect(
          usable(wheel.axle) && positive(wheel.radius) && positive(wheel.width) &&
              usable(wheel.up) && usable(wheel.down) && in_or_none(wheel.spin, joints) &&
              in_or_none(wheel.travel, joints) && in_or_none(wheel.steer, joints) &&
              std::ranges::all_of(wheel.steer_also, [&](Index also) { return in(also, joints); }),
          path + ".wheels");
    }
    for (const Control& control : given.controls) {
      expect(in(control.joint, joints), path + ".controls", "names no joint");
      expect(usable(Vec3{control.steer, control.throttle, control.brake}), path + ".controls");
    }
  }

  /// A thing in pieces and its pieces must name each other.
  void pieces(const Thing& given, const std::string& path) {
    const std::vector<Thing>& things = description_.things;
    const auto self = static_cast<Index>(&given - things.data());
    bool agree = given.whole == no_index ||
                 (in(given.whole, things.size()) && things[given.whole].first_piece != no_index &&
                  in(self - things[given.whole].first_piece, things[given.whole].parts.size()));
    if (given.first_piece != no_index) {
      agree &= in(given.first_piece, things.size()) && !given.parts.empty() && given.loose &&
               given.first_piece + given.parts.size() <= things.size() &&
               std::ranges::all_of(std::span(things).subspan(given.first_piece, given.parts.size()),
                                   [&](const Thing& piece) { return piece.whole == self; });
    }
    expect(agree, path, "has a first_piece or a whole that add_pieces did not set");
  }

  void thing(const Thing& given, const std::string& path) {
    expect(usable(given.placement) && usable(given.size) && usable(given.box) &&
               positive(given.body.mass),
           path);
    const Stand stand = given.stand.value_or(Stand());
    expect(usable(stand.position) && usable(stand.facing), path + ".stand");
    forms(given.forms, path);
    const Form& used = given.forms.use == FormKind::mesh ? given.forms.mesh : given.forms.splat;
    expect(!given.frame || given.forms.use == FormKind::none || used.full.asset != no_index,
           path + ".forms", "uses a form that has no asset");
    shapes({given.body.hull, given.body.hulls}, path + ".body");
    sounds(given.impact_sounds, path + ".impact_sounds");
    parts(given, path);
    pieces(given, path);
    if (given.vehicle) {
      vehicle(*given.vehicle, given.joints.size(), path + ".vehicle");
    }
  }

  const Description& description_;
  Problems problems_;
};

}  // namespace

bool is_usable(const HeightGrid& grid) {
  const auto [least, most] = std::minmax(grid.columns, grid.rows);
  const vec3 origin = to_glm(grid.origin);
  return least >= 2 && most <= most_height_samples_a_side && grid.cell > 0 &&
         within_reach(origin) &&
         within_reach(origin + grid.cell * vec3(grid.columns - 1, 0, grid.rows - 1));
}

Result<> check(const Description& description) {
  DIORAMA_TRY(Checker(description).run());
  return check_components(description);
}

}  // namespace diorama::scene
