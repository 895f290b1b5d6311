#pragma once

#include <diorama/making.h>

#include "io/json/json_text.h"
#include "make/scan/scan.h"
#include "world/world.h"

namespace diorama::make {

/// The world that a thing is made for.
struct Destination {
  world::World& world;
  /// Keeps one of the thing's files, and returns its path in the package.
  std::function<std::string(const std::string& name, Bytes bytes)> keep;
};

/// `glb` holds `model`, and names no other file. The options' id and label are set. Returns
/// the thing's entry in the record.
Result<io::JsonText> thing_from(const assets::Model& model, ByteView glb, const AddOptions& options,
                                const Destination& to);

/// The same from a scan of a thing.
Result<io::JsonText> thing_from(assets::SplatSet set, const scan::Habit& habit,
                                const AddOptions& options, const Destination& to);

}  // namespace diorama::make
