#pragma once

#include <cstddef>

namespace diorama {

/// The most memory that this program has held. `getrusage` would count that of its parent too.
size_t peak_bytes();

}  // namespace diorama
