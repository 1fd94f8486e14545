#include "platform/usage.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/single_threaded.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <system_error>

namespace bench {

std::chrono::nanoseconds cpu_time() {
  timespec time{};
  if (clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot read the CPU clock");
  }
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

Usage usage() {
  rusage own{};
  getrusage(RUSAGE_SELF, &own);
  return {own.ru_nvcsw, own.ru_nivcsw, own.ru_minflt + own.ru_majflt};
}

bool has_shared_work() {
  rusage ended{};
  getrusage(RUSAGE_CHILDREN, &ended);
  siginfo_t any{};
  const bool has_children = waitid(P_ALL, 0, &any, WEXITED | WNOHANG | WNOWAIT) == 0;
  return __libc_single_threaded == 0 || has_children || ended.ru_minflt > 0;
}

// Not `ru_maxrss`, which starts at the parent's peak.
std::optional<std::uint64_t> peak_memory_bytes() {
  // Every worker reads this, and a stream would take longer to set up.
  std::array<char, 4096> status{};
  const int file = open("/proc/self/status", O_RDONLY | O_CLOEXEC);
  const bool is_read = read(file, status.data(), status.size() - 1) > 0;
  close(file);
  const char* line = is_read ? std::strstr(status.data(), "VmHWM:") : nullptr;
  if (line == nullptr) return std::nullopt;
  return std::strtoull(std::strchr(line, ':') + 1, nullptr, 10) * 1024;
}

}  // namespace bench
