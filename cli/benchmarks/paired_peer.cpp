// paired_peer BASELINE SUBJECT TEST: both sides in one process, 500 rounds of 1 ms a side in ABBA
// order. Prints each round's log ratio. This is the method of nanobench 4.6's compare().
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

#include "load_test.hpp"

namespace {

double seconds_for(TestFunction test, std::uint64_t count) {
  const auto start = std::chrono::steady_clock::now();
  test(count);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return EXIT_FAILURE;
  const std::array sides{load_test(argv[1], argv[3]), load_test(argv[2], argv[3])};
  for (const TestFunction test : sides) test(1);

  constexpr double slice_seconds = 1e-3;
  std::uint64_t count = 1;
  for (int step = 0; step < 5; ++step) {
    const double scale =
        2 * slice_seconds / (seconds_for(sides[0], count) + seconds_for(sides[1], count));
    count = static_cast<std::uint64_t>(std::max(1.0, static_cast<double>(count) * scale));
  }

  std::array<double, 500> log_ratios{};
  for (std::size_t round = 0; round < log_ratios.size(); ++round) {
    std::array<double, 2> seconds{};
    for (const std::size_t side : {round % 2, 1 - round % 2}) {
      seconds[side] = seconds_for(sides[side], count);
    }
    log_ratios[round] = std::log(seconds[1] / seconds[0]);
  }
  for (const double log_ratio : log_ratios) std::printf("%.9f\n", log_ratio);
}
