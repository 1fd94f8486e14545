#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace bench {

// Of all this process's threads, since it started.
std::chrono::nanoseconds cpu_time();

// False where it moves only in ticks: on Windows, in some sandboxes, and under a limit on CPU time.
bool cpu_clock_is_fine();

// Watches a clock move. That includes the time that a reading takes.
std::chrono::nanoseconds smallest_step(std::chrono::nanoseconds (*clock)());

// What the system has counted for this process. A count that it does not keep is empty.
struct Usage {
  std::optional<std::uint64_t> waits;        // context switches in which it slept
  std::optional<std::uint64_t> preemptions;  // those in which it could have run on, or yielded
  std::optional<std::uint64_t> page_faults;
};

Usage usage();

// Whether a second thread or a child process has run.
bool has_shared_work();

std::optional<std::uint64_t> peak_memory_bytes();

}  // namespace bench
