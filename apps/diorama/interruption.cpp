#include "interruption.h"

#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace cli {
namespace {

std::atomic<int> noted = 0;
std::atomic<pthread_t> reader;

void note(int number) {
  if (pthread_equal(pthread_self(), reader) == 0) {
    // Only a signal of its own ends the read that the thread may be waiting in.
    pthread_kill(reader, number);
    return;
  }
  noted = number;
  // A read that is just about to start must not wait either.
  const int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
  dup2(nothing, STDIN_FILENO);
  close(nothing);
}

}  // namespace

void catch_interruptions() {
  reader = pthread_self();
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    sigaction(number, nullptr, &action);
    // Under nohup, a hang-up is meant to pass unnoticed.
    if (number != SIGHUP || action.sa_handler != SIG_IGN) {
      action.sa_handler = note;
      sigaction(number, &action, nullptr);
    }
  }
}

bool is_interrupted() {
  return noted != 0;
}

void end_if_interrupted() {
  if (is_interrupted()) {
    std::signal(noted, SIG_DFL);
    std::raise(noted);
  }
}

}  // namespace cli
