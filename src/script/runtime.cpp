#include "script/runtime.h"

#include <pthread.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <ranges>

#include "io/files.h"
#include "io/own_files.h"
#include "script/channel.h"

namespace diorama::script {
namespace {

using enum Message::Kind;

/// What a request takes beyond this share of a call's time counts as waiting: a navmesh that has to
/// be built is not the script's fault.
constexpr double dearest_request = 0.05;
/// A request that starts within the time for waiting may take this many times as long, since a
/// script has no way to ask for less than one path.
constexpr double longest_wait = 10;

class Process {
 public:
  Process() = default;
  ~Process() {
    channel.hang_up();
    while (id_ > 0 && waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  Result<> start() {
    const io::File memory(fdopen(memfd_create("scripts", MFD_CLOEXEC), "r+b"));
    const int file = memory ? fileno(memory.get()) : -1;
    DIORAMA_TRY(channel.open(file, Channel::End::engine, [this] {
      // A host that reaps its own children makes this an error, which means the same.
      id_ = id_ > 0 && waitpid(id_, nullptr, WNOHANG) == 0 ? id_ : 0;
      return id_ > 0;
    }));
    id_ = DIORAMA_TRY(io::start_program(
        {io::own_file("diorama_scripts", DIORAMA_SCRIPTS), std::to_string(getpid())}, file, file));
    return {};
  }

  Channel channel;
  std::string ended_by;  ///< The script that was running when it ended.

 private:
  int id_ = 0;
};

struct Script {
  std::string id;
  std::string file;
  std::shared_ptr<Process> process;
  decltype(Module::read) read;
};

Message source_of(const Script& script, const std::string& path) {
  const Result<std::string> source = script.read && io::has_extension(path, {".js", ".mjs"})
                                         ? script.read(path)
                                         : fail("only a file that ends in .js or .mjs is a module");
  return {answer, 0,
          source ? std::vector{*source} : std::vector<std::string>{"", source.error().text()}};
}

}  // namespace

Result<Module> module_in(std::shared_ptr<const io::Source> files, const std::string& path) {
  const std::string name = files->name_of(path);
  const auto read = [files = std::move(files)](const std::string& wanted) -> Result<std::string> {
    Problems warnings;
    return std::string(text_of(DIORAMA_TRY(files->read(wanted, warnings))));
  };
  return Module{.file = name.ends_with(path) ? name : path,
                .source = DIORAMA_TRY(read(path)),
                .path = path,
                .read = read};
}

struct Runtime::State {
  /// Answers one request. What is slow about it is taken from the time that is left for `waiting`.
  Message answer_to(const std::string& request, double budget, double& waiting) const {
    clockid_t clock = CLOCK_THREAD_CPUTIME_ID;
    pthread_getcpuclockid(pthread_self(), &clock);
    const double start = seconds_on(clock);
    const double others = in_children;
    const double allowed = waiting > 0 ? longest_wait * limits.waiting : 0;
    const auto is_late = [clock, until = start + allowed + budget] {
      return seconds_on(clock) > until;
    };
    std::string said = answer(request, is_late);
    const double cost = seconds_on(clock) - start + in_children - others;
    const double waited = std::clamp(cost - dearest_request * budget, 0.0, allowed);
    waiting -= waited;
    return {Message::Kind::answer, cost - waited, {std::move(said)}};
  }

  /// Sends a message, and answers the script's requests until it is done. Nothing if its process
  /// has ended.
  std::optional<Message> converse(const Script& script, const Message& first) const {
    Channel& channel = script.process->channel;
    double waiting = limits.waiting;
    std::optional<Message> reply = channel.send(first) ? channel.receive() : std::nullopt;
    while (reply && (reply->kind == request || reply->kind == source) && reply->parts.size() == 1) {
      const Message said = reply->kind == source
                               ? source_of(script, reply->parts[0])
                               : answer_to(reply->parts[0], first.seconds, waiting);
      reply = channel.send(said) ? channel.receive() : std::nullopt;
    }
    return reply;
  }

