#pragma once

#include "io/json/json.h"
#include "load/files/fetcher.h"

namespace diorama::load {

/// How an address is opened.
struct Opening {
  std::string root;
  bool files = true;  ///< False decodes none of the files that the record names, and checks less.
  io::CancelFlag cancelled = std::make_shared<std::atomic<bool>>();
  Keys keys;
  std::optional<io::Location> location;  ///< In a package that is open, in place of the address.
};

Result<io::Location> locate(const std::string& address, const WebOptions& web, size_t most_bytes,
                            const Opening& opening);

/// Reads the record at a location, unless a description is given. What is wrong goes to `problems`
/// as well.
Result<Description> describe(io::Location& location, std::optional<Description> given,
                             const Opening& opening, Problems& problems);

/// Fits a description and the options of its load to each other.
Result<> adapt(Description& description, LoadOptions& options);

/// A rig as a saved state holds it, which is the text of an authoring file, and back.
std::string rig_text(const Rig& rig);
Result<Rig> rig_from_text(std::string_view written, const std::string& file, Problems& problems);

/// A character's body, as requests and saved states give it.
CharacterBody body_from_json(const io::Json& json);

}  // namespace diorama::load
