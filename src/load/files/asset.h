#pragma once

#include <diorama/description.h>

#include <variant>

#include "assets/images/relief.h"
#include "assets/models/model.h"
#include "assets/sound.h"
#include "assets/splats/splat_cloud.h"
#include "core/bytes.h"
#include "load/files/memory_budget.h"
#include "load/files/side_files.h"

namespace diorama::load {

/// One decoded file. Worlds, and handles that outlive them, share it.
struct AssetData {
  std::variant<Bytes, assets::SplatCloud, assets::Model, assets::Texture, assets::Sound,
               assets::Relief>
      value;
  size_t bytes = 0;
  size_t file_bytes = 0;
  SideFiles side_files;
  std::optional<Error> stands_in_for;  ///< Why it is a placeholder.

  // These change once, under `AssetCache::readying`, when the first world takes the asset in.
  mutable MemoryBudget::Charge charge;
  mutable bool ready = false;  ///< Counted as ready bytes, no longer as decoded ones.
};

using AssetRef = std::shared_ptr<const AssetData>;

/// Null if there is no asset, or it is of another kind.
template <class T>
std::shared_ptr<const T> view_as(const AssetRef& asset) {
  const T* value = asset ? std::get_if<T>(&asset->value) : nullptr;
  return value ? std::shared_ptr<const T>(asset, value) : nullptr;
}

/// What is drawn or heard in place of a file that cannot be read.
AssetData placeholder(AssetKind kind);

}  // namespace diorama::load