  /// Why a script has ended with its process.
  static Error loss_of(const Script& script, double budget) {
    if (script.process->ended_by != script.id) {
      return {script.file, "",
              text(R"(was stopped with "{}", whose process it shares)", script.process->ended_by)};
    }
    return {script.file, "",
            script.process->channel.is_overdue()
                ? overdue_message(budget)
                : "was stopped: its process has crashed, or was killed"};
  }

  /// `script` is a copy, since the list changes meanwhile.
  // NOLINTNEXTLINE(performance-unnecessary-value-param)
  Result<std::string> run(Script script, const Message& message) {
    Process& process = *script.process;
    calling.push_back(script.id);
    std::optional<Message> reply = guarded([&]() -> Result<std::optional<Message>> {
                                     return converse(script, message);
                                   }).value_or(std::nullopt);
    calling.pop_back();
    in_children += reply ? reply->seconds : message.seconds;
    if (reply && reply->kind == done && reply->parts.size() == 1) {
      return std::move(reply->parts[0]);
    }
    std::erase_if(scripts, [&](const Script& each) { return each.id == script.id; });
    if (reply && reply->kind == failed && reply->parts.size() == 3) {
      return std::unexpected(Error{reply->parts[0], reply->parts[1], reply->parts[2]});
    }
    process.channel.hang_up();
    process.ended_by = process.ended_by.empty() ? script.id : process.ended_by;
    for (const Script& other : std::vector(scripts)) {
      // One that is waiting for this call finds out by itself.
      if (other.process == script.process && !std::ranges::contains(calling, other.id)) {
        std::erase_if(scripts, [&](const Script& each) { return each.id == other.id; });
        lost(other.id, loss_of(other, 0));
      }
    }
    return std::unexpected(loss_of(script, message.seconds));
  }

  Result<std::shared_ptr<Process>> process_for(const Module& module) {
    const bool is_package = module.package != "null";
    std::shared_ptr<Process> process = is_package ? of_packages.lock() : nullptr;
    if (!process || !process->ended_by.empty()) {
      process = std::make_shared<Process>();
      DIORAMA_TRY(in_file(module.file, process->start()));
      of_packages = is_package ? process : of_packages;
    }
    return process;
  }

  Limits limits;
  Answer answer;
  Lost lost;
  std::vector<Script> scripts;
  std::vector<std::string> calling;  ///< The scripts that are in a call, the outermost first.
  std::weak_ptr<Process> of_packages;
  double in_children = 0;  ///< Seconds that scripts have run for so far.
};

Runtime::Runtime(const Limits& limits, Answer answer, Lost lost)
    : state_(std::make_unique<State>(limits, std::move(answer), std::move(lost))) {}

Runtime::~Runtime() = default;

Result<> Runtime::install(const Module& module) {
  Message message{
      module.compile_only ? compile : Message::Kind::install,
      state_->limits.install,
      {module.id, module.file, module.source, module.package, std::to_string(state_->limits.memory),
       module.requests, module.saved, module.path}};
  message.parts.append_range(module.dependencies);
  const Script script{module.id, module.file, DIORAMA_TRY(state_->process_for(module)),
                      module.read};
  state_->scripts.push_back(script);
  DIORAMA_TRY(state_->run(script, message));
  return {};
}

Result<std::string> Runtime::call(const std::string& id, const char* function,
                                  std::string_view json) {
  const auto script = std::ranges::find(state_->scripts, id, &Script::id);
  if (script == state_->scripts.end()) {
    return "null";
  }
  return state_->run(*script,
                     {Message::Kind::call, state_->limits.step, {id, function, std::string(json)}});
}

void Runtime::remove(const std::string& id) {
  if (const auto script = std::ranges::find(state_->scripts, id, &Script::id);
      script != state_->scripts.end()) {
    std::ignore = state_->run(*script, {Message::Kind::remove, 0, {id}});
    std::erase_if(state_->scripts, [&](const Script& each) { return each.id == id; });
  }
}

std::vector<std::string> Runtime::running() const {
  return {std::from_range, std::views::transform(state_->scripts, &Script::id)};
}

}  // namespace diorama::script
