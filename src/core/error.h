#pragma once

#include <diorama/error.h>

#include <mutex>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/text.h"

/// The value of a `Result`. If it holds an error, the enclosing function returns that instead.
#define DIORAMA_TRY(...)                                \
  ({                                                    \
    auto tried = (__VA_ARGS__);                         \
    if (!tried) {                                       \
      return std::unexpected(std::move(tried).error()); \
    }                                                   \
    *std::move(tried);                                  \
  })

namespace diorama {

/// An error with no file yet; `in_file` adds it.
template <class... Arguments>
std::unexpected<Error> fail(std::format_string<const Arguments&...> pattern,
                            const Arguments&... arguments) {
  return std::unexpected(Error{.message = text(pattern, arguments...)});
}

/// An error that names its file.
template <class... Arguments>
std::unexpected<Error> fail_in(const std::string& file,
                               std::format_string<const Arguments&...> pattern,
                               const Arguments&... arguments) {
  return std::unexpected(Error{.file = file, .message = text(pattern, arguments...)});
}

/// The message is short enough for a string to hold it without asking for memory.
inline std::unexpected<Error> out_of_memory() {
  return std::unexpected(Error{.message = "out of memory"});
}

/// Names the file in an error that names none.
template <class T>
Result<T> in_file(const std::string& file, Result<T> result) {
  if (!result && result.error().file.empty()) {
    result.error().file = file;
  }
  return result;
}

/// Inside a handler: running out of memory, or whatever a library has thrown, as an error.
std::unexpected<Error> caught();

/// `work()`, with what it throws turned into an error.
template <class Work>
auto guarded(Work&& work) -> decltype(work()) {
  try {
    return work();
  } catch (...) {
    return caught();
  }
}

/// The same, and such an error names `file`.
template <class Work>
auto guarded(const std::string& file, Work&& work) -> decltype(work()) {
  try {
    return work();
  } catch (...) {
    return in_file(file, decltype(work())(caught()));
  }
}

/// Collects what is wrong with some input, each finding once. Any thread may use it.
class Problems {
 public:
  void add(Error error, Severity severity = Severity::error);
  void warn(Error error) { add(std::move(error), Severity::warning); }

  /// The first error, if there is one.
  [[nodiscard]] Result<> status() const;
  [[nodiscard]] std::vector<Problem> list() const;

 private:
  mutable std::mutex mutex_;
  std::vector<Problem> list_;
  Result<> status_;
};

}  // namespace diorama
