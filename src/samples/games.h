#pragma once

#include "io/file_set.h"

// What makes a game of a world: its `ferret.json`, its code, and the files that the code names.
namespace diorama::samples {

Result<io::FileSet> attic_game();
/// A hunt for stars that works in any world. `level` is the path of that world's record.
Result<io::FileSet> starter_game(const std::string& name, const std::string& level);

}  // namespace diorama::samples
