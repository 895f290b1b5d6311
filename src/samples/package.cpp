#include "samples/package.h"

#include "assets/gltf/gltf.h"
#include "assets/images/image.h"
#include "formats/package/writer.h"
#include "io/files.h"
#include "samples/sounds.h"

namespace diorama::samples {
namespace {

namespace package = formats::package;
using io::JsonText;

constexpr int impact_variants = 3;

/// Writes one file of the package, and returns the name that the record knows it by.
Result<JsonText> save(const std::string& folder, const std::string& name,
                      const Result<Bytes>& bytes) {
  DIORAMA_TRY(
      bytes.and_then([&](const Bytes& file) { return io::write_file(folder + "/" + name, file); }));
  return JsonText(name);
}

JsonText form(std::string_view kind, std::string_view key, const JsonText& value) {
  return JsonText::object({{kind, JsonText::object({{key, value}})}});
}

JsonText joint_record(const PropPart& part) {
  const PropJoint& joint = part.joint;
  return JsonText::object(
      {{"id", joint.id},
       {"kind", joint.kind},
       {"parent", part.parent},
       {"child", part.id},
       {"at", joint.at},
       {"axis", joint.axis},
       {"limits", joint.limits ? JsonText::list({joint.limits->x, joint.limits->y}) : JsonText()},
       {"rest", 0}});
}

/// The model has one node for each part, in the same order.
void add_parts(JsonText& record, const Prop& prop, const assets::Model& model) {
  JsonText parts = JsonText::list();
  JsonText joints = JsonText::list();
  for (uint32_t node = 0; node < prop.parts.size(); ++node) {
    const PropPart& part = prop.parts[node];
    const Bounds box = Bounds::of(model.surface_of(node).positions);
    JsonText entry = JsonText::object(
        {{"id", part.id}, {"forms", form("mesh", "node", part.id)}, {"box", to_public(box)}});
    if (!part.parent.empty()) {
      entry.add("parent", part.parent).add("joint", part.joint.id);
      joints.add(joint_record(part));
    }
    parts.add(entry);
  }
  record.add("parts", parts).add("joints", joints);
}

Result<JsonText> write_thing(const LooseThing& thing, const std::string& folder, Scenery& scenery) {
  const Prop& prop = thing.prop;
  assets::Model model;
  for (const PropPart& part : prop.parts) {
    add_node(model, part.id, part.pieces);
  }
  model.measure();
  const vec3 size = model.bounds.size();
  // Nobody expects a vehicle to stay where it was.
  if (prop.kind != "vehicle") {
    scenery.footprints.push_back(
        {{thing.position, yaw_turn(thing.yaw)}, vec2(size.x, size.z) / 2.0F});
  }

  const JsonText mesh =
      DIORAMA_TRY(save(folder, text("things/{}/thing.glb", thing.id), assets::encode_glb(model)));
  JsonText impacts = JsonText::list();
  for (int variant = 1; variant <= impact_variants; ++variant) {
    impacts.add(
        DIORAMA_TRY(save(folder, text("things/{}/impact-{}.wav", thing.id, variant),
                         assets::encode_wav(impact_sound(prop.material, prop.mass, variant)))));
  }
  const JsonText body = JsonText::object({{"kind", "dynamic"},
                                          {"shape", prop.collider},
                                          {"mass", prop.mass},
                                          {"material", prop.material}});
  JsonText record =
      json_of(package::NewThing{thing.id, prop.label, thing.position, thing.yaw, size, thing.rests,
                                form("mesh", "file", mesh), "mesh", body});
  record.add("kind", prop.kind).add("sounds", JsonText::object({{"impact", impacts}}));
  if (prop.parts.size() > 1) {
    add_parts(record, prop, model);
  }
  for (const auto& [key, value] : prop.more) {
    record.add(key, value);
  }
  return record;
}

Light light_of(const Sample& sample, const Baker& baker) {
  const vec3 sunlight = sample.lighting.sunlight;
  const float peak = std::max({sunlight.r, sunlight.g, sunlight.b});
  return {Sun{to_public(sample.lighting.sun_direction), to_public(sunlight / peak),
              pi * peak * sample.sun_on_things},
          std::bit_cast<Probe>(baker.probe(sample.probe_at))};
}

Result<JsonText> write_place(const Sample& sample, const std::string& folder, Workers& workers) {
  const Baker baker{sample.lighting,
                    DIORAMA_TRY(physics::mesh_shape(sample.scenery.shadow_casters))};
  const JsonText splats = DIORAMA_TRY(save(
      folder, package::points_file, assets::encode_spz(scatter(sample.scenery, baker, workers))));
  const assets::Model solid = assets::bare_model(sample.scenery.collision);
  DIORAMA_TRY(save(folder, package::collision_file, assets::encode_glb(solid)));
  const std::string panorama = "place/panorama.png";
  DIORAMA_TRY(
      save(folder, panorama,
           assets::encode_png(countryside_panorama(sample.lighting.sun_direction, workers))));
  return json_of(package::NewPlace{form("splat", "file", splats), "splat", FileTransform(),
                                   panorama, Stand{.facing = 180}, to_public(solid.bounds),
                                   sample.walk_radius, light_of(sample, baker)});
}

}  // namespace

Result<> write_package(Sample sample, const std::string& folder, Workers& workers) {
  JsonText things = JsonText::list();
  for (const LooseThing& thing : sample.loose) {
    things.add(DIORAMA_TRY(write_thing(thing, folder, sample.scenery)));
  }
  for (const FixedThing& thing : sample.fixed) {
    things.add(JsonText::object({{"id", thing.id},
                                 {"label", thing.label},
                                 {"kind", thing.id},
                                 {"state", "fixed"},
                                 {"box", to_public(thing.box)}}));
  }
  if (const std::optional<Stand>& stand = sample.companion) {
    const JsonText character = JsonText::object({{"radius", 0.25F}, {"follow", "player"}});
    things.add(JsonText::object(
        {{"id", "companion"},
         {"label", "companion"},
         {"kind", "person"},
         {"state", "loose"},
         {"placement", JsonText::object({{"position", stand->position}, {"yaw", stand->facing}})},
         {"size", vec3(0.5F, 1.7F, 0.5F)},
         {"diorama", JsonText::object({{"character", character}})}}));
  }
  const JsonText place = DIORAMA_TRY(write_place(sample, folder, workers));
  const JsonText loop =
      DIORAMA_TRY(save(folder, "sounds/room-1.wav", assets::encode_wav(sample.loop)));
  JsonText record = package::new_record(sample.id, sample.name, sample.kind, place);
  record.add("about", sample.about)
      .add("things", things)
      .add("sounds", JsonText::object({{"room", JsonText::list({loop})}}));
  return io::write_file(folder + "/world.json", bytes_of(record.indented()));
}

}  // namespace diorama::samples
