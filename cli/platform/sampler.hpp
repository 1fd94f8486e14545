#pragma once

#include <cstdint>
#include <vector>

// Interrupts this process now and then, and notes what it was doing. There is one for a process.
namespace bench::sampler {

enum class Timer {
  wall,  // fires often, on the thread that started it, and ends any sleep there
  cpu,   // fires on the system's ticks, on a thread that runs
};

struct Stack {
  std::vector<std::uintptr_t> addresses;  // innermost first, and none of this program's callers
  bool is_in_kernel = false;
  double weight = 1;  // a system call holds the interrupt back, and then stands for more
};

// Throws Error with the reason.
void require_support();

void start(Timer timer);
// What interrupts it while this is false, as it is at first, is not noted.
void set_noting(bool is_noting);
// Returns what was noted since the start.
std::vector<Stack> stop();

}  // namespace bench::sampler
