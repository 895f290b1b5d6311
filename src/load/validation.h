#pragma once

#include "load/files/fetcher.h"

namespace diorama::load {

/// Reads every file that the description names, with the code that a load runs, and adds what is
/// wrong to the fetcher's problems. It goes on past errors.
void validate_files(const std::shared_ptr<Fetcher>& fetcher);

}  // namespace diorama::load
