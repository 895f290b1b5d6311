#pragma once

#include <diorama/load_options.h>

#include <array>
#include <memory>
#include <mutex>

#include "io/files.h"

namespace diorama::load {

enum class Holding : uint8_t { source, decoded, staging, ready };

/// `limits`, with each that has a `DIORAMA_ASYNC_*` or `BLITZ3D_ASYNC_*` variable replaced.
Result<LoadLimits> with_environment(LoadLimits limits);

/// Counts the bytes that one engine's loads hold against their limits. Any thread may use it.
class MemoryBudget : public std::enable_shared_from_this<MemoryBudget> {
 public:
  /// Counts until it is dropped.
  using Charge = std::shared_ptr<void>;

  explicit MemoryBudget(const LoadLimits& limits);

  Result<Charge> take(Holding holding, size_t bytes);
  /// Counts a file as source bytes in `held` before it is read, or refuses it.
  io::Admit admit_into(Charge& held);
  [[nodiscard]] size_t limit(Holding holding) const { return limits_[std::to_underlying(holding)]; }
  [[nodiscard]] size_t held(Holding holding) const;

 private:
  mutable std::mutex mutex_;
  std::array<size_t, 4> limits_;
  std::array<size_t, 4> held_{};
};

}  // namespace diorama::load
