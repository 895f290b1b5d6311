#pragma once

#include <diorama/tools.h>

#include "load/files/fetcher.h"

namespace diorama::engine {

Result<Summary> summary_of(load::Fetcher& fetcher, bool lite);

}  // namespace diorama::engine
