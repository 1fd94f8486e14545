#include "platform/usage.hpp"

#include <algorithm>

namespace bench {

bool cpu_clock_is_fine() {
  const auto first = cpu_time();
  const auto second = cpu_time();
  return first < second && second < cpu_time();
}

std::chrono::nanoseconds smallest_step(std::chrono::nanoseconds (*clock)()) {
  using namespace std::chrono_literals;
  auto smallest = std::chrono::nanoseconds::max();
  const auto start = clock();
  // A coarse clock costs a tick for each step, so two must do.
  for (int steps = 0; steps < 2 || (steps < 16 && clock() - start < 1ms);) {
    const auto before = clock();
    auto after = clock();
    while (after == before) after = clock();
    smallest = std::min(smallest, after - before);
    ++steps;
  }
  return smallest;
}

}  // namespace bench
