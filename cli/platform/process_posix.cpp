#include "platform/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <ctime>
#include <system_error>

#include "error.hpp"
#include "platform/exit_posix.hpp"
#include "platform/interrupt.hpp"
#include "platform/janitor_posix.hpp"

namespace bench {
namespace {

sigset_t signal_set(std::initializer_list<int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : signals) sigaddset(&set, signal);
  return set;
}

int spawn(const Command& command, pid_t& child) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (command.channel != nullptr) {
    const auto descriptor = static_cast<int>(command.channel->handle());
    posix_spawn_file_actions_adddup2(&actions, descriptor, STDERR_FILENO + 1);
  }
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  if (!command.errors.empty()) {
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, command.errors.c_str(),
                                     O_WRONLY | O_CREAT | O_APPEND, 0666);
  }
  if (command.output.empty()) {
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  } else {
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, command.output.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC, 0666);
  }
  if (!command.folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  }

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  const sigset_t restored = signal_set({SIGPIPE, SIGXFSZ});
  const sigset_t blocked = signal_set({});
  posix_spawnattr_setsigdefault(&attributes, &restored);
  posix_spawnattr_setsigmask(&attributes, &blocked);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

  std::vector<std::string> arguments = command.argv;
  std::vector<char*> argv(arguments.size() + 1);
  std::ranges::transform(arguments, argv.begin(), [](std::string& text) { return text.data(); });
  std::string preload = "LD_PRELOAD=" + command.preload;
  std::vector<char*> variables;
  if (!command.preload.empty()) variables.push_back(preload.data());
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (command.preload.empty() || !std::string_view(*variable).starts_with("LD_PRELOAD=")) {
      variables.push_back(*variable);
    }
  }
  variables.push_back(nullptr);
  const int error =
      posix_spawnp(&child, argv[0], &actions, &attributes, argv.data(), variables.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

// Ends the calling thread's waits at this interval. Unlike SIGCHLD, it cannot go to another thread.
class Ticker {
 public:
  explicit Ticker(std::chrono::nanoseconds interval) {
    struct sigaction action {};
    action.sa_handler = [](int) {};
    sigaction(SIGALRM, &action, nullptr);
    const sigset_t alarm = signal_set({SIGALRM});
    pthread_sigmask(SIG_UNBLOCK, &alarm, nullptr);

    sigevent event{};
    event.sigev_notify = SIGEV_THREAD_ID;
    event.sigev_signo = SIGALRM;
    event._sigev_un._tid = gettid();
    const itimerspec times{{0, interval.count()}, {0, interval.count()}};
    if (timer_create(CLOCK_MONOTONIC, &event, &timer_) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot wait for a process");
    }
    timer_settime(timer_, 0, &times, nullptr);
  }
  ~Ticker() { timer_delete(timer_); }

 private:
  timer_t timer_{};
};

}  // namespace

Process::Process(const Command& command) {
  Janitor& janitor = Janitor::instance();
  pid_t child = 0;
  if (const int error = spawn(command, child); error != 0) {
    throw Error("cannot start " + command.argv[0] + ": " + std::strerror(error) +
                (error == ENOENT ? "; install it, or put it on PATH" : ""));
  }
  handle_ = group_ = child;
  janitor.watch(child);
}

Process::~Process() {
  const auto child = static_cast<pid_t>(handle_);
  kill(-static_cast<pid_t>(group_), SIGKILL);
  kill(child, SIGKILL);  // it may have left its group
  Janitor::instance().forget(child);
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) continue;
}

std::optional<Exit> Process::wait(std::chrono::nanoseconds patience) const {
  using namespace std::chrono_literals;
  const auto tick = std::clamp<std::chrono::nanoseconds>(patience, 1ms, 250ms);
  const Ticker ticker(tick);
  // Only ticks count, since a clock would run on through Ctrl-Z.
  for (;; patience -= tick) {
    // WNOWAIT keeps the number from being reused before the destructor has killed the group.
    siginfo_t info{};
    rusage used{};  // which the C library's waitid does not give
    syscall(SYS_waitid, P_PID, handle_, &info, WEXITED | WNOWAIT | (patience <= 0s ? WNOHANG : 0),
            &used);
    if (info.si_pid != 0) {
      Exit exit = exit_of(info);
      exit.cpu_time = std::chrono::seconds(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                      std::chrono::microseconds(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
      exit.peak_memory_bytes = static_cast<std::uint64_t>(used.ru_maxrss) * 1024;
      return exit;
    }
    throw_if_interrupted();
    if (patience <= 0s) return std::nullopt;
  }
}

std::vector<std::string> shell_arguments(const std::string& command_line) {
  return {"/bin/sh", "-c", command_line};
}

std::string shell_quoted(const std::string& word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::strchr("_-+./:=@", letter) != nullptr;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

}  // namespace bench
