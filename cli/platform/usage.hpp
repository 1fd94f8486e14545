#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace bench {

// Of all this process's threads, since it started.
std::chrono::nanoseconds cpu_time();

// The step in which `cpu_time` moves.
std::chrono::nanoseconds cpu_time_step();

// What the system has counted for this process. A count that it does not keep is empty.
struct Usage {
  std::optional<std::uint64_t> waits;  // context switches that the process asked for
  std::optional<std::uint64_t> page_faults;
  bool shared_work = false;  // a second thread or a child process has run
};

Usage usage();

std::optional<std::uint64_t> peak_memory_bytes();

}  // namespace bench
