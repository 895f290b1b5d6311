#pragma once

#include <diorama/description.h>

#include <functional>
#include <span>
#include <string_view>

namespace diorama::world {

/// The thing that `words` name best, by id, label or kind, whatever their articles, letter case
/// and number. Among equals the first wins, and a whole thing wins over a piece. What is `gone` is
/// found by its exact id alone.
std::optional<Index> find_thing(std::span<const Thing> things, std::string_view words,
                                const std::function<bool(Index)>& gone);

}  // namespace diorama::world
