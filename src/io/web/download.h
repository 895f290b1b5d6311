#pragma once

#include <string>

#include "io/source.h"
#include "io/web/url.h"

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
  Url from;               ///< After redirects.
  std::string file_name;  ///< What the server says that the file is called, if it says.
  int64_t length = -1;    ///< As the server announced it.
  bool is_page = false;   ///< A web page, which some hosts give for every path that they lack.
  bool may_store = true;
};

enum class Method : uint8_t { get, head };

/// One request, through redirects, tried again after faults that may pass. An answer of any status
/// is a `Response`. Each thread keeps its connections open for its next call.
Result<Response> download(const Url& url, const Validators& known, const SourceOptions& options,
                          Method method = Method::get);

}  // namespace diorama::io
