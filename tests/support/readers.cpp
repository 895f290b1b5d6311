#include "support/readers.h"

#include <algorithm>
#include <ranges>

#include "assets/gltf/gltf.h"
#include "assets/images/image.h"
#include "assets/images/relief.h"
#include "assets/models/legacy_model.h"
#include "assets/sound.h"
#include "assets/splat_files/ply.h"
#include "assets/splat_files/splat_files.h"
#include "diorama/requests.h"
#include "formats/ferret/package.h"
#include "formats/formats.h"
#include "io/base64.h"
#include "io/file_set.h"
#include "io/files.h"
#include "nav/pathfinder.h"
#include "support/inputs/encoded.h"
#include "support/inputs/level.h"
#include "support/must.h"

namespace diorama::test {
namespace {

std::vector<Bytes> sample_files(std::initializer_list<const char*> names) {
  std::vector<Bytes> files;
  for (const char* name : names) {
    files.push_back(must(io::read_file(text("{}/tests/fuzz/samples/{}", DIORAMA_SOURCES, name))));
  }
  return files;
}

Workers& workers() {
  static Workers one(1);
  return one;
}

Bytes small_png() {
  return must(assets::encode_png({4, 4, Bytes(64, 253)}));
}

/// The bytes as a file of this name, among the files that the samples name.
std::shared_ptr<const io::Source> beside_others(const std::string& name, ByteView bytes) {
  static const io::FileSet others{{"scene.gltf", sample_files({"scene.gltf"})[0]},
                                  {"meta.json", sample_files({"meta.json"})[0]},
                                  {"a.png", small_png()}};
  io::FileSet files = others;
  files[name].assign_range(bytes);
  return io::source_of(std::move(files), "memory");
}

Reader splats_in(const std::string& name, const std::string& file,
                 std::function<std::vector<Bytes>()> samples) {
  return {name, std::move(samples), [file](ByteView bytes) {
            Problems problems;
            return assets::decode_splats({bytes.begin(), bytes.end()}, *beside_others(file, {}),
                                         file, workers(), problems)
                .transform([](const assets::SplatCloud&) {});
          }};
}

Reader record_in(const std::string& name, const char* file) {
  return {name, [file] { return sample_files({file}); },
          [file](ByteView bytes) {
            Problems problems;
            return formats::read_description({beside_others(file, bytes), file}, true, problems)
                .transform([](const Description&) {});
          }};
}

assets::SplatSet few_splats() {
  return {random_splats(5, {vec3(-1), vec3(1)}, 0.1F), 1, std::vector(15, vec3(0.1F))};
}

std::vector<Bytes> spz_samples() {
  const assets::SplatSet set = few_splats();
  // Without gzip, whose checksum would stop every change at the door.
  Bytes plain;
  append(plain, bytes_of_value(assets::SpzHeader{.version = 2, .count = 3, .fraction_bits = 12}));
  plain.resize(plain.size() + 57, 90);
  return {plain, assets::encode_spz(set.splats, options_for(set, 3)),
          assets::encode_spz(set.splats, options_for(set, 4))};
}

void use(const assets::Model& model) {
  std::vector transforms = model.rest_transforms();
  for (const assets::Animation& animation : model.animations) {
    animate(animation, 0.5F, transforms);
  }
  std::ignore = model.surface();
}

Result<> read_gltf(ByteView bytes) {
  const auto source = beside_others("a.glb", {});
  Problems problems;
  if (assets::content_of(bytes).splats) {
    return assets::decode_gltf_splats(bytes, *source, "a.glb", workers(), problems)
        .transform([](const assets::SplatSet&) {});
  }
  return assets::decode_gltf(bytes, *source, "a.glb", {}, workers(), problems).transform(use);
}

/// A glTF whose one buffer is `bytes`, with these further members.
Result<> read_gltf_round(ByteView bytes, const std::string& members) {
  return read_gltf(bytes_of(text(R"({{"asset": {{"version": "2.0"}}, {},
      "buffers": [{{"byteLength": {}, "uri": "data:;base64,{}"}}]}})",
                                 members, bytes.size(), io::to_base64(bytes))));
}

Result<> read_draco(ByteView bytes) {
  return read_gltf_round(bytes, text(R"("scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
      "accessors": [{{"componentType": 5126, "type": "VEC3", "count": 8}}],
      "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "extensions":
        {{"KHR_draco_mesh_compression": {{"bufferView": 0, "attributes": {{"POSITION": 0}}}}}}}}]}}],
      "bufferViews": [{{"buffer": 0, "byteLength": {}}}])",
                                     bytes.size()));
}

