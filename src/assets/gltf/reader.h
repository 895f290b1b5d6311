#pragma once

#include <deque>
#include <map>

#include "assets/gltf/gltf.h"
#include "io/json/json.h"

// What the steps of reading one glTF share. A step reports a fault at its JSON path and goes on
// with nothing in its place; `decode_gltf` stops after the first step that reported one.
namespace diorama::assets::gltf {

using io::Json;

inline constexpr uint32_t glb_magic = 0x46546C67;
inline constexpr uint32_t json_chunk = 0x4E4F534A;
inline constexpr uint32_t binary_chunk = 0x004E4942;
/// Of one accessor, and of the vertices that a whole model holds.
inline constexpr size_t most_elements = 100'000'000;

inline constexpr std::string_view splat_extension = "KHR_gaussian_splatting";
inline constexpr std::string_view packed_splat_extension =
    "KHR_gaussian_splatting_compression_spz_2";

struct Container {
  ByteView json;
  ByteView binary;
};

Result<Container> open_container(ByteView file);
Bytes make_glb(std::string json, ByteView binary);

enum ComponentType : uint16_t {
  signed_byte = 5120,
  unsigned_byte = 5121,
  signed_short = 5122,
  unsigned_short = 5123,
  unsigned_int = 5125,
  single_float = 5126,
};

struct View {
  ByteView bytes;
  size_t stride = 0;  ///< 0 when elements lie back to back.
};

/// An accessor's elements, `width` numbers each.
template <class T>
struct Elements {
  size_t width = 1;
  std::vector<T> values;

  [[nodiscard]] size_t count() const { return values.size() / width; }
  /// Components that the accessor lacks are taken from `rest`.
  [[nodiscard]] vec4 at(size_t index, vec4 rest = vec4(0)) const {
    for (size_t part = 0; part < std::min<size_t>(width, 4); ++part) {
      rest[part] = values[index * width + part];
    }
    return rest;
  }
};

/// A primitive's data by attribute name, whether it came from accessors or from Draco.
struct Geometry {
  std::map<std::string, Elements<float>, std::less<>> attributes;
  std::optional<std::vector<uint32_t>> indices;
};

struct Reader {
  const io::Source& source;
  const std::string& path;
  Problems& problems;
  Json root;
  std::vector<Json> accessors;
  std::vector<View> views;
  std::deque<Bytes> storage;  ///< What the views point into, apart from a GLB's own chunk.
  std::map<size_t, ByteView> draco_meshes;  ///< By view, as the importer gives them.

  /// How many more numbers its accessors may give. They can be named any number of times.
  mutable size_t numbers_left = 50'000'000;

  Result<std::string> file_of(const Json& uri) const;
  /// The bytes that a `uri` names: a data URI or a file beside the model.
  Result<Bytes> fetch(const Json& uri) const;
  void read_views(ByteView binary);
  /// All that its meshes name, in one run of the importer.
  Result<> unpack_draco();
  /// Takes from `numbers_left`. If there are too few, `cause` is reported.
  bool spend(const Json& cause, size_t numbers) const;

  /// The accessor that `reference` names, scaled if it is normalised; empty if there is none.
  Elements<float> floats(const Json& reference, size_t least_width, bool may_be_nan = false) const;
  std::vector<uint32_t> integers(const Json& reference) const;
};

/// What to divide a normalised component of this type by.
float full_scale(size_t component_type);

Geometry read_draco(const Reader& reader, const Json& primitive);
/// Refuses a file that requires an extension without which its shape would be wrong.
void check_required_extensions(const Json& root);
/// One warning for each extension that the file uses and that is not drawn.
void warn_of_extensions(const Json& root);

/// Which of the file's sets of texture coordinates a material's vertices hold as their two.
using UvSets = std::array<size_t, 2>;
std::vector<UvSets> read_materials(const Reader& reader, const ModelOptions& options,
                                   Workers& workers, Model& model);

/// The members of `KHR_materials_pbrSpecularGlossiness` that a `Material` has no place for.
struct Glossy {
  size_t material = 0;  ///< Its colour and colour map are the diffuse ones.
  vec3 specular{1};
  float glossiness = 1;
  TextureUse map;
};
/// Gives each such material the metalness, roughness and colour that look the same. Returns the
/// bytes of the textures that it made, and stops once they are more than `most_bytes`.
size_t convert_glossy(std::span<const Glossy> all, size_t most_bytes, Workers& workers,
                      Model& model);

/// For each mesh, whether a node or an animation gives its morph targets other weights.
std::vector<bool> meshes_that_morph(const Json& root);
/// Applies the mesh's own weights, and with `keep` also keeps the targets.
void read_morphs(const Reader& reader, const Json& json, std::span<const Json> weights, bool keep,
                 Primitive& primitive);
/// One for each of the mesh's targets that were kept.
std::vector<float> read_weights(const Json& node, std::span<const Primitive> mesh);

void read_meshes(const Reader& reader, std::span<const UvSets> uv_sets, Model& model);
/// The lamps of `KHR_lights_punctual`, in the file's order.
std::vector<Lamp> read_lamps(const Json& root);
/// Also reads the skins. Returns each of the file's nodes' place in the model.
std::vector<uint32_t> read_nodes(const Reader& reader, Model& model);
Result<SplatSet> read_splats(const Reader& reader, const Model& model, Workers& workers);
void read_animations(const Reader& reader, std::span<const uint32_t> node_places, Model& model);

}  // namespace diorama::assets::gltf
