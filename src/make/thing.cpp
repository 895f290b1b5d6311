#include "make/thing.h"

#include <algorithm>

#include "assets/gltf/gltf.h"
#include "assets/models/simplify.h"
#include "assets/splat_files/spz.h"
#include "formats/package/writer.h"
#include "make/check/reach.h"
#include "make/hulls.h"
#include "make/sampling.h"
#include "render/lighting.h"
#include "render/probe.h"
#include "scene/rules.h"
#include "view/viewer.h"

namespace diorama::make {
namespace {

using io::JsonText;

constexpr size_t lite_triangles = 20'000;
constexpr uint32_t lite_texture_side = 1024;
constexpr size_t points_of_thing = 100'000;
constexpr float arms_length = 0.6F;

/// Kilograms for each cubic metre.
Result<float> density_of(const std::string& material) {
  static constexpr auto known =
      std::to_array<std::pair<std::string_view, float>>({{"wood", 600},
                                                         {"metal", 7800},
                                                         {"stone", 2500},
                                                         {"glass", 2500},
                                                         {"ceramic", 2300},
                                                         {"plastic", 950},
                                                         {"rubber", 1100},
                                                         {"fabric", 150},
                                                         {"cloth", 150},
                                                         {"leather", 860},
                                                         {"paper", 800},
                                                         {"cardboard", 120},
                                                         {"ice", 920}});
  std::string names;
  for (const auto& [name, density] : known) {
    if (name == lower_case(material)) {
      return density;
    }
    names += text("{}{}", names.empty() ? "" : ", ", name);
  }
  return fail("the density of \"{}\" is not known: give a mass, or one of {}", material, names);
}

struct Rest {
  float height = -infinity;
  std::string on = "floor";
};

/// Lowers a hull from `pose` until it touches something.
Result<Rest> rest_under(const physics::Shape& hull, const Pose& pose, float lift,
                        world::World& world) {
  constexpr int across = 9;
  const Bounds box = hull.bounds();
  const Description& description = world.scene.description;
  Rest rest;
  for (int next = 0; next < across * across; ++next) {
    const vec3 cell = vec3(glm::ivec3(next % across, 0, next / across)) + vec3(0.5F, 0, 0.5F);
    const vec3 base = box.min + box.size() * cell / float{across};
    const auto underside = hull.cast(base - y_axis, y_axis, 2 + box.size().y);
    const auto hit =
        DIORAMA_TRY(world.ground.cast_solid(pose * base + y_axis * lift, -y_axis, world_reach));
    if (!underside || !hit || hit->point.y - underside->point.y <= rest.height) {
      continue;
    }
    const auto fixed = std::ranges::find_if(description.things, [&](const Thing& thing) {
      return !thing.loose && std::abs(thing.box.max.y - hit->point.y) < 0.1F &&
             to_glm(thing.box).distance_to(hit->point) < 0.1F;
    });
    rest = {hit->point.y - underside->point.y};
    if (hit->body < world.things.size() || fixed != description.things.end()) {
      rest.on =
          "on:" + (hit->body < world.things.size() ? world.things.record(hit->body) : *fixed).id;
    }
  }
  return rest;
}

Result<Rest> rest_of(const physics::Shape& hull, const Pose& pose, world::World& world) {
  if (world.scene.description.collision.kind == Collision::Kind::none) {
    return Rest{pose.position.y};
  }
  // A point that was typed is often a little under the surface that was meant.
  for (const float lift : {0.15F, 2.0F}) {
    if (Rest rest = DIORAMA_TRY(rest_under(hull, pose, lift, world)); rest.height > -infinity) {
      return rest;
    }
  }
  return fail("there is nothing solid under {},{},{} for it to rest on", pose.position.x,
              pose.position.y, pose.position.z);
}

Result<> check_room(const physics::Shape& hull, const Pose& pose, vec3 size,
                    const world::World& world) {
  // What `check` allows between things. A scan's walls are rougher.
  constexpr float deepest_in_thing = 0.05F;
  constexpr float deepest = 0.25F;
  const auto solid = [&](physics::BodyId body) { return world.bodies.stops_player(body); };
  for (const auto& [body, depth] : world.space.overlaps(hull, pose, solid)) {
    const bool is_thing = body < world.things.size();
    if (depth >
        (is_thing ? std::min(deepest_in_thing, 0.2F * std::min({size.x, size.y, size.z}) + 0.005F)
                  : deepest)) {
      return fail(
          "is {:.2f} x {:.2f} x {:.2f} m in all, and would lie {:.2f} m deep in {}: give another "
          "place or height",
          size.x, size.y, size.z, depth,
          is_thing ? text("\"{}\"", world.things.record(body).id) : "what is there");
    }
  }
  return {};
}

/// The player starts as a column on the spawn.
Result<> check_spawn_is_free(const physics::Shape& hull, const Pose& pose,
                             const world::World& world) {
  const vec3 feet = world.player.position();
  const float height = world.scene.description.eye_height + 0.1F;
  const Bounds box = hull.bounds();
  const vec3 local = pose.inverse() * feet;
  const vec3 nearest = glm::clamp(local, box.min, box.max);
  if (glm::length(scene::ground_of(nearest - local)) < world.player.walker.build().radius &&
      box.max.y > local.y + 0.05F && box.min.y < local.y + height) {
    return fail("would bury the spawn at {:.2f},{:.2f},{:.2f}: give another place", feet.x, feet.y,
                feet.z);
  }
  return {};
}

/// An arm's length from the box, on floor that can be walked to, and at its front if that is free.
Result<Stand> stand_at(const Bounds& box, vec3 front, world::World& world) {
  const Reach reach = DIORAMA_TRY(Reach::of(world));
  const auto cost = [&](const Foothold& spot) {
    const float away = box.distance_to({spot.feet.x, box.centre().y, spot.feet.z});
    const float below = box.min.y - spot.feet.y;
    return std::abs(away - arms_length) + (away < 0.35F ? 100 : 0) - std::min(below, 1.0F) +
           3 * std::max(below - 2, 0.0F) -
           0.2F * glm::dot(unit_or(spot.feet - box.base(), front), front);
  };
  const vec3 feet = !reach.comes_to(box.base(), glm::length(box.size()) / 2 + 1.5F, 3)
                        ? box.base() + front * (glm::length(box.size()) / 2 + arms_length)
                        : std::ranges::min(reach.spots, {}, cost).feet;
  return Stand{to_public(glm::round(feet * 100.0F) / 100.0F + 0.0F),
               std::round(heading_of(box.centre() - feet))};
}

/// What a white matt surface shows.
vec3 shade(const Light& light, vec3 n) {
  const std::array terms = render::probe_terms(n);
  // What a matt surface gathers of each band.
  constexpr std::array gathered{pi, 2 * pi / 3, pi / 4};
  const Probe probe = light.probe.value_or(Probe());
  vec3 sum(0);
  for (size_t term = 0; term < terms.size(); ++term) {
    sum += to_glm(probe[term]) * terms[term] * gathered[static_cast<size_t>(std::sqrt(term))];
  }
  if (light.sun) {
    sum += to_glm(light.sun->colour) * light.sun->strength *
           std::max(0.0F, -glm::dot(n, to_glm(light.sun->direction)));
  }
  return glm::max(sum, 0.0F) / pi;
}

Result<assets::SplatSet> lit_points(const assets::Model& model, const mat4& fit, quat turn,
                                    world::World& world) {
  scene::Frame frame;
  view::Viewer viewer(world);
  DIORAMA_TRY(viewer.fill(viewer.camera_for({}, 1), {}, 1, frame));
  const Light light = render::light_of(frame);
  assets::SplatSet set =
      splats_of(model, points_of_thing, [&](vec3 normal) { return shade(light, turn * normal); });
  assets::transform(set, fit, world.scene.workers());
  return set;
}

Result<Bytes> hull_file(const TriangleMesh& mesh, bool several) {
  assets::Model model;
  for (const TriangleMesh& hull : several ? DIORAMA_TRY(hulls_of(assets::simplified(mesh, 0.002F)))
                                          : std::vector{hull_of(mesh.positions)}) {
    assets::Model one = assets::bare_model(hull);
    model.nodes.push_back({.mesh = static_cast<int>(model.meshes.size())});
    model.meshes.push_back(std::move(one.meshes.front()));
    model.materials = std::move(one.materials);
  }
  model.measure();
  return assets::encode_glb(model);
}

Result<> check_size(vec3 size, const AddOptions& options) {
  const float length = std::max({size.x, size.y, size.z});
  if (!within_reach(size) || glm::length(size) > 1000 || glm::length(size) < 0.005F) {
    return fail("would be {:.3g} m across, which no loose thing is: give its height in metres",
                glm::length(size));
  }
  if (options.on_warning && (length > 4 || length < 0.03F)) {
    options.on_warning(
        text("it is {:.3g} m long, which is {} for a loose thing: the file may hold a backdrop, or "
             "need --height to be in metres",
             length, length > 1 ? "large" : "small"));
  }
  return {};
}

/// A thing that has come to rest, and gathers its files.
struct Builder {
  /// Returns its path in the package.
  std::string save(const std::string& name, Bytes bytes) {
    files[name] = std::move(bytes);
    return text("things/{}/{}", options.id, name);
  }

