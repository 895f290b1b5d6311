// diorama_scripts PARENT: runs game code for the process with that id, over the memory that is its
// standard input. Unlike a thread, it can be ended in the middle of any call.

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <filesystem>
#include <list>
#include <ranges>
#include <span>

#include "io/own_files.h"
#include "script/channel.h"
#include "script/module.h"
#include "script/process/limits.h"

namespace diorama::script {
namespace {

using Kind = Message::Kind;

constexpr const char* context_name = "<diorama>";
constexpr std::string_view context_source =
#include "context.js.inc"
    ;
constexpr size_t stack_bytes = size_t{512} << 10;

/// Owns one reference.
class Value {
 public:
  Value(JSContext* context, JSValue value) : context_(context), value_(value) {}
  ~Value() { JS_FreeValue(context_, value_); }
  Value(const Value&) = delete;
  Value& operator=(const Value&) = delete;

  JSValue operator*() const { return value_; }
  Value operator[](const char* key) const {
    return {context_,
            JS_IsObject(value_) ? JS_GetPropertyStr(context_, value_, key) : JS_UNDEFINED};
  }
  [[nodiscard]] JSValue shared() const { return JS_DupValue(context_, value_); }
  [[nodiscard]] bool threw() const { return JS_IsException(value_) != 0; }
  [[nodiscard]] std::string string() const {
    size_t size = 0;
    const char* letters = JS_ToCStringLen(context_, &size, value_);
    std::string copy = letters != nullptr ? std::string(letters, size) : "";
    JS_FreeCString(context_, letters);
    return copy;
  }

 private:
  JSContext* context_;
  JSValue value_;
};

/// The first place in a stack trace that is in game code. Its lines end in `file:line:column`.
void locate(std::string_view stack, Error& error) {
  for (const auto piece : std::views::split(stack, '\n')) {
    std::string_view frame(piece);
    frame.remove_suffix(frame.ends_with(')') ? 1 : 0);
    const size_t column = frame.rfind(':');
    const size_t line = frame.substr(0, column).rfind(':');
    if (line != std::string_view::npos && !frame.contains(context_name)) {
      const size_t start = frame.contains(" (") ? frame.find(" (") + 2 : frame.find("at ") + 3;
      error.file = frame.substr(0, line).ends_with(error.file) || start > line
                       ? error.file
                       : std::string(frame.substr(start, line - start));
      error.path = text("line {}", frame.substr(line + 1, column - line - 1));
      return;
    }
  }
}

struct Script {
  std::string id;
  std::string file;
  std::string root;  ///< What stands before the path in the name of each of its modules.
  Allowance allowance;
  JSContext* context = nullptr;
  JSValue entries = JS_UNDEFINED;  ///< What `context.js` returned.
  JSValue exports = JS_UNDEFINED;
  double budget = 0;
  double deadline = 0;
  bool late = false;
  bool stopped = false;
};

/// Runs ES modules in QuickJS, each in a realm of its own. One that fails is stopped, and is not
/// called again.
struct Interpreter {
  Interpreter() {
    JS_SetRuntimeOpaque(runtime, this);
    JS_SetMaxStackSize(runtime, stack_bytes);
    JS_SetModuleLoaderFunc(runtime, name_module, load_module, this);
    JS_SetHostPromiseRejectionTracker(runtime, track, this);
    JS_SetInterruptHandler(
        runtime,
        [](JSRuntime*, void* state) { return int{static_cast<Interpreter*>(state)->must_stop()}; },
        this);
  }

  /// Makes each further call within the running script fail. A signal handler may call it.
  void cut_short() const {
    // QuickJS asks whether to stop only every 10,000 steps, and a step may be a slow built-in. With
    // no stack left, each call fails at once.
    JS_SetMaxStackSize(runtime, 1);
  }

