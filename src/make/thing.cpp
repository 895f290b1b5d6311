#include "make/thing.h"

#include <algorithm>

#include "assets/gltf/gltf.h"
#include "assets/models/simplify.h"
#include "assets/splat_files/spz.h"
#include "formats/package/writer.h"
#include "make/hulls.h"
#include "make/resting.h"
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

/// A thing that has come to rest.
struct Builder {
  JsonText save_points(const assets::SplatSet& set) const {
    return JsonText::object(
        {{"file", save("thing.spz", assets::encode_spz(set.splats, options_for(set)))},
         {"points", set.splats.size()}});
  }

  Result<JsonText> finish(const JsonText& forms, std::string_view use) const {
    const std::vector<TriangleMesh> hulls =
        options.hulls ? DIORAMA_TRY(hulls_of(assets::simplified(mesh, 0.002F)))
                      : std::vector{hull_of(mesh.positions)};
    const std::string hull = options.hulls ? "hulls" : "hull";
    const JsonText body =
        JsonText::object({{"kind", "dynamic"},
                          {"shape", "hull"},
                          {hull, save(hull + ".glb", DIORAMA_TRY(hull_file(hulls)))},
                          {"mass", mass},
                          {"material", options.material}});
    const formats::package::NewThing thing{
        options.id, options.label, pose.position, options.yaw, size, rests, forms, use, body};
    return json_of(thing).add("stand", formats::package::json_of(stand));
  }

  const AddOptions& options;
  TriangleMesh mesh;
  vec3 size;
  float mass = 0;
  Pose pose;
  std::string rests;
  Stand stand;
  decltype(Destination::keep) save;
};

/// `mesh` is the thing's surface, with the middle of its base at the origin.
Result<Builder> set_down(TriangleMesh mesh, vec3 size, const AddOptions& options,
                         const Destination& to) {
  const float by_volume =
      options.mass ? 0 : DIORAMA_TRY(density_of(options.material)) * volume_of(mesh);
  const float mass =
      options.mass.value_or(std::clamp(std::round(by_volume * 100) / 100, 0.05F, 1e6F));
  const Rest rest = DIORAMA_TRY(rest_of(physics::hull_shape(mesh.positions),
                                        {to_glm(options.at), yaw_turn(options.yaw)}, to.world));
  const Stand stand =
      DIORAMA_TRY(stand_at(scene::box_at(rest.pose, size), rest.pose.rotation * z_axis, to.world));
  return Builder{options, std::move(mesh), size, mass, rest.pose, rest.on, stand, to.keep};
}

}  // namespace

Result<JsonText> thing_from(const assets::Model& model, ByteView glb, const AddOptions& options,
                            const Destination& to) {
  const TriangleMesh mesh = model.surface();
  if (mesh.indices.empty()) {
    return fail("has no triangles");
  }
  const float scale = options.height ? *options.height / model.bounds.size().y : 1;
  const vec3 size = model.bounds.size() * scale;
  DIORAMA_TRY(check_size(size, options));
  const Placement placement{to_public(-model.bounds.base() * scale), {}, scale};
  const mat4 fit = scene::transform_of(placement);
  const Builder built = DIORAMA_TRY(set_down(transformed(mesh, fit), size, options, to));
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
    const assets::SplatSet set = DIORAMA_TRY(lit_points(model, fit, built.pose.rotation, to.world));
    forms.add("splat", built.save_points(set).add("light", "place"));
  }
  return built.finish(forms, options.points ? "splat" : "mesh");
}

Result<JsonText> thing_from(assets::SplatSet set, const scan::Habit& habit,
                            const AddOptions& options, const Destination& to) {
  if (options.hulls || !options.node.empty()) {
    return fail("is a splat file, which has no nodes and gets one hull");
  }
  Workers& workers = to.world.scene.workers();
  const scan::Upright upright = scan::find_object_upright(
      scan::sample_surfaces(scan::surfaces_of(set.splats, workers)),
      options.up.transform([](Vec3 up) { return unit_or(to_glm(up), y_axis); }), habit, workers);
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
  const Builder built = DIORAMA_TRY(set_down(std::move(stood.hull), stood.size, options, to));
  return built.finish(JsonText::object({{"splat", built.save_points(set)}}), "splat");
}

}  // namespace diorama::make
