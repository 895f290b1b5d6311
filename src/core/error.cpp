#include "core/error.h"

#include <algorithm>

namespace diorama {
namespace {

// Past this, a file is wrong throughout, and more lines would help nobody.
constexpr size_t most_problems = 2000;

}  // namespace

std::string printable(std::string text) {
  text = without_controls(text, [](uint32_t /*control*/) { return " "; });
  return text;
}

std::string Error::text() const {
  std::string line;
  for (const std::string* part : {&file, &path}) {
    if (!part->empty()) {
      line += *part + ": ";
    }
  }
  return printable(line + message);
}

std::unexpected<Error> caught() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return out_of_memory();
  } catch (const std::exception& thrown) {
    return fail("{}", thrown.what());
  }
}

void Problems::add(Error error, Severity severity) {
  const std::scoped_lock lock(mutex_);
  const bool first_error = severity == Severity::error && status_;
  if (first_error) {
    status_ = std::unexpected(error);
  }
  const auto same = [&](const Error& known) { return known == error; };
  if (first_error || (list_.size() < most_problems && std::ranges::none_of(list_, same))) {
    list_.push_back({std::move(error), severity});
  }
}

Result<> Problems::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

std::vector<Problem> Problems::list() const {
  const std::scoped_lock lock(mutex_);
  return list_;
}

}  // namespace diorama
