#pragma once

#include <map>

#include "assets/models/model.h"
#include "formats/ferret/level.h"
#include "io/json/json.h"

namespace diorama::formats::ferret {

using io::Json;

/// What the parts of the level reader share.
struct Reader {
  /// `no_index` if `json` holds nothing.
  Index add_file(const Json& json, AssetKind kind);
  Index add_file(const Json& json, std::string_view name, AssetKind kind);
  /// The one node of the scene with this name. `who` is what names it, for the message.
  std::optional<uint32_t> node(const Json& name, std::string_view who) const;
  /// A material's values, as the level's capabilities leave them.
  [[nodiscard]] Surface surface(const std::string& material) const;

  const io::Source& source;
  const std::string& path;
  Description& world;
  Index scene_asset = no_index;
  std::optional<assets::Model> scene;  ///< Nothing when files are not read.
  std::map<std::string, Surface> materials;
  bool has_collision_file = false;
  bool friction = true;
  bool restitution = true;
  std::map<std::string, Index, std::less<>> graphs;
  std::map<std::string, bool, std::less<>> colliders;  ///< By node.
};

/// From radians.
float read_yaw(const Json& json);
/// The members of an object, or the items of a list under their `id` or `name`.
std::vector<std::pair<std::string, Json>> named_entries(const Json& json);

void read_environment(Reader& reader, const Json& json);
void read_physics(Reader& reader, const Json& json);
void read_graphs(Reader& reader, const Json& json);
void read_entities(Reader& reader, const Json& list);
void read_zones(Reader& reader, const Json& json);

}  // namespace diorama::formats::ferret
