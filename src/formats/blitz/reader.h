#pragma once

#include <deque>
#include <map>
#include <set>
#include <unordered_map>

#include "core/math.h"
#include "formats/blitz/blitz.h"
#include "io/json/json.h"

namespace diorama::formats::blitz {

using io::Json;

/// Files come first. Each resource after them uses only kinds that come before its own.
enum class Kind : uint8_t {
  model,
  texture,
  heightmap,
  sound,
  shader,
  material,
  physics,
  particles,
  environment,
  postfx,
  sound_definition,
  soundscape,
  audiomix,
  animset,
  native_ui,
  terrain_definition,
  prefab
};

/// One entry of `assets`.
struct Entry {
  Json json;
  Json definition;  ///< Of a resource. Nothing if its file is not read, or it is `dropped`.
  std::string id;
  Kind kind = Kind::model;
  Loading loading = Loading::required;
  std::string file;
  std::optional<Box> bounds;  ///< From its summary.
  Index index = no_index;     ///< Of a resource, in the description's list of its kind.
  std::vector<Entry*> needs;
  bool dropped = false;  ///< A template that could not be read.
};

/// The table of assets, and who uses which.
class Assets {
 public:
  Assets(const io::Source& source, std::string path, bool read_files, Problems& problems,
         Description& description);

  void read(const Json& list);
  /// Null, and a problem, if `id` names no asset of that kind. What is placed needs to be required;
  /// what a resource uses loads as early as that does.
  Entry* use(const Json& id, Kind kind);
  [[nodiscard]] bool is(const Json& id, Kind kind) const;
  /// A resource's place in its list, or `no_index`.
  Index resource(const Json& id, Kind kind);
  /// The description's asset for a file that is decoded in this way.
  Index file(const Entry* entry, AssetKind decoded_as, bool streams = true);
  Index texture(const Json& id, bool streams = true) {
    return file(use(id, Kind::texture), AssetKind::texture, streams);
  }
  Index sound(const Json& id, bool spatial) {
    return file(use(id, Kind::sound), spatial ? AssetKind::effect : AssetKind::sound, spatial);
  }
  /// Gives each entry a name and an asset, and each asset its way of loading.
  void finish();

  std::deque<Entry> entries;
  Entry* consumer = nullptr;  ///< The resource that is being read.
  std::map<std::pair<const Entry*, AssetKind>, Index> files;

 private:
  void read_source(Entry& entry);

  const io::Source& source_;
  std::string path_;
  bool read_files_;
  Problems& problems_;
  Description& description_;
  std::unordered_map<std::string_view, Entry*> by_id_;
  std::vector<io::JsonDocument> documents_;
};

/// What the parts of the reader share.
struct Reader {
  Assets& assets;
  Description& description;
  Problems& problems;
  bool read_files;
  Json settings;
  std::vector<Body::Shape> methods;                      ///< Of each collision rule.
  std::map<std::string, std::string> needed_extensions;  ///< With the path that needs each.
  std::set<Index> incomplete;  ///< Entities whose terrain, or one of its region maps, was left out.
};

// From Blitz3D's left-handed frame.
inline vec3 from_blitz(vec3 point) {
  return {point.x, point.y, 0 - point.z};
}
inline quat from_blitz(quat turn) {
  return {turn.w, 0 - turn.x, 0 - turn.y, turn.z};
}
/// Three numbers from 0 to 255.
vec3 read_bytes(const Json& json, vec3 fallback);
Vec3 read_colour(const Json& json, Vec3 fallback);
/// Six numbers: the low corner, then the high.
std::optional<Box> read_bounds(const Json& json);
/// A light of intensity 1 shows a surface that faces it in its full colour.
inline float read_strength(const Json& json, float fallback) {
  return pi * json.number(fallback / pi, 0, 1000);
}

// resources.cpp
void read_resources(Reader& reader);
Environment plain_environment(const Reader& reader);
Particles read_particles(const Json& json);
/// A sound definition, or a sound with the usual one.
Index use_sound(Reader& reader, const Json& id, Bus bus = Bus::effects);

// entities.cpp
/// The entities of the world, or of one copy of a prefab.
struct Scope {
  std::unordered_map<std::string_view, Index> things;
  std::vector<Index> markers;  ///< The things that are markers, then those with no components.

  /// `no_index` if `id` is absent, and also a problem if it names no entity.
  [[nodiscard]] Index find(const Json& id) const;
  /// `{"entity": id}`.
  [[nodiscard]] Index thing_in(const Json& reference) const {
    return find(reference.required("entity"));
  }
};
/// Returns the world's own scope.
Scope read_entities(Reader& reader, const Json& list);

// components.cpp, terrain.cpp, zones.cpp
/// What an entity's components leave to be done once all entities are there.
struct Pending {
  std::vector<std::pair<Index, Json>> prefabs;
  std::vector<std::pair<Index, Json>> zones;
  std::vector<std::pair<Index, Json>> rigs;
  std::vector<Index> markers;
  std::vector<Index> bare;  ///< Entities with no components.
};
void read_components(Reader& reader, const Json& list, Index thing, Pending& pending);
void read_terrain(Reader& reader, const Json& json, Index thing);
void read_zone(Reader& reader, const Json& json, Index thing, const Scope& scope);

inline constexpr std::string_view blending_extension = "environment-blending-v1";
inline constexpr std::string_view regions_extension = "region-zones-v1";
inline constexpr int player_type = 1;
inline constexpr size_t last_type = 999;

bool is_tag(std::string_view word);
Body::Shape read_method(const Json& json);

}  // namespace diorama::formats::blitz
