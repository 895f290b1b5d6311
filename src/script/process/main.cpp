// diorama_scripts PARENT: runs game code for the process with that id, over the memory that is its
// standard input. Unlike a thread, it can be ended in the middle of any call.

#include <sys/resource.h>
#include <unistd.h>

#include <string>

#include "io/own_files.h"
#include "script/channel.h"
#include "script/process/interpreter.h"
#include "script/process/watchdog.h"

namespace diorama::script {
namespace {

using enum Message::Kind;

class Server {
 public:
  /// Carries out what the engine sends, until that is the answer to a request.
  // NOLINTNEXTLINE(misc-no-recursion): a request may call a script, within QuickJS's stack limit
  Message serve() {
    while (std::optional<Message> message = channel.receive()) {
      if (message->kind == answer) {
        return *std::move(message);
      }
      const double start = watchdog::now();
      const Result<std::string> result = carry_out(*message);
      const double seconds = watchdog::now() - start;
      channel.send(
          result ? Message{done, seconds, {*result}}
                 : Message{failed,
                           seconds,
                           {result.error().file, result.error().path, result.error().message}});
    }
    // The engine has hung up, and nothing here outlives the process.
    _exit(0);
  }

  Channel channel;
  Interpreter interpreter{[this](std::string asked) {
    channel.send({request, 0, {std::move(asked)}});
    Message said = serve();
    return Interpreter::Answered{std::move(said.parts.at(0)), said.seconds};
  }};

 private:
  Result<std::string> carry_out(const Message& message) {
    const std::vector<std::string>& parts = message.parts;
    if (message.kind == call) {
      return interpreter.call(parts.at(0), parts.at(1).c_str(), parts.at(2), message.seconds);
    }
    if (message.kind == Message::Kind::remove) {
      interpreter.remove(parts.at(0));
      return "";
    }
    const size_t memory = std::stoull(parts.at(4));
    return interpreter.install({parts[0],
                                parts[1],
                                parts[2],
                                parts[3],
                                {parts.begin() + 6, parts.end()},
                                message.kind == compile,
                                parts.at(5)},
                               memory, message.seconds);
  }
};

Result<> run(int parent) {
  io::close_inherited_files();
  const rlimit none{};
  setrlimit(RLIMIT_CORE, &none);
  static Server server;
  DIORAMA_TRY(server.channel.open(STDIN_FILENO, Channel::End::scripts,
                                  [parent] { return getppid() == parent; }));
  watchdog::start([] { server.interpreter.cut_short(); },
                  [] {
                    server.channel.mark_overdue();
                    _exit(1);
                  });
  server.serve();
  return {};
}

}  // namespace
}  // namespace diorama::script

int main(int count, char** words) {
  return count == 2 && diorama::guarded([&] { return diorama::script::run(std::stoi(words[1])); })
             ? 0
             : 1;
}
