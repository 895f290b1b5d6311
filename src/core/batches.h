#pragma once

#include <algorithm>

#include "core/workers.h"

namespace diorama {

/// As `Workers::for_each`, for a body so short that the calls must be handed out in batches.
void for_each_of_many(Workers& workers, size_t count, const auto& body) {
  constexpr size_t batch = 1 << 14;
  workers.for_each((count + batch - 1) / batch, [&](size_t part) {
    for (size_t index = part * batch; index < std::min((part + 1) * batch, count); ++index) {
      body(index);
    }
  });
}

}  // namespace diorama
