#pragma once

#include <diorama/making.h>

#include "io/file_set.h"
#include "io/json/json_text.h"
#include "make/scan/scan.h"
#include "world/world.h"

namespace diorama::make {

struct MadeThing {
  io::FileSet files;  ///< Of `things/ID`.
  io::JsonText record;
};

/// `glb` holds `model`, and names no other file. The options' id and label are set.
Result<MadeThing> thing_from(const assets::Model& model, ByteView glb, const AddOptions& options,
                             world::World& world);

/// The same from a scan of a thing.
Result<MadeThing> thing_from(assets::SplatSet set, const scan::Habit& habit,
                             const AddOptions& options, world::World& world);

}  // namespace diorama::make