  JsonText save_points(const assets::SplatSet& set) {
    return JsonText::object(
        {{"file", save("thing.spz", assets::encode_spz(set.splats, options_for(set)))},
         {"points", set.splats.size()}});
  }

  Result<MadeThing> finish(const JsonText& forms, std::string_view use) {
    const std::string hull = options.hulls ? "hulls" : "hull";
    const JsonText body =
        JsonText::object({{"kind", "dynamic"},
                          {"shape", "hull"},
                          {hull, save(hull + ".glb", DIORAMA_TRY(hull_file(mesh, options.hulls)))},
                          {"mass", mass},
                          {"material", options.material}});
    const formats::package::NewThing thing{
        options.id, options.label, pose.position, options.yaw, size, rests, forms, use, body};
    return MadeThing{std::move(files),
                     json_of(thing).add("stand", formats::package::json_of(stand))};
  }

  const AddOptions& options;
  TriangleMesh mesh;
  vec3 size;
  float mass = 0;
  Pose pose;
  std::string rests;
  Stand stand;
  io::FileSet files;
};

/// `mesh` is the thing's surface, with the middle of its base at the origin.
Result<Builder> set_down(TriangleMesh mesh, vec3 size, const AddOptions& options,
                         world::World& world) {
  const float by_volume =
      options.mass ? 0 : DIORAMA_TRY(density_of(options.material)) * volume_of(mesh);
  const float mass =
      options.mass.value_or(std::clamp(std::round(by_volume * 100) / 100, 0.05F, 1e6F));
  Pose pose{to_glm(options.at), yaw_turn(options.yaw)};
  const physics::Shape solid = physics::hull_shape(mesh.positions);
  const Rest rest = DIORAMA_TRY(rest_of(solid, pose, world));
  pose.position.y = std::ceil(rest.height * 1000 - 0.05F) / 1000 + 0.0F;
  DIORAMA_TRY(check_room(solid, pose, size, world));
  DIORAMA_TRY(check_spawn_is_free(solid, pose, world));
  const Stand stand =
      DIORAMA_TRY(stand_at(scene::box_at(pose, size), pose.rotation * z_axis, world));
  return Builder{options, std::move(mesh), size, mass, pose, rest.on, stand};
}

}  // namespace

Result<MadeThing> thing_from(const assets::Model& model, ByteView glb, const AddOptions& options,
                             world::World& world) {
  const TriangleMesh mesh = model.surface();
  if (mesh.indices.empty()) {
    return fail("has no triangles");
  }
  const float scale = options.height ? *options.height / model.bounds.size().y : 1;
  const vec3 size = model.bounds.size() * scale;
  DIORAMA_TRY(check_size(size, options));
  const Placement placement{to_public(-model.bounds.base() * scale), {}, scale};
  const mat4 fit = scene::transform_of(placement);
  Builder built = DIORAMA_TRY(set_down(transformed(mesh, fit), size, options, world));
  const assets::Model lite = assets::lighter(model, lite_triangles, lite_texture_side);
  const Bytes lite_glb = DIORAMA_TRY(assets::encode_glb(lite));
  const std::string file = built.save("thing.glb", DIORAMA_TRY(assets::placed_glb(glb, placement)));
  const std::string lite_file =
      built.save("thing.lite.glb", DIORAMA_TRY(assets::placed_glb(lite_glb, placement)));
  JsonText forms =
      JsonText::object({{"mesh", JsonText::object({{"file", file},
                                                   {"triangles", model.triangles},
                                                   {"lite", lite_file},
                                                   {"liteTriangles", lite.triangles}})}});
  if (options.points) {
    const assets::SplatSet set = DIORAMA_TRY(lit_points(model, fit, built.pose.rotation, world));
    forms.add("splat", built.save_points(set).add("light", "place"));
  }
  return built.finish(forms, options.points ? "splat" : "mesh");
}

Result<MadeThing> thing_from(assets::SplatSet set, const scan::Habit& habit,
                             const AddOptions& options, world::World& world) {
  if (options.hulls || !options.node.empty()) {
    return fail("is a splat file, which has no nodes and gets one hull");
  }
  Workers& workers = world.scene.workers();
  const scan::Upright upright = scan::find_object_upright(
      scan::sample_surfaces(scan::surfaces_of(set.splats, workers)),
      options.up.transform([](Vec3 up) { return unit_or(to_glm(up), y_axis); }), habit);
  if (options.on_warning && upright.up_confidence < scan::sure) {
    options.on_warning("which way is up is a guess: if it is wrong, give --up");
  }
  scan::drop_floaters(set, workers);
  scan::StoodThing stood = scan::stand_thing(set, upright.up, 1, options.height, workers);
  DIORAMA_TRY(check_size(stood.size, options));
  for (const std::string& lost :
       options.on_warning ? assets::lost_in_spz(set) : std::vector<std::string>()) {
    options.on_warning(lost);
  }
  Builder built = DIORAMA_TRY(set_down(std::move(stood.hull), stood.size, options, world));
  return built.finish(JsonText::object({{"splat", built.save_points(set)}}), "splat");
}

}  // namespace diorama::make
