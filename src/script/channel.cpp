#include "script/channel.h"

#include <linux/futex.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>

#include "core/bytes.h"

namespace diorama::script {
namespace {

using namespace std::chrono_literals;

/// Most replies come within this, and a process that has gone to sleep takes about as long to wake.
constexpr auto stays_awake = 100us;
constexpr timespec engine_looks_every{0, 5'000'000};
constexpr timespec scripts_look_every{1, 0};
constexpr uint32_t hung_up = 2;

void futex(std::atomic<uint32_t>& word, int operation, uint32_t value,
           const timespec* timeout = nullptr) {
  syscall(SYS_futex, &word, operation, value, timeout, nullptr, 0);
}

void put(std::string& to, const auto& value) {
  to.append(text_of(bytes_of_value(value)));
}

template <class T>
bool take(std::string_view& from, T& value) {
  if (from.size() < sizeof value) {
    return false;
  }
  value = read_as<T>(bytes_of(from).data());
  from.remove_prefix(sizeof value);
  return true;
}

}  // namespace

struct Channel::Shared {
  std::atomic<uint32_t> turn;  ///< An `End`, or `hung_up`.
  std::array<std::atomic<bool>, 2> sleeping;
  std::atomic<bool> overdue;
  /// Of the message, with these bytes. A longer one than they hold goes in several turns.
  size_t left;
  std::array<char, size_t{64} << 10> bytes;
};

Result<> Channel::open(int memory, End end, std::function<bool()> is_there) {
  void* mapped = ftruncate(memory, sizeof(Shared)) == 0
                     ? mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0)
                     : MAP_FAILED;
  if (mapped == MAP_FAILED) {
    return fail("cannot be run: no memory can be shared with its process: {}",
                std::generic_category().message(errno));
  }
  shared_.reset(static_cast<Shared*>(mapped), [](Shared* own) { munmap(own, sizeof(Shared)); });
  end_ = std::to_underlying(end);
  is_there_ = std::move(is_there);
  return {};
}

void Channel::pass_turn() {
  uint32_t own = end_;
  if (shared_->turn.compare_exchange_strong(own, 1 - end_) && shared_->sleeping[1 - end_]) {
    futex(shared_->turn, FUTEX_WAKE, 1);
  }
}

bool Channel::await_turn() {
  const uint32_t theirs = 1 - end_;
  const auto until = std::chrono::steady_clock::now() + stays_awake;
  while (shared_->turn == theirs && std::chrono::steady_clock::now() < until) {
    // On a busy machine, this lets the other end have the core.
    sched_yield();
  }
  while (shared_->turn == theirs) {
    shared_->sleeping[end_] = true;
    futex(shared_->turn, FUTEX_WAIT, theirs,
          static_cast<End>(end_) == End::engine ? &engine_looks_every : &scripts_look_every);
    shared_->sleeping[end_] = false;
    if (shared_->turn == theirs && !is_there_()) {
      hang_up();
    }
  }
  return shared_->turn == end_;
}

bool Channel::send(const Message& message) {
  buffer_.clear();
  put(buffer_, message.kind);
  put(buffer_, message.seconds);
  for (const std::string& part : message.parts) {
    put(buffer_, part.size());
    buffer_ += part;
  }
  for (std::string_view left = buffer_; !left.empty();) {
    if (!await_turn()) {
      return false;
    }
    shared_->left = left.size();
    left.remove_prefix(left.copy(shared_->bytes.data(), shared_->bytes.size()));
    pass_turn();
  }
  return true;
}

std::optional<Message> Channel::receive() {
  buffer_.clear();
  for (bool more = true; more;) {
    if (!await_turn()) {
      return std::nullopt;
    }
    const size_t left = shared_->left;
    buffer_.append(shared_->bytes.data(), std::min(left, shared_->bytes.size()));
    more = left > shared_->bytes.size();
    if (more) {
      pass_turn();
    }
  }
  Message message;
  std::string_view rest = buffer_;
  take(rest, message.kind);
  take(rest, message.seconds);
  for (size_t size = 0; take(rest, size);) {
    rest.remove_prefix(message.parts.emplace_back(rest.substr(0, size)).size());
  }
  return message;
}

void Channel::hang_up() {
  if (shared_) {
    shared_->turn = hung_up;
    futex(shared_->turn, FUTEX_WAKE, 1);
  }
}

void Channel::mark_overdue() {
  shared_->overdue = true;
  hang_up();
}

bool Channel::is_overdue() const {
  return shared_->overdue;
}

}  // namespace diorama::script
