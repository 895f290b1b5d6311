#pragma once

#include <string>

#include "io/source.h"

namespace diorama::io {

/// What a server gave, by which it can later tell whether a copy is still good.
struct Validators {
  std::string tag;
  std::string modified;
};

struct Response {
  long status = 0;
  Bytes body;
  Validators validators;
  bool may_store = true;
};

/// One GET, through redirects, tried again after faults that may pass. An answer of any status is
/// a `Response`. Each thread keeps its connections open for its next call.
Result<Response> download(const std::string& url, const Validators& known,
                          const SourceOptions& options);

}  // namespace diorama::io
