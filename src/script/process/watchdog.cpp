#include "script/process/watchdog.h"

#include <pthread.h>
#include <sys/time.h>

#include <atomic>
#include <cmath>
#include <csignal>

#include "script/module.h"

namespace diorama::script::watchdog {
namespace {

constexpr timeval every{0, 5000};
/// Seconds for a script to be stopped in, so that its line can be told and its process kept.
constexpr double grace = 0.05;

std::atomic<double> deadline = INFINITY;
void (*on_late)() = nullptr;
void (*on_stuck)() = nullptr;

void look(int /*signal*/) {
  const double over = now() - deadline;
  if (over > 0) {
    (over > grace ? on_stuck : on_late)();
  }
}

}  // namespace

void start(void (*late)(), void (*stuck)()) {
  on_late = late;
  on_stuck = stuck;
  std::signal(SIGPROF, look);
  // The host's thread may have had signals blocked, which a child inherits.
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  const itimerval timer{every, every};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

double now() {
  return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

void set_deadline(double seconds) {
  deadline = seconds;
}

}  // namespace diorama::script::watchdog
