#pragma once

#include <diorama/rules.h>

#include <span>

#include "io/file_set.h"
#include "io/json/json_text.h"

namespace diorama::formats::package {

inline constexpr const char* points_file = "place/place.spz";
inline constexpr const char* lite_points_file = "place/place.lite.spz";
inline constexpr const char* mesh_file = "place/place.mesh.glb";
inline constexpr const char* lite_mesh_file = "place/place.mesh.lite.glb";
inline constexpr const char* panorama_file = "place/panorama.webp";
/// In the `diorama` member of the thing that an `object` world was made of.
inline constexpr const char* made_mark = "made";
inline constexpr const char* collision_file = "place/collision.glb";
inline constexpr float usual_eye_height = 1.6F;

/// A place with a collision mesh, in the file named above.
struct NewPlace {
  io::JsonText forms;
  std::string_view use;
  FileTransform transform;
  std::string panorama;
  Stand spawn;
  Box bounds;
  std::optional<float> walk_radius;  ///< Round the spawn.
  Light light;
};

struct NewThing {
  std::string id;
  std::string label;
  vec3 position;
  float yaw = 0;
  vec3 size;
  std::string rests;
  io::JsonText forms;
  std::string_view use;
  io::JsonText body;
};

// Members of `world.json`, to which more can be added.
io::JsonText json_of(const Stand& stand);
io::JsonText json_of(const NewPlace& place);
io::JsonText json_of(const NewThing& thing);
io::JsonText new_record(std::string_view id, std::string_view name, std::string_view kind,
                        const io::JsonText& place);
/// The place of a thing by itself, in which the player walks round the origin.
io::JsonText plain_place(const Stand& spawn, float radius, const Light& light);

/// An error unless the folder's record is that of a world package. Its files need not be there.
Result<> check_is_package(const std::string& folder);

/// Writes a made world's place over the folder's, and returns how many things the folder's has.
/// It replaces only files that the old place names, and none of the `inputs`. The rest of the
/// record stays as it was typed.
/// The world keeps its id and name, unless `rename` is set.
Result<size_t> replace_place(const std::string& folder, io::FileSet made,
                             std::span<const std::string> inputs, bool rename);

}  // namespace diorama::formats::package
