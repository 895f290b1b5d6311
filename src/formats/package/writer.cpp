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

JsonText walk_of(const NewPlace& place) {
  // The share of the radius at which the player starts to be held back.
  constexpr float fades_from = 0.85F;
  if (!place.walk_radius) {
    return JsonText::object({{"shape", "inside-collision"}});
  }
  return JsonText::object({{"shape", "radius"},
                           {"centre", place.spawn.position},
                           {"radius", *place.walk_radius},
                           {"fadeFrom", *place.walk_radius * fades_from}});
}

}  // namespace

JsonText json_of(const Stand& stand) {
  return JsonText::object({{"position", stand.position}, {"facing", stand.facing}});
}

JsonText json_of(const NewPlace& place) {
  const FileTransform& transform = place.transform;
  return JsonText::object(
      {{"forms", JsonText::object({{"splat", place.splat_form}})},
       {"use", "splat"},
       {"fileTransform", JsonText::object({{"scale", transform.scale},
                                           {"flipY", transform.flip_y},
                                           {"floorOffset", transform.floor_offset + 0.0F}})},
       {"collision", JsonText::object({{"shape", "mesh"}, {"file", collision_file}})},
       {"panorama", place.panorama},
       {"spawn", json_of(place.spawn)},
       {"eyeHeight", usual_eye_height},
       {"bounds", place.bounds},
       {"walk", walk_of(place)},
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
                    const NewPlace& place) {
  return JsonText::object({{"version", format_version},
                           {"id", id},
                           {"name", name},
                           {"kind", kind},
                           {"place", json_of(place)}});
}

}  // namespace diorama::formats::package
