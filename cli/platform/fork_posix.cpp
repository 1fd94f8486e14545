#include "platform/fork.hpp"

#include <sys/mman.h>
#include <sys/random.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <system_error>

#include "platform/exit_posix.hpp"

namespace bench {
namespace {

// The system puts a library in the highest gap that holds it, so both gaps and the rest must move.
void move_later_mappings() {
  std::uint32_t bits = 0;
  static_cast<void>(getentropy(&bits, sizeof bits) == 0);
  for (const std::size_t pages : {bits % 4096, (bits >> 16) % 64}) {
    static_cast<void>(mmap(nullptr, pages * static_cast<std::size_t>(getpagesize()), PROT_NONE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  }
}

}  // namespace

std::optional<Exit> fork_and_wait() {
  const pid_t copy = fork();
  if (copy < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (copy == 0) {
    move_later_mappings();
    return std::nullopt;
  }
  siginfo_t info{};
  while (waitid(P_PID, static_cast<id_t>(copy), &info, WEXITED) < 0 && errno == EINTR) continue;
  return exit_of(info);
}

}  // namespace bench
