#include <diorama/requests.h>

#include <iostream>

#include "commands.h"

namespace cli {

void add_requests(Command program) {
  const auto json = std::make_shared<bool>();
  Command command = program.add("requests", "List the requests and events of sim and of scripts");
  command.flag("--json", *json, "Print one JSON value, with members as JSON Schema");
  command.on_run([json] {
    std::cout << (*json ? diorama::requests_as_json() + '\n' : diorama::requests_as_text());
    return Status::success;
  });
}

}  // namespace cli
