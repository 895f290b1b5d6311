#include "support/process.h"

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <utility>

#include "core/memory.h"
#include "core/text.h"

namespace diorama::test {

std::string program() {
  return "'" DIORAMA_PROGRAM "'";
}

std::string mock_card() {
  static const Folder folder;
  return folder.write(
      "driver.json",
      text(
          R"({{"file_format_version": "1.0.1", "ICD": {{"library_path": "{}", "api_version": "1.4.0"}}}})",
          DIORAMA_MOCK_DRIVER));
}

OnMockCard::OnMockCard(const char* variable, int value) : variable_(variable) {
  setenv("VK_DRIVER_FILES", mock_card().c_str(), 1);
  setenv(variable, std::to_string(value).c_str(), 1);
}

OnMockCard::~OnMockCard() {
  unsetenv("VK_DRIVER_FILES");
  unsetenv(variable_);
}

std::string losing_device_after(int calls) {
  return text("VK_DRIVER_FILES={} CALLS_BEFORE_LOSS={}", mock_card(), calls);
}

std::string killed_after(int calls) {
  return text("LD_PRELOAD={} KILLED_AFTER={}", DIORAMA_KILLING, calls);
}

size_t peak_bytes_with_children() {
  rusage children{};
  getrusage(RUSAGE_CHILDREN, &children);
  return std::max(peak_bytes(), size_t{1024} * children.ru_maxrss);
}

Outcome run_shell(const std::string& command, const std::string& input) {
  const Folder streams;
  streams.write("in", input);
  const int status =
      Background(text("exec <{0}/in >{0}/out 2>{0}/err; {1}", streams.path(), command)).wait();
  return {status, streams.read("out"), streams.read("err")};
}

Outcome run_program(const std::string& arguments, const std::string& input) {
  return run_shell(text("unset DISPLAY WAYLAND_DISPLAY; {} {}", program(), arguments), input);
}

Background::Background(const std::string& command) {
  std::array<std::string, 3> words{"sh", "-c", command};
  const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
  if (posix_spawnp(&process_, "sh", nullptr, nullptr, arguments.data(), environ) != 0) {
    throw std::runtime_error("cannot run " + command);
  }
}

Background::~Background() {
  if (process_ != 0) {
    kill(process_, SIGTERM);
    wait();
  }
}

int Background::wait() {
  int status = 0;
  waitpid(std::exchange(process_, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

Listener::Listener(const std::string& command)
    : process_(text("exec {} >{} 2>&1", command, folder_.write("out", ""))) {
  const Outcome found = run_shell(
      text("timeout 60 sh -c 'until grep -m1 -o \"127.0.0.1:[0-9]*\" {}; do sleep 0.05; done'",
           folder_ / "out"));
  if (found.status != 0) {
    throw std::runtime_error(command + " does not listen: " + folder_.read("out"));
  }
  host_ = found.output.substr(0, found.output.find('\n'));
}

}  // namespace diorama::test
