#include "load/opening.h"

#include <filesystem>

#include "formats/ferret/package.h"
#include "formats/formats.h"
#include "formats/jolt_authoring/authoring.h"
#include "formats/values.h"
#include "scene/check.h"
#include "scene/rules.h"

namespace diorama::load {
namespace {

std::vector<std::string> worlds_in(const std::string& folder) {
  std::vector<std::string> files;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (io::extension_of(entry.path().string()) == ".world") {
      files.push_back(entry.path());
    }
  }
  return files;
}

/// They go into answers as they are, so each must be JSON on one line.
Result<> tidy_params(Description& description) {
  for (auto& [thing, components] : description.components) {
    for (Component& component : components) {
      Problems problems;
      const std::string place = text("components[{}].params", thing);
      const std::string given = component.params.empty() ? "{}" : component.params;
      component.params =
          DIORAMA_TRY(io::JsonDocument::parse(bytes_of(given), place, problems)).root().raw();
    }
  }
  return {};
}

void keep_to_quality(Description& description, Quality quality) {
  const QualityTiers& tiers = description.tiers;
  description.look.shadow_reach = quality < tiers.shadows ? 0 : description.look.shadow_reach;
  for (Environment& look : description.ambience.environments) {
    look.fog = quality < tiers.fog ? Fog() : look.fog;
  }
  for (Effects& effects : description.ambience.effects) {
    effects = quality < tiers.effects ? Effects() : effects;
  }
}

}  // namespace

Result<io::Location> locate(const std::string& address, const WebOptions& web, size_t most_bytes,
                            const Opening& opening) {
  // Only a `.world` may reach above its own folder.
  const bool on_web = io::is_url(address);
  const bool reaches = io::extension_of(on_web ? address.substr(0, address.find_first_of("?#"))
                                               : address) == ".world";
  io::Location location = DIORAMA_TRY(
      io::locate(address, {web, most_bytes, opening.cancelled, reaches ? opening.root : ""}));
  if (on_web || !location.file.empty() || formats::ferret::is_package(location) ||
      location.source->has(formats::record_in(location).file)) {
    return location;
  }
  const std::vector<std::string> worlds = worlds_in(address);
  return worlds.size() == 1 ? io::locate(worlds[0], {.root = opening.root}) : location;
}

Result<Description> describe(io::Location& location, std::optional<Description> given,
                             const Opening& opening, Problems& problems) {
  if (given) {
    DIORAMA_TRY(scene::check(*given));
    DIORAMA_TRY(tidy_params(*given));
    return *std::move(given);
  }
  if (!opening.location) {
    location = DIORAMA_TRY(formats::level_at(location, opening.keys, problems));
  }
  return formats::read_description(location, opening.files, problems);
}

Result<> adapt(Description& description, LoadOptions& options) {
  if (!options.spawn.empty()) {
    const auto named = std::ranges::find(description.spawns, options.spawn, &NamedSpawn::id);
    if (named == description.spawns.end()) {
      return in_file<void>(description.record, fail("has no spawn \"{}\"", options.spawn));
    }
    description.spawn = named->stand;
  }
  DIORAMA_TRY(scene::check_playable(description));
  if (Index& baked = description.navigation.baked; baked != no_index && !options.baked_navmesh) {
    description.assets[std::exchange(baked, no_index)].loading = Loading::manual;
  }
  keep_to_quality(description, options.quality);
  if (description.streaming && !options.streaming.enabled) {
    const bool stress = options.streaming.stress;
    options.streaming = *description.streaming;
    options.streaming.stress = stress;
  }
  options.streaming.enabled &= !options.never_stream;
  return {};
}

std::string rig_text(const Rig& rig) {
  return formats::jolt_authoring::write(rig);
}

Result<Rig> rig_from_text(std::string_view written, const std::string& file, Problems& problems) {
  // A rig that a program made may be larger than an authoring file, so its size is not checked.
  const auto document = DIORAMA_TRY(io::JsonDocument::parse(bytes_of(written), file, problems));
  return formats::jolt_authoring::read(document.root(), file, problems);
}

CharacterBody body_from_json(const io::Json& json) {
  return formats::read_character_body(json);
}

}  // namespace diorama::load
