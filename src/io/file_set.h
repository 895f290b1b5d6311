#pragma once

#include "io/source.h"
#include "io/zip.h"

namespace diorama::io {

/// Files in memory. `name` stands before their paths in messages.
std::shared_ptr<const Source> source_of(FileSet files, std::string name);

/// Makes a folder of the files, whole or not at all. One that is there must be empty.
Result<> write_folder(const std::string& folder, const FileSet& files);

/// An error if something other than an empty folder is there.
Result<> check_vacant(const std::string& folder);

}  // namespace diorama::io
