#pragma once

#include <diorama/error.h>

#include <optional>
#include <stdexcept>

namespace diorama::test {

/// The value. An error is thrown, which fails the test with its text.
template <class T>
T must(Result<T> result) {
  if (!result) {
    throw std::runtime_error(result.error().text());
  }
  return *std::move(result);
}

template <class T>
T must(std::optional<T> value) {
  if (!value) {
    throw std::runtime_error("there is no value");
  }
  return *std::move(value);
}

/// The error's text, or "no error".
template <class T>
std::string error_of(const Result<T>& result) {
  return result ? "no error" : result.error().text();
}

}  // namespace diorama::test
