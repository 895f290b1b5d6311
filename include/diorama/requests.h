#pragma once

#include <diorama/world.h>

namespace diorama {

/// Carries out one JSON request of `diorama sim`, and returns the answer as JSON on one line.
/// A request that fails has changed nothing.
std::string answer_request(World& world, std::string_view request);

}  // namespace diorama
