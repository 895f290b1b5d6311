#include "formats/package/writer.h"

#include "formats/package/package.h"

namespace diorama::formats::package {
namespace {

using io::JsonText;

JsonText light_json(const Light& light) {
  const Sun sun = light.sun.value_or(Sun());
  return JsonText::object({{"sun", JsonText::object({{"direction", sun.direction},
                                                     {"colour", sun.colour},
                                                     {"strength", sun.strength}})},
                           {"ambient", JsonText::list_of(light.probe.value_or(Probe()))}});
}

JsonText walk_of(Vec3 centre, std::optional<float> radius) {
  // The share of the radius at which the player starts to be held back.
  constexpr float fades_from = 0.85F;
  if (!radius) {
    return JsonText::object({{"shape", "inside-collision"}});
  }
  return JsonText::object({{"shape", "radius"},
                           {"centre", centre},
                           {"radius", *radius},
                           {"fadeFrom", *radius * fades_from}});
}

}  // namespace

JsonText json_of(const Stand& stand) {
  return JsonText::object({{"position", stand.position}, {"facing", stand.facing}});
}

JsonText json_of(const NewPlace& place) {
  const FileTransform& transform = place.transform;
  return JsonText::object(
      {{"forms", place.forms},
       {"use", place.use},
       {"fileTransform", JsonText::object({{"scale", transform.scale},
                                           {"flipY", transform.flip_y},
                                           {"floorOffset", transform.floor_offset + 0.0F}})},
       {"collision", JsonText::object({{"shape", "mesh"}, {"file", collision_file}})},
       {"panorama", place.panorama},
       {"spawn", json_of(place.spawn)},
       {"eyeHeight", usual_eye_height},
       {"bounds", place.bounds},
       {"walk", walk_of(place.spawn.position, place.walk_radius)},
       {"light", light_json(place.light)}});
}

JsonText json_of(const NewThing& thing) {
  return JsonText::object(
      {{"id", thing.id},
       {"label", thing.label},
       {"state", "loose"},
       {"placement", JsonText::object({{"position", thing.position}, {"yaw", thing.yaw}})},
       {"size", thing.size},
       {"rests", thing.rests},
       {"forms", thing.forms},
       {"use", thing.use},
       {"body", thing.body}});
}

JsonText new_record(std::string_view id, std::string_view name, std::string_view kind,
                    const JsonText& place) {
  return JsonText::object(
      {{"version", format_version}, {"id", id}, {"name", name}, {"kind", kind}, {"place", place}});
}

JsonText plain_place(const Stand& spawn, float radius, const Light& light) {
  // A light grey, before which both white and dark things stand out.
  constexpr vec3 background(0.6F);
  return JsonText::object({{"forms", JsonText::object()},
                           {"use", JsonText()},
                           {"background", background},
                           {"collision", JsonText::object({{"shape", "plane"}, {"height", 0}})},
                           {"spawn", json_of(spawn)},
                           {"eyeHeight", usual_eye_height},
                           {"walk", walk_of({}, radius)},
                           {"light", light_json(light)}});
}

}  // namespace diorama::formats::package
