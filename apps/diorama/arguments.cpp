#include "arguments.h"

#include <CLI/CLI.hpp>
#include <iostream>

namespace cli {

Command Command::add(const std::string& name, const std::string& about) {
  return Command(app_->add_subcommand(name, about), *chosen_);
}

void Command::required(const std::string& names, std::string& value, const std::string& about) {
  app_->add_option(names, value, about)->required()->type_name(names[0] == '-' ? "PATH" : "");
}

void Command::required(const std::string& names, std::vector<std::string>& values,
                       const std::string& about) {
  app_->add_option(names, values, about)->required()->type_name("");
}

void Command::optional(const std::string& names, std::string& value, const std::string& about) {
  app_->add_option(names, value, about)->type_name(names[0] == '-' ? "PATH" : "");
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
  app_->add_option(names, values, about)->allow_extra_args(false)->type_name("PATH");
}

void Command::flag(const std::string& names, bool& value, const std::string& about) {
  app_->add_flag(names, value, about);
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
  CLI::App app("Loads a 3D world and plays it. With no command, plays the sample world.",
               "diorama");
  app.set_version_flag("--version", DIORAMA_VERSION);
  app.require_subcommand(0, 1);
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
  }
  return outcome.value_or(Status::bad_input);
}

}  // namespace cli