Reader meshopt_in(const std::string& name, const char* mode) {
  return {name, [mode] { return std::vector<Bytes>{meshopt_view(mode)}; },
          [mode](ByteView bytes) {
            return read_gltf_round(bytes, text(R"("bufferViews": [{{"buffer": 0, "byteLength": 4,
                "extensions": {{"EXT_meshopt_compression": {{"buffer": 0, "byteLength": {},
                "byteStride": 4, "count": {}, "mode": "{}"}}}}}}])",
                                               bytes.size(), meshopt_count, mode));
          }};
}

Reader legacy_model_in(const std::string& extension, Bytes (*sample)()) {
  return {extension, [sample] { return std::vector<Bytes>{sample()}; },
          [file = "a." + extension](ByteView bytes) {
            Problems problems;
            return assets::decode_model(bytes, *beside_others(file, {}), file, {}, workers(),
                                        problems)
                .transform(use);
          }};
}

/// A small world, as it was before the last bytes were tried on it.
World& fresh_world() {
  static World world = [] {
    Draft scene;
    scene.add_box("box", {1, 0, 0});
    scene.add_vehicle(Vehicle::Kind::motorbike);
    scene.description.walk_limit = WalkLimit{{}, 5, 4};
    return scene.play({}, 1);
  }();
  must(world.reset());
  must(world.teleport({0, 0, 3}));
  return world;
}

/// Also takes away what was spawned.
World& fresh_blitz_world() {
  static const Folder folder;
  static Engine engine = headless_engine();
  static World world = [] {
    folder.write("a.png", small_png());
    folder.write("scene.gltf", sample_files({"scene.gltf"})[0]);
    // With no day cycle, so that a request may choose the environment.
    std::string record(text_of(sample_files({"small.world"})[0]));
    const size_t cycle = record.find(R"(, "cycle")");
    record.erase(cycle, record.find("]}", cycle) + 2 - cycle);
    World loaded = must(engine.load(folder.write("small.world", record), {.patient = true}));
    must(loaded.finish_loading());
    must(loaded.save(folder / "state"));
    return loaded;
  }();
  must(world.restore(folder / "state"));
  return world;
}

/// Into the world that it seems to name.
Result<> restore(ByteView bytes) {
  static const Folder folder;
  World& world = text_of(bytes).contains(R"("small")") ? fresh_blitz_world() : fresh_world();
  DIORAMA_TRY(world.restore(folder.write("state.json", bytes)));
  return world.advance(Seconds(0.04));
}

Bytes written_by(const World& world, Result<> (World::*write)(const std::string&) const) {
  const Folder folder;
  must((world.*write)(folder / "file"));
  return bytes_from(folder.read("file"));
}

std::vector<Bytes> state_samples() {
  World& changed = fresh_blitz_world();
  must(changed.set_environment("day"));
  must(changed.set_zone_looks(std::nullopt, false));
  must(changed.spawn_model("m", {.motion = Motion::immovable, .surface = "red"}));
  return {written_by(fresh_world(), &World::save), written_by(changed, &World::save)};
}

constexpr size_t requests_in_sample = 4;

std::vector<Bytes> request_samples() {
  const Bytes all = sample_files({"requests.txt"})[0];
  std::vector<Bytes> samples(1);
  for (const uint8_t byte : all) {
    if (std::cmp_equal(std::ranges::count(samples.back(), '\n'), requests_in_sample)) {
      samples.emplace_back();
    }
    samples.back().push_back(byte);
  }
  return samples;
}

/// Asks each line of two worlds, with a step after each. What would reach for a file or for long
/// is left out.
Result<> answer_requests(ByteView bytes) {
  constexpr std::array left_out{"\\", "file", "pkg", "asset", "character", "seconds"};
  const std::array worlds{&fresh_world(), &fresh_blitz_world()};
  size_t answered = 0;
  for (const auto part : std::views::split(text_of(bytes), '\n') | std::views::take(8)) {
    const std::string_view line(part);
    if (std::ranges::any_of(left_out, [&](const char* word) { return line.contains(word); })) {
      continue;
    }
    bool taken = false;
    for (World* world : worlds) {
      if (answer_request(*world, line).starts_with(R"({"ok": true)")) {
        taken = true;
        DIORAMA_TRY(world->advance(Seconds(0.02)));
      }
    }
    answered += size_t{taken};
  }
  return answered >= requests_in_sample ? Result<>() : fail("{} requests were answered", answered);
}

