#pragma once

#include <diorama/error.h>

#include <functional>
#include <string>
#include <vector>

// NOLINTNEXTLINE(readability-identifier-naming): the library's own name
namespace CLI {
class App;
}

namespace cli {

/// The exit status.
enum class Status : std::uint8_t { success, bad_input, bad_command };
using Action = std::function<diorama::Result<Status>()>;
/// Takes an option's text, or says what it needs.
using Reader = std::function<diorama::Result<>(const std::string&)>;

/// One command's arguments. This keeps CLI11, which is slow to compile, in one file.
class Command {
 public:
  explicit Command(CLI::App* app, Action& chosen) : app_(app), chosen_(&chosen) {}

  Command add(const std::string& name, const std::string& about);
  /// Names with no dash are positional.
  void required(const std::string& names, std::string& value, const std::string& about);
  void required(const std::string& names, std::vector<std::string>& values,
                const std::string& about);
  void optional(const std::string& names, std::string& value, const std::string& about);
  void optional(const std::string& names, const std::string& form, Reader read,
                const std::string& about);
  /// It may be given several times.
  void repeated(const std::string& names, std::vector<std::string>& values,
                const std::string& about);
  void flag(const std::string& names, bool& value, const std::string& about);
  void flag(const std::string& names, std::function<void()> given, const std::string& about);
  /// Makes an option one that must be given.
  void require(const std::string& name);
  /// Neither of two options may be given without the other.
  void together(const std::string& one, const std::string& other);
  /// What to do if this command is the one given.
  void on_run(Action action);

 private:
  CLI::App* app_;
  Action* chosen_;
};

/// Parses the command line, after `describe` has added the commands, and runs the one given.
Status run(int count, char** words, const std::function<void(Command)>& describe);

}  // namespace cli
