#include "arguments.h"

#include <diorama/tools.h>

#include <CLI/CLI.hpp>
#include <iostream>

namespace cli {
namespace {

/// An empty name is what a shell makes of a variable that is not set. It must not pass for a flag
/// that was left out, such as that of a key.
CLI::Option* add_path(CLI::App& app, const std::string& names, auto& value,
                      const std::string& about) {
  return app.add_option(names, value, about)
      ->type_name(names[0] == '-' ? "PATH" : "")
      ->check([](const std::string& given) { return given.empty() ? "cannot be empty" : ""; });
}

bool asks_for_json(const CLI::App& app) {
  return std::ranges::any_of(app.get_subcommands(), [](const CLI::App* command) {
    const CLI::Option* flag = command->get_option_no_throw("--json");
    return flag != nullptr && flag->as<bool>();
  });
}

Status parse_and_run(int count, char** words, const std::function<void(Command)>& describe) {
  CLI::App app("Loads a 3D world and plays it. With no command, plays the sample world.",
               "diorama");
  app.set_version_flag("--version", DIORAMA_VERSION);
  app.require_subcommand(0, 1);
  app.failure_message([](const CLI::App* /*app*/, const CLI::Error& error) {
    return diorama::printable(error.what()) + "\nRun with --help for more information.\n";
  });
  Action chosen;
  describe(Command(&app, chosen));
  try {
    app.parse(count, words);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Status::success : Status::bad_command;
  }
  const diorama::Result<Status> outcome = chosen();
  if (!outcome) {
    std::cerr << "error: " << outcome.error().text() << '\n';
    std::cout << (asks_for_json(app) ? to_json(outcome.error()) + '\n' : "");
  }
  return outcome.value_or(Status::bad_input);
}

}  // namespace

Command Command::add(const std::string& name, const std::string& about) {
  return Command(app_->add_subcommand(name, about), *chosen_);
}

void Command::required(const std::string& names, std::string& value, const std::string& about) {
  add_path(*app_, names, value, about)->required();
}

void Command::required(const std::string& names, std::vector<std::string>& values,
                       const std::string& about) {
  add_path(*app_, names, values, about)->required();
}

void Command::optional(const std::string& names, std::string& value, const std::string& about) {
  add_path(*app_, names, value, about);
}

void Command::optional(const std::string& names, const std::string& form, Reader read,
                       const std::string& about) {
  const auto take = [names, read = std::move(read)](const std::string& given) {
    if (const diorama::Result<> taken = read(given); !taken) {
      throw CLI::ValidationError(names, taken.error().text());
    }
  };
  app_->add_option_function<std::string>(names, take, about)->type_name(form);
}

void Command::repeated(const std::string& names, std::vector<std::string>& values,
                       const std::string& about) {
  add_path(*app_, names, values, about)->allow_extra_args(false);
}

void Command::flag(const std::string& names, bool& value, const std::string& about) {
  app_->add_flag(names, value, about);
}

void Command::flag(const std::string& names, std::function<void()> given,
                   const std::string& about) {
  app_->add_flag_callback(names, std::move(given), about);
}

void Command::require(const std::string& name) {
  app_->get_option(name)->required();
}

void Command::together(const std::string& one, const std::string& other) {
  app_->get_option(one)->needs(other);
  app_->get_option(other)->needs(one);
}

void Command::on_run(Action action) {
  app_->parse_complete_callback([chosen = chosen_, action = std::move(action), app = app_] {
    if (app->get_subcommands().empty()) {
      *chosen = action;
    }
  });
}

Status run(int count, char** words, const std::function<void(Command)>& describe) {
  Status status = Status::bad_input;
  try {
    status = parse_and_run(count, words, describe);
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
  }
  if (!std::cout.flush()) {
    std::cerr << "error: standard output cannot be written: its disk is full, or it is closed\n";
    return std::max(status, Status::bad_input);
  }
  return status;
}

}  // namespace cli
