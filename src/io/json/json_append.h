#pragma once

#include "core/error.h"
#include "io/json/json_text.h"

namespace diorama::io {

/// Lenient JSON with one more object at the end of a list of objects, which is a member of its root
/// or is made so. All else stays as it was typed.
Result<std::string> with_item(std::string json, std::string_view list, const JsonText& item);

/// Lenient JSON with another object in place of one of such a list, or with none if it is null.
Result<std::string> with_item_replaced(std::string json, std::string_view list, size_t index,
                                       const JsonText& item);

/// Lenient JSON in which a member has a new value. The member is of the root, or of the root's
/// object called `holder`, and is added if it is absent. All else stays as it was typed.
Result<std::string> with_member(std::string json, std::string_view holder, std::string_view key,
                                const JsonText& value);

}  // namespace diorama::io
