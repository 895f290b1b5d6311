#include "load/files/memory_budget.h"

#include <charconv>
#include <cstdlib>

namespace diorama::load {
namespace {

constexpr std::array holding_names{"source", "decoded", "staging", "ready"};
constexpr std::array variable_names{"SOURCE_BYTES", "DECODED_BYTES", "UPLOAD_STAGING_BYTES",
                                    "READY_BYTES"};

Result<> read_variable(std::string_view ending, size_t& value) {
  for (const char* start : {"BLITZ3D_ASYNC_", "DIORAMA_ASYNC_"}) {
    const std::string name = text("{}{}", start, ending);
    const char* found = std::getenv(name.c_str());
    const std::string_view given = found != nullptr ? found : "";
    const auto [end, error] = std::from_chars(given.begin(), given.end(), value);
    if (!given.empty() && (error != std::errc() || end != given.end())) {
      return fail("{} is \"{}\", and needs to be a whole number", name, given);
    }
  }
  return {};
}

}  // namespace

Result<LoadLimits> with_environment(LoadLimits limits) {
  DIORAMA_TRY(read_variable("MAX_LOADS", limits.loads));
  const std::array values{&limits.source_bytes, &limits.decoded_bytes, &limits.staging_bytes,
                          &limits.ready_bytes};
  for (size_t index = 0; index < values.size(); ++index) {
    DIORAMA_TRY(read_variable(variable_names[index], *values[index]));
  }
  return limits;
}

MemoryBudget::MemoryBudget(const LoadLimits& limits)
    : limits_{limits.source_bytes, limits.decoded_bytes, limits.staging_bytes, limits.ready_bytes} {
}

Result<MemoryBudget::Charge> MemoryBudget::take(Holding holding, size_t bytes) {
  const size_t kind = std::to_underlying(holding);
  {
    const std::scoped_lock lock(mutex_);
    if (bytes > limits_[kind] - held_[kind]) {
      return fail(
          "is over the limit on {} bytes (DIORAMA_ASYNC_{}): requested {}, retained {}, limit {}",
          holding_names[kind], variable_names[kind], bytes, held_[kind], limits_[kind]);
    }
    held_[kind] += bytes;
  }
  return Charge(this, [self = shared_from_this(), kind, bytes](void*) {
    const std::scoped_lock lock(self->mutex_);
    self->held_[kind] -= bytes;
  });
}

io::Admit MemoryBudget::admit_into(Charge& held) {
  return [this, &held](size_t bytes) -> Result<> {
    held = DIORAMA_TRY(take(Holding::source, bytes));
    return {};
  };
}

size_t MemoryBudget::held(Holding holding) const {
  const std::scoped_lock lock(mutex_);
  return held_[std::to_underlying(holding)];
}

}  // namespace diorama::load
