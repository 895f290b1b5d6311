#pragma once

#include <algorithm>
#include <map>
#include <set>

#include "formats/package/package.h"
#include "formats/values.h"
#include "io/json/json.h"

// What the parts of the package reader share.
namespace diorama::formats::package {

using io::Json;

/// The most that a light's strength can be.
inline constexpr float brightest = 1e4F;

/// Whose files are being read, for their asset ids.
struct Owner {
  std::string name;
  size_t index = 0;
};

/// Gathers the files that a record names into the description's assets.
class Files {
 public:
  Files(const io::Source& source, std::string record, Description& description)
      : source_(source), record_(std::move(record)), description_(description) {}

  /// `no_index` if `path` is absent. An empty `part` gives the file no id.
  Index add(const Json& path, AssetKind kind, const Owner& owner, std::string_view part);
  /// The `hull.glb` in the thing's folder, which the record does not name, if it is there.
  Index add_usual_hull(const Json& reason, const Owner& owner, const Thing& thing);
  /// Names the sounds `<part>-1`, `<part>-2` and so on.
  std::vector<Index> add_sounds(const Json& list, AssetKind kind, const Owner& owner,
                                std::string_view part);
  /// Reads `forms` and `use`. Without `use`, of two forms it is the preferred one.
  Forms add_forms(const Json& holder, const Owner& owner, FormKind preferred);
  /// Tries `read` on an optional part, and adds none of its files. What it finds wrong is a
  /// warning.
  bool can_read(const Json& part, const std::function<void(const Json&, Files&)>& read) const;

 private:
  /// A path is relative to the record. In a subfolder of a package, it may also be relative to the
  /// package, as the first release packed it.
  [[nodiscard]] std::string in_source(const std::string& path) const;
  Index add_path(const std::string& path, const Json& where, AssetKind kind, const Owner& owner,
                 std::string_view part);
  Form add_form(const Json& form, AssetKind kind, const Owner& owner, const std::string& part);

  const io::Source& source_;
  std::string record_;
  Description& description_;
  std::map<std::pair<std::string, AssetKind>, Index> known_;
  std::set<std::string> ids_;
};

inline Vec3 read_point(const Json& json) {
  return to_public(json.vector());
}
inline Vec3 read_light_colour(const Json& json) {
  return to_public(glm::max(json.vector(vec3(1)), 0.0F));
}
Stand read_stand(const Json& json, float facing);
/// `rotation` if it is given, else `yaw`.
Quat read_turn(const Json& holder);
/// An `id` that is not empty and not among `taken`, to which it is added.
std::string read_id(const Json& holder, std::set<std::string>& taken);

/// The place in `list` of the entry whose id `reference` gives; `no_index` if it is absent.
template <class T>
Index find_id(const Json& reference, const std::vector<T>& list, std::string_view what) {
  const auto found = std::ranges::find(list, reference.view(), &T::id);
  if (reference && found != list.end()) {
    return static_cast<Index>(found - list.begin());
  }
  if (reference.is_string()) {
    reference.fail(text("names no {} of this thing: \"{}\"", what, reference.view()));
  }
  return no_index;
}

void read_place(const Json& root, Files& files, Description& description);
void read_things(const Json& list, Files& files, Description& description);
/// Parts, joints and rider spots.
void read_parts(const Json& json, Files& files, const Owner& owner, Thing& thing);
std::optional<Vehicle> read_vehicle(const Json& json, const Thing& thing);
/// The `diorama` member of a thing whose body has been read. A fault in it is only a warning.
void read_extension(const Json& member, Files& files, Index index, Description& description);

}  // namespace diorama::formats::package
