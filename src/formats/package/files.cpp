#include <algorithm>

#include "formats/package/reader.h"

namespace diorama::formats::package {
namespace {

constexpr size_t longest_id = 64;

std::string id_safe(std::string_view name) {
  std::string safe = lower_case(name);
  const auto foreign = [](char letter) {
    return !std::string_view("abcdefghijklmnopqrstuvwxyz0123456789.-_").contains(letter);
  };
  std::ranges::replace_if(safe, foreign, '-');
  return safe;
}

size_t longest_side(const Json& textures) {
  size_t longest = 0;
  for (const Json& texture : textures.items()) {
    for (const Json& side : texture.items()) {
      longest = std::max(longest, side.whole());
    }
  }
  return longest;
}

}  // namespace

std::string asset_id(std::string_view world, std::string_view owner, std::string_view part,
                     size_t index) {
  std::string id = text("{}.{}.{}", world, owner, part);
  if (id.size() > longest_id) {
    const std::string tail = text(".t{}.{}", index, part);
    id = text("{}{}", world.substr(0, longest_id - std::min(longest_id, tail.size())), tail);
  }
  return id_safe(id);
}

Index Files::add(const Json& path, AssetKind kind, const Owner& owner, std::string_view part) {
  const Result<std::string> confined = io::confined_path(path.view());
  if (!confined && path.is_string()) {
    path.strict().fail(confined.error().message);
  }
  return confined ? add_path(in_source(*confined), path, kind, owner, part) : no_index;
}

bool Files::can_read(const Json& part, const std::function<void(const Json&, Files&)>& read) const {
  Description scratch;
  Files trial(source_, record_, scratch);
  const Json optional = part.optional();
  read(optional, trial);
  return !optional.unreadable();
}

Index Files::add_usual_hull(const Json& reason, const Owner& owner, const Thing& thing) {
  const Index model = thing.forms.mesh.full.asset;
  const std::string file = model != no_index ? description_.assets[model].file : "";
  const std::string path =
      in_source(file.ends_with("/thing.glb") ? io::beside(file, "hull.glb")
                                             : text("things/{}/hull.glb", thing.id));
  return source_.has(path) ? add_path(path, reason, AssetKind::shape, owner, "hull") : no_index;
}

std::string Files::in_source(const std::string& path) const {
  const std::string own = io::beside(record_, path);
  return own == path || source_.has(own) || !source_.has(path) ? own : path;
}

Index Files::add_path(const std::string& path, const Json& where, AssetKind kind,
                      const Owner& owner, std::string_view part) {
  auto& assets = description_.assets;
  const auto [entry, is_new] = known_.try_emplace({path, kind}, assets.size());
  if (is_new) {
    const bool sound = kind == AssetKind::sound || kind == AssetKind::effect;
    assets.push_back({kind, path, where.path(), sound ? Loading::streaming : Loading::manual});
  }
  if (!part.empty()) {
    // Owners that differ only in characters that an id cannot hold are told apart by number.
    std::string id = asset_id(description_.id, owner.name, part, owner.index);
    for (size_t number = owner.index; !ids_.insert(id).second; ++number) {
      id = asset_id(description_.id, text("t{}", number), part, number);
    }
    description_.asset_names.push_back({id, entry->second});
  }
  return entry->second;
}

std::vector<Index> Files::add_sounds(const Json& list, AssetKind kind, const Owner& owner,
                                     std::string_view part) {
  std::vector<Index> sounds;
  for (const Json& path : list.items()) {
    sounds.push_back(add(path, kind, owner, text("{}-{}", part, sounds.size() + 1)));
  }
  return sounds;
}

Form Files::add_form(const Json& form, AssetKind kind, const Owner& owner,
                     const std::string& part) {
  return {
      .full = {add(form.required("file"), kind, owner, part), form["points"].whole(),
               form["triangles"].whole(), longest_side(form["textures"]), form["bytes"].whole()},
      .lite = {add(form["lite"], kind, owner, part + "-lite"), form["litePoints"].whole(),
               form["liteTriangles"].whole(), longest_side(form["liteTextures"]),
               form["liteBytes"].whole()}};
}

Forms Files::add_forms(const Json& holder, const Owner& owner, FormKind preferred) {
  const Json mesh = holder["forms"]["mesh"];
  const Json splat = holder["forms"]["splat"];
  Forms forms{.mesh = add_form(mesh, AssetKind::model, owner, "mesh"),
              .splat = add_form(splat, AssetKind::splats, owner, "splat"),
              .splat_light = splat["light"].string()};

  if (splat && (!mesh || preferred == FormKind::splat)) {
    forms.use = FormKind::splat;
  } else if (mesh) {
    forms.use = FormKind::mesh;
  }
  const Json use = holder["use"];
  const auto asked = use.choice({{"mesh", FormKind::mesh}, {"splat", FormKind::splat}}, forms.use);
  if (asked == forms.use || (asked == FormKind::mesh ? mesh : splat)) {
    forms.use = asked;
  } else {
    use.warn(text("names the form \"{}\", which forms does not hold", use.view()));
  }
  return forms;
}

}  // namespace diorama::formats::package
