#include "platform/janitor_posix.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstring>
#include <string>
#include <system_error>

#include "error.hpp"
#include "platform/system.hpp"
#include "platform/temporary.hpp"

namespace bench {

struct Janitor::Ledger {
  std::array<pid_t, 4096> groups;  // 0 is a free place
  std::array<char, PATH_MAX> folder;
};

Janitor& Janitor::instance() {
  static Janitor janitor;
  return janitor;
}

Janitor::Janitor()
    : ledger_(static_cast<Ledger*>(mmap(nullptr, sizeof(Ledger), PROT_READ | PROT_WRITE,
                                        MAP_SHARED | MAP_ANONYMOUS, -1, 0))) {
  std::array<int, 2> ends{};
  if (ledger_ == MAP_FAILED || pipe2(ends.data(), O_CLOEXEC) != 0 || (process_ = fork()) < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start a process");
  }
  lifeline_ = ends[1];
  if (process_ == 0) wait_and_clean(ends[0]);
  close(ends[0]);
}

Janitor::~Janitor() {
  close(lifeline_);
  waitpid(process_, nullptr, 0);
}

void Janitor::wait_and_clean(int lifeline) const {
  setpgid(0, 0);  // out of reach of a signal to our parent's whole group
  close(lifeline_);
  char nothing = 0;
  while (read(lifeline, &nothing, 1) < 0 && errno == EINTR) continue;
  for (const pid_t group : ledger_->groups) {
    if (group != 0) kill(-group, SIGKILL);
  }
  if (ledger_->folder[0] != '\0') remove_tree(ledger_->folder.data());
  _exit(0);
}

void Janitor::watch(pid_t group) {
  const std::lock_guard lock(mutex_);
  auto* const place = std::ranges::find(ledger_->groups, 0);
  if (place != ledger_->groups.end()) *place = group;
}

void Janitor::forget(pid_t group) {
  const std::lock_guard lock(mutex_);
  std::ranges::replace(ledger_->groups, group, 0);
}

std::filesystem::path Janitor::folder() {
  const std::lock_guard lock(mutex_);
  if (ledger_->folder[0] == '\0') {
    const auto parent = std::filesystem::absolute(environment_variable("TMPDIR").value_or("/tmp"));
    std::string name = parent / "bench-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
      throw Error("cannot make a temporary folder in " + parent.string() + ": " +
                  std::strerror(errno) + "; set TMPDIR to a folder that you can write to");
    }
    name.copy(ledger_->folder.data(), ledger_->folder.size() - 1);
  }
  return ledger_->folder.data();
}

}  // namespace bench
