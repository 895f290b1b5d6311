#pragma once

#include <diorama/game.h>

namespace diorama {

/// Carries out one JSON request of `diorama sim`, and returns the answer as JSON on one line.
/// A request that is refused has changed nothing.
std::string answer_request(World& world, std::string_view request);
/// Does the same for a game, which also accepts the requests about levels, packages and code.
std::string answer_request(Game& game, std::string_view request);

}  // namespace diorama