  /// Carries out what the engine sends, until that is the answer to a request.
  // NOLINTNEXTLINE(misc-no-recursion): a request may call a script, within QuickJS's stack limit
  Message serve() {
    while (std::optional<Message> message = channel.receive()) {
      if (message->kind == Kind::answer) {
        return *std::move(message);
      }
      const double began = watchdog::now();
      const Result<std::string> result = carry_out(*message);
      const double seconds = watchdog::now() - began;
      channel.send(
          result ? Message{Kind::done, seconds, {*result}}
                 : Message{Kind::failed,
                           seconds,
                           {result.error().file, result.error().path, result.error().message}});
    }
    // The engine has hung up, and nothing here outlives the process.
    _exit(0);
  }

  Result<std::string> carry_out(const Message& message) {
    const std::vector<std::string>& parts = message.parts;
    if (message.kind == Kind::call) {
      return call(parts.at(0), parts.at(1).c_str(), parts.at(2), message.seconds);
    }
    if (message.kind == Kind::remove) {
      if (Script* removed = find(parts.at(0))) {
        removed->stopped = true;
        free_stopped();
      }
      return "";
    }
    const size_t memory = std::stoull(parts.at(4));
    const Module module{parts[0],
                        parts[1],
                        parts[2],
                        parts[3],
                        {parts.begin() + 8, parts.end()},
                        message.kind == Kind::compile,
                        parts.at(5),
                        parts.at(6),
                        parts.at(7)};
    return install(module, memory, message.seconds);
  }

  Result<std::string> install(const Module& module, size_t memory, double seconds) {
    // The context itself is not charged to the script, so that no limit is too low to report.
    Allowance* const outer = std::exchange(allowance, nullptr);
    if (script == nullptr) {
      JS_UpdateStackTop(runtime);
    }
    JSContext* context = JS_NewContext(runtime);
    if (context == nullptr) {
      allowance = outer;
      return out_of_memory();
    }
    Script& added = scripts.emplace_back(
        module.id, module.file, module.file.substr(0, module.file.size() - module.path.size()),
        Allowance{memory}, context,
        JS_Eval(context, context_source.data(), context_source.size(), context_name,
                JS_EVAL_FLAG_STRICT));
    Result<std::string> started = within(added, seconds, [&] { return start(module); });
    free_stopped();
    return started;
  }

  /// Calls a function, such as `tick`, of `context.js` with JSON, and returns its JSON.
  Result<std::string> call(const std::string& id, const char* function, std::string_view json,
                           double seconds) {
    Script* called = find(id);
    if (called == nullptr) {
      return "null";
    }
    Result<std::string> result = within(*called, seconds, [&] {
      const Value given(called->context,
                        JS_NewStringLen(called->context, json.data(), json.size()));
      std::array arguments{given.threw() ? JS_UNDEFINED : *given};
      return invoke(function, arguments);
    });
    free_stopped();
    return result;
  }

  bool must_stop() const {
    if (script == nullptr) {
      return false;
    }
    script->late |= watchdog::now() > script->deadline;
    return script->late || script->stopped || script->allowance.exceeded;
  }

  void set_deadline(double deadline) const {
    watchdog::set_deadline(deadline);
    JS_SetMaxStackSize(runtime, stack_bytes);
  }

  static JSValue interrupt(JSContext* context) {
    JS_ThrowInternalError(context, "interrupted");
    JS_SetUncatchableException(context, 1);
    return JS_EXCEPTION;
  }

  /// The running script's clock stands still until the engine has answered.
  Message ask(Kind kind, std::string asked) {
    Script& asker = *script;
    const double left = asker.deadline - watchdog::now();
    set_deadline(INFINITY);
    channel.send({kind, 0, {std::move(asked)}});
    Message said = serve();
    // However dear the request was, the script has its grace in which to stop.
    asker.deadline = watchdog::now() + std::max(0.0, left - said.seconds);
    set_deadline(asker.deadline);
    return said;
  }

  static JSValue request(JSContext* context, JSValue /*self*/, int /*count*/, JSValue* arguments) {
    auto& state = *static_cast<Interpreter*>(JS_GetRuntimeOpaque(JS_GetRuntime(context)));
    if (state.must_stop()) {
      return interrupt(context);
    }
    const Message said =
        state.ask(Kind::request, Value(context, JS_DupValue(context, *arguments)).string());
    const std::string& json = said.parts.at(0);
    if (state.must_stop()) {
      return interrupt(context);
    }
    return JS_NewStringLen(context, json.data(), json.size());
  }

