#include "support/inputs/scenes.h"

#include <algorithm>

#include "assets/gltf/gltf.h"
#include "assets/sound.h"
#include "core/random.h"
#include "samples/modelling/shapes.h"
#include "support/must.h"

namespace diorama::test {

Draft::Draft()
    : description{.record = "scene",
                  .id = "scene",
                  .kind = "open",
                  .collision = {.kind = Collision::Kind::plane},
                  .spawn = Stand{{0, 0, -3}}} {}

Index Draft::add_file(AssetKind kind, const std::string& name, ByteView bytes) {
  const auto index = static_cast<Index>(description.assets.size());
  folder.write(name, bytes);
  description.assets.push_back({kind, name});
  description.asset_names.push_back({name, index});
  return index;
}

Index Draft::add_splats(std::span<const Splat> splats) {
  return add_file(AssetKind::splats, text("{}.spz", description.assets.size()),
                  assets::encode_spz(splats));
}

Index Draft::add_model(const assets::Model& model) {
  return add_file(AssetKind::model, text("{}.glb", description.assets.size()),
                  must(assets::encode_glb(model)));
}

Index Draft::add_sound(AssetKind kind, float hertz, float seconds) {
  assets::Sound sound;
  for (int frame = 0; frame < seconds * sound.rate; ++frame) {
    sound.samples.push_back(assets::to_sample(std::sin(2 * pi * hertz * frame / sound.rate) / 2));
  }
  const Index asset =
      add_file(kind, text("{}.wav", description.assets.size()), must(assets::encode_wav(sound)));
  description.assets[asset].loading = Loading::streaming;
  return asset;
}

void Draft::set_place(std::span<const Splat> splats) {
  description.place.forms = {.splat = {{add_splats(splats)}}, .use = FormKind::splat};
}

void Draft::set_ground(const TriangleMesh& mesh) {
  description.collision = {.kind = Collision::Kind::mesh,
                           .asset = add_file(AssetKind::shape, "ground.glb",
                                             must(assets::encode_glb(assets::bare_model(mesh))))};
}

Thing& Draft::add_box(const std::string& id, vec3 base, vec3 size, Index asset) {
  Thing thing{.id = id,
              .label = id,
              .kind = "box",
              .loose = true,
              .placement = {to_public(base)},
              .size = to_public(size),
              .box = to_public(Bounds::standing(size).transformed(Pose{base}.matrix())),
              .body = {.kind = Body::Kind::dynamic}};
  if (asset != no_index) {
    const bool points = description.assets[asset].kind == AssetKind::splats;
    (points ? thing.forms.splat : thing.forms.mesh).full.asset = asset;
    thing.forms.use = points ? FormKind::splat : FormKind::mesh;
  }
  return description.things.emplace_back(thing);
}

Thing& Draft::add_vehicle(Vehicle::Kind kind, float mass) {
  const bool bike = kind == Vehicle::Kind::motorbike;
  Thing& thing = add_box("ride", vec3(0), bike ? vec3(0.6F, 1, 2.2F) : vec3(0.7F, 1.8F, 1.8F));
  thing.body.mass = mass;
  thing.parts = {{.id = "frame"},
                 {.id = "bars", .parent = 0, .joint = 0},
                 {.id = "arm", .parent = 0, .joint = 2},
                 {.id = "wheel", .parent = 2, .joint = 1},
                 {.id = "lever", .parent = 0, .joint = 3}};

  thing.joints = {
      {.id = "steering", .parent = 0, .child = 1, .at = {0, 1, 0.4F}, .limits = Range{-25, 25}},
      {.id = "spin", .parent = 2, .child = 3, .at = {0, 0.33F, -0.75F}, .axis = {1, 0, 0}},
      {.id = "travel",
       .kind = Joint::Kind::slide,
       .parent = 0,
       .child = 2,
       .limits = Range{-0.05F, 0.08F}},
      {.id = "lever", .parent = 0, .child = 4, .limits = Range{-20, 20}}};
  thing.rider = {{"seat", 0, {0, 0.8F, -0.25F}},
                 {"gripLeft", 1, {0.33F, 1.05F, 0.3F}, {0, 1, 0}, {}, Vec3{1, 0, 0}},
                 {"gripRight", 1, {-0.33F, 1.05F, 0.3F}, {0, 1, 0}, {}, Vec3{-1, 0, 0}},
                 {"footLeft", 0, {0.25F, 0.3F, 0}},
                 {"footRight", 0, {-0.25F, 0.3F, 0}}};
  Vehicle vehicle{.kind = kind, .mass = mass, .controls = {{.joint = 3, .throttle = 10}}};
  if (bike) {
    vehicle.wheelbase = 1.5F;
    vehicle.steering_limit = 25;
    vehicle.wheels = {
        {.part = 1, .axle = {0, 0.33F, 0.75F}, .radius = 0.33F, .width = 0.2F, .steer = 0},
        {3, {0, 0.33F, -0.75F}, 0.33F, 0.2F, 1, 2, no_index, {}, true, 0.08F, 0.05F}};
  } else {
    vehicle.wheels = {{.part = 3,
                       .axle = {0, 0.9F, 0},
                       .radius = 0.9F,
                       .width = 0.3F,
                       .spin = 1,
                       .driven = true}};
  }
  thing.vehicle = vehicle;
  return thing;
}

Load Draft::start(Engine& engine, LoadOptions options) const {
  return engine.load_async(description, folder.path(), std::move(options));
}

World Draft::play(LoadOptions options, unsigned threads) const {
  Engine engine = headless_engine({.threads = threads});
  options.patient = true;
  return must(start(engine, std::move(options)).take());
}

Engine headless_engine(EngineOptions options) {
  options.headless = true;
  options.web.cache_folder = options.web.cache_folder.value_or("");
  return must(Engine::create(options));
}

TriangleMesh grid_mesh(vec2 min, vec2 max, glm::ivec2 cells,
                       const std::function<float(vec2)>& height) {
  TriangleMesh mesh;
  for (const vec2 share : samples::grid_points(cells)) {
    const vec2 at = glm::mix(min, max, share);
    mesh.positions.emplace_back(at.x, height ? height(at) : 0, at.y);
  }
  samples::add_grid_triangles(mesh.indices, 0, cells);
  return mesh;
}

void add_block(TriangleMesh& mesh, vec3 corner, vec3 opposite) {
  samples::add_facets(mesh, samples::box(corner, opposite));
}

assets::Model cube_model(assets::Material material) {
  TriangleMesh mesh;
  add_block(mesh, {-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F});
  assets::Model model = assets::bare_model(mesh);
  for (assets::Vertex& vertex : model.meshes[0][0].vertices) {
    vertex.uv[0] = vec2(vertex.position) + vec2(0.5F, 0);
  }
  model.materials = {std::move(material)};
  return model;
}

assets::Model textured_cube(uint32_t side, uint64_t seed) {
  Picture picture{side, side, Bytes(size_t{4} * side * side, 255)};
  Random random{seed};
  // Runs of one colour, so that even the largest make small files.
  const size_t run = 4 * std::max<size_t>(1, side / 16);
  for (size_t at = 0; at < picture.pixels.size(); at += run) {
    const auto green = static_cast<uint8_t>(255 * random.next());
    for (size_t within = 1; within < run; within += 4) {
      picture.pixels[at + within] = green;
    }
  }
  assets::Material material = unlit(vec4(1));
  material.maps[0].texture = std::make_shared<assets::Texture>(std::vector{std::move(picture)});
  return cube_model(material);
}

assets::Material unlit(vec4 colour) {
  return {.colour = colour,
          .alpha_mode = colour.a < 1 ? assets::AlphaMode::blend : assets::AlphaMode::opaque,
          .unlit = true};
}

void make_lap(Draft& scene, size_t places, size_t points_each, float radius) {
  Description& world = scene.description;
  // The track leaves the origin along +z and bends round (radius, 0).
  const auto on_track = [&](float share, float out = 0) {
    return vec3(radius, 0, 0) + yaw_turn(360 * share) * vec3(-radius - out, 0, 0);
  };
  const float reach = pi * radius / places;
  world.routes = {{.id = "lap"}};
  for (size_t step = 0; step <= 4 * places; ++step) {
    world.routes[0].points.push_back({to_public(on_track(step / (4.0F * places))), 10});
  }
  for (size_t place = 0; place < places; ++place) {
    const Index asset = scene.add_splats(
        random_splats(points_each, {{-reach, 0, -reach}, {reach, 0.2F, reach}}, 0.1F, place));
    Ring ring;
    for (const vec2 corner : {vec2(-0.5F, -20), vec2(0.5F, -20), vec2(0.5F, 20), vec2(-0.5F, 20)}) {
      const vec3 at = on_track((place + corner.x) / places, corner.y);
      ring.push_back({at.x, at.z});
    }
    world.places.push_back({.id = text("place-{}", place),
                            .forms = {.splat = {{asset, points_each}}, .use = FormKind::splat},
                            .placement = {to_public(on_track(1.0F * place / places))},
                            .good = {ring}});
  }
  const vec2 half(radius + 40);
  scene.set_ground(grid_mesh(vec2(radius, 0) - half, vec2(radius, 0) + half, glm::ivec2(half)));
  world.collision.by_piece = true;
  scene.add_vehicle(Vehicle::Kind::motorbike);
}

void steer_lap(World& world, float radius) {
  const ThingId ride = must(world.thing("ride"));
  const ThingStatus status = must(world.status(ride));
  const vec3 centre(radius, 0, 0);
  const vec3 out = glm::normalize(to_glm(status.position) - centre);
  const vec3 aim = centre + yaw_turn(glm::degrees(30 / radius)) * out * radius;
  const float off = std::remainder(heading_of(aim - to_glm(status.position)) - status.yaw, 360.0F);
  must(world.drive(ride, {1, -off / 6}));
}

void make_street(Draft& scene, size_t boxes, uint32_t texture_side) {
  for (size_t box = 0; box < boxes; ++box) {
    const Index model = scene.add_model(textured_cube(texture_side, box));
    const Index sound = scene.add_sound(AssetKind::effect, 200 + box, 0.02F);
    scene.add_box(text("box-{}", box), {0, 0, 10 * box}, vec3(0.5F), model).impact_sounds = {sound};
  }
}

}  // namespace diorama::test
