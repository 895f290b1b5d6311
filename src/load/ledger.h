#pragma once

#include <diorama/load_options.h>

#include <array>
#include <memory>
#include <mutex>

#include "io/source.h"

namespace diorama::load {

enum class Holding : uint8_t { source, decoded, staging, ready };

/// `limits`, with each that has a `DIORAMA_ASYNC_*` or `BLITZ3D_ASYNC_*` variable replaced.
Result<LoadLimits> with_environment(LoadLimits limits);

/// Counts the bytes that one engine's loads hold against their limits. Any thread may use it.
class Ledger : public std::enable_shared_from_this<Ledger> {
 public:
  /// Counts until it is dropped.
  using Charge = std::shared_ptr<void>;

  explicit Ledger(const LoadLimits& limits);

  Result<Charge> take(Holding holding, size_t bytes);
  /// Refuses a file that would be over the limit on source bytes, before it is read.
  Result<> check_room(const io::Source& source, const std::string& path);
  [[nodiscard]] size_t limit(Holding holding) const { return limits_[std::to_underlying(holding)]; }
  [[nodiscard]] size_t held(Holding holding) const;

 private:
  mutable std::mutex mutex_;
  std::array<size_t, 4> limits_;
  std::array<size_t, 4> held_{};
};

}  // namespace diorama::load