Result<> read_navmesh(ByteView bytes) {
  std::ignore = DIORAMA_TRY(nav::Pathfinder::make(DIORAMA_TRY(nav::decode_tile_set(bytes))))
                    .find({-3, 0, -3}, {3, 0, 3}, 1);
  return {};
}

std::vector<Bytes> package_samples() {
  return {must(formats::ferret::seal(
      {{"ferret.json",
        bytes_from(
            R"({"id": "a", "version": "1.2.3", "kind": "library", "dependencies": {"b": "^1.0 || >=2"}, "code": {"entry": "code/a.js"}})")},
       {"code/a.js", bytes_from("export function install() {}")}},
      {}))};
}

/// Bytes that are no archive are taken for the record of one, which its checksums would shield.
Result<> read_package(ByteView bytes) {
  Problems problems;
  io::FileSet files = text_of(bytes).starts_with("PK")
                          ? DIORAMA_TRY(io::decode_zip(bytes))
                          : DIORAMA_TRY(io::decode_zip(package_samples()[0]));
  if (!text_of(bytes).starts_with("PK")) {
    files["ferret.json"].assign_range(bytes);
  }
  return formats::ferret::check_package(files, "a.ferret", {}, true, problems)
      .transform([](const PackageInfo&) {});
}

Result<> read_media(ByteView bytes) {
  return assets::decode_relief(bytes) || assets::decode_image(bytes)
             ? Result<>()
             : assets::load_sound({bytes.begin(), bytes.end()}, false)
                   .transform([](const assets::Sound&) {});
}

}  // namespace

std::vector<Reader> readers() {
  return {splats_in("spz", "a.spz", spz_samples),
          splats_in("ply", "a.ply",
                    [] {
                      return std::vector{assets::encode_ply(few_splats()),
                                         sample_files({"ascii.ply"})[0], compressed_ply()};
                    }),
          splats_in("splat", "a.splat", [] { return std::vector<Bytes>(1, Bytes(64, 60)); }),
          splats_in("ksplat", "a.ksplat",
                    [] { return std::vector<Bytes>(1, ksplat_of(few_splats(), 1)); }),
          splats_in("streamed", "lod-meta.json", [] { return sample_files({"lod-meta.json"}); }),
          {"faces", [] { return sample_files({"faces.ply"}); },
           [](ByteView bytes) { return assets::decode_ply_mesh(bytes).transform(use); }},
          splats_in("sog", "meta.json", [] { return sample_files({"meta.json"}); }),
          {"gltf",
           [] {
             return std::vector{must(assets::encode_glb(textured_cube(2))),
                                sample_files({"scene.gltf"})[0]};
           },
           read_gltf},
          {"draco",
           [] {
             const TriangleMesh cube = cube_model({}).surface();
             return std::vector{draco_mesh(cube), draco_mesh(cube, true)};
           },
           read_draco},
          meshopt_in("meshopt_vertices", "ATTRIBUTES"),
          meshopt_in("meshopt_triangles", "TRIANGLES"),
          meshopt_in("meshopt_indices", "INDICES"),
          legacy_model_in("3ds", triangle_3ds),
          legacy_model_in("x", triangle_x),
          legacy_model_in("b3d", triangle_b3d),
          record_in("package", "world.json"),
          record_in("blitz", "small.world"),
          record_in("level", "manifest.json"),
          record_in("rig", "rig.json"),
          {"ferret",
           [] {
             return std::vector{package_samples()[0],
                                Bytes(must(io::decode_zip(package_samples()[0]))["ferret.json"])};
           },
           read_package},
          {"navmesh",
           [] { return std::vector<Bytes>{written_by(fresh_world(), &World::bake_navmesh)}; },
           read_navmesh},
          {"state", state_samples, restore},
          {"requests", request_samples, answer_requests},
          {"media",
           [] {
             return std::vector{small_png(),
                                must(assets::encode_grey_png(std::vector<uint16_t>(4, 9), 2, 2)),
                                small_lossy_webp(),
                                small_jpeg(false),
                                small_jpeg(true),
                                run_length_bmp(4),
                                run_length_bmp(8),
                                small_sound(SoundFormat::flac),
                                must(assets::encode_wav({.samples = std::vector<int16_t>(20)}))};
           },
           read_media}};
}

}  // namespace diorama::test
