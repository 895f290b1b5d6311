#pragma once

#include <functional>

#include "core/bytes.h"
#include "core/error.h"

namespace diorama::test {

/// A decoder, as the tests of bad input and the fuzzer call it.
struct Reader {
  std::string name;
  /// Small files that it takes.
  std::function<std::vector<Bytes>()> samples;
  /// Reads the bytes, and uses what it gets.
  std::function<Result<>(ByteView)> read;
};

std::vector<Reader> readers();

}  // namespace diorama::test
