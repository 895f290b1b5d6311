#pragma once

#include "load/files/fetcher.h"

namespace diorama::engine {

/// The world's files on this machine that have been read or are its assets, and that have the
/// extension of `file`.
std::vector<std::string> inputs_like(const load::Fetcher& world, const std::string& file);

/// Whether a file that has not been read yet names `file`: a model that is not loaded, or a level
/// of the same package.
bool is_named_by_unread_file(const load::Fetcher& world, const std::string& file);

}  // namespace diorama::engine