  /// The name of the module that `given` means in the module `base`.
  static char* name_module(JSContext* context, const char* base, const char* given, void* self) {
    const std::string& root = static_cast<Interpreter*>(self)->script->root;
    const std::string_view wanted = given;
    if (!(wanted.starts_with("./") || wanted.starts_with("../")) ||
        !std::string_view(base).starts_with(root)) {
      JS_ThrowReferenceError(context,
                             "cannot import \"%s\": game code imports its own modules, by a path "
                             "that starts with ./ or ../, and reaches the engine through ctx",
                             given);
      return nullptr;
    }
    const auto path = std::filesystem::path(base + root.size()).parent_path() / wanted;
    return js_strdup(context, (root + path.lexically_normal().string()).c_str());
  }

  static JSModuleDef* load_module(JSContext* context, const char* name, void* self) {
    auto& state = *static_cast<Interpreter*>(self);
    const std::string path = name + state.script->root.size();
    const Message said = state.ask(Kind::source, path);
    if (said.parts.size() != 1) {
      JS_ThrowReferenceError(context, "cannot import \"%s\": %s", path.c_str(),
                             said.parts.at(1).c_str());
      return nullptr;
    }
    // The context keeps the module.
    const Value code(context, JS_Eval(context, said.parts[0].c_str(), said.parts[0].size(), name,
                                      JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY));
    return code.threw() ? nullptr : static_cast<JSModuleDef*>(JS_VALUE_GET_PTR(*code));
  }

  static void track(JSContext* context, JSValue promise, JSValue reason, int handled, void* self) {
    auto& list = static_cast<Interpreter*>(self)->rejected;
    const auto known = std::ranges::find_if(list, [&](const auto& entry) {
      return JS_VALUE_GET_PTR(*entry.first) == JS_VALUE_GET_PTR(promise);
    });
    if (handled == 0) {
      list.emplace_back(std::piecewise_construct,
                        std::tuple(context, JS_DupValue(context, promise)),
                        std::tuple(context, JS_DupValue(context, reason)));
    } else if (known != list.end()) {
      list.erase(known);
    }
  }

  /// Reading what was thrown can run the script's own code, so its limits still hold.
  Error describe(const Value& thrown) const {
    const bool late = must_stop() && script->late;
    Error error{script->file, "", thrown.string()};
    locate(thrown["stack"].string(), error);
    if (script->allowance.exceeded) {
      error.message = text("was stopped: it needs more than its {} MiB of memory",
                           script->allowance.limit >> 20);
    } else if (late) {
      error.message = overdue_message(script->budget);
    }
    return error;
  }

  Result<> outcome_of(const Value& value) {
    JSContext* context = script->context;
    bool threw = value.threw();
    for (JSContext* of_job = nullptr; !threw && !must_stop() && JS_IsJobPending(runtime) != 0;) {
      threw = JS_ExecutePendingJob(runtime, &of_job) < 0;
    }
    if (threw || !rejected.empty() || script->allowance.exceeded || JS_IsJobPending(runtime) != 0) {
      const Value thrown(context, threw || rejected.empty() ? JS_GetException(context)
                                                            : rejected.front().second.shared());
      return std::unexpected(describe(thrown));
    }
    return {};
  }

  /// Runs `work` as a script, and stops the script if that fails.
  Result<std::string> within(Script& which, double seconds,
                             const std::function<Result<std::string>()>& work) {
    Script* const outer = std::exchange(script, &which);
    if (outer == nullptr) {
      JS_UpdateStackTop(runtime);
    }
    if (outer != &which) {
      which.budget = seconds;
      which.deadline = watchdog::now() + seconds;
      which.late = false;
    }
    // A caller may yet handle the promises that it has left rejected.
    auto callers = std::exchange(rejected, {});
    allowance = &which.allowance;
    set_deadline(which.deadline);
    Result<std::string> result = work();
    if (!result) {
      // With no memory, the promises that it left behind cannot make more.
      which.stopped = true;
      which.allowance.limit = 0;
      for (JSContext* of_job = nullptr; JS_IsJobPending(runtime) != 0;) {
        JS_ExecutePendingJob(runtime, &of_job);
      }
      rejected.clear();
      JS_FreeValue(which.context, JS_GetException(which.context));
    }
    // A script that has called this one is still waiting for its answer.
    set_deadline(INFINITY);
    rejected.splice(rejected.end(), callers);
    script = outer;
    allowance = outer != nullptr ? &outer->allowance : nullptr;
    return result;
  }

