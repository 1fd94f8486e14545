#include "platform/fork.hpp"

#include <sys/mman.h>
#include <sys/random.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <mutex>
#include <system_error>

#include "platform/callgrind.hpp"
#include "platform/exit_posix.hpp"

namespace bench {
namespace {

void* reserve_addresses(std::size_t bytes) {
  return mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
}

// The system puts a library in the first gap that holds it, where nothing could move it. Most
// search from the top, but some emulators and personalities from the bottom.
void close_gaps() {
  constexpr std::size_t beyond_any_gap = 4 << 20;
  void* const first = reserve_addresses(beyond_any_gap);
  void* const edge = reserve_addresses(beyond_any_gap);
  if (first == MAP_FAILED || edge == MAP_FAILED) return;
  for (std::size_t bytes = beyond_any_gap / 2; bytes >= 4096; bytes /= 2) {
    void* filler = first;
    while (filler != MAP_FAILED && (filler < edge) == (first < edge))
      filler = reserve_addresses(bytes);
  }
}

void move_later_mappings() {
  std::uint16_t bits = 0;
  if (getentropy(&bits, sizeof bits) == 0) reserve_addresses(std::size_t{4096} * (bits % 4096));
}

}  // namespace

std::optional<Exit> fork_and_wait() {
  static std::once_flag first;
  std::call_once(first, close_gaps);
  const pid_t copy = fork();
  if (copy < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (copy == 0) {
    if (!callgrind::is_running()) move_later_mappings();  // counts are to repeat
    return std::nullopt;
  }
  siginfo_t info{};
  while (waitid(P_PID, static_cast<id_t>(copy), &info, WEXITED) < 0 && errno == EINTR) continue;
  return exit_of(info);
}

}  // namespace bench
