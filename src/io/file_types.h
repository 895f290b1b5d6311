#pragma once

#include <string>

#include "core/bytes.h"

namespace diorama::io {

/// The extension of the type of file that starts with these bytes, with its dot. It is `.html` for
/// any markup, and empty for a type that Diorama does not know.
std::string_view extension_by_content(ByteView start);

/// Whether a file of this name is one that can be opened as a world.
bool has_world_extension(std::string_view name);

/// A name that suits a whole file's content, for one that came without. Empty if it is no world.
std::string name_by_content(const std::string& stem, ByteView file);

}  // namespace diorama::io
