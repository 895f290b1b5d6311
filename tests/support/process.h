#pragma once

#include <string>

#include "support/folder.h"

namespace diorama::test {

struct Outcome {
  int status = 0;
  std::string output;
  std::string messages;
};

/// The built program, quoted for a shell.
std::string program();
/// The manifest of the driver in mock_driver.cpp, for `VK_DRIVER_FILES`.
std::string mock_card();
/// Variables for a command, with which its device is lost after this many submits and waits.
std::string losing_device_after(int calls);
/// The same for a program that is killed after it has renamed or removed this many files.
std::string killed_after(int calls);
Outcome run_shell(const std::string& command, const std::string& input = "");
/// Runs the program with no display.
Outcome run_program(const std::string& arguments, const std::string& input = "");

/// The most memory that this process, or one that it has waited for, has held.
size_t peak_bytes_with_children();

/// While this lives, the process's only adapter is the mock card, with one of its variables set.
class OnMockCard {
 public:
  OnMockCard(const char* variable, int value);
  ~OnMockCard();
  OnMockCard(const OnMockCard&) = delete;
  OnMockCard& operator=(const OnMockCard&) = delete;

 private:
  const char* variable_;
};

/// A shell command that runs beside the test, and is ended with it.
class Background {
 public:
  explicit Background(const std::string& command);
  ~Background();
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;

  /// Its exit status.
  int wait();

 private:
  int process_ = 0;
};

/// A server program that runs beside the test. It must print `127.0.0.1:PORT` once it listens.
class Listener {
 public:
  explicit Listener(const std::string& command);

  /// As `127.0.0.1:PORT`.
  [[nodiscard]] const std::string& host() const { return host_; }

 private:
  Folder folder_;
  Background process_;
  std::string host_;
};

}  // namespace diorama::test
