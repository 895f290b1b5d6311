#pragma once

#include <string>

#include "core/bytes.h"
#include "core/error.h"

namespace diorama::io {

std::string to_base64(ByteView bytes);
Result<Bytes> from_base64(std::string_view text);

}  // namespace diorama::io
