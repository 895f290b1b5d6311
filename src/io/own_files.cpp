#include "io/own_files.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "io/files.h"

namespace diorama::io {

namespace {

namespace fs = std::filesystem;

fs::path find_library_folder() noexcept {
  static const char within_library = 0;
  Dl_info own{};
  dladdr(&within_library, &own);
  std::error_code ignored;
  return fs::absolute(own.dli_fname != nullptr ? own.dli_fname : "", ignored).parent_path();
}

/// Found as the library is loaded, since its name may be relative to the folder of that moment.
const fs::path library_folder = find_library_folder();

std::unexpected<Error> cannot_run(const std::string& program, int code) {
  return fail("needs {}, which cannot be run: {}", program, std::generic_category().message(code));
}

}  // namespace

fs::path own_file(const char* installed_name, const char* built) {
  const fs::path installed = library_folder / "diorama" / installed_name;
  std::error_code ignored;
  return fs::exists(installed, ignored) ? installed : built;
}

Result<int> start_program(std::vector<std::string> words, int input, int output, bool reports) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  reports ? posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO)
          : posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  // In a group of its own, so that a Ctrl-C which the host survives does not end it.
  posix_spawnattr_t how;
  posix_spawnattr_init(&how);
  posix_spawnattr_setflags(&how, POSIX_SPAWN_SETPGROUP);
  std::vector<char*> given(words.size() + 1);
  std::ranges::transform(words, given.begin(), [](std::string& word) { return word.data(); });
  pid_t child = 0;
  const int code = posix_spawnp(&child, given[0], &actions, &how, given.data(), environ);
  posix_spawnattr_destroy(&how);
  posix_spawn_file_actions_destroy(&actions);
  if (code != 0) {
    return cannot_run(words[0], code);
  }
  return child;
}

Result<> run_program(const std::vector<std::string>& words,
                     const std::function<Result<>(const Send&)>& feed) {
  // A socket, since writing to a pipe whose reader has gone would end this process.
  std::array<int, 2> ends{};
  const File said(fdopen(memfd_create("output", MFD_CLOEXEC), "rb"));
  if (!said || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return cannot_run(words[0], errno);
  }
  File ours(fdopen(ends[0], "wb"));
  const Result<int> child = start_program(words, ends[1], fileno(said.get()), true);
  close(ends[1]);
  DIORAMA_TRY(child);
  const auto send_all = [&](ByteView bytes) {
    while (!bytes.empty()) {
      const ssize_t sent = send(ends[0], bytes.data(), bytes.size(), MSG_NOSIGNAL);
      if (sent < 0 && errno != EINTR) {
        return false;
      }
      bytes = bytes.subspan(std::max<ssize_t>(sent, 0));
    }
    return true;
  };
  Result<> fed = feed ? guarded([&] { return feed(send_all); }) : Result<>();
  ours = nullptr;
  int status = 0;
  while (waitpid(*child, &status, 0) < 0 && errno == EINTR) {
  }
  if (fed && status != 0) {
    const Bytes output = DIORAMA_TRY(read_file(text("/proc/self/fd/{}", fileno(said.get()))));
    return fail("{} has failed: {}", words[0], text_of(output).substr(0, 600));
  }
  return fed;
}

void close_inherited_files() {
  const std::vector<fs::path> open(fs::directory_iterator("/proc/self/fd"), {});
  for (const fs::path& entry : open) {
    if (const int file = std::stoi(entry.filename()); file > STDERR_FILENO) {
      close(file);
    }
  }
}

Result<Bytes> run_filter(const std::string& program, const std::string& argument, ByteView input) {
  // Files in memory, since with pipes each side would have to wait for the other.
  const File in(fdopen(memfd_create("input", MFD_CLOEXEC), "wb"));
  const File out(fdopen(memfd_create("output", MFD_CLOEXEC), "rb"));
  if (!in || !out || !write_all(in, input)) {
    return cannot_run(program, errno);
  }
  const int child =
      DIORAMA_TRY(start_program({program, argument}, fileno(in.get()), fileno(out.get())));
  // A host that reaps its own children may take the status, so none is asked for.
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
  return read_file(text("/proc/self/fd/{}", fileno(out.get())));
}

}  // namespace diorama::io
