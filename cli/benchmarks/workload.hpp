#pragma once

#include <cstdint>

// Workloads whose true slowdown is known. A build with -DEXTRA=2 does 2% more work than one with
// -DEXTRA=0, and differs from it in one word of data, never in code.
#pragma GCC visibility push(hidden)  // or two builds in one process would share these
namespace workload {

inline volatile std::uint64_t steps_per_iteration = 100 + EXTRA;
inline std::uint64_t random_state = 7;

template <class T>
void keep(const T& value) {
  asm volatile("" : : "r,m"(value) : "memory");
}

inline std::uint64_t next_random() {
  random_state ^= random_state << 13;
  random_state ^= random_state >> 7;
  return random_state ^= random_state << 17;
}

template <class Step>
void repeat(std::uint64_t iterations, Step step) {
  for (std::uint64_t left = iterations * steps_per_iteration; left != 0; --left) step();
}

inline void mix(std::uint64_t rounds) {
  std::uint64_t x = random_state;
  while (rounds-- != 0) {
    x = x * 6364136223846793005ULL + 1;
    x ^= x >> 29;
  }
  random_state = x;
}

}  // namespace workload
#pragma GCC visibility pop
