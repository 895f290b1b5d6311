#pragma once

#include <diorama/game.h>

namespace diorama {

/// Carries out one JSON request of `diorama sim`, and returns the answer as JSON on one line.
/// A request that is refused has changed nothing. One with an unknown member is refused.
std::string answer_request(World& world, std::string_view request);
/// Does the same for a game, which also accepts the requests about levels, packages and code.
std::string answer_request(Game& game, std::string_view request);

/// Returns the table of all requests and events, as `diorama requests --json` prints it. Members
/// and answers are given as JSON Schema.
std::string requests_as_json();
/// Returns the same table as a list for people to read.
std::string requests_as_text();

}  // namespace diorama