  Result<std::string> invoke(const char* function, std::span<JSValue> arguments) {
    JSContext* context = script->context;
    const Value callee(context, JS_GetPropertyStr(context, script->entries, function));
    const Value result(context, JS_Call(context, *callee, JS_UNDEFINED,
                                        static_cast<int>(arguments.size()), arguments.data()));
    DIORAMA_TRY(outcome_of(result));
    return result.string();
  }

  Result<std::string> start(const Module& module) {
    JSContext* context = script->context;
    const Value code(
        context, JS_Eval(context, module.source.c_str(), module.source.size(), module.file.c_str(),
                         JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY));
    DIORAMA_TRY(outcome_of(code));
    if (module.compile_only) {
      return "";
    }
    const Value table(context, JS_NewString(context, module.requests.c_str()));
    std::array declared{table.threw() ? JS_UNDEFINED : *table};
    DIORAMA_TRY(invoke("declare", declared));
    DIORAMA_TRY(outcome_of(Value(context, JS_EvalFunction(context, code.shared()))));
    script->exports =
        JS_GetModuleNamespace(context, static_cast<JSModuleDef*>(JS_VALUE_GET_PTR(*code)));
    const Value others(context, JS_NewObject(context));
    for (const std::string& id : module.dependencies) {
      if (const Script* other = find(id)) {
        JS_SetPropertyStr(context, *others, id.c_str(), JS_DupValue(context, other->exports));
      }
    }
    const Value host(context, JS_NewCFunction(context, request, "request", 1));
    const Value package(context, JS_NewString(context, module.package.c_str()));
    const Value saved(context, JS_NewString(context, module.saved.c_str()));
    std::array arguments{script->exports, *host, *package, *others, *saved};
    return invoke("install", arguments);
  }

  Script* find(const std::string& id) {
    const auto found = std::ranges::find_if(
        scripts, [&](const Script& each) { return each.id == id && !each.stopped; });
    return found != scripts.end() ? &*found : nullptr;
  }

  void free_stopped() {
    for (Script& each : scripts) {
      if (each.stopped && each.context != nullptr && script == nullptr) {
        JS_FreeValue(each.context, each.entries);
        JS_FreeValue(each.context, each.exports);
        JS_FreeContext(std::exchange(each.context, nullptr));
        JS_RunGC(runtime);
      }
    }
  }

  Channel channel;
  Script* script = nullptr;  ///< The one that is running.
  Allowance* allowance = nullptr;
  std::deque<Script> scripts;  ///< Those that have stopped too: blocks point to their allowances.
  std::list<std::pair<Value, Value>> rejected;  ///< Promises that nothing handles, and why.
  JSRuntime* runtime = new_runtime(&allowance);
};

Result<> run(int parent) {
  io::close_inherited_files();
  const rlimit none{};
  setrlimit(RLIMIT_CORE, &none);
  static Interpreter interpreter;
  DIORAMA_TRY(interpreter.channel.open(STDIN_FILENO, Channel::End::scripts,
                                       [parent] { return getppid() == parent; }));
  watchdog::start([] { interpreter.cut_short(); },
                  [] {
                    interpreter.channel.mark_overdue();
                    _exit(1);
                  });
  interpreter.serve();
  return {};
}

}  // namespace
}  // namespace diorama::script

int main(int count, char** words) {
  return count == 2 && diorama::guarded([&] { return diorama::script::run(std::stoi(words[1])); })
             ? 0
             : 1;
}
