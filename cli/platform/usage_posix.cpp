#include "platform/usage.hpp"

#include <sys/resource.h>

#include <cerrno>
#include <ctime>
#include <fstream>
#include <string>
#include <system_error>

namespace bench {
namespace {

std::chrono::nanoseconds read_clock(clockid_t clock) {
  timespec time{};
  if (clock_gettime(clock, &time) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot read the CPU clock");
  }
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

std::chrono::nanoseconds cpu_time() { return read_clock(CLOCK_PROCESS_CPUTIME_ID); }

std::chrono::nanoseconds cpu_time_step() { return std::chrono::nanoseconds(1); }

Usage usage() {
  rusage own{};
  rusage children{};
  getrusage(RUSAGE_SELF, &own);
  getrusage(RUSAGE_CHILDREN, &children);
  // The thread's clock is read last, so it is behind only if another thread has run.
  const auto all_threads = cpu_time();
  const bool threads = read_clock(CLOCK_THREAD_CPUTIME_ID) < all_threads;
  return {.waits = own.ru_nvcsw,
          .page_faults = own.ru_minflt + own.ru_majflt,
          .shared_work = threads || children.ru_minflt > 0};
}

// Not `ru_maxrss`, which starts at the parent's peak.
std::optional<std::uint64_t> peak_memory_bytes() {
  std::ifstream status("/proc/self/status");
  status.imbue(std::locale::classic());
  std::uint64_t kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:" && status >> kibibytes) return kibibytes * 1024;
  }
  return std::nullopt;
}

}  // namespace bench
