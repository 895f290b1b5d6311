// Preloaded into the program, it kills it just before one of the calls that give a file a name or
// take one away.

#include <dlfcn.h>

#include <csignal>
#include <cstdlib>

namespace {

template <class... Arguments>
int call_or_die(const char* name, Arguments... arguments) {
  static int calls = 0;
  if (const char* limit = std::getenv("KILLED_AFTER");
      limit != nullptr && calls++ == std::strtol(limit, nullptr, 10)) {
    std::raise(SIGKILL);
  }
  return reinterpret_cast<int (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int rename(const char* from, const char* to) {
  return call_or_die("rename", from, to);
}

int remove(const char* path) {
  return call_or_die("remove", path);
}
}
#pragma GCC visibility pop
